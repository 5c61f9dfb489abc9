"""Saying which part of a condition failed, in the language that it was written in."""

import re
from contextlib import suppress
from dataclasses import replace

from .evaluate import Scope, evaluate, path_of
from .expressions import Call, Constant, Expression, Node, Reference, walk
from .values import BadValueError, Value, as_json

# From the loosest to the tightest.
_OPERATORS = ("or",), ("and",), ("not",), ("==", "!=", "<", "<=", ">", ">=", "in"), ("+", "-")
_LEVELS = {name: level for level, names in enumerate(_OPERATORS) for name in names}
_LEVELS |= {"*": 5, "/": 5, "%": 5, "negative": 6}
_NAME = re.compile(r"(?!(?i:true|false|and|or|not|in)$)[^\W\d]\w*")
_MOST_VALUES = 6


def why_not(condition: Expression, scope: Scope) -> str:
    """For a condition that is not met: the first part that fails, and the values that it read."""
    scope = replace(scope, dice=replace(scope.dice))
    tree = condition.tree
    for part in tree.arguments if isinstance(tree, Call) and tree.name == "and" else (tree,):
        try:
            if not evaluate(part, scope):
                return f"`{written(part)}` is false{_values(part, scope)}"
        except BadValueError as error:
            return f"`{written(part)}` has no answer, as {error}{_values(part, scope)}"
    return f"`{condition}` is false"


def written(node: Node, within: int = 0) -> str:
    """Text that reads as this tree. It is bracketed if it binds more loosely than `within`."""
    if isinstance(node, Constant):
        return as_json(node.value)
    if isinstance(node, Reference):
        name = node.name if _NAME.fullmatch(node.name) else f"var({as_json(node.name)})"
        return name + "".join(map(_key, node.arguments))
    if (level := _LEVELS.get(node.name)) is None:
        parts = list(map(written, node.arguments))
        if node.name == "object":
            return "{" + ", ".join(map("{}: {}".format, parts[::2], parts[1::2])) + "}"
        return (
            f"[{', '.join(parts)}]" if node.name == "list" else f"{node.name}({', '.join(parts)})"
        )
    text = _operation(node, level)
    return f"({text})" if level < within else text


def brief(value: Value) -> str:
    text = "nothing" if value is None else as_json(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


def _operation(node: Call, level: int) -> str:
    first, *rest = node.arguments
    if node.name == "not" and isinstance(first, Call) and first.name == "in":
        return " not in ".join(written(part, level + 2) for part in first.arguments)
    if not rest:
        return ("not " if node.name == "not" else "-") + written(first, level)
    # Sums and products read from the left, and comparisons do not chain.
    left = written(first, level + (level <= _LEVELS["in"]))
    return f" {node.name} ".join([left, *(written(part, level + 1) for part in rest)])


def _key(key: Node) -> str:
    if isinstance(key, Constant) and isinstance(key.value, str) and _NAME.fullmatch(key.value):
        return f".{key.value}"
    return f"[{written(key)}]"


def _values(part: Node, scope: Scope) -> str:
    read: dict[str, str] = {}
    for node in walk(part):
        with suppress(BadValueError):
            if isinstance(node, Reference) and len(read) < _MOST_VALUES:
                read[written(node)] = brief(scope.read(path_of(node, scope)))
    return f" ({', '.join(f'{name} is {value}' for name, value in read.items())})" if read else ""
