"""A rule's change to a variable, as native lines."""

import math
from typing import Any

from ...dice import MAX_DICE
from ...values import BadValueError, Kind, convert, is_number
from .draft import Draft
from .fields import Fields, decoded
from .macros import PARAMETER
from .terms import Term, constant, inside, literal, object_of

_SIGNS = {"add": "+=", "subtract": "-=", "multiply": "*=", "append": "+=", "merge": "+="}
# What each operation works on, and what it takes.
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("add", "subtract", "multiply"), "number"),
    **{"toggle": "flag", "append": "text", "merge": "object", "push": "list"},
}


class IdleError(Exception):
    """An effect can do nothing. The message completes "An effect is skipped: "."""


def write(draft: Draft, effect: Fields, path: str) -> list[Any]:
    target = draft.variable(path, by_name=True)
    if target is None:
        raise IdleError(f"no variable is called '{path[:60]}'")
    operation = effect.text("operation", "set")
    if operation not in ("set", "delete", *_KINDS):
        raise IdleError(f"'{operation[:30]}' is not an operation")
    if target.exists and _KINDS.get(operation, target.kind) != target.kind:
        raise IdleError(f"'{operation}' does not work on '{path[:60]}'")
    if operation == "toggle":
        effect.value("value")
        return [f"{target.source} = not {target.source}"]
    chance = effect.part("valueRandom")
    if not chance.data:
        return change(target, operation, _operand(draft, effect, target, operation))
    effect.value("value")
    if chance.text("kind") == "list":
        return _drawn(draft, chance, target, operation)
    return change(target, operation, Term(_random_number(chance), "number"))


def change(target: Term, operation: str, operand: Term) -> list[Any]:
    name, value = target.source, operand.source
    if operation == "delete":
        return [_deletion(target, operand)]
    if operation == "set":
        return [f"{name} = {_fitted(operand, target.kind if target.exists else None)}"]
    if operation != "push" and operand.kind not in (None, _KINDS[operation]):
        raise IdleError(f"'{operation}' is given a value of the wrong type")
    # A path that leads nowhere counts as 0, which suits only arithmetic.
    unmade = not target.exists and target.kind is None
    if operation == "append" and unmade:
        return [
            f'{name} = {name} + "" + {value}'
            if operand.kind is None
            else f"{name} = {name} + {value}"
        ]
    if operation == "push" and (not operand.exists or operand.kind in ("list", None)):
        value = f"[{value}]" if operand.exists else f"if(exists({value}), [{value}], [])"
    line = f"{name} {_SIGNS.get(operation, '+=')} {value}"
    if unmade and operation in ("push", "merge"):
        return [
            f"{name} = if(exists({name}), {name}, {'[]' if operation == 'push' else '{}'})",
            line,
        ]
    return [line]


def term(draft: Draft, part: Fields, value: Any, as_text: bool = False) -> Term:
    """A value in which `{param.x}` reads the action's parameter."""
    if not PARAMETER.search(str(value)):
        return constant(value)
    if isinstance(value, list):
        items = (term(draft, part, item).source for item in value if item is not None)
        return Term(f"[{', '.join(items)}]", "list")
    if isinstance(value, dict):
        pairs = (
            (k, term(draft, part, item).source) for k, item in value.items() if item is not None
        )
        return Term(object_of(pairs), "object")
    if lone := PARAMETER.fullmatch(value):
        read = _parameter(draft, part, lone[1])
        return Term(read if as_text else f"number({read})")
    first, *rest = PARAMETER.split(value)
    pieces = [literal(first)]
    for name, after in zip(rest[::2], rest[1::2], strict=True):
        pieces += [_parameter(draft, part, name), *([literal(after)] if after else [])]
    return Term(" + ".join(pieces), "text")


def _parameter(draft: Draft, part: Fields, name: str) -> str:
    return inside(draft.built_in("choice", part), *name.strip().split("."))


def _operand(draft: Draft, effect: Fields, target: Term, operation: str) -> Term:
    value, name = effect.value("value"), effect.text("valueRef")
    if name and not PARAMETER.fullmatch(f"{{{name}}}"):
        if found := draft.variable(name, by_name=True):
            return found
        raise IdleError(f"no variable is called '{name[:60]}'")
    if name:
        value = f"{{{name}}}"
    if value is None and operation != "delete":
        raise IdleError("it has no value")
    if operation == "merge" or (operation == "set" and target.kind in ("list", "object")):
        value = decoded(value)
    if _KINDS.get(operation) == "number":
        value = effect.meant(value, "number")
    return term(draft, effect, value, as_text=target.kind == "text" or operation == "append")


def _fitted(operand: Term, kind: Kind | None) -> str:
    """Yumina would store a value of any type; here a variable keeps its own."""
    if operand.value is None:
        return operand.source
    try:
        return literal(convert(operand.value, kind))
    except BadValueError:
        raise IdleError("its value is not of its variable's type") from None


def _deletion(target: Term, operand: Term) -> Any:
    named = operand.source != '""' and operand.kind != "flag"
    if named and target.kind == "list":
        if operand.kind == "number":
            return {"delete": f"{target.source}[{operand.source}]"}
        item = f"[{operand.source}]" if operand.kind == "list" else operand.source
        return f"{target.source} -= {item}"
    if named and target.kind == "object" and operand.kind in ("text", None):
        return f"{target.source} -= {operand.source}"
    if target.exists:
        raise IdleError("'delete' needs a key of an object, or an item of a list")
    return {"delete": target.source}


def _random_number(chance: Fields) -> str:
    kind = chance.text("kind")
    if kind == "dice":
        count, sides = chance.count("count", 1, MAX_DICE) or 1, chance.count("sides", 1) or 6
        return _roll(count, sides, chance.number("modifier", -1e8, 1e8) or 0)
    if kind != "range":
        raise IdleError(f"'{kind[:30]}' is not a kind of random value")
    low, high = sorted(chance.number(key, -4e8, 4e8) or 0 for key in ("min", "max"))
    if not chance.flag("integer", True):
        return f"{literal(low)} + random() * {literal(round(high - low, 12))}".removeprefix("0 + ")
    low = math.ceil(low)
    return _roll(1, max(math.floor(high) - low, 0) + 1, low - 1)


def _roll(count: int, sides: int, bonus: float) -> str:
    if not isinstance(bonus, int):
        return f'roll("{count}d{sides}") + {literal(bonus)}'
    return f'roll("{count}d{sides}{f"{bonus:+}" if bonus else ""}")'


def _drawn(draft: Draft, chance: Fields, target: Term, operation: str) -> list[Any]:
    """A pick from a list, which may avoid the latest picks."""
    listed, held = chance.value("candidates"), draft.variable(chance.text("candidatesVar"), True)
    if not held and not (isinstance(listed, list) and any(item is not None for item in listed)):
        raise IdleError("it has nothing to pick from")
    options = held.source if held else literal(listed)
    weights = chance.value("weights")
    weights = [chance.meant(w, "number") for w in weights] if isinstance(weights, list) else []
    if not all(map(is_number, weights)):
        chance.repaired("A weight that is not a number counts as 1.", "weights")
        weights = [w if is_number(w) else 1 for w in weights]
    history, cooldown = draft.variable(chance.text("historyVar"), True), chance.count("cooldown")
    keeps = chance.choice("onExhausted", ("full", "keep")) == "keep"
    if history and history.kind != "list":
        chance.refuse("historyVar", "a list variable")
    if not (history and history.kind == "list" and cooldown):
        pick = f"draw({options}, {literal(weights)})" if weights else f"pick({options})"
        return change(target, operation, Term(pick))
    past = history.source
    pick = f"draw({options}, {literal(weights)}, last({past}, {cooldown}))"
    if operation != "set":
        latest = change(target, operation, Term(f"{past}[len({past}) - 1]"))
        return [f"{past} = last({past} + [{pick}], {cooldown})", *latest]
    lines = {target.source: pick, past: f"last({past} + [{target.source}], {cooldown})"}
    left = f"{options} - last({past}, {cooldown})"
    return [
        f"{x} = if({left}, {new}, {x})" if keeps else f"{x} = {new}" for x, new in lines.items()
    ]
