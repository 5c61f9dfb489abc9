"""Reading expressions into trees. `evaluate.py` gives them their meaning."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path as File
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from .effects import Operation
from .paths import Path
from .problems import FormatError, did_you_mean
from .source import Source
from .values import MAX_NESTING, BadValueError, Value, as_text, in_ascii, tidy

# Each function, with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[int, int | None]] = {
    "min": (1, None),
    "max": (1, None),
    "sum": (1, None),
    "pick": (1, None),
    "abs": (1, 1),
    "floor": (1, 1),
    "round": (1, 2),
    "len": (1, 1),
    "if": (3, 3),
    "roll": (1, 1),
    "random": (0, 0),
    "draw": (2, 3),
    "ceil": (1, 1),
    "clamp": (3, 3),
    "pow": (2, 2),
    "last": (2, 2),
    "number": (1, 1),
    "exists": (1, 1),
    "has": (2, 2),
    "mentions": (2, 3),
}
_ASSIGNMENTS: dict[str, Operation] = {"=": "set", "+=": "add", "-=": "subtract", "*=": "multiply"}
# Text in quotes. Word processors and chat assistants curl them, each language in its own way.
QUOTED = (
    r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“„”][^“”]*[”“]"""
    r"""|[‘’](?:[^‘’]|(?<=\w)’(?=\w))*’|「[^「」]*」|『[^『』]*』|«[^«»]*»|＂[^＂]*＂)"""
)


class _Node:
    # Where `evaluate` keeps the function that it made of the node.
    __slots__ = ("compiled",)
    compiled: Callable[[Any], Value]


@dataclass(frozen=True, slots=True)
class Constant(_Node):
    value: Value


@dataclass(frozen=True, slots=True)
class Reference(_Node):
    """A variable, and the keys that lead into it."""

    name: str
    arguments: tuple[Node, ...] = ()

    @property
    def path(self) -> Path:
        """As much of the path as is known before the story runs."""
        keys = [self.name]
        for key in self.arguments:
            if not isinstance(key, Constant):
                break
            keys.append(as_text(key.value))
        return tuple(keys)


@dataclass(frozen=True, slots=True)
class Call(_Node):
    """A function or an operator: `min`, `+`, `and`, `not`, `in`, `list`.

    `object` takes keys and values in turn, and `negative` is the minus before a value.
    """

    name: str
    arguments: tuple[Node, ...]


Node = Constant | Reference | Call


def walk(node: Node) -> Iterator[Node]:
    yield node
    for argument in getattr(node, "arguments", ()):
        yield from walk(argument)


class Expression(Source):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.tree: Node = _parse(self.source, "expression")

    @property
    def reads(self) -> frozenset[str]:
        return frozenset(node.name for node in walk(self.tree) if isinstance(node, Reference))


class Assignment(Source):
    """`X = e`, `X += e`, `X -= e` or `X *= e`."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        tree: Call = _parse(self.source, "assignment")
        target, self.value = tree.arguments
        assert isinstance(target, Reference)
        self.target = target
        self.operation: Operation = _ASSIGNMENTS[tree.name]


def unquote(quoted: str) -> str:
    return re.sub(r"\\([\\\"'n])", lambda escape: escape[1].replace("n", "\n"), quoted[1:-1])


def _operator(name: str) -> Any:
    return lambda _self, *arguments: Call(name, arguments)


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    or_ = _operator("or")
    and_ = _operator("and")
    not_ = _operator("not")
    in_ = _operator("in")
    list_ = _operator("list")

    def pair(self, key: Token, value: Node) -> tuple[Node, Node]:
        return Constant(unquote(key) if key.type == "TEXT" else str(key)), value

    def object(self, *pairs: tuple[Node, Node]) -> Node:
        return Call("object", tuple(part for pair in pairs for part in pair))

    def not_in(self, item: Node, holder: Node) -> Node:
        return Call("not", (Call("in", (item, holder)),))

    def binary(self, left: Node, sign: Token, right: Node) -> Node:
        return Call(in_ascii(sign), (left, right))

    assignment = binary

    def negative(self, _sign: Token, operand: Node) -> Node:
        return Call("negative", (operand,))

    def positive(self, _sign: Token, operand: Node) -> Node:
        return operand

    def number(self, digits: Token) -> Node:
        return Constant(tidy(float(in_ascii(digits))))

    def text(self, quoted: Token) -> Node:
        return Constant(unquote(quoted))

    def flag(self, word: Token) -> Node:
        return Constant(word.lower() == "true")

    def name(self, word: Token) -> Node:
        return Reference(str(word))

    def quoted_name(self, quoted: Token) -> Node:
        return Reference(unquote(quoted))

    def key(self, holder: Reference, key: Token) -> Node:
        return self.index(holder, Constant(str(key)))

    def index(self, holder: Reference, key: Node) -> Node:
        if len(holder.arguments) == MAX_NESTING:
            raise _too_deep()
        return Reference(holder.name, (*holder.arguments, key))

    def call(self, written: Token, *arguments: Node) -> Node:
        if (name := in_ascii(written).lower()) not in FUNCTIONS:
            hint = did_you_mean(name, FUNCTIONS) or f"The functions are {', '.join(FUNCTIONS)}."
            raise FormatError("unknown-function", f"No function is called '{written[:80]}'.", hint)
        fewest, most = FUNCTIONS[name]
        if len(arguments) < fewest or (most is not None and len(arguments) > most):
            wanted = fewest if fewest == most else f"{fewest} or {most or 'more'}"
            message = f"{name}() takes {wanted} value(s), and has {len(arguments)}."
            raise FormatError("bad-expression", message, "Separate the values with commas.")
        return Call(name, arguments)


@cache
def _parser() -> Lark:
    grammar = File(__file__).with_suffix(".lark").read_text("utf-8") + f"TEXT: /{QUOTED}/s"
    starts = ["expression", "assignment"]
    return Lark(grammar, parser="lalr", start=starts, transformer=_Builder())


@lru_cache(maxsize=4096)
def _parse(source: str, start: str) -> Any:
    try:
        tree: Any = _parser().parse(source, start=start)
    except UnexpectedInput as error:
        raise _explain(source, start, error) from None
    except BadValueError as error:
        raise FormatError("bad-expression", f"In `{source[:80]}`, {error}.") from None
    level = tree.arguments if start == "assignment" else [tree]
    for _ in range(MAX_NESTING + 1):
        level = [argument for node in level for argument in getattr(node, "arguments", ())]
    if level:
        raise _too_deep()
    return tree


def _too_deep() -> FormatError:
    message = f"This expression is nested more than {MAX_NESTING} deep."
    return FormatError("too-deep", message, "Split it, or use sum().")


# What may stand where reading stopped, and the advice for it.
_SLIPS = (
    (r"[\"'“”„‘’「『«]", "Close the quotes around the text, with the same kind that opens them."),
    (r"\{", "Write a variable without braces: `coins`, and not `{{coins}}`."),
    (r"[`$]", "Leave out the backticks or the dollar sign."),
    (r",\d", "Write a number with no comma: `1000`, `0.5`."),
    (r"[;,]", "Join conditions with `and`, and give each change a line of its own."),
    (r"&", "Write `and`."),
    (r"\|", "Write `or`."),
    (r"!(?!=)", "Write `not`."),
    (r"=", "Compare with `==`, `>=` or `<=`; `=` only sets a value, under `then`."),
    (r"(?i)(and|or|not|in)\b", "Put a value on each side of it, and `not` before a condition."),
    (r"(?i)is\b", "Compare with `==` or `!=`."),
    (r"(?i)contains\b", 'Write `"item" in list`.'),
    (r"[<>]", "Compare with `==`, `!=`, `>=` or `<=`, and join two comparisons with `and`."),
    (r"[dD]\d", 'Write dice as `roll("2d6")`.'),
    (r"\w", 'Put text in quotes, and write an id with spaces as `var("the id")`.'),
)


def _explain(source: str, start: str, error: UnexpectedInput) -> FormatError:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    rest = "" if ended else source[error.pos_in_stream or 0 :]
    hint = next((hint for slip, hint in _SLIPS if re.match(slip, in_ascii(rest[:20]))), "")
    if re.search(r"\d\s*[%％]\s*\Z", source):
        hint = "Leave out the per cent sign: `%` is the remainder of a division."
    if start == "assignment" and not re.search(r"(?<![=<>!])=(?!=)", in_ascii(source)):
        hint = "Change a value with `=`, `+=`, `-=` or `*=`, as in `coins -= 3`."
    cause = "it ends too soon" if ended else f"`{rest[:20]}` is not expected there"
    if rest and not rest[0].isprintable():
        cause, hint = f"it holds the invisible character U+{ord(rest[0]):04X}", "Type it again."
    hint = hint or "Look for a missing value or bracket."
    return FormatError("bad-expression", f"Cannot read `{source[:80]}`: {cause}.", hint)
