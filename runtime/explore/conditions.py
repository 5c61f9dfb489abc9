"""Conditions as a search needs them: how far one is from true, and what it is made of."""

from collections.abc import Callable, Iterator

from ...spec.evaluate import Scope, evaluate
from ...spec.expressions import Call, Constant, Node, Reference, walk
from ...spec.values import BadValueError, Value, is_number
from ...spec.world import World

TRUE = Constant(True)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# A formula may read others, and each may do so many times.
_DEEPEST_FORMULA = 2


def gap(node: Node, scope: Scope, wanted: bool = True) -> float:
    """0 if the condition is as wanted. Each part that is not adds up to 1, less as it nears."""
    if isinstance(node, Call):
        if node.name == "not":
            return gap(node.arguments[0], scope, not wanted)
        if node.name in ("and", "or"):
            gaps = [gap(part, scope, wanted) for part in node.arguments]
            return sum(gaps) if (node.name == "and") == wanted else min(gaps)
    try:
        value = evaluate(node, scope)
        if bool(value) == wanted:
            return 0
        distance = len(value) if isinstance(value, list) and value else 1
        if isinstance(node, Call) and node.name in COMPARISONS:
            left, right = (evaluate(side, scope) for side in node.arguments)
            if is_number(left) and is_number(right):
                distance += abs(left - right)
    except BadValueError:
        return 1
    return distance / (distance + 1)


def all_of(*parts: Node) -> Node:
    given = tuple(part for part in parts if part != TRUE)
    return Call("and", given) if len(given) > 1 else given[0] if given else TRUE


def negated(node: Node) -> Node:
    return Call("not", (node,))


def reference_to(path: tuple[str, ...]) -> Reference:
    return Reference(path[0], tuple(map(Constant, path[1:])))


def swapped(node: Node, swap: Callable[[Reference], Node | None]) -> Node:
    """The tree with something else in place of some references."""
    if isinstance(node, Constant):
        return node
    if isinstance(node, Reference) and (other := swap(node)):
        return other
    return type(node)(node.name, tuple(swapped(part, swap) for part in node.arguments))


def with_formulas(node: Node, world: World, depth: int = _DEEPEST_FORMULA) -> Node:
    """The tree with each formula written out, so that it names what a move can change."""

    def formula(reference: Reference) -> Node | None:
        variable = world.variables.get(reference.name)
        if variable and variable.formula and depth and not reference.arguments:
            return with_formulas(variable.formula.tree, world, depth - 1)
        return None

    return swapped(node, formula)


def names_in(node: Node) -> list[str]:
    return list(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Reference)))


def constants_in(node: Node) -> Iterator[Value]:
    """Without the keys of paths."""
    if isinstance(node, Constant):
        yield node.value
    elif isinstance(node, Call):
        for part in node.arguments:
            yield from constants_in(part)


def texts_in(node: Node) -> list[str]:
    return list(dict.fromkeys(c for c in constants_in(node) if isinstance(c, str) and c.strip()))


def tests_in(node: Node) -> Iterator[Node]:
    """The parts that `and`, `or` and `not` join."""
    if isinstance(node, Call) and node.name in ("and", "or", "not"):
        for part in node.arguments:
            yield from tests_in(part)
    else:
        yield node
