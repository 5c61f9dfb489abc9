"""A setting that says what is wrong with a concept before taking it."""

from collections.abc import Collection, Iterable, Sequence

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Ledger, Source
from ...runtime.canon.ledger.ledger import name_key
from ...spec.keywords import Keyword, Matcher
from ..concepts import Concept
from . import conflicts
from .graph import NESTING, Graph
from .spelling import INVERSE, normalised


class Network(Graph):
    def __init__(self, ledger: Ledger | None = None, banned: Iterable[str] = ()) -> None:
        """`banned` are the style guide's terms: whole words, or with `*` their beginnings."""
        super().__init__(ledger)
        self._banned = Matcher((Keyword.plain(term, True, False), term) for term in banned)

    def conflicts(self, concept: Concept) -> list[Finding]:
        return self.screen([concept])[0]

    def screen(self, batch: Sequence[Concept]) -> list[list[Finding]]:
        """The conflicts of each, with the setting and with those of the batch that have none."""
        batch = [*map(normalised, batch)]
        mates = {name_key(name) for each in batch for name in (each.name, *each.aliases)}
        found: list[list[Finding]] = [[] for _ in batch]
        grown = self
        for index in _outermost_first(batch):
            first = not index and not len(self)
            found[index], trial = grown._try(batch[index], None if first else mates)
            grown = grown if found[index] else trial
        return found

    def add(self, *batch: Concept, source: Source | None = None) -> None:
        """Takes concepts that have no conflicts. One that is said again gains its new edges."""
        tidy = [each for each in map(normalised, batch) if name_key(each.name)]
        for index in _outermost_first(tidy):
            self.put(tidy[index], source or Source(tidy[index].name, len(self)))

    def _try(
        self, concept: Concept, mates: Collection[str] | None
    ) -> tuple[list[Finding], "Network"]:
        """With no `mates` it is the setting's first, and has nothing to be linked to."""
        # Written in, it would be taken for the other of its name.
        unfit = [*conflicts.incomplete(concept), *conflicts.redefined(self, concept)]
        found = [*unfit, *conflicts.off_style(self._banned, concept)]
        if unfit:
            return found, self
        found += () if mates is None else conflicts.unlinked(self, concept, mates)
        trial = self.copy()
        rivals = trial.put(concept, Source(concept.name, len(self)))
        found += conflicts.cycles(trial, concept)
        found += conflicts.rivalries(trial, concept, rivals)
        return [*found, *conflicts.misdated(trial, concept)], trial


def _outermost_first(batch: Sequence[Concept]) -> list[int]:
    """As given, but each after the places and owners that it names: their nesting must be known."""
    indexes: dict[str, int] = {}
    for index, concept in enumerate(batch):
        for name in (concept.name, *concept.aliases):
            indexes.setdefault(name_key(name), index)
    outward = (*NESTING, "owned_by", "created_by")
    needs: list[list[int]] = [[] for _ in batch]
    for index, concept in enumerate(batch):
        for edge in concept.edges:
            if (other := indexes.get(name_key(edge.to))) is None:
                continue
            if edge.relation in outward:
                needs[index].append(other)
            elif INVERSE[edge.relation] in outward:
                needs[other].append(index)
    order: list[int] = []
    seen: set[int] = set()
    waiting = [(index, False) for index in reversed(range(len(batch)))]
    while waiting:
        index, ready = waiting.pop()
        if ready:
            order.append(index)
        elif index not in seen:
            seen.add(index)
            waiting += [(index, True), *((other, False) for other in reversed(needs[index]))]
    return order
