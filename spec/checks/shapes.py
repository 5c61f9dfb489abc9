"""What can be known of a value before the story runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..paths import Path, get
from ..values import Kind, Value, is_number, kind_of, same
from ..variables import Settings, Variable


@dataclass(frozen=True, slots=True)
class Shape:
    """A field left at its default is not known."""

    kind: Kind | None = None
    low: float = -math.inf
    high: float = math.inf
    # All the values that it can take.
    values: tuple[Value, ...] | None = None
    # For a list, the shape of its items.
    item: "Shape | None" = None
    # What a message calls it, when `values` are options that the author listed.
    owner: str = ""

    @property
    def truth(self) -> bool | None:
        """Whether it counts as true, where that never varies."""
        truths = {bool(value) for value in self.values or ()}
        return truths.pop() if len(truths) == 1 else None

    def allows(self, value: Value) -> bool:
        if self.values is not None:
            return any(same(value, allowed) for allowed in self.values)
        return not is_number(value) or self.low <= value <= self.high


ANY = Shape()
FLAG = Shape("flag")
NUMBER = Shape("number")


def exactly(value: Value) -> Shape:
    if is_number(value):
        return Shape("number", value, value, (value,))
    return Shape(kind_of(value), values=(value,))


def flag(truth: bool | None) -> Shape:
    return FLAG if truth is None else exactly(truth)


def either(shapes: Sequence[Shape]) -> Shape:
    if not shapes:
        return ANY
    kinds: set[Kind | None] = {shape.kind for shape in shapes}
    closed = all(shape.values is not None for shape in shapes)
    return Shape(
        kinds.pop() if len(kinds) == 1 else None,
        min(shape.low for shape in shapes),
        max(shape.high for shape in shapes),
        tuple(value for shape in shapes for value in shape.values or ()) if closed else None,
    )


def kind_at(settings: Settings, start: Value) -> Kind | None:
    bounded = (settings.min, settings.max, settings.max_change) != (None, None, None)
    return settings.type or ("number" if bounded else kind_of(start))


def shape_at(variable: Variable, path: Path) -> Shape:
    """The shape that its settings and its starting value give to a path into a variable."""
    settings, start = variable.settings_at(path[1:]), get(variable.start, path[1:])
    low = -math.inf if settings.min is None else settings.min
    high = math.inf if settings.max is None else settings.max
    kind = kind_at(settings, start)
    shape = Shape(kind, low, high) if low <= high else Shape(kind)
    if not settings.options or shape.kind not in ("text", "list"):
        return shape
    options = Shape("text", values=settings.options, owner=".".join(path))
    if shape.kind == "list":
        return replace(shape, item=options)
    # Empty text may start a variable that has not been chosen yet.
    return replace(options, values=(*settings.options, "")) if start == "" else options


def compare(sign: str, left: Shape, right: Shape) -> bool | None:
    """The result of a comparison, where bounds or options settle it."""
    if sign in (">", ">="):
        return compare(sign.replace(">", "<"), right, left)
    if sign == "!=":
        equal = compare("==", left, right)
        return None if equal is None else not equal
    if sign == "==":
        for one, other in ((left, right), (right, left)):
            if one.values is not None and not any(map(other.allows, one.values)):
                return False
        if len(left.values or ()) == len(right.values or ()) == 1:
            return True
        return False if left.high < right.low or right.high < left.low else None
    if left.low > right.high or (sign == "<" and left.low == right.high):
        return False
    if left.high < right.low or (sign == "<=" and left.high == right.low):
        return True
    return None


def narrowed(shape: Shape, sign: str, value: Value) -> Shape:
    """What is left of a shape once a comparison with the value is known to hold."""
    if sign == "==":
        return exactly(value)
    if not is_number(value) or sign == "!=":
        return shape
    if "<" in sign:
        high = value if "=" in sign else math.nextafter(value, -math.inf)
        return replace(shape, high=min(shape.high, high))
    low = value if "=" in sign else math.nextafter(value, math.inf)
    return replace(shape, low=max(shape.low, low))
