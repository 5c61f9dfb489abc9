"""What a capable model is asked to write about a turn."""

from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, model_validator

from ..ledger.relations import LOCATED_IN, RELATIONS
from ..schemas import TEXT, list_of, one_of, record

# How the model words a place, and the manner that each stands for.
PLACINGS: dict[str, Literal["is", "goes", "stays"]] = {
    "is_in": "is",
    "goes_to": "goes",
    "stays_in": "stays",
}
KINDS = ("person", "place", "item", "group", "other")
_CHOICES = {
    "kind": KINDS,
    "relation": (*PLACINGS, *(name for name in RELATIONS if name != LOCATED_IN)),
}


class Item(BaseModel):
    """Not every server holds a model to the schema, so what has one meaning is forgiven."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _forgiven(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        lists = {k for k, field in cls.model_fields.items() if get_origin(field.annotation) is list}
        return {
            key: [value] if key in lists and isinstance(value, str) else value
            for key, value in written.items()
            if value is not None
        }


class Named(Item):
    name: str
    kind: str = "other"
    aliases: list[str] = []
    about: str = ""


class Quoted(Item):
    quote: str


class Stated(Quoted):
    subject: str = ""
    relation: str = "fact"
    value: str


class Fact(Stated):
    ends: bool = False
    witnesses: list[str] = []
    private: bool = False


class Speech(Stated):
    speaker: str
    listeners: list[str] = []
    manner: Literal["says", "lies", "guesses"] = "says"
    recalled: bool = False


class Happening(Quoted):
    summary: str
    actors: list[str] = []
    place: str = ""
    uses: list[str] = []
    recalled: bool = False


class Turning(Quoted):
    title: str
    move: Literal["open", "advance", "close"] = "open"


class Disclosure(Quoted):
    number: int
    how: Literal["told", "confided", "guessed", "acted_on", "narrated"]
    by: str = ""
    to: list[str] = []


# Each list of the answer, with the most of its items that are read.
LISTS: dict[str, tuple[type[Item], int]] = {
    "entities": (Named, 16),
    "facts": (Fact, 24),
    "speech": (Speech, 12),
    "events": (Happening, 8),
    "threads": (Turning, 4),
    "secrets": (Disclosure, 6),
}


def schema_of(lists: dict[str, type[Item]]) -> dict[str, Any]:
    """With every key required and no references, which the strictest servers ask for."""
    return record({key: list_of(_shape(of)) for key, of in lists.items()})


def _shape(item: type[Item]) -> dict[str, Any]:
    return record({k: _value(k, field.annotation) for k, field in item.model_fields.items()})


def _value(key: str, kind: Any) -> dict[str, Any]:
    if get_origin(kind) is list:
        return list_of(TEXT)
    if choices := _CHOICES.get(key) or get_args(kind):
        return one_of(choices)
    return {"type": {str: "string", bool: "boolean", int: "integer"}[kind]}
