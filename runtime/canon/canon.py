"""All that is on record for one line of a story."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from ..line import Line
from .annotations import Annotation
from .chronicle import Chronicle
from .findings import Finding
from .ledger import Ledger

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
    # Those that the line sees and that nothing has replaced, in the order made.
    annotations: list[Annotation[Any]]
    ledger: Ledger
    # In story order, without those that were dismissed or lie far back.
    flags: list[Flag]

    def having(self, body: type[B]) -> list[Annotation[B]]:
        return having(self.annotations, body)


def having(annotations: Iterable[Annotation[Any]], body: type[B]) -> list[Annotation[B]]:
    return [each for each in annotations if isinstance(each.body, body)]
