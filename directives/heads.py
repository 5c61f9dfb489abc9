"""Whether a bracket is a directive, told from its first few words."""

import re
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

from ..spec.effects import Operation
from ..spec.keywords import fold
from ..spec.paths import Path, parse_path
from ..spec.world import World

TAGS = ("audio", "speaker", "face", "image", "video", "bg")
OPERATION = "|".join(get_args(Operation))
SIGN = "[-+*−–－＋＊×]"

# Models copy these from a format's description: `[variable: hp: +5]`, `[game-state.hp: +5]`.
_PREFIX = re.compile(
    r"(?:var(?:iable)?s?(?:[ _-]?(?:id|name))?|(?:game[ _-]?)?state(?:[ _-]update)?|update)"
    r"(?:\.|\Z)",
    re.IGNORECASE,
)
_LONGEST_HEAD = 200
_DECORATION = " \t\n\u3000*`"

_COLON = re.compile(r"[:：](?:\*\*(?= ))?")
_FIRST_WORD = re.compile(rf"[\s*]{{0,8}}(?:{SIGN}[ =]{{0,2}}\.?|[A-Za-z]{{0,9}} ?)")
_ORDER = re.compile(
    rf"""\s*(?: ["“「] | ['‘]\w* | (?:\*\*)?{SIGN}[ =]{{0,2}}(?:\.?\d|<|\Z)
              | (?:{OPERATION})(?![\w'’-]) | (?i:{OPERATION})\ [\d"“] )""",
    re.VERBOSE,
)
# Where a missing colon could have been. A hyphen may be part of an id, so it is tried last.
_NO_COLON = (
    re.compile(rf"\s(?=(?i:{OPERATION})(?![\w'’-])|{SIGN}(?:[ =]*\.?\d|\Z)|[+＋]\w|[=|])"),
    re.compile(rf"(?={SIGN}=?\d|=)"),
)
_CUE_NO_COLON = re.compile(r"\s*audio(?= (?:\S+ )?(?:play|stop|crossfade)\b)", re.IGNORECASE)


class Head(NamedTuple):
    """A directive's target as written, its path if it is a variable, and where the rest starts."""

    name: str
    path: Path | None
    end: int

    @property
    def tag(self) -> str | None:
        return None if self.path or (word := fold(self.name)) not in TAGS else word


class Undecided(Enum):
    UNDECIDED = "more text is needed"


UNDECIDED = Undecided.UNDECIDED


class Heads:
    def __init__(self, world: World) -> None:
        self._world = world

    def read(self, text: str, at: int, complete: bool) -> Head | Undecided | None:
        """The head that starts at `at`, or None for prose. It looks a bounded way ahead."""
        name, end = self._name_at(text, at)
        if end + 3 >= len(text) and not complete and text[end:] in ("", *_OPEN_COLONS):
            return UNDECIDED
        colon, path = _COLON.match(text, end), self.path(name)
        if colon and _PREFIX.fullmatch(name) and not path:
            inner, inner_end = self._name_at(text, colon.end())
            if not complete and text[inner_end : inner_end + 4] in ("", *_OPEN_COLONS):
                return UNDECIDED
            if head := self._decide(text, colon.end(), inner, inner_end, complete):
                return head
        return self._decide(text, at, name, end, complete)

    def _decide(
        self, text: str, at: int, name: str, end: int, complete: bool
    ) -> Head | Undecided | None:
        colon = _COLON.match(text, end)
        head = Head(name, self.path(name), colon.end() if colon else end)
        if colon and (head.path or head.tag or is_placeholder(name.partition(".")[0])):
            return head
        if without_colon := self._without_colon(text[at:end], at, head):
            return without_colon
        if end == len(text):
            return head if head.path or self._begins_a_target(name) else None
        if not colon or not name:
            return None
        word = _FIRST_WORD.match(text, head.end)
        seen = word.end() if word else head.end
        if seen == len(text) and not complete:
            return UNDECIDED
        return head if _ORDER.match(text[head.end : seen + 1]) else None

    def _without_colon(self, written: str, at: int, whole: Head) -> Head | None:
        if whole.path and len(whole.path) == 1:
            return None
        for pattern in _NO_COLON:
            for split in pattern.finditer(written):
                name = written[: split.start()].strip(_DECORATION)
                if path := self.path(name):
                    return Head(name, path, at + split.end())
        if (cue := _CUE_NO_COLON.match(written)) and not self.path("audio"):
            return Head("audio", None, at + cue.end())
        return None

    def _name_at(self, text: str, at: int) -> tuple[str, int]:
        found = self._name.match(text, at, at + _LONGEST_HEAD)
        return (found[0].strip(_DECORATION), found.end()) if found else ("", at)

    def path(self, name: str) -> Path | None:
        """The variable, or the path in one, that a model means by this."""
        if not name or len(name) > _LONGEST_HEAD:
            return None
        if id := self._world.variable_id(name):
            return (id,)
        parts = parse_path(name)
        # An id may hold dots itself, so the longest one wins. "Day. Night" is no path.
        for length in range(min(len(parts) - 1, 8), 0, -1):
            root = ".".join(parts[:length])
            if (id := self._world.variable_id(root)) and ". " not in name[len(root) :]:
                return (id, *parts[length:])
        prefix = _PREFIX.match(name)
        return self.path(name[prefix.end() :]) if prefix else None

    def _begins_a_target(self, name: str) -> bool:
        begun = fold(name)
        return len(begun) > 1 and any(fold(known).startswith(begun) for known in self._targets)

    @cached_property
    def _targets(self) -> list[str]:
        variables = self._world.variables
        return [*TAGS, *variables, *(variable.name for variable in variables.values())]

    @cached_property
    def _name(self) -> re.Pattern[str]:
        return _name_pattern(self._world.marks_in_names)


# After these, the next character still matters: `[**health:** -5]`.
_OPEN_COLONS = tuple(colon + stars for colon in ":：" for stars in ("", "*", "**"))


@lru_cache(maxsize=64)
def _name_pattern(in_names: frozenset[str]) -> re.Pattern[str]:
    """A few words that could be a target. Every beginning of a match is a match too."""
    marks = "".join(sorted(in_names - set(" \n:：[]【】［］")))
    # Beside `\w`: the combining marks of Latin, Indic and South-East Asian scripts.
    letter = rf"[\w\u0300-\u036f\u0900-\u0eff.$·・'’<>`=|{re.escape(marks)}]|{SIGN}"
    index = r"""(?<=[\w\]])\[(?:[\w"' -]*+(?:\]|\Z))"""
    word = rf"(?:{letter}|{index})*+"
    return re.compile(rf"\s*+{word}(?:[ \t\u3000]++{word}){{0,7}}")


def is_placeholder(text: str) -> bool:
    """Whether this is a blank from the prompt's help, such as `<amount>`."""
    return bool(re.fullmatch(r"<[\w -]{1,20}>", text))
