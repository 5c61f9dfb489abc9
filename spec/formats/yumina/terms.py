"""Values and names, spelt as native expressions."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from ...values import Kind, is_number, kind_of

_NAME = re.compile(r"(?!(?i:and|or|not|in|var|anything|true|false)\Z)[^\W\d]\w*")


class Term(NamedTuple):
    """An expression that gives a value, and what is known of that value."""

    source: str
    kind: Kind | None = None
    # False for a path, which may lead nowhere.
    exists: bool = True
    # A constant's value.
    value: Any = None


def constant(value: Any) -> Term:
    return Term(literal(value), kind_of(value), value=value)


def literal(value: Any) -> str:
    """Expressions have no null, so one inside a list or an object is left out."""
    if isinstance(value, list):
        return f"[{', '.join(literal(item) for item in value if item is not None)}]"
    if isinstance(value, dict):
        return object_of((key, literal(item)) for key, item in value.items() if item is not None)
    if is_number(value):
        return f"{Decimal(str(value)):f}"
    if isinstance(value, bool):
        return str(value).lower()
    escaped = str(value or "").replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def object_of(pairs: Iterable[tuple[str, str]]) -> str:
    spelt = (f"{key if _NAME.fullmatch(key) else literal(key)}: {item}" for key, item in pairs)
    return f"{{{', '.join(spelt)}}}"


def reference(name: str, *keys: str) -> str:
    return inside(name if _NAME.fullmatch(name) else f"var({literal(name)})", *keys)


def inside(holder: str, *keys: str) -> str:
    for key in keys:
        if re.fullmatch(r"0|[1-9][0-9]{0,8}", key):
            holder += f"[{key}]"
        else:
            holder += f".{key}" if _NAME.fullmatch(key) else f"[{literal(key)}]"
    return holder


def all_of(tests: Iterable[str]) -> str:
    """No test at all is the empty text, which holds."""
    needed = list(dict.fromkeys(test for test in tests if test not in ("", "true")))
    if "false" in needed:
        return "false"
    loose = len(needed) > 1
    return " and ".join(f"({test})" if loose and " or " in test else test for test in needed)


def any_of(tests: Iterable[str]) -> str:
    possible = list(dict.fromkeys(test for test in tests if test != "false"))
    return "" if {"", "true"} & set(possible) else " or ".join(possible) or "false"


def negated(test: str) -> str:
    if test in ("", "true", "false"):
        return "" if test == "false" else "false"
    return f"not {test}" if re.fullmatch(r"[\w.]+(\([^()]*\))?", test) else f"not ({test})"


def mentions(text: str, keywords: list[str], whole_words: bool) -> str:
    return f"mentions({text}, {literal(keywords)}{'' if whole_words else ', false'})"
