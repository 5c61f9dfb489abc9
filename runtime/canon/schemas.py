"""JSON schemas that the strictest servers take."""

from collections.abc import Mapping
from typing import Any


def record(keys: Mapping[str, Any]) -> dict[str, Any]:
    """An object that has all of these keys, and no other."""
    closed = {"required": list(keys), "additionalProperties": False}
    return {"type": "object", "properties": dict(keys), **closed}
