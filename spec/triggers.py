"""The `when` of a rule."""

import re
from dataclasses import dataclass
from typing import Literal

from .expressions import QUOTED, Expression, Reference, unquote
from .paths import Path
from .problems import FormatError, did_you_mean
from .source import Source
from .values import Number, in_ascii, tidy

Speaker = Literal["player", "narrator"]
Signal = Literal["action", "timer", "event"]


@dataclass(frozen=True, slots=True)
class StoryStarts:
    pass


@dataclass(frozen=True, slots=True)
class EveryTurns:
    count: int


@dataclass(frozen=True, slots=True)
class EverySeconds:
    seconds: float


@dataclass(frozen=True, slots=True)
class AtTurn:
    turn: int


@dataclass(frozen=True, slots=True)
class Changes:
    """With an empty path, any variable."""

    path: Path


@dataclass(frozen=True, slots=True)
class Crosses:
    path: Path
    rising: bool
    threshold: Number


@dataclass(frozen=True, slots=True)
class Says:
    """With no keywords, anything."""

    speaker: Speaker
    keywords: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Shows:
    """The referee finds that a turn bears out one of these."""

    statements: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Named:
    """`action NAME`, `timer NAME` or `event NAME`. `NAME*` matches beginnings, and `*` all."""

    signal: Signal
    name: str


@dataclass(frozen=True, slots=True)
class Becomes:
    condition: Expression


Form = (
    StoryStarts
    | EveryTurns
    | EverySeconds
    | AtTurn
    | Changes
    | Crosses
    | Says
    | Shows
    | Named
    | Becomes
)

_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# A text in quotes, what may stand between two, or the first thing that is neither.
_LISTED = re.compile(rf"({QUOTED})|[\s,，、]+|\bor\b|(.+)", re.IGNORECASE | re.DOTALL)
_COUNT = r"(?![0０])\d{1,9}"
_EXAMPLES = (
    "story starts",
    "every turn",
    "every 5 turns",
    "turn 3",
    "health changes",
    "health drops below 10",
    "health rises above 90",
    'player says "word"',
    'narrator says "word"',
    'story shows "what happens"',
    "action NAME",
    "timer NAME",
    "event NAME",
)


class Trigger(Source):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.form = _parse(_INVISIBLE.sub("", self.source).strip())


def _parse(text: str) -> Form:
    def like(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern.replace(" ", r"\s++"), text, re.IGNORECASE | re.DOTALL)

    if like("story starts"):
        return StoryStarts()
    if found := like(rf"every (?:({_COUNT}) )?turns?"):
        return EveryTurns(int(found[1] or 1))
    if found := like(rf"every (?:({_COUNT}) )?seconds?"):
        return EverySeconds(float(found[1] or 1))
    if like("anything changes"):
        return Changes(())
    if found := like(r"turn (\d{1,9})"):
        return AtTurn(int(found[1]))
    if found := like(r"(player|narrator) says\b(.*)"):
        return Says("player" if found[1].lower() == "player" else "narrator", _keywords(found[2]))
    if found := like(r"(?:the )?story shows\b(.*)"):
        return Shows(_statements(found[1]))
    if found := like(r"(.*?\S) changes"):
        return Changes(_watched(found[1]))
    # Its last such words, unless a closing quote shows that they are inside a text.
    if (found := like(r"(.*\S) (drops below|rises above) (.+)")) and _is_threshold(found[3]):
        return Crosses(_watched(found[1]), found[2][0] in "rR", _threshold(found[3]))
    if found := like(rf"(action|timer|event) ({QUOTED}|\w[\w.:-]*\*?|\*)"):
        signal: Signal = found[1].lower()  # type: ignore[assignment]
        return Named(signal, unquote(found[2]) if re.match(QUOTED, found[2]) else found[2])
    try:
        return Becomes(Expression(text))
    except FormatError:
        if re.search(r"(?i)[=<>(]|\b(in|is|and|or|not)\b", in_ascii(text)):
            raise
    hint = did_you_mean(text[:80], _EXAMPLES) or f"Try a condition, or: {'; '.join(_EXAMPLES)}."
    raise FormatError("bad-trigger", f"Cannot read the trigger `{text[:80]}`.", hint)


def _keywords(listed: str) -> tuple[str, ...]:
    if listed.strip().lower() == "anything":
        return ()
    if not (words := _quoted(listed)):
        hint = 'Put each in quotes, as in `player says "pray", "prayer"`.'
        raise FormatError("bad-trigger", "`says` needs one or more keywords.", hint)
    return words


def _statements(listed: str) -> tuple[str, ...]:
    if not (statements := _quoted(listed)):
        hint = 'Put it in quotes, as in `story shows "the player lies to the guard"`.'
        raise FormatError("bad-trigger", "`story shows` needs a statement.", hint)
    return tuple(" ".join(statement.split()) for statement in statements)


def _quoted(listed: str) -> tuple[str, ...]:
    """Nothing, unless it is a list of texts in quotes."""
    found = _LISTED.findall(listed)
    texts = tuple(unquote(quoted) for quoted, _ in found if quoted)
    stray = any(other for _, other in found)
    return () if stray or not all(text.strip(" *\t\n") for text in texts) else texts


def _watched(written: str) -> Path:
    tree = Expression(written).tree
    if not isinstance(tree, Reference) or len(tree.path) <= len(tree.arguments):
        hint = 'Write an id with spaces or hyphens as var("the id"), or use a condition.'
        raise FormatError(
            "bad-trigger", f"`{written[:80]}` is not a variable or a fixed path.", hint
        )
    return tree.path


def _is_threshold(written: str) -> bool:
    return bool(re.fullmatch(QUOTED, written)) or not re.search("[\"'“”’」』»＂]", written)


def _threshold(written: str) -> Number:
    digits = in_ascii(unquote(written) if re.fullmatch(QUOTED, written) else written)
    if not re.fullmatch(r"[-+]?\d{1,15}(\.\d+)?", digits):
        hint = "To compare with a variable, use a condition such as `health < limit`."
        raise FormatError("bad-trigger", f"The threshold `{written[:80]}` is not a number.", hint)
    return tidy(float(digits))
