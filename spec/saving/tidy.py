"""A world as the least data that means the same: no defaults, and a shorthand where one fits."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from ..base import Part
from ..loading.quoted import quoted_in
from ..rule import VERBS, Narrate
from ..source import Source
from ..variables import Variable
from .yamltext import Line

# The rest keep the model's order. What is long goes last, so that a part's settings stay in view.
_RANKS = {"format": -3, "name": -2, "start": -1, "guide": 1, "text": 2, "extras": 3}


def tidy(value: Any) -> Any:
    match value:
        case Part():
            return _shortest(value, keys_of(value))
        case Source():
            return Line(value)
        case dict():
            return {key: tidy(item) for key, item in value.items()}
        case list() | tuple():
            return [tidy(item) for item in value]
    return value


def keys_of(part: Part) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for name, field in type(part).model_fields.items():
        value, key = getattr(part, name), field.alias or name
        default = field.default_factory() if field.default_factory else field.default  # type: ignore[call-arg]
        if value != default or VERBS.get(key) is type(part):
            keys[key] = tidy(value)
    if len(keys.get("when", ())) == 1:
        keys["when"] = keys["when"][0]
    if "chance" in keys and float(percent := f"{keys['chance'] * 100:g}") / 100 == keys["chance"]:
        keys["chance"] = f"{percent}%"
    return dict(sorted(keys.items(), key=lambda pair: _RANKS.get(pair[0], 0)))


def _shortest(part: Part, keys: dict[str, Any]) -> Any:
    if isinstance(part, Narrate) and not part.narrate:
        return "narrate"
    if isinstance(part, Variable) and (part.options or not quoted_in(part.start)):
        untyped = {key: value for key, value in keys.items() if key != "type"}
        with suppress(ValidationError):
            keys = untyped if Variable.model_validate(untyped).type == part.type else keys
    if list(keys) == [part.shorthand] and not isinstance(alone := keys[str(part.shorthand)], dict):
        return alone
    return keys
