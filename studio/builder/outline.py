"""A plan that needs no model: what any story's setting has, and each kind of the user's own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from ..agents import Roster
from .mending import Item

# What a story can least do without comes first. A goal follows "is" in a sentence.
_SEEDS = (
    Item("home", "the place where the story happens", "place"),
    Item("rulers", "the group that holds power", "group", needs=("home",)),
    Item("leader", "the leader of those in power", "person", needs=("rulers",), tie="part_of"),
    Item("seat", "an important building", "place", needs=("home",)),
    Item("disaster", "a disaster of the past", "event", needs=("home",)),
    Item("treasure", "a precious object", "item", needs=("seat", "rulers")),
    Item(
        "rebel", "a young woman who defies the rulers", "person", needs=("rulers",), tie="opposes"
    ),
    Item("custom", "a yearly ceremony", "custom", needs=("seat", "rulers")),
    Item("beast", "a dangerous animal", "creature", needs=("home",)),
    Item("slum", "a district where the poor live", "place", needs=("home",)),
    Item("guide", "an old man who knows a secret", "person", needs=("seat",)),
    Item("rivals", "a secret society of outlaws", "group", needs=("rulers",), tie="opposes"),
    Item("force", "a strange power that people fear", "force", needs=("disaster",)),
    Item("folk", "a people who live apart", "people", needs=("home",)),
)


def outline(roster: Roster, wanted: int) -> list[Item]:
    return list(islice(_items(roster), wanted))


def _items(roster: Roster) -> Iterator[Item]:
    usual = {seed.kind for seed in _SEEDS}
    seeds = list(_SEEDS)
    for kind in roster.kinds:
        if kind not in usual:
            seeds.append(Item(f"own {kind}", f"a notable {kind}", kind, needs=("home",)))
    yield from seeds
    # Each further round is set in a region of its own.
    for round in count(2):
        yield Item(f"home {round}", "a region at the edge of the map", "place", needs=("home",))
        for seed in seeds[1:]:
            needs = tuple(f"{need} {round}" for need in seed.needs)
            yield replace(seed, id=f"{seed.id} {round}", goal=f"{seed.goal} there", needs=needs)
