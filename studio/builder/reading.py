"""The usual parts of a model's JSON, and taking what can be used from them."""

from typing import Any

from ...spec.values import whole

TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}


def words(value: Any, longest: int) -> str:
    """On one line. What is neither text nor a whole number is nothing."""
    if type(value) not in (str, int):
        return ""
    printable = (each if each.isprintable() else " " for each in whole(str(value)))
    text = " ".join("".join(printable).split())
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def words_in(value: Any, longest: int) -> tuple[str, ...]:
    """A list, though it be given as its one item."""
    texts = (words(each, longest) for each in (value if isinstance(value, list) else [value]))
    return tuple(dict.fromkeys(filter(None, texts)))
