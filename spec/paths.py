"""Paths into nested values, such as `crew.ada.gear[0].hp`."""

import re
from collections.abc import Mapping

from .values import BadValueError, Value, kind_of

Path = tuple[str, ...]

_INDEX = re.compile(r"\[\s*+[\"']?+([^\[\]\"']*+)[\"']?+\s*+\]")


def parse_path(text: str) -> Path:
    """`a.b[0]` and `a.b.0` are the same path. A bad one has an empty segment."""
    return tuple(part.strip() for part in _INDEX.sub(r".\1", text).split("."))


def format_path(path: Path) -> str:
    return ".".join(path)


def index_in(items: list[Value], key: str) -> int | None:
    """The position that a path segment names, if the list has it."""
    if key.isascii() and key.isdigit() and len(key) < 10 and int(key) < len(items):
        return int(key)
    return None


def get(root: Value | Mapping[str, Value], path: Path) -> Value:
    """The value at the path, or None where there is none."""
    here: Value | Mapping[str, Value] = root
    for key in path:
        if isinstance(here, list):
            index = index_in(here, key)
            here = None if index is None else here[index]
        else:
            here = here.get(key) if isinstance(here, dict) else None
    return here  # type: ignore[return-value]


def put(root: Value, path: Path, value: Value) -> Value:
    """A copy with the value at the path; None removes it. What is untouched is shared."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(root, list):
        index = index_in(root, key)
        if index is None:
            raise BadValueError(f"the list has no item {key}")
        item = put(root[index], rest, value)
        return [*root[:index], *([] if item is None else [item]), *root[index + 1 :]]
    if root is not None and not isinstance(root, dict):
        raise BadValueError(f"a {kind_of(root)} value has no part called '{key}'")
    copy = dict(root or {})
    copy[key] = put(copy.get(key), rest, value)
    if copy[key] is None:
        del copy[key]
    return copy
