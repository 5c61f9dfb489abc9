"""What was repaired and what will not run. A finding made many times is told once."""

from dataclasses import dataclass, field

from ...problems import Place
from ..translation import Translation

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Finding:
    message: str
    runs: bool
    hint: str = ""


@dataclass(slots=True)
class Report:
    # The parts that each finding is about, by name, with their places in the file.
    _found: dict[Finding, dict[str, Place]] = field(default_factory=dict)

    def add(self, finding: Finding, about: str, at: Place) -> None:
        self._found.setdefault(finding, {}).setdefault(about, at)

    def hand_to(self, translation: Translation) -> None:
        for finding, parts in self._found.items():
            names, at = [name for name in parts if name], next(iter(parts.values()))
            message = (
                f"{finding.message} This concerns {_few(names)}." if names else finding.message
            )
            if finding.runs:
                translation.repaired(message, at)
            else:
                translation.will_not_run(message, at, finding.hint)


def _few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
