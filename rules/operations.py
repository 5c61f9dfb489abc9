"""The nine operations: what each makes of a value."""

import operator
from collections.abc import Callable
from typing import Any

from ..spec.effects import Operation
from ..spec.keywords import fold
from ..spec.paths import index_in
from ..spec.values import (
    BadValueError,
    Kind,
    Plain,
    Value,
    a_kind,
    as_json,
    as_text,
    convert,
    is_number,
    kind_of,
    resembles,
    same,
    tidy,
)

# What an operation starts from when its path leads to nothing yet.
_FROM_NOTHING: dict[Operation, Value] = {
    "add": 0,
    "subtract": 0,
    "multiply": 0,
    "toggle": False,
    "append": "",
    "merge": {},
    "push": [],
}
# Each item that is taken out is sought among all the others, in any case and by its name.
_MOST_PAIRS = 1_000_000
_ARITHMETIC: dict[Operation, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
}


def operate(current: Value, operation: Operation, value: Value, kind: Kind | None) -> Value:
    """The value after the operation; None when it is to be removed."""
    if current is None:
        if operation == "delete":
            raise BadValueError("there is nothing there to delete")
        current = _FROM_NOTHING.get(operation)
    if operation == "set":
        return convert(value, kind)
    if operation in _ARITHMETIC and is_number(current):
        return tidy(_ARITHMETIC[operation](current, convert(value, "number")))
    match operation, current:
        case "toggle", bool():
            return not current
        case "append", str():
            return current + as_text(convert(value, "text"))
        case "merge" | "add", dict():
            added = convert(value, "object")
            assert isinstance(added, dict)
            return current | added
        case "push" | "append", list():
            return [*current, _as_item(value, current)]
        case "add", list():
            return [*current, *(_as_item(item, current) for item in _each(value))]
        case "subtract", list() | dict():
            if len(_each(value)) * len(current) > _MOST_PAIRS:
                raise BadValueError(f"one write compares {_MOST_PAIRS:,} pairs of items at most")
            for item in _each(value):
                current = _without(current, item)
            return current
        case "delete", list() | dict() if value is not None:
            return _delete(current, value)
        case "delete", _:
            return None
    raise BadValueError(f"'{operation}' does not work on {a_kind(kind_of(current))}")


def _each(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]


def _as_item(value: Value, items: list[Value]) -> Value:
    """An unquoted `101` is text in a list of texts, and a number anywhere else."""
    among_texts = isinstance(value, Plain) and items and isinstance(items[0], str)
    return convert(value, "text" if among_texts else None)


def _delete(holder: list[Value] | dict[str, Value], value: Value) -> Value:
    if isinstance(holder, list) and (is_number(value) or isinstance(value, Plain)):
        index = index_in(holder, as_text(value))
        if index is not None:
            return holder[:index] + holder[index + 1 :]
    rest = _without(holder, value)
    if len(rest) == len(holder):
        raise BadValueError(f"it holds no {as_json(value)[:60]}")
    return rest


def _without(
    holder: list[Value] | dict[str, Value], value: Value
) -> list[Value] | dict[str, Value]:
    """Less one item or key. An exact match goes before one in another case or with more keys."""
    items: list[Value] = list(holder)
    wanted = as_text(value) if isinstance(holder, dict) else _as_item(value, items)
    matches = [index for index, item in enumerate(items) if same(item, wanted)]
    if not matches and isinstance(wanted, str):
        folded = [fold(item) if isinstance(item, str) else None for item in items]
        matches = [index for index, item in enumerate(folded) if item == fold(wanted)]
    matches = matches or [index for index, item in enumerate(items) if resembles(item, wanted)]
    if not matches:
        return holder
    if isinstance(holder, dict):
        return {key: item for key, item in holder.items() if key != items[matches[0]]}
    return items[: matches[0]] + items[matches[0] + 1 :]
