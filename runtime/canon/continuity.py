"""The contradictions that code can find between the ledger and what a passage adds to it.

A false flag costs the player more than a missed one, so every doubt goes to the passage.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from ...spec.keywords import fold
from .findings import Finding
from .ledger import Assertion, Claim, Deed, Delta, Ledger, Mention, Report, Source
from .ledger.delta import Part
from .ledger.ledger import name_key
from .ledger.relations import DEAD, GONE, LOCATED_IN, OWNED_BY, STATUS
from .ledger.whereabouts import Sighting

DEAD_ACTS, ITEM_GONE, TWO_PLACES, CANNOT_KNOW = CHECKS = (
    "dead-acts",
    "item-gone",
    "two-places",
    "cannot-know",
)
# For a fault against what the player has not been shown.
UNSEEN = "This goes against something in the story's records."
# A record made by the passage itself has no step yet.
_THIS_PASSAGE = Source("", 0)
_order = attrgetter("order")
# A finding, and the id of whoever or whatever it is about.
_Found = Iterator[tuple[str, Finding]]


def contradictions(ledger: Ledger, delta: Delta) -> list[Finding]:
    """`ledger` is as it stood before the passage. Each fault is found once, where it first is."""
    parts = sorted((*delta.claims, *delta.reports, *delta.events), key=_order)
    if not parts:
        return []
    now = ledger.draft()
    # A finding calls them as the passage does, which may be all that the player knows of them.
    named = (Mention(name=name) for part in parts for name in _doers(part))
    now.begin((*delta.entities, *named), _THIS_PASSAGE)
    found: dict[tuple[str, str], Finding] = {}
    for order, group in groupby(parts, _order):
        # The order within a sentence is unknown, so a fault must be one both before and after it.
        sentence = list(group)
        before = [{(f.check, id) for id, f in _faults(now, part, delta)} for part in sentence]
        for number, (part, earlier) in enumerate(zip(sentence, before, strict=True)):
            for id, finding in _faults(now, part, delta) if earlier else ():
                if (finding.check, id) in earlier:
                    found.setdefault((finding.check, id), finding)
            now.take(part, f"draft:{order}:{number}", _THIS_PASSAGE)
    return list({(f.check, f.quote): f for f in found.values()}.values())


def _doers(part: Part) -> tuple[str, ...]:
    if isinstance(part, Deed):
        return *part.actors, *part.uses
    return (part.speaker,) if isinstance(part, Report) else (part.subject,) * part.shown


def _faults(now: Ledger, part: Part, delta: Delta) -> _Found:
    if isinstance(part, Assertion):
        if part.relation == LOCATED_IN and part.manner != "goes" and not part.ends:
            yield from _elsewhere(now, now.id_of(part.subject), part.value, part.quote, delta)
    elif part.recalled:
        return
    elif isinstance(part, Report):
        # The player may say what they like.
        if (speaker := now.id_of(part.speaker)) != now.player:
            yield from _dead(now, speaker, part, delta)
            if not (part.lie or part.guess):
                yield from _unknowable(now, speaker, now.kept_from(speaker, part), part.quote)
    else:
        actors = [now.id_of(actor) for actor in part.actors]
        if now.player in actors and part.place:
            # The player is wherever the story cuts to, and may have taken others along.
            now = now.draft()
            now.whereabouts.see(now.player, now.id_of(part.place), _THIS_PASSAGE, now.player)
        for actor in actors:
            yield from _dead(now, actor, part, delta)
            yield from _elsewhere(now, actor, part.place, part.quote, delta)
        for item in part.uses:
            yield from _gone(now, now.id_of(item), part)
        for statement in part.relies_on if actors and now.player not in actors else ():
            # One who knows can lead the others.
            if all(kept := [now.kept_from(actor, statement) for actor in actors]):
                yield from _unknowable(now, actors[0], kept[0], part.quote)


def _dead(now: Ledger, who: str, part: Part, delta: Delta) -> _Found:
    status = now.truth.find(who, STATUS)
    if not status or fold(status.value) != DEAD:
        return
    # A story may show someone walk in, and only then explain that they live.
    later = (c for c in _about(now, who, STATUS, delta) if c.order >= part.order)
    if any(c.ends or fold(c.value) != DEAD for c in later):
        return
    name = _name(now, who)
    repair = f"{name} is dead, and cannot act or speak."
    yield who, _against(now, status, DEAD_ACTS, f"{name} is dead.", part.quote, repair)


def _gone(now: Ledger, item: str, deed: Deed) -> _Found:
    name, status = _name(now, item), now.truth.find(item, STATUS)
    if status and (how := fold(status.value)) in GONE:
        message = f"{name[:1].upper()}{name[1:]} was {how}."
        repair = f"{message} Nobody can use it."
        yield item, _against(now, status, ITEM_GONE, message, deed.quote, repair)
    elif (held := now.truth.find(item, OWNED_BY)) and held.value != now.player:
        actors = map(now.id_of, deed.actors)
        if held.value not in actors and (seen := _away(now, held.value, deed.place)):
            message = f"{_name(now, held.value)} has {name}, and is at {_name(now, seen.place)}."
            repair = f"{message} Nobody here can use it."
            yield item, _against(now, held, ITEM_GONE, message, deed.quote, repair)


def _elsewhere(now: Ledger, who: str, place: str, quote: str, delta: Delta) -> _Found:
    if who == now.player or not (seen := _away(now, who, place)):
        return
    goes = (c.value for c in _about(now, who, LOCATED_IN, delta) if c.manner == "goes")
    if now.entities[who].kind != "person" or any(_overlap(now, place, to) for to in goes):
        return
    name, there = _name(now, who), _name(now, seen.place)
    repair = f"{name} is at {there}. Leave them out of this scene, or tell how they came."
    yield (
        who,
        Finding(TWO_PLACES, f"{name} was just at {there}.", quote, repair, against=seen.source),
    )


def _unknowable(now: Ledger, who: str, claim: Claim | None, quote: str) -> _Found:
    if claim:
        name = _name(now, who)
        message = f"Nothing in the story shows how {name} could know this."
        repair = f"{name} has not learned this, so must neither say it nor act on it: “{quote}”"
        against = claim.source if _is_shown(now, claim) else None
        yield who, Finding(CANNOT_KNOW, message, quote, repair, against=against)


def _away(now: Ledger, who: str, place: str) -> Sighting | None:
    seen = now.whereabouts.bound(who) if place else None
    return seen if seen and not _overlap(now, place, now.name(seen.place)) else None


def _overlap(now: Ledger, one: str, other: str) -> bool:
    """Whether one place may be part of the other: by the ledger, or as "mill" and "mill yard"."""
    a, b = now.id_of(one), now.id_of(other)
    if a in _around(now, b) or b in _around(now, a):
        return True
    short, long = sorted((name_key(one), name_key(other)), key=len)
    return short in long


def _around(now: Ledger, place: str) -> list[str]:
    chain = [place]
    while (within := now.truth.find(chain[-1], LOCATED_IN)) and within.value not in chain:
        chain.append(within.value)
    return chain


def _about(now: Ledger, who: str, relation: str, delta: Delta) -> Iterator[Assertion]:
    return (c for c in delta.claims if c.relation == relation and now.id_of(c.subject) == who)


def _against(
    now: Ledger, claim: Claim, check: str, message: str, quote: str, repair: str
) -> Finding:
    if _is_shown(now, claim):
        return Finding(check, message, quote, repair, against=claim.source)
    return Finding(check, UNSEEN, quote, repair)


def _is_shown(now: Ledger, claim: Claim) -> bool:
    return now.shown.holds(claim.subject, claim.relation, claim.value)


def _name(now: Ledger, id: str) -> str:
    """The one that the player knows them by."""
    entity = now.entities.get(id)
    return entity.shown.name if entity and entity.shown else "another"
