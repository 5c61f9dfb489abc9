"""Keeping the best of a setting without orphaning any of it."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from ...runtime.canon.ledger.ledger import name_key
from ..concepts import Concept


def keep_best(
    scored: Sequence[tuple[Concept, float]],
    share: float = 0.7,
    needs: Mapping[str, Iterable[str]] | None = None,
) -> list[Concept]:
    """The top share and all that it depends on, in the order given. Ties go to the earlier.

    A concept depends on its edges' targets, and on the names that `needs` has under its own.
    """
    if not 0 < share <= 1:
        raise ValueError(f"The share to keep must be above 0 and at most 1, and is {share}.")
    concepts = [concept for concept, _ in scored]
    indexes = {name_key(a): index for index, each in enumerate(concepts) for a in each.aliases}
    indexes |= {name_key(each.name): index for index, each in enumerate(concepts)}
    needed = {name_key(name): names for name, names in (needs or {}).items()}
    ranked = sorted(range(len(scored)), key=lambda index: -scored[index][1])
    # Rounded first, since 100 * 0.07 is a little over 7.
    waiting = ranked[: ceil(round(len(ranked) * share, 9))]
    kept = set(waiting)
    while waiting:
        concept = concepts[waiting.pop()]
        for name in (*(edge.to for edge in concept.edges), *needed.get(name_key(concept.name), ())):
            if (index := indexes.get(name_key(name))) is not None and index not in kept:
                kept.add(index)
                waiting.append(index)
    return [concepts[index] for index in sorted(kept)]
