"""Where the checks leave what they find."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property

from ..problems import Place, Problem, did_you_mean
from ..values import as_json
from ..world import World

# Names compared in search of suggestions. Past this, a vast and broken world does without.
_SUGGESTION_BUDGET = 200_000
_MACRO_ARGUMENT = re.compile(r"(?i)(?:outlet|(?:set|add|inc|dec)var) *::([^:{}]*+)(\{?)")


class Findings:
    def __init__(self, world: World, unread: Mapping[Place, str]) -> None:
        self.world = world
        self.problems: list[Problem] = []
        self._unread = unread
        self._unread_text = "\n".join(unread.values())
        self._holding_unread = {at[:length] for at in unread for length in range(1, len(at))}
        self._unread_sections = [text for at, text in unread.items() if len(at) == 1]
        self._budget = _SUGGESTION_BUDGET

    def error(self, code: str, message: str, hint: str, at: Place, *, sure: bool = True) -> None:
        if not self.unread(at):
            self.problems.append(Problem(code, message, hint, "error" if sure else "warning", at))

    def warn(self, code: str, message: str, hint: str, at: Place) -> None:
        self.error(code, message, hint, at, sure=False)

    def unread(self, at: Place) -> bool:
        return any(at[:length] in self._unread for length in range(len(at) + 1))

    def whole(self, at: Place) -> bool:
        """Whether everything at this place was read, so that what is absent is truly absent."""
        return at not in self._holding_unread and not self.unread(at)

    def lost(self, name: str) -> bool:
        """Whether a part that did not load names this, and so may be what seems to be missing."""
        return _names(self._unread_text, name)

    def lost_section(self, name: str) -> bool:
        """Whether a whole section that did not load, such as `stats:`, names this."""
        return any(_names(text, name) for text in self._unread_sections)

    @cached_property
    def outlets(self) -> set[str]:
        return {entry.outlet for entry in self.world.entries.values() if entry.outlet}

    def named_by_macro(self, name: str) -> bool:
        """Whether any text may have this outlet, or keep a value under this name."""
        return name in self._macro_arguments or None in self._macro_arguments or self.lost(name)

    @cached_property
    def _macro_arguments(self) -> set[str | None]:
        """None stands for a name that another macro supplies."""
        found = _MACRO_ARGUMENT.findall(as_json(self.world.dump()))
        return {None if nested else name.strip() for name, nested in found}

    def suggest(self, word: str, known: Collection[str]) -> str:
        self._budget -= len(known)
        return did_you_mean(word[:100], known) if self._budget > 0 else ""


def _names(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
