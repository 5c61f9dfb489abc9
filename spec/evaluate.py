"""What an expression comes to."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain, repeat
from typing import Any

from .dice import Dice
from .expressions import Constant, Expression, Node, Reference, walk
from .keywords import matcher_for
from .paths import Path, get
from .values import (
    MAX_VALUE_BYTES,
    BadValueError,
    Number,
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

# Names that every expression can read, unless a variable has taken them.
BUILT_IN_NAMES = ("turn", "greeting", "choice", "event")
# How many variables of the largest size one expression may read, counting each mention.
_MOST_READ = 16


@dataclass(slots=True)
class Scope:
    """All that an expression or a macro can see."""

    variables: Mapping[str, Value]
    dice: Dice
    turn: int = 0
    choice: Value = None
    greeting: int = 0
    # What woke the rule: `name` and any fields, `text`, or `variable`, `old` and `new`.
    event: Value = None
    # Macros such as `{{setvar}}` write here. Whoever expands them decides whether that is kept.
    memory: dict[str, Value] = field(default_factory=dict)

    def read(self, path: Path) -> Value:
        if path[0] not in self.variables and path[0] in BUILT_IN_NAMES:
            return get(getattr(self, path[0]), path[1:])
        return get(self.variables.get(path[0]), path[1:])


_Compiled = Callable[[Scope], Value]


def holds(condition: Expression | None, scope: Scope) -> bool:
    """Whether a condition is met. No condition is met; one that cannot be worked out is not."""
    try:
        return condition is None or bool(evaluate(condition.tree, scope))
    except BadValueError:
        return False


def path_of(reference: Reference, scope: Scope) -> Path:
    if not reference.arguments:
        return (reference.name,)
    return (reference.name, *[as_text(evaluate(key, scope)) for key in reference.arguments])


def evaluate(node: Node, scope: Scope) -> Value:
    """The value; None for a path that leads nowhere. Raises `BadValueError` on a type error."""
    try:
        compiled = node.compiled
    except AttributeError:
        object.__setattr__(node, "compiled", compiled := _metered(node, _compile(node)))
    return compiled(scope)


def _metered(node: Node, compiled: _Compiled) -> _Compiled:
    """All that an expression builds comes from what it reads, so this bounds time and memory."""
    reads = Counter(part.path for part in walk(node) if isinstance(part, Reference))
    if reads.total() <= _MOST_READ:
        return compiled

    def metered(scope: Scope) -> Value:
        size = 0
        for path, times in reads.items():
            if isinstance(value := scope.read(path), str | list | dict):
                size += times * len(value if isinstance(value, str) else as_json(value))
            if size > _MOST_READ * MAX_VALUE_BYTES:
                raise BadValueError(f"an expression reads {_MOST_READ} MB of values at most")
        return compiled(scope)

    return metered


def _compile(node: Node) -> _Compiled:
    """A function of the scope, so that the tree is looked at once and not on every turn."""
    if isinstance(node, Constant):
        value = node.value
        return lambda _: value
    name, parts = node.name, [_compile(argument) for argument in node.arguments]
    if isinstance(node, Reference):
        if len(path := node.path) <= len(parts):
            return lambda scope: scope.read((name, *[as_text(key(scope)) for key in parts]))
        if parts or name in BUILT_IN_NAMES:
            return lambda scope: scope.read(path)
        return lambda scope: scope.variables.get(name)
    match name, parts:
        # These three leave alone what they do not need, so dice in it are not cast.
        case "and" | "or", _:
            return _first_that_is(name == "or", parts)
        case "if", [condition, then, otherwise]:
            return lambda scope: then(scope) if condition(scope) else otherwise(scope)
        case "==", [left, _] if isinstance(text := _constant(node.arguments[1]), str):
            return lambda scope: left(scope) == text
        case _, [only] if function := _ON_VALUES.get(name):
            return lambda scope: function(only(scope))
        case _, [left, right] if function := _ON_VALUES.get(name):
            return lambda scope: function(left(scope), right(scope))
        case _:
            return lambda scope: _call(name, [part(scope) for part in parts], scope.dice)


def _constant(node: Node) -> Value:
    return node.value if isinstance(node, Constant) else None


def _first_that_is(deciding: bool, parts: list[_Compiled]) -> _Compiled:
    def decide(scope: Scope) -> bool:
        for part in parts:
            if bool(part(scope)) is deciding:
                return deciding
        return not deciding

    return decide


def _call(name: str, values: list[Value], dice: Dice) -> Value:
    match name:
        case "list":
            return values
        case "object":
            pairs = zip(values[::2], values[1::2], strict=True)
            return {as_text(key): value for key, value in pairs if value is not None}
        case "random":
            return dice.draw()
        case "draw":
            return _draw(dice, *values)
        case "roll":
            return dice.roll(as_text(values[0]))
        case "pick":
            return dice.pick(_spread(values))
        case _ if name in _ON_VALUES:
            return _ON_VALUES[name](*values)
        case _:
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
        if type(left) is type(right) is int:
            return compare(left, right)
        if left is None or right is None:
            return False
        if kind_of(left) != kind_of(right) or kind_of(left) not in ("number", "text"):
            kinds = f"{a_kind(kind_of(left))} with {a_kind(kind_of(right))}"
            raise BadValueError(f"it compares {kinds}")
        return compare(left, right)

    return ordered


def _is_in(item: Value, holder: Value) -> bool:
    if isinstance(holder, list):
        return item in holder if isinstance(item, str) else any(same(item, h) for h in holder)
    if isinstance(holder, str | dict):
        return item is not None and as_text(item) in holder
    if holder is None:
        return False
    raise BadValueError(f"'in' cannot look inside {a_kind(kind_of(holder))}")


def _among(holder: Value) -> Callable[[Value], bool]:
    """`_is_in` for many items, without reading a list again for each."""
    if not isinstance(holder, list):
        return lambda item: _is_in(item, holder)
    held = set(map(_hashable, holder))
    return lambda item: _hashable(item) in held


def _hashable(value: Value) -> Hashable:
    """Equal for two values just when they are the `same`."""
    if isinstance(value, list):
        return tuple(map(_hashable, value))
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return (bool, value) if isinstance(value, bool) else value


def _has(holder: Value, item: Value) -> bool:
    if isinstance(holder, list):
        return any(resembles(held, item) for held in holder)
    return isinstance(holder, str | dict) and _is_in(item, holder)


def _mentions(text: Value, keywords: Value, whole_words: Value = True) -> bool:
    words = tuple(map(as_text, _spread([keywords])))
    return bool(matcher_for(words, bool(whole_words)).find(as_text(text)))


def _last(items: Value, count: Value) -> Value:
    if not isinstance(items, list) or not is_number(count):
        raise BadValueError("last() needs a list and a number")
    return items[max(len(items) - int(count), 0) :]


def _as_number(value: Value) -> Value:
    try:
        return convert(value, "number")
    except BadValueError:
        return value


def _draw(dice: Dice, options: Value, weights: Value, avoid: Value = None) -> Value:
    """By weight, where a missing one is 1. It avoids what it is told to while anything is left."""
    listed = [weight if is_number(weight) else 1 for weight in _spread([weights])]
    weighed = list(zip(_spread([options]), chain(listed, repeat(1)), strict=False))
    weighed = [(option, weight) for option, weight in weighed if weight > 0]
    avoided = _among(avoid)
    weighed = [pair for pair in weighed if not avoided(pair[0])] or weighed
    return dice.pick([option for option, _ in weighed], [weight for _, weight in weighed])


def _minus(left: Value, right: Value) -> Value:
    if isinstance(left, list):
        unwanted = _among(right if isinstance(right, list) else [right])
        return [item for item in left if not unwanted(item)]
    return _calculate("-", [left, right])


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
    "-": _minus,
    "len": _length,
    "last": _last,
    "number": _as_number,
    "exists": lambda value: value is not None,
    "has": _has,
    "mentions": _mentions,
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
    "ceil": math.ceil,
    "round": _round,
    "pow": math.pow,
    "clamp": lambda number, lowest, highest: min(max(number, lowest), highest),
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "sum": lambda *numbers: sum(numbers),
}
