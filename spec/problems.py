"""What is wrong with a file, told so that its author can mend it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Place = tuple[str | int, ...]

# A problem quotes a stranger's file, and is printed to a terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    # The keys that lead to it, such as ("rules", "dying", "when"); the loader finds the line.
    at: Place = ()
    file: str = ""
    line: int = 1

    def __str__(self) -> str:
        said = f"{self.message} {self.hint}".strip()
        line = f"{self.file}:{self.line}: {self.severity}: {said} [{self.code}]"
        return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], line)


class LoadError(Exception):
    """A file cannot be used. It carries every problem found, warnings too."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class FormatError(ValueError):
    """One bad value, raised by a parser or validator that does not know where it stands."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.code = code
        self.message = message
        self.hint = hint


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest known word, or nothing when none is close."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f"Did you mean '{by_folded[close[0]]}'?" if close else ""
