"""JSON schemas that the strictest servers take."""

from collections.abc import Iterable, Mapping
from typing import Any

TEXT = {"type": "string"}


def record(keys: Mapping[str, Any]) -> dict[str, Any]:
    """An object that has all of these keys, and no other."""
    closed = {"required": list(keys), "additionalProperties": False}
    return {"type": "object", "properties": dict(keys), **closed}


def list_of(item: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


def one_of(choices: Iterable[str]) -> dict[str, Any]:
    return TEXT | {"enum": list(choices)}


def like(pattern: str) -> dict[str, Any]:
    return TEXT | {"pattern": f"^{pattern}$"}
