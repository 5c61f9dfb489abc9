"""One turn, as it is put before a judge."""

from dataclasses import dataclass

from ....spec.panels import name_of
from .matters import Matter
from .words import nearest


@dataclass(frozen=True, slots=True)
class Case:
    player: str
    said: str
    text: str
    matters: list[Matter]
    # Of `story shows` triggers: each as it is written, and with its macros expanded.
    statements: dict[str, str]

    def narrowed(self, matters: int, statements: int) -> "Case":
        """With no more than so many of each, which bounds the time that judging takes."""
        passage = f"{self.said}\n{self.text}"
        kept = nearest(list(self.statements.items()), lambda pair: pair[1], passage, statements)
        near = nearest(self.matters, about, passage, matters)
        return Case(self.player, self.said, self.text, near, dict(kept))


def about(matter: Matter) -> str:
    items = map(name_of, matter.items)
    return " ".join([*matter.names, matter.guide, *matter.settings.options, *items])
