"""A JSON Schema of worlds as people write them, for editors.

pydantic's own describes a world after it is read, and would refuse every shorthand.
"""

import json
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic.fields import FieldInfo

from .base import Amount, AnyValue, Chance, Color, one_or_many
from .expressions import Assignment
from .reference import meanings
from .rule import VERBS
from .sound import BUILTIN, BUILTIN_SOUNDS
from .source import Source
from .world import FORMAT, World

SCHEMA_FILE = "world.schema.json"

Schema = dict[str, Any]

_NOTHING: Schema = {"type": ["null"]}
# An editor's YAML takes `007` and `true` for a number and a flag, even where text is wanted.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_NUMERAL = r"^\s*[-+]?([0-9][0-9,]*\.?[0-9]*|\.[0-9]+)\s*$"
_FLAG: Schema = {
    "type": ["boolean", "string", "integer"],
    "pattern": "^([Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|[Tt]rue|TRUE|[Ff]alse|FALSE)$",
    "minimum": 0,
    "maximum": 1,
}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
# Types that read their own way, each known by the last validator in it.
_OWN_WAY: list[tuple[Any, Schema]] = [
    (AnyValue, {"type": ["string", "number", "boolean", "array", "object", "null"]}),
    (Amount, {"type": ["number", "string"], "pattern": _NUMERAL}),
    (Color, {"type": ["string", "integer"], "pattern": "^#?([0-9a-fA-F]{3}){1,2}$"}),
    (
        Chance,
        {"type": ["number", "string"], "pattern": r"^[0-9.]+ *%?$", "minimum": 0, "maximum": 100},
    ),
]
# Keys whose types do not tell how they are written.
_BY_PATH: dict[str, Schema] = {
    "format": {"enum": [FORMAT, str(FORMAT)]},
    "actions.ID.choose": {"type": [*_TEXT["type"], "array"], "items": _TEXT},
    "audio.tracks.ID.sound": {**_TEXT, "examples": [BUILTIN + name for name in BUILTIN_SOUNDS]},
}


def schema_text() -> str:
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Taleloom world",
        **_mapping(World, ""),
    }
    return json.dumps(schema, ensure_ascii=False, indent=1) + "\n"


def _of(annotation: Any, path: str, marks: Sequence[Any] = ()) -> Schema:
    origin, inner = get_origin(annotation), get_args(annotation)
    if path in _BY_PATH:
        return _BY_PATH[path]
    if origin is Annotated:
        return _of(inner[0], path, [*marks, *inner[1:]])
    for kind, schema in _OWN_WAY:
        if get_args(kind)[-1] in marks:
            return schema | _bounds(marks)
    if Assignment in inner:
        change = {"type": ["string"], "pattern": "=|^narrate$"}
        return _either(change, *(_mapping(model, path, verb) for verb, model in VERBS.items()))
    if origin in (Union, UnionType):
        return _either(*(_of(each, path, marks) for each in inner if each is not NoneType))
    if origin is Literal:
        return {"enum": list(inner)}
    if origin is tuple:
        item = _of(inner[0], f"{path}[]")
        listed = {"type": ["array"], "items": item}
        return _either(listed, item) if BeforeValidator(one_or_many) in marks else listed
    if origin is dict:
        return {"type": ["object"], "additionalProperties": _of(inner[1], f"{path}.ID")}
    if annotation is Any:
        return {}
    if annotation is bool:
        return _FLAG
    if annotation in (int, float):
        kind = "integer" if annotation is int else "number"
        return {"type": [kind, "string"], "pattern": _NUMERAL, **_bounds(marks)}
    if issubclass(annotation, str | Source):
        return _TEXT
    return _part(annotation, path)


def _part(model: Any, path: str) -> Schema:
    mapping = _mapping(model, path)
    if not model.shorthand:
        return mapping
    bare = _value(model, model.model_fields[model.shorthand], f"{path}.{model.shorthand}")
    if "object" in bare.get("type", ()):
        # A mapping is always the part's own keys, and never its bare value.
        bare = bare | {"type": [kind for kind in bare["type"] if kind != "object"]}
    return _either(mapping, bare)


def _mapping(model: type[BaseModel], path: str, verb: str = "") -> Schema:
    properties: dict[str, Schema] = {}
    required: list[str] = []
    for name, field in model.model_fields.items():
        key = field.alias or name
        at = ".".join(filter(None, (path, verb if key != verb else "", key)))
        meaning = meanings().get("extras" if key == "extras" else at, "")
        properties[key] = {"description": meaning, **_value(model, field, at)}
        if key == verb or _is_needed(model, field):
            required.append(key)
    closed = {"type": ["object"], "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def _value(model: type[BaseModel], field: FieldInfo, path: str) -> Schema:
    """A key left empty is a key left out."""
    schema = _of(field.annotation, path, field.metadata)
    return schema if _is_needed(model, field) else _either(schema, _NOTHING)


def _is_needed(model: Any, field: FieldInfo) -> bool:
    """Required, and not something that the part works out for itself, as a variable's `start`."""
    return field.is_required() and all(
        model.model_fields[key] is not field for key in model.prepare({})
    )


def _bounds(marks: Sequence[Any]) -> Schema:
    marks = [each for mark in marks for each in getattr(mark, "metadata", [mark])]
    return {
        word: getattr(mark, name)
        for mark in marks
        for name, word in _BOUNDS.items()
        if hasattr(mark, name)
    }


def _either(*schemas: Schema) -> Schema:
    """One schema with several types where that says the same: editors explain those best."""
    forms: list[Schema] = []
    for form in (each for schema in schemas for each in schema.get("anyOf", [schema])):
        types = form.get("type", ())
        last = forms[-1].get("type", ()) if forms else ()
        if form == _NOTHING and any("null" in each.get("type", ()) for each in forms):
            continue
        if types and last and not set(types) & set(last):
            forms[-1] = forms[-1] | form | {"type": [*last, *types]}
        else:
            forms.append(form)
    return forms[0] if len(forms) == 1 else {"anyOf": forms}
