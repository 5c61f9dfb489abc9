"""The values that variables hold: numbers, text, flags, lists and objects."""

import json
import math
import re
import unicodedata
from typing import Any, Literal, TypeGuard

from pydantic import JsonValue

Value = JsonValue
Number = int | float
Kind = Literal["number", "text", "flag", "list", "object"]

EMPTY: dict[Kind, Value] = {"number": 0, "text": "", "flag": False, "list": [], "object": {}}
MAX_NESTING = 64
MAX_VALUE_BYTES = 1_000_000

_NUMBERS = (int, float)
_HOLDERS = (list, dict)
# The usual types. What follows takes a short way with them, since every write comes through it.
_KINDS: dict[type, Kind] = {
    bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object",
}  # fmt: skip
_EXACT_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?")
_ANY_NUMBER = re.compile(
    r"[+-]?([0-9]{1,3}(,[0-9]{3})+|[0-9]+|(?=\.[0-9]))(\.[0-9]*)?(e[+-]?[0-9]+)?"
)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "÷": "/", "≠": "!=", "≤": "<=", "≦": "<=", "≥": ">=", "≧": ">="}
)
_json = json.JSONEncoder(ensure_ascii=False).encode
_strict_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class Plain(str):
    """Unquoted text from a file or a reply. Its type depends on where it goes: `007`, `no`."""

    __slots__ = ()


class BadValueError(ValueError):
    """A value does not fit where it was meant to go. The message says why."""


def resolve(value: Any) -> Any:
    """Give unquoted text its likeliest type, for a place that wants no type in particular."""
    if isinstance(value, Plain):
        if value.lower() in ("true", "false"):
            return value.lower() == "true"
        # Longer runs of digits are codes: as numbers they would lose their last places.
        if _EXACT_NUMBER.fullmatch(value) and len(value.partition(".")[0]) < 17:
            return tidy(float(value))
        return str(value)
    if isinstance(value, list):
        return [resolve(item) for item in value]
    if isinstance(value, dict):
        return {str(key): resolve(item) for key, item in value.items()}
    return value


def is_number(value: object) -> TypeGuard[Number]:
    return isinstance(value, _NUMBERS) and not isinstance(value, bool)


def kind_of(value: Value) -> Kind | None:
    return _KINDS.get(type(value)) or next(
        (kind for base, kind in _KINDS.items() if isinstance(value, base)), None
    )


def tidy(number: Number) -> Number:
    """The one spelling of a number: `5` and never `5.0`, `0.3` and never `0.30000000000000004`."""
    if type(number) is int and abs(number) <= 2**53:
        return number
    try:
        real = float(number)
    except OverflowError:
        real = math.inf
    if not math.isfinite(real):
        raise BadValueError("the number is not finite")
    if not real.is_integer():
        real = float(f"{real:.15g}")
    return int(real) if real.is_integer() and abs(real) <= 2**53 else real


def in_ascii(text: str) -> str:
    """Full-width letters, digits and signs, and those of print such as `≥`, as on any keyboard."""
    return str(text) if text.isascii() else unicodedata.normalize("NFKC", text).translate(_SIGNS)


def convert(value: Value, kind: Kind | None) -> Value:
    """The value as the wanted kind, where that loses nothing. `None` wants any kind."""
    if type(value) in (str, bool, int) and kind in (None, _KINDS[type(value)]):
        return tidy(value) if type(value) is int else value
    if isinstance(value, str) and kind not in (None, "text"):
        word = in_ascii(value).strip().lower()
        if kind == "number" and _ANY_NUMBER.fullmatch(word):
            return tidy(float(word.replace(",", "")))
        if kind == "flag" and word in _FLAGS:
            return _FLAGS[word]
    if kind == "text" and isinstance(value, str | int | float):
        return as_text(value)
    value = resolve(value)
    if kind == "flag" and is_number(value) and value in (0, 1):
        return bool(value)
    if value is None or kind not in (None, kind_of(value)):
        raise BadValueError(f"{as_json(value)[:60]} is not {a_kind(kind)}")
    return tidy(value) if is_number(value) else value


def fits(value: Value, kind: Kind | None) -> bool:
    try:
        convert(value, kind)
    except BadValueError:
        return False
    return True


def check_size(value: Value) -> None:
    """Refuse what could not be stored: too deep, too large, or holding a non-finite number."""
    if isinstance(value, int) and abs(value) <= 2**53:
        return
    if isinstance(value, str) and value.isascii() and len(value) < MAX_VALUE_BYTES // 10:
        return
    try:
        written = _strict_json(value)
    except (ValueError, TypeError, RecursionError) as error:
        _check_depth(value)
        if isinstance(error, ValueError):
            raise BadValueError("it holds a number that is not finite") from None
        raise
    # With few brackets it cannot be deep, and counting them is quicker than looking.
    if written.count("[") + written.count("{") > MAX_NESTING:
        _check_depth(value)
    try:
        size = len(written.encode())
    except UnicodeError:
        raise BadValueError("it holds half of a character") from None
    if size > MAX_VALUE_BYTES:
        raise BadValueError("a variable holds 1 MB at most")


def _check_depth(value: Value) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        inside = [
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, _HOLDERS)
        ]
        if not (level := [item for items in inside for item in items]):
            return
    raise BadValueError(f"it is nested more than {MAX_NESTING} deep")


def same(a: Value, b: Value) -> bool:
    """Equality that keeps `true` apart from `1`, at any depth."""
    if a != b:
        return False
    if isinstance(a, dict) and isinstance(b, dict):
        return a is b or all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return a is b or all(map(same, a, b))
    return isinstance(a, bool) == isinstance(b, bool)


def resembles(item: Value, wanted: Value) -> bool:
    """Whether a list's item is the one meant: an object goes by its name, or some of its keys."""
    if not isinstance(item, dict):
        return same(item, wanted)
    if isinstance(wanted, dict):
        return bool(wanted) and all(same(item.get(key), wanted[key]) for key in wanted)
    return wanted is not None and any(same(item.get(key), wanted) for key in ("name", "id"))


def as_json(value: Value) -> str:
    return _json(value)


def as_text(value: Value) -> str:
    """A value as it reads inside a sentence."""
    if isinstance(value, str):
        return str(value)
    if type(value) is int:
        return str(value)
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else as_json(value)


def a_kind(kind: Kind | None) -> str:
    """The kind with its article, for messages."""
    names = {None: "a value", "text": "text", "flag": "true or false", "object": "an object"}
    return names.get(kind) or f"a {kind}"


def whole(text: str) -> str:
    """Text that can be stored: half a surrogate pair becomes `\ufffd`, and NUL goes."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")
