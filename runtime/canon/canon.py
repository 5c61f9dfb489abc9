"""All that is on record for one line of a story."""

from dataclasses import dataclass
from typing import TypeVar

from ..line import Line
from .annotations import Annotation
from .chronicle import Chronicle
from .findings import Finding
from .ledger import Ledger
from .sight import Sight

B = TypeVar("B")


@dataclass(frozen=True, slots=True)
class Flag:
    """A finding against one message of the narrator's."""

    id: str
    step: str
    depth: int
    finding: Finding


@dataclass(frozen=True, slots=True)
class Canon:
    """It never changes, so any thread may read it."""

    line: Line
    chronicle: Chronicle
    sight: Sight
    ledger: Ledger
    # In story order, without those that were dismissed or lie far back.
    flags: list[Flag]

    def having(self, body: type[B]) -> list[Annotation[B]]:
        """In the order made."""
        return self.sight.made.get(body, [])

    def noted_of(self, depth: int, body: type[B]) -> list[Annotation[B]]:
        """Those drawn from the messages at this depth, in the order made."""
        return [each for each in self.sight.at(depth) if each.span and isinstance(each.body, body)]
