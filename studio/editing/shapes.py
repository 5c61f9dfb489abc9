"""The world format as forms need it. It is read off the models, so no key can lack a field."""

from collections.abc import Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, JsonValue

from ...runtime.shown import Shown
from ...spec.base import Amount, AnyValue, Chance, Color
from ...spec.expressions import Assignment
from ...spec.reference import meanings
from ...spec.rule import VERBS
from ...spec.source import Source
from ...spec.triggers import Trigger
from ...spec.world import World

ShapeKind = Literal[
    "text",
    "flag",
    "number",
    "choice",
    "chance",
    "color",
    "expression",
    "value",
    "trigger",
    "then",
    "list",
    "map",
    "part",
]
# Each is known by the last validator in it.
_OWN_WAY: list[tuple[Any, ShapeKind]] = [
    (AnyValue, "value"),
    (Amount, "number"),
    (Color, "color"),
    (Chance, "chance"),
]
_PLAIN: dict[Any, ShapeKind] = {
    str: "text",
    bool: "flag",
    int: "number",
    float: "number",
    Trigger: "trigger",
}
# An interface's files are edited as files, and `extras` belong to other engines.
_LEFT_OUT = "format", "ui.files"


class Shape(Shown):
    """What may stand at one place. `path` is as in `WORLD_SPEC.md`: `entries.ID.text`."""

    kind: ShapeKind
    path: str
    meaning: str = ""
    required: bool = False
    default: JsonValue = None
    options: list[str] = []
    # Of a list or a map.
    item: "Shape | None" = None
    # Of a part. For `then`, one part for each verb.
    keys: dict[str, "Shape"] = {}


@cache
def world_shape() -> Shape:
    return _part(World, "")


def _of(annotation: Any, path: str, marks: Sequence[Any] = ()) -> Shape:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _of(inner[0], path, [*marks, *inner[1:]])
    for own, kind in _OWN_WAY:
        if get_args(own)[-1] in marks:
            return Shape(kind=kind, path=path)
    if Assignment in inner:
        verbs = {verb: _part(model, path, verb) for verb, model in VERBS.items()}
        return Shape(kind="then", path=path, keys=verbs)
    if origin in (Union, UnionType):
        only, *others = (each for each in inner if each is not NoneType)
        return Shape(kind="value", path=path) if others else _of(only, path, marks)
    if origin is Literal:
        return Shape(kind="choice", path=path, options=list(inner))
    if origin is tuple:
        return Shape(kind="list", path=path, item=_of(inner[0], f"{path}[]"))
    if origin is dict:
        return Shape(kind="map", path=path, item=_of(inner[1], f"{path}.ID"))
    if annotation in _PLAIN:
        return Shape(kind=_PLAIN[annotation], path=path)
    if issubclass(annotation, Source):
        return Shape(kind="expression", path=path)
    return _part(annotation, path)


def _part(model: type[BaseModel], path: str, verb: str = "") -> Shape:
    keys = {}
    for name, field in model.model_fields.items():
        key = field.alias or name
        at = ".".join(filter(None, (path, verb if key != verb else "", key)))
        if at in _LEFT_OUT or key == "extras":
            continue
        told = {
            "meaning": meanings().get(at, ""),
            "required": field.is_required() or key == verb,
            "default": field.default if isinstance(field.default, str | int | float) else None,
        }
        keys[key] = _of(field.annotation, at, field.metadata).model_copy(update=told)
    return Shape(kind="part", path=path, keys=keys)
