"""The shape of an expression. It follows `evaluate.py`, on shapes instead of values."""

import math
from dataclasses import replace

from ..dice import parse_dice
from ..expressions import Call, Constant, Expression, Node, Reference
from ..keywords import fold
from ..paths import Path
from ..values import BadValueError, Kind, a_kind, as_json, as_text
from .names import Site, check_spelling, look_up
from .shapes import ANY, FLAG, NUMBER, Shape, compare, either, exactly, flag, narrowed

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def check_condition(site: Site, condition: Expression | None, outcome: str) -> None:
    """`outcome` says what follows if the condition never holds."""
    if condition is None:
        return
    earlier = len(site.findings.problems)
    shape = Inference(site).shape(condition.tree)
    is_meant = isinstance(condition.tree, Constant) and shape.kind == "flag"
    if len(site.findings.problems) > earlier or is_meant:
        return
    if shape.truth is False:
        message = f"`{condition.source.strip()[:80]}` is never true, so {outcome}."
        hint = "Compare it with the `min`, `max` and `options` of its variables."
        if "greeting" in condition.reads:
            hint += " Greetings count from 0."
        site.warn("never-fires" if "when" in site.at[2:] else "never-true", message, hint)
    elif isinstance(condition.tree, Constant) and shape.kind == "text":
        message = "This condition is a piece of text, which always counts as true."
        site.warn("type-error", message, "Remove the inner quotes.")


class Inference:
    def __init__(self, site: Site) -> None:
        self._site = site
        # What the earlier parts of an `and` have established.
        self._known: dict[Path, Shape] = {}

    def shape(self, node: Node, beside: Shape = ANY) -> Shape:
        match node:
            case Constant(value):
                return exactly(value)
            case Reference():
                check_spelling(self._site, node.path)
                return self.reference(node, beside)
            case Call("and", parts):
                return self._all(parts)
            case Call(sign, (left, right)) if sign in (*_COMPARISONS, "in"):
                shapes = self._pair(left, right)
                return self._is_in(*shapes) if sign == "in" else self._compare(sign, *shapes)
        passes_on = node.name in ("list", "if", "pick")
        shapes = [self.shape(part, beside if passes_on else ANY) for part in node.arguments]
        return self._call(node.name, shapes)

    def reference(self, node: Reference, beside: Shape = ANY) -> Shape:
        shape = look_up(self._site, node.path, beside)
        if len(node.path) > len(node.arguments):
            return self._known.get(node.path, shape)
        for key in node.arguments:
            self.shape(key, Shape("text"))
        if shape.kind not in (None, "list", "object"):
            message = f"'{'.'.join(node.path)}' is {a_kind(shape.kind)}, and has no parts."
            self._site.error("bad-path", message, "Remove the brackets after it.")
        return ANY

    def _pair(self, left: Node, right: Node) -> tuple[Shape, Shape]:
        """The side with a known variable goes first, to explain an unknown name on the other."""
        if isinstance(right, Reference) and right.name in self._site.findings.world.variables:
            second = self.shape(right)
            return self.shape(left, second), second
        first = self.shape(left)
        return first, self.shape(right, first)

    def _all(self, parts: tuple[Node, ...]) -> Shape:
        outer, truths = dict(self._known), set[bool | None]()
        for part in parts:
            shape = self.shape(part)
            truths.add(shape.truth)
            match part:
                case Call(sign, (Reference() as name, Constant(value))) if sign in _COMPARISONS:
                    if shape.truth is None and len(name.path) > len(name.arguments):
                        self._known[name.path] = narrowed(self.reference(name), sign, value)
        self._known = outer
        return flag(False if False in truths else None)

    def _compare(self, sign: str, left: Shape, right: Shape) -> Shape:
        kinds: list[Kind] = [shape.kind for shape in (left, right) if shape.kind]
        if len(set(kinds)) == 2:
            message = f"This compares {a_kind(left.kind)} with {a_kind(right.kind)}."
            hint = "Text goes in quotes; numbers, `true` and `false` do not."
            if "list" in kinds:
                hint = 'To look in a list, write `"item" in list` or `len(list)`.'
            return self._wrong(message, hint, FLAG)
        if sign in ("==", "!="):
            self._check_options(left, right)
            self._check_options(right, left)
        elif kinds and kinds[0] not in ("number", "text"):
            hint = "Count it with len()." if kinds[0] != "flag" else "Use `==`, or the flag alone."
            return self._wrong(f"'{sign}' cannot compare {a_kind(kinds[0])}.", hint, FLAG)
        # A path may lead nowhere and make any comparison false, so only "false" is certain.
        return flag(False if compare(sign, left, right) is False else None)

    def _is_in(self, item: Shape, holder: Shape) -> Shape:
        if holder.kind in ("number", "flag"):
            message = f"'in' cannot look inside {a_kind(holder.kind)}."
            return self._wrong(message, "Put a list, an object or text after it.", FLAG)
        if holder.item:
            self._check_options(item, holder.item)
            self._check_options(holder.item, item)
            return flag(False if compare("==", item, holder.item) is False else None)
        return FLAG

    def _check_options(self, listed: Shape, written: Shape) -> None:
        if listed.owner and not written.owner:
            for value in written.values or ():
                if not listed.allows(value):
                    refuse_option(self._site, as_text(value), listed)

    def _call(self, name: str, shapes: list[Shape]) -> Shape:
        first = shapes[0] if shapes else ANY
        match name:
            case "or":
                return flag(False if all(shape.truth is False for shape in shapes) else None)
            case "not":
                return flag(None if first.truth is None else not first.truth)
            case "if":
                return either(shapes[1:])
            case "list":
                return Shape("list", item=either(shapes))
            case "object":
                return Shape("object")
            case "pick":
                return either(_spread(shapes))
            case "draw":
                return either(_spread([first]))
            case "random":
                return Shape("number", 0, 1)
            case "exists" | "has" | "mentions":
                return FLAG
            case "number":
                return first if first.kind == "number" else ANY
            case "last" if first.kind not in (None, "list") or shapes[1].kind not in (
                None,
                "number",
            ):
                message = "last() needs a list and a number."
                return self._wrong(message, "Write `last(log, 5)`.", Shape("list"))
            case "last":
                return Shape("list", item=first.item)
            case "-" if first.kind == "list":
                return Shape("list", item=first.item)
            case "-" if first.kind is None:
                return ANY
            case "roll":
                return self._roll(first)
            case "len" if first.kind in ("number", "flag"):
                message = f"len() cannot measure {a_kind(first.kind)}."
                return self._wrong(message, "Give it a list, an object or text.", NUMBER)
            case "len":
                return Shape("number", low=0)
            case "+" if first.kind == "list":
                return Shape("list")
            case "+" if any(shape.kind is None for shape in shapes):
                return ANY
            case "+" if any(shape.kind == "text" for shape in shapes):
                return Shape("text")
        return self._calculate(name, _spread(shapes) if name in ("min", "max", "sum") else shapes)

    def _calculate(self, name: str, shapes: list[Shape]) -> Shape:
        for shape in shapes:
            if shape.kind not in (None, "number"):
                message = (
                    f"'{name.replace('negative', '-')}' needs numbers, not {a_kind(shape.kind)}."
                )
                hint = "Count a list with len(), and turn a flag into a number with if(flag, 1, 0)."
                if shape.kind == "text":
                    hint = "Write a number without quotes, or read one from text with number()."
                return self._wrong(message, hint, NUMBER)
        first, last = shapes[0], shapes[-1]
        match name:
            case "/" | "%" if last.values == (0,):
                return self._wrong("This divides by zero.", "Divide by another number.", NUMBER)
            case "negative":
                return exactly(-first.low) if first.low == first.high else NUMBER
            case "+":
                return _between(first.low + last.low, first.high + last.high)
            case "-":
                return _between(first.low - last.high, first.high - last.low)
            case "abs":
                return Shape("number", low=0)
        return NUMBER

    def _roll(self, notation: Shape) -> Shape:
        if notation.kind not in (None, "text"):
            message = f"roll() takes text, not {a_kind(notation.kind)}."
            self._site.error("bad-dice", message, 'Write dice as `roll("2d6")`.')
            return NUMBER
        try:
            rolls = [parse_dice(as_text(value)) for value in notation.values or ()]
        except BadValueError as error:
            self._site.error("bad-dice", f"Cannot roll this: {error}.", 'Write `roll("2d6+1")`.')
            return NUMBER
        ranges = [Shape("number", n + bonus, n * sides + bonus) for n, sides, bonus in rolls]
        return either(ranges) if ranges else NUMBER

    def _wrong(self, message: str, hint: str, instead: Shape) -> Shape:
        self._site.error("type-error", message, hint)
        return instead


def refuse_option(site: Site, text: str, listed: Shape, *, sure: bool = True) -> None:
    options = [as_text(option) for option in listed.values or ()]
    hint = site.findings.suggest(text, options) or f"They are: {', '.join(options[:20])}."
    if any(fold(option) == fold(text) and option != text for option in options):
        hint += " Case matters here."
    message = f"{as_json(text[:60])} is not one of the options of '{listed.owner}'."
    site.error("not-an-option", message, hint, sure=sure)


def _spread(shapes: list[Shape]) -> list[Shape]:
    if len(shapes) == 1 and shapes[0].kind in (None, "list", "object"):
        return [replace(shapes[0].item or ANY, owner="")]
    return shapes


def _between(low: float, high: float) -> Shape:
    """Rounded as the engine rounds, so that 0.1 + 0.2 can still reach 0.3."""
    if math.isnan(low) or math.isnan(high):
        return NUMBER
    return Shape("number", float(f"{low:.15g}"), float(f"{high:.15g}"))
