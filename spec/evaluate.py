"""What an expression comes to."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from .dice import Dice
from .expressions import Call, Constant, Expression, Node, Reference
from .paths import Path, get
from .values import BadValueError, Number, Value, a_kind, as_text, is_number, kind_of, same, tidy

# Names that every expression can read, unless a variable has taken them.
BUILT_IN_NAMES = ("turn", "choice")


@dataclass(frozen=True, slots=True)
class Scope:
    """All that an expression or a macro can see."""

    variables: Mapping[str, Value]
    dice: Dice
    turn: int = 0
    choice: Value = None

    def read(self, path: Path) -> Value:
        if path[0] not in self.variables and path[0] in BUILT_IN_NAMES:
            return get(getattr(self, path[0]), path[1:])
        return get(self.variables.get(path[0]), path[1:])


def holds(condition: Expression | None, scope: Scope) -> bool:
    """Whether a condition is met. No condition is met; one that cannot be worked out is not."""
    try:
        return condition is None or bool(evaluate(condition.tree, scope))
    except BadValueError:
        return False


def path_of(reference: Reference, scope: Scope) -> Path:
    return (reference.name, *(as_text(evaluate(key, scope)) for key in reference.arguments))


def evaluate(node: Node, scope: Scope) -> Value:
    """The value; None for a path that leads nowhere. Raises `BadValueError` on a type error."""
    match node:
        case Constant(value):
            return value
        case Reference():
            return scope.read(path_of(node, scope))
        # These three leave alone what they do not need, so dice in it are not cast.
        case Call("and", parts):
            return all(evaluate(part, scope) for part in parts)
        case Call("or", parts):
            return any(evaluate(part, scope) for part in parts)
        case Call("if", (condition, then, otherwise)):
            return evaluate(then if evaluate(condition, scope) else otherwise, scope)
    values = [evaluate(argument, scope) for argument in node.arguments]
    match node.name:
        case "list":
            return values
        case "roll":
            return scope.dice.roll(as_text(values[0]))
        case "pick":
            return scope.dice.pick(_spread(values))
        case name if name in _ON_VALUES:
            return _ON_VALUES[name](*values)
        case name:
            return _calculate(name, _spread(values) if name in ("min", "max", "sum") else values)


def _spread(values: list[Value]) -> list[Value]:
    """`max(scores)` means the same as `max(scores[0], scores[1], …)`."""
    if len(values) == 1 and isinstance(only := values[0], list | dict):
        return list(only.values()) if isinstance(only, dict) else only
    return values


def _calculate(name: str, values: list[Value]) -> Number:
    for value in values:
        if not is_number(value):
            found = "nothing" if value is None else a_kind(kind_of(value))
            raise BadValueError(f"'{name}' needs numbers, and got {found}")
    try:
        return tidy(_ON_NUMBERS[name](*values))
    except ZeroDivisionError:
        raise BadValueError("it divides by zero") from None
    except (ArithmeticError, ValueError):
        raise BadValueError(f"'{name}' has no result for these numbers") from None


def _plus(left: Value, right: Value) -> Value:
    if isinstance(left, list):
        return left + (right if isinstance(right, list) else [right])
    if isinstance(left, str) or isinstance(right, str):
        return as_text(left) + as_text(right)
    return _calculate("+", [left, right])


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def ordered(left: Value, right: Value) -> bool:
        if left is None or right is None:
            return False
        if kind_of(left) != kind_of(right) or kind_of(left) not in ("number", "text"):
            kinds = f"{a_kind(kind_of(left))} with {a_kind(kind_of(right))}"
            raise BadValueError(f"it compares {kinds}")
        return compare(left, right)

    return ordered


def _is_in(item: Value, holder: Value) -> bool:
    if isinstance(holder, list):
        return any(same(item, held) for held in holder)
    if isinstance(holder, str | dict):
        return item is not None and as_text(item) in holder
    if holder is None:
        return False
    raise BadValueError(f"'in' cannot look inside {a_kind(kind_of(holder))}")


def _length(value: Value) -> int:
    if isinstance(value, int | float):
        raise BadValueError(f"len() cannot measure {a_kind(kind_of(value))}")
    return len(value or ())


def _round(number: Number, places: Number = 0) -> float:
    """Halves go away from zero, as at school, and not to the even neighbour."""
    return float(Decimal(str(number)).quantize(Decimal(1).scaleb(-int(places)), ROUND_HALF_UP))


_ON_VALUES: dict[str, Callable[..., Value]] = {
    "not": operator.not_,
    "==": same,
    "!=": lambda left, right: not same(left, right),
    "<": _ordered(operator.lt),
    "<=": _ordered(operator.le),
    ">": _ordered(operator.gt),
    ">=": _ordered(operator.ge),
    "in": _is_in,
    "+": _plus,
    "len": _length,
}
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "negative": operator.neg,
    "abs": abs,
    "floor": math.floor,
    "round": _round,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "sum": lambda *numbers: sum(numbers),
}
