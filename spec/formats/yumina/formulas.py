"""A variable's formula, rewritten as a native expression."""

import re
from functools import cache
from typing import NamedTuple

from lark import Lark, LarkError, Token, Tree

from ...expressions import Expression
from ...problems import FormatError
from .draft import Draft
from .fields import Fields
from .terms import literal

_GRAMMAR = r"""
?either: both | either OR both -> logic
?both: comparison | both AND comparison -> logic
?comparison: sum | comparison COMPARE sum -> compare
?sum: product | sum (PLUS | MINUS) product -> arithmetic
?product: power | product TIMES power -> arithmetic
?power: signed | power "^" signed -> raised
?signed: atom | (MINUS | PLUS | NOT) signed -> unary
?atom: NUMBER | TEXT | NAME | BRACED | NAME "(" (either ("," either)*)? ")" -> call | "(" either ")"

OR.2: /\|\||or\b/
AND.2: /&&|and\b/
COMPARE.2: /[=!]==?|[<>]=?|=/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/%]/
NOT: "!"
NUMBER: /[0-9]+(\.[0-9]*)?|\.[0-9]+/
TEXT: /"[^"]*"|'[^']*'/
NAME: /([^\W\d]|\$)[\w$]*(\.[\w$]+)*/
BRACED: /\{[^{}]+\}/
%ignore /\s+/
"""
_SIGNS = {"×": "*", "÷": "/", "−": "-"}
_FUNCTIONS = ("min", "max", "floor", "ceil", "round", "abs", "len", "sum", "clamp", "if")
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGNED, _ATOM = range(8)


class _Piece(NamedTuple):
    source: str
    binding: int = _ATOM
    flag: bool = False

    def within(self, binding: int) -> str:
        return self.source if self.binding >= binding else f"({self.source})"

    def counted(self) -> "_Piece":
        """In arithmetic, true is 1."""
        return _Piece(f"if({self.source}, 1, 0)") if self.flag else self


def formula(draft: Draft, variable: Fields) -> str:
    """Nothing if it has none, or one that could never be worked out."""
    if not (text := variable.text("formula").strip()):
        return ""
    text = re.sub(r"""("[^"]*"|'[^']*'|\{[^{}]*\})|[×÷−]""", lambda m: m[1] or _SIGNS[m[0]], text)
    try:
        return Expression(_piece(draft, _parser().parse(text)).source).source
    except FormatError as error:
        why = error.message
    except (LarkError, RecursionError):
        why = "It cannot be read."
    variable.will_not_run(f"A formula leaves its variable as it starts. {why}", "formula")
    variable.keep("formula")
    return ""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start="either")


def _piece(draft: Draft, node: Tree[Token] | Token) -> _Piece:
    if isinstance(node, Token):
        return _leaf(draft, node)
    if node.data == "call":
        name, *arguments = node.children
        return _call(str(name), [_piece(draft, argument) for argument in arguments])
    last = _piece(draft, node.children[-1])
    if node.data == "unary":
        if node.children[0] == "!":
            return _Piece(f"not {last.within(_NOT)}", _NOT, flag=True)
        return _Piece(f"{node.children[0]}{last.counted().within(_ATOM)}", _SIGNED)
    first, sign = _piece(draft, node.children[0]), str(node.children[1])
    if node.data == "raised":
        return _Piece(f"pow({first.counted().source}, {last.counted().source})")
    if node.data == "logic":
        word, binding = ("or", _OR) if sign in ("||", "or") else ("and", _AND)
        return _Piece(f"{first.within(binding)} {word} {last.within(binding)}", binding, flag=True)
    if node.data == "compare":
        sign = "==" if sign == "=" else sign[:2]
        return _Piece(f"{first.within(_SUM)} {sign} {last.within(_SUM)}", _COMPARISON, flag=True)
    return _arithmetic(first.counted(), sign, last.counted())


def _arithmetic(left: _Piece, sign: str, right: _Piece) -> _Piece:
    binding = _SUM if sign in "+-" else _PRODUCT
    piece = _Piece(f"{left.within(binding)} {sign} {right.within(binding + 1)}", binding)
    if sign not in "/%" or re.fullmatch(r"[0.]*[1-9][0-9.]*", right.source):
        return piece
    # The divisor is written twice, so divisions nested in it could double without end.
    if len(right.source) > 2000:
        raise FormatError("too-deep", "Its divisions are nested too deeply.")
    return _Piece(f"if({right.source} == 0, 0, {piece.source})")


def _call(name: str, arguments: list[_Piece]) -> _Piece:
    if name not in _FUNCTIONS:
        raise FormatError("unknown-function", f"No function is called '{name[:60]}'.")
    if name != "if":
        arguments = [argument.counted() for argument in arguments]
    listed = ", ".join(argument.source for argument in arguments)
    return _Piece(f"{name}({listed})", flag=name == "if" and all(a.flag for a in arguments[1:]))


def _leaf(draft: Draft, token: Token) -> _Piece:
    if token.type == "NUMBER":
        return _Piece(token.removesuffix("."))
    if token.type == "TEXT":
        return _Piece(literal(token[1:-1]))
    if token in ("true", "false"):
        return _Piece(str(token), flag=True)
    name = token.strip("{}").strip()
    root, dot, rest = name.partition(".")
    found = draft.variable(name, by_name=True)
    found = found or draft.variable(f"{draft.variable_id(root)}{dot}{rest}")
    if found is None:
        raise FormatError("unknown-variable", f"No variable is called '{name[:60]}'.")
    return _Piece(found.source, flag=found.kind == "flag")
