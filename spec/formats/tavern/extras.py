"""What a native part cannot say of the original is kept under its `extras`, and given back.

Only the difference is kept: whatever writing the part out again would not bring back.
"""

from collections.abc import Callable, Iterator
from typing import Any

from ...values import kind_of, same
from .shapes import Json

KEY = "tavern"
_WITH_CRLF = "(the same text, with CRLF line endings)"


def keep(part: Json, rest: Json) -> Json:
    return part | {"extras": {KEY: rest}} if rest else part


def kept(extras: Json) -> Json:
    rest = extras.get(KEY)
    return rest if isinstance(rest, dict) else {}


def difference(original: Json, written: Json) -> Json:
    rest: Json = {}
    for key, value in original.items():
        ours = written.get(key)
        if key not in written:
            rest[key] = value
        elif isinstance(value, dict) and isinstance(ours, dict):
            if inner := difference(value, ours):
                rest[key] = inner
        elif value is not None and not same(value, ours):
            crlf = isinstance(ours, str) and value == ours.replace("\n", "\r\n")
            rest[key] = _WITH_CRLF if crlf else value
    return rest


def restore(written: Json, rest: Json, meaning: Callable[[Json], Any]) -> Json:
    """The original fields, but for those that an edit has made untrue since."""
    if not rest:
        return written
    meant = meaning(written)
    if meaning(restored := _overlaid(written, rest)) == meant:
        return restored
    for field in _one_by_one(rest, written):
        if meaning(restored := _overlaid(written, field)) == meant:
            written = restored
    return written


def _overlaid(written: Json, rest: Json) -> Json:
    merged = dict(written)
    for key, value in rest.items():
        ours = written.get(key)
        if isinstance(value, dict) and isinstance(ours, dict):
            merged[key] = _overlaid(ours, value)
        elif value == _WITH_CRLF and isinstance(ours, str):
            merged[key] = ours.replace("\n", "\r\n")
        elif ours is None or kind_of(ours) == kind_of(value):  # What was malformed stays mended.
            merged[key] = value
    return merged


def _one_by_one(rest: Json, written: Json) -> Iterator[Json]:
    for key, value in rest.items():
        if isinstance(value, dict) and isinstance(written.get(key), dict):
            yield from ({key: inner} for inner in _one_by_one(value, written[key]))
        else:
            yield {key: value}
