"""Validating with a pydantic model, and saying in the author's terms what does not fit."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from ..problems import FormatError, LoadError, Place, Problem, did_you_mean
from ..values import Plain
from .document import Document, read_document, refuse_errors

M = TypeVar("M", bound=BaseModel)

_WANTED = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "list": "a list",
    "tuple": "a list",
    "dict": "a mapping of `key: value` lines",
    "model": "a mapping of `key: value` lines",
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}
# Words from other engines and from habit, which no spelling match would find.
_MEANT = {
    "content": "text", "keys": "keywords", "condition": "if", "conditions": "if",
    "trigger": "when", "on": "when", "do": "then", "actions": "then", "default": "start",
    "value": "start", "initial": "start", "title": "name", "colour": "color", "file": "sound",
    "url": "sound", "lore": "entries", "lorebook": "entries", "vars": "variables",
    "description": "guide", "position": "place", "version": "format", "stats": "variables",
}  # fmt: skip


def load_model(
    data: bytes, file: str, model: type[M], prepare: Callable[[Any], Any] | None = None
) -> M:
    """Reads YAML or JSON into any pydantic model. Raises `LoadError` with every problem."""
    document = read_document(data, file)
    loaded, problems = validate(
        document, prepare(document.data) if prepare else document.data, model
    )
    located = document.locate(problems)
    if loaded is None:
        raise LoadError(located)
    refuse_errors(located)
    return loaded


def validate(document: Document, data: Any, model: type[M]) -> tuple[M | None, list[Problem]]:
    if data is None:
        hint = f"It needs {_keys(k for k, f in fields_of(model).items() if f.is_required())}."
        return None, [Problem("empty-file", "The file is empty.", hint if "`" in hint else "")]
    if data is document.data:
        _keep_null_as_text(document, model)
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        return None, list(_explain_all(document, data, model, error.errors(include_url=False)))


def meant_key(model: type[BaseModel], data: Any, place: Place) -> str | None:
    """The key that was most likely meant by the unknown one at this place."""
    owner, holder = _model_at(model, data, place[:-1])
    free = [key for key in fields_of(owner) if not isinstance(holder, dict) or key not in holder]
    return _closest(str(place[-1])[:100].casefold(), tuple(free))


@lru_cache(maxsize=1024)
def _closest(word: str, free: tuple[str, ...]) -> str | None:
    if _MEANT.get(word) in free:
        return _MEANT[word]
    return next(iter(get_close_matches(word, free, n=1, cutoff=0.65)), None)


def _explain_all(
    document: Document, data: Any, model: type[BaseModel], errors: list[ErrorDetails]
) -> Iterator[Problem]:
    told: set[Place] = set()
    # Unknown keys go first: a misspelt key also explains why the right one is missing.
    for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
        place = place_of(error, data)
        if place in told or (error["type"] == "missing" and place[:-1] in told):
            continue
        told.add(place)
        cause = error.get("ctx", {}).get("error")
        if error["type"] == "extra_forbidden":
            owner, holder = _model_at(model, data, place[:-1])
            if meant := meant_key(model, data, place):
                told.add((*place[:-1], meant))
            elif _is_prose(owner, holder) and (prose := document.as_prose(place[:-1])):
                told.add(place[:-1])
                yield prose
                continue
            yield _unknown_key(place, meant, owner)
        elif _wanted_text(error, cause) and (prose := document.as_prose(place)):
            yield prose
        elif isinstance(cause, FormatError):
            yield Problem(cause.code, cause.message, cause.hint, at=place)
        else:
            yield replace(explain(error, place), at=place)


def place_of(error: ErrorDetails, data: Any) -> Place:
    """The error's location, without the names that pydantic gives to the members of a union."""
    place: list[str | int] = []
    for number, key in enumerate(error["loc"], 1):
        if (isinstance(data, dict) and key in data) or (
            isinstance(data, list) and isinstance(key, int) and key < len(data)
        ):
            data = data[key]  # type: ignore[index]
        elif key != 0 and not (error["type"] == "missing" and number == len(error["loc"])):
            continue
        place.append(key)
    return tuple(place)


def _wanted_text(error: ErrorDetails, cause: object) -> bool:
    written = error["input"]
    if not isinstance(cause, FormatError):
        return error["type"] == "string_type"
    if cause.code == "unknown-verb":
        return isinstance(written, dict) and any("=" in key for key in written)
    return cause.code == "wrong-type" and "line of text" in cause.message


def _is_prose(owner: type[BaseModel] | None, holder: Any) -> bool:
    """Whether `Clue: a vial` stands where bare text may."""
    takes_text = getattr(owner, "shorthand", None) in ("text", "label")
    return takes_text and isinstance(holder, dict) and len(holder) == 1


def _unknown_key(place: Place, meant: str | None, owner: type[BaseModel] | None) -> Problem:
    key = str(place[-1])
    if cramped := re.fullmatch(r"(\w+):(\S.*)", key):
        hint = f"Put a space after the colon: `{cramped[1]}: {cramped[2]}`."
    elif meant and meant == key.lower():
        hint = f"Keys are in lower case: write '{meant}'."
    elif meant:
        hint = f"Did you mean '{meant}'?"
    elif getattr(owner, "shorthand", None) == "start":
        hint = f"An object's value goes under `start`. The settings are {_keys(fields_of(owner))}."
    else:
        hint = f"Check its indent. The keys here are {_keys(fields_of(owner))}." if owner else ""
    where = f" of {_name(place[:-1])}" if len(place) > 1 else " at the top of this file"
    return Problem("unknown-key", f"'{key[:60]}' is not a key{where}.", hint, at=place)


def explain(error: ErrorDetails, place: Place) -> Problem:
    kind, context, written = error["type"], error.get("ctx", {}), error["input"]
    name = _name(place)
    subject = name[0].upper() + name[1:]
    if kind == "missing":
        owner = _name(place[:-1])
        message = f"{owner[0].upper()}{owner[1:]} has no `{place[-1]}`."
        line = "format: 1" if place == ("format",) else f"{place[-1]}:"
        return Problem(
            "missing-key", message, f"Add `{line}`{' with a value' * (line[-1] == ':')}."
        )
    if kind in ("literal_error", "enum"):
        choices = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
        hint = did_you_mean(str(written), choices) or f"Write one of: {', '.join(choices)}."
        if (lower := str(written).lower()) in choices:
            hint = f"It is in lower case: write '{lower}'."
        return Problem("bad-choice", f"{subject} cannot be {_shown(written)}.", hint)
    if bound := next((key for key in _BOUNDS if key in context), None):
        hint = f"Make it {_BOUNDS[bound]} {context[bound]:g}."
        return Problem("out-of-range", f"{subject} cannot be {_shown(written)}.", hint)
    if kind.endswith("too_short"):
        least = context["min_length"]
        hint = "Fill it in." if least == 1 else f"Give it a length of at least {least}."
        return Problem("bad-value", f"{subject} is {'too short' if written else 'empty'}.", hint)
    if kind.endswith("too_long"):
        hint = f"Give it a length of at most {context['max_length']}."
        return Problem("bad-value", f"{subject} is too long.", hint)
    if wanted := _WANTED.get(kind.partition("_")[0]):
        hint = f"Write {wanted}."
        if isinstance(written, str) and "mapping" in wanted and re.match(r"\w+[:：]\S", written):
            hint = "Put a plain colon and a space after each key."
        elif isinstance(written, list) and "mapping" in wanted:
            hint = "Remove each `-`, and start each part with its name and a colon."
        return Problem("wrong-type", f"{subject} must be {wanted}, not {_shown(written)}.", hint)
    return Problem(
        "bad-value", f"{subject} cannot be {_shown(written)}.", str(context.get("error", ""))
    )


def _name(place: Place) -> str:
    if place and isinstance(place[-1], int):
        return f"item {place[-1] + 1} of {_name(place[:-1])}"
    return f"`{str(place[-1])[:60]}`" if place else "the file"


def _shown(written: Any) -> str:
    if isinstance(written, list | dict):
        return "a list" if isinstance(written, list) else "a mapping"
    return "empty" if written is None else f"'{' '.join(str(written)[:60].split())}'"


def _keys(keys: Any) -> str:
    return ", ".join(f"`{key}`" for key in keys)


@cache
def fields_of(model: type[BaseModel] | None) -> Mapping[str, FieldInfo]:
    return (
        {field.alias or name: field for name, field in model.model_fields.items()} if model else {}
    )


def types_of(annotation: Any) -> list[Any]:
    """The types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        return types_of(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [member for part in get_args(annotation) for member in types_of(part)]
    return [annotation]


def model_among(types: list[Any], data: Any) -> type[BaseModel] | None:
    """Of several models, the one whose first key is written: a verb names its form."""
    named = _by_first_key(tuple(t for t in types if isinstance(t, type)))
    keys = data if isinstance(data, dict) and len(named) > 1 else ()
    return next((named[key] for key in keys if key in named), next(iter(named.values()), None))


@cache
def _by_first_key(types: tuple[type, ...]) -> Mapping[str, type[BaseModel]]:
    return {next(iter(fields_of(t)), ""): t for t in types if issubclass(t, BaseModel)}


def types_under(types: list[Any], data: Any, key: str | int) -> list[Any]:
    """What one key or item of `data` may be, if `data` is one of `types`."""
    if (owner := model_among(types, data)) and key in fields_of(owner):
        return _field_types(owner, str(key))
    holders = [t for t in types if get_origin(t) in (dict, list, tuple) and get_args(t)]
    return [m for t in holders for m in types_of(get_args(t)[get_origin(t) is dict])]


@cache
def _field_types(model: type[BaseModel], key: str) -> list[Any]:
    return types_of(fields_of(model)[key].annotation)


def _types_at(model: type[BaseModel], data: Any, place: Place) -> tuple[list[Any], Any]:
    types: list[Any] = [model]
    for key in place:
        types = types_under(types, data, key)
        if isinstance(data, list) and isinstance(key, int):
            data = data[key]
        elif isinstance(data, dict) and key != 0:
            data = data.get(key)
    return types, data


def _model_at(
    model: type[BaseModel], data: Any, place: Place
) -> tuple[type[BaseModel] | None, Any]:
    types, holder = _types_at(model, data, place)
    return model_among(types, holder), holder


def _keep_null_as_text(document: Document, model: type[BaseModel]) -> None:
    """`null` is a word where text must be given, as in `keywords: [null, void]`."""
    for place, holder, word in list(document.nulls()):
        if _types_at(model, document.data, place)[0] == [str]:
            field = fields_of(_model_at(model, document.data, place[:-1])[0]).get(str(place[-1]))
            if field is None or field.is_required():
                holder[place[-1]] = Plain(word)
