"""The Lark grammar's parser, and the values that it builds."""

import json
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from ..spec.effects import Operation
from ..spec.values import MAX_VALUE_BYTES, Plain, Value, tidy

_WORDS: dict[str, Operation] = {word[:3]: word for word in get_args(Operation)}
_SIGNS: dict[str, Operation] = {
    **dict.fromkeys("+＋", "add"),
    **dict.fromkeys("-−–－", "subtract"),
    **dict.fromkeys("*＊×", "multiply"),
    **dict.fromkeys("=|", "set"),
}
_CONSTANTS = {"true": True, "false": False, "null": None, "True": True, "False": False}
_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\[\\/bfnrt"'“”‘’]""")


class UnreadableError(ValueError):
    """A directive cannot be read. The message is the reason for its refusal."""

    def __init__(self, reason: str, code: str = "malformed") -> None:
        super().__init__(reason)
        self.code = code


class Change(NamedTuple):
    operation: Operation | None
    value: Value
    by_sign: bool


def parse_change(text: str) -> Change:
    # The same few amounts come turn after turn. A list or an object is never shared.
    is_small = len(text) < 16 and "[" not in text and "{" not in text
    return (_small_change if is_small else _change)(text)


def _change(text: str) -> Change:
    try:
        return _parse(text, "change")
    except UnexpectedInput:
        hint = 'write one value: a number, "text" in quotes, or JSON'
        raise UnreadableError(f"its value cannot be read; {hint}") from None


_small_change = lru_cache(maxsize=512)(_change)


def parse_cue(text: str) -> list[tuple[str, str]]:
    """Each word of an audio directive with its part: verb, amount, track, chain or fade."""
    try:
        return _parse(text, "cue")
    except UnexpectedInput:
        raise UnreadableError("it needs a track, then play, stop, volume or crossfade") from None


def unescape(text: str) -> str:
    return _ESCAPE.sub(_unescape, text)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def change(self, verb: Token | None, value: Value, _remark: Token | None) -> Change:
        if verb is None:
            return Change(None, value, False)
        if verb.type == "SIGN":
            return Change(_SIGNS[verb[0]], value, True)
        return Change(_WORDS[verb[:3].casefold()], value, False)

    def plain(self, text: Token) -> Plain:
        return Plain(text.strip())

    def word(self, token: Token) -> Value:
        text = token.strip()
        if _JSON_NUMBER.fullmatch(text):
            return tidy(float(text))
        return _CONSTANTS.get(text, Plain(text))

    def string(self, token: Token) -> str:
        return unescape(token[1:-1])

    def list(self, *items: Value) -> Value:
        return [*items]

    def object(self, *pairs: tuple[str, Value]) -> Value:
        return dict(pairs)

    def pair(self, key: str, value: Value) -> tuple[str, Value]:
        return key.strip() if isinstance(key, Token) else key, value

    def cue(self, *words: Any) -> Any:
        return [*words[:-1]]

    def verb(self, token: Token) -> tuple[str, str]:
        return "verb", re.sub("[ _-]", "", token.casefold())

    def setting(self, name: Token, value: Token) -> tuple[str, str]:
        return "fade" if name[0] in "fF" else "chain", self.track(value)[1]

    def amount(self, token: Token) -> tuple[str, str]:
        return "amount", str(token)

    def track(self, name: Token) -> tuple[str, str]:
        return "track", self.string(name) if name.type == "STRING" else str(name)


def _unescape(escape: re.Match[str]) -> str:
    return escape[0][1] if escape[0][1] in "'“”‘’" else json.loads(f'"{escape[0]}"')


def _parse(text: str, start: str) -> Any:
    # Reading a value takes far more memory than holding it.
    if len(text) > MAX_VALUE_BYTES + len("subtract "):
        raise UnreadableError("a variable holds 1 MB at most", "bad-value")
    return _parser().parse(text, start)


@cache
def _parser() -> Lark:
    starts = ["change", "cue"]
    return Lark.open(
        "directive.lark", __file__, parser="lalr", start=starts, transformer=_Builder()
    )
