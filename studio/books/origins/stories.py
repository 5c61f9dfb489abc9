"""A book from a played story: one that goes on from it, or one that tells it again."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ....runtime.canon.annotations import Observation
from ....runtime.canon.canon import Canon
from ....runtime.canon.declared import WORLD, declared
from ....runtime.canon.ledger import Deed, Delta
from ....runtime.canon.passages import Passage
from ....runtime.canon.prose import sentences
from ....runtime.canon.reading import CanonReader, for_player
from ....runtime.canon.summaries.layers import cover, span_of
from ....runtime.cast import cast_of
from ....runtime.engine import Engine
from ....runtime.store import Store
from ....spec.state import State
from ....spec.values import as_text
from ....spec.world import World
from ...worldmaking import plain
from ..plans import changed
from ..records import Lore, Origin
from .lore import lore_of
from .protagonist import Protagonist

# In characters. A context takes a piece whole or not at all.
_LONGEST_PIECE, _LONGEST_EVENT = 1200, 300


def of_story(store: Store, id: str, retell: bool = False, player: str = "") -> Origin:
    saved = store.load(id)
    world, persona, engine = saved.world, saved.setup.persona, Engine(saved.world, saved.setup)
    canon = CanonReader(store, id).read(engine, saved.line)
    hero = Protagonist(world, canon.chronicle.player, player)
    *_, opening = saved.line.back()
    state = opening.state if retell else saved.line.state
    cast = cast_of(world, replace(persona, name=hero.name))
    lore = [*lore_of(world, state, cast, hero.in_text), hero.note()]
    if persona.description:
        lore.append(Lore(name=hero.name, text=persona.description))
    first = hero.in_delta(canon.ledger.amended(declared(world, cast, opening.state), WORLD)[0])
    name = store.catalog.summary(id).title or world.name
    origin = Origin(kind="story", name=name, deltas=(first,), lore=tuple(lore))
    if retell:
        told = (text for _, text in _turns(canon.chronicle.passages, hero))
        return changed(origin, episodes=_pieces(told))
    # Those of other records are in the deltas already, whose ids do not carry over.
    amendments = canon.ledger.amendments.values()
    lasting = (each for each in amendments if each.target.startswith(("entity:", "thread:")))
    return changed(
        origin,
        deltas=(first, *map(hero.in_delta, _deltas(canon, hero))),
        amendments=tuple(map(hero.in_amendment, lasting)),
        past=_pieces([*_past(canon, hero), *_ending(world, state)]),
    )


def _deltas(canon: Canon, hero: Protagonist) -> Iterator[Delta]:
    """A turn that no observer read is an event in its own words."""
    spans = (each.span or (each.depth, each.depth) for each in canon.having(Observation))
    read = {depth for first, last in spans for depth in range(first, last + 1)}
    for each in canon.sight.deltas:
        yield canon.ledger.amended(for_player(each.body, canon.chronicle.player), each.id)[0]
    unread = _turns((each for each in canon.chronicle.passages if each.depth not in read), hero)
    events = (plain.shortened(" ".join(text.split()), _LONGEST_EVENT) for _, text in unread)
    yield Delta(events=tuple(Deed(summary=summary) for summary in events))


def _past(canon: Canon, hero: Protagonist) -> list[str]:
    """The summaries, and the messages that none of them covers."""
    summaries = cover(canon)
    covered = {n for first, last in map(span_of, summaries) for n in range(first, last + 1)}
    told = [(span_of(each)[0], hero.in_text(each.body.text)) for each in summaries]
    told += _turns((each for each in canon.chronicle.passages if each.depth not in covered), hero)
    return [text for _, text in sorted(told)]


def _turns(passages: Iterable[Passage], hero: Protagonist) -> Iterator[tuple[int, str]]:
    for depth, parts in groupby(passages, lambda each: each.depth):
        lines = (f"{hero.name}: {p.text}" if p.part == "said" else p.text for p in parts)
        yield depth, "\n".join(lines)


def _ending(world: World, state: State) -> Iterator[str]:
    if state.ending:
        yield state.ending
    values = (
        (variable.name or id.replace("_", " "), variable.seen_by("player", state.variables.get(id)))
        for id, variable in world.variables.items()
        if variable.access("player") != "hidden" and world.is_active(id, state)
    )
    if stood := [f"{name}: {text}." for name, value in values if (text := as_text(value))]:
        yield " ".join(["How things stood at the end.", *stood])


def _pieces(texts: Iterable[str]) -> tuple[str, ...]:
    pieces: list[str] = []
    for text in texts:
        pieces.append("")
        for sentence in sentences(text):
            for start in range(0, len(sentence), _LONGEST_PIECE):
                part = sentence[start : start + _LONGEST_PIECE]
                if len(pieces[-1]) + len(part) > _LONGEST_PIECE:
                    pieces.append("")
                pieces[-1] += part
    return tuple(filter(None, map(str.strip, pieces)))
