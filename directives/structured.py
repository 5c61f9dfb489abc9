"""A reply that is one JSON object, with its prose in `narrative`."""

import re

import regex

from ..spec.effects import Refusal
from ..spec.values import whole
from .data import Data, load
from .grammar import unescape
from .stream import Stream, Waiting

_BEGUN = re.compile(r"[^\s\0\ufeff]")
_OPENING = regex.compile(r"(?P<fence>```(?i:json)?\s{0,40})?\{")
_KEY = regex.compile(r'\s{0,80}(?:,\s{0,80})?"(?P<key>\w{1,40})"\s{0,8}:\s{0,80}(?P<first>\S)')
_SCALAR_END = re.compile(r"[,}\n]")
_IN_NARRATIVE = re.compile(r'["\\]')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{0,4}|\\.?", re.DOTALL)
# Models forget to escape the quotes of dialogue, so only one that JSON follows ends the prose.
_NARRATIVE_END = regex.compile(r'"\s{0,80}(?:,\s{0,80})?(?:\}|```|"\w{1,40}"\s{0,8}:)')
_CUT_AFTER_NARRATIVE = re.compile(r'"\s*+(?:,\s*+(?:"\w*+"?\s*+)?)?\Z')
_FENCE = regex.compile(r"\s{0,40}```")
_NOTHING = re.compile(r"(?!)")


class Structured(Stream):
    """Passes on the narrative of such a reply, and any other reply as it is."""

    def __init__(self, data: Data) -> None:
        super().__init__()
        self._data = data

    def _scan(self) -> Waiting[None]:
        at = 0
        if opening := (yield from self._match(_OPENING, (yield from self._find(_BEGUN, 0)))):
            at = yield from self._object(opening)
        yield from self._pass_until(_NOTHING, at)

    def _object(self, opening: regex.Match[str]) -> Waiting[int]:
        """Where the structured reply ends: 0 if this is not one."""
        at, keys = opening.end(), set[str]()
        while pair := (yield from self._match(_KEY, at)):
            at = pair.start("first")
            keys.add(pair["key"])
            if pair["key"] == "narrative" and pair["first"] == '"':
                before = self._text[opening.end() - 1 : at]
                return (yield from self._rest(before, at + 1, bool(opening["fence"])))
            if pair["first"] in '"[{':
                at, _ = yield from self._json_end(at)
            else:
                at = yield from self._find(_SCALAR_END, at)
        if "stateChanges" in keys and (yield from self._json_end(at, 1)) == (
            len(self._text),
            False,
        ):
            self.effects.append(Refusal("stateChanges", "cut-off", "the reply ended inside it"))
            return len(self._text)
        return 0

    def _rest(self, before: str, at: int, fenced: bool) -> Waiting[int]:
        at = yield from self._narrative(at)
        end, _ = yield from self._json_end(at, depth=1)
        reply = load(f'{before}""{self._text[at:end]}', repair=True)
        if isinstance(reply, dict):
            self.effects += self._data.structured(reply)
        else:
            self.effects.append(Refusal("stateChanges", "malformed", "its JSON cannot be read"))
        fence = (yield from self._match(_FENCE, end)) if fenced else None
        return fence.end() if fence else end

    def _narrative(self, at: int) -> Waiting[int]:
        while True:
            found = _IN_NARRATIVE.search(self._text, at)
            end = found.start() if found else len(self._text)
            self._pass(self._text[at:end])
            at = end
            if not found:
                if self._complete:
                    return at
                yield
            elif found[0] == "\\":
                at = yield from self._escape(at)
            elif (yield from self._match(_NARRATIVE_END, at)):
                return at + 1
            elif self._complete and _CUT_AFTER_NARRATIVE.match(self._text, at, at + 200):
                return len(self._text)
            else:
                self._pass('"')
                at += 1

    def _escape(self, at: int) -> Waiting[int]:
        longest = len(r"\ud83d\ude00") if (yield from self._peek(at + 1)) == "u" else 2
        near_end = not (yield from self._peek(at + longest - 1))
        escape = found[0] if (found := _ESCAPE.match(self._text, at)) else "\\"
        meant = unescape(escape)
        if near_end and (meant == escape or meant != whole(meant)):
            return len(self._text)
        self._pass(whole(meant).replace("\r", ""))
        return at + len(escape)
