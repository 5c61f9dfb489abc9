"""What an importer is given, and what it gives back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..chat import Chat
from ..problems import Place, Problem

Reader = Callable[[], bytes]


@dataclass(frozen=True, slots=True)
class Foreign:
    """Another engine's file, with its container taken off."""

    # Parsed JSON. A file of JSON lines is a list of them.
    data: Any
    # The file's name without its ending, which is all the name that some formats have.
    name: str
    # The PNG that carried it, without the chunks that held the data.
    picture: bytes | None = None
    # What came with it: an archive's members by path, and a PNG's assets as `__asset:N`.
    assets: Mapping[str, Reader] = field(default_factory=dict)


@dataclass(slots=True)
class Translation:
    # Native data, as a world.yaml would hold it.
    world: dict[str, Any] = field(default_factory=dict)
    # The files that it names, by the names that it gives them.
    media: dict[str, Reader] = field(default_factory=dict)
    chat: Chat | None = None
    problems: list[Problem] = field(default_factory=list)
    # The names, in lower case, of the macros that it has reported as unknown.
    unknown_macros: set[str] = field(default_factory=set)

    def has_told(self, finding: Problem) -> bool:
        """Whether the checker only repeats it, as it would for each use of such a macro."""
        macro = finding.code == "unknown-macro" and re.match(r"\{\{([^\s:}]+)", finding.message)
        return bool(macro and macro[1].lower() in self.unknown_macros)

    def repaired(self, message: str, at: Place = ()) -> None:
        """Something was not read as it is written. `at` is its place in the foreign file."""
        self.problems.append(Problem("repaired", message, "", "warning", at))

    def will_not_run(self, message: str, at: Place = (), hint: str = "") -> None:
        self.problems.append(Problem("will-not-run", message, hint, "warning", at))
