"""What a model is told of the ledger. Only what the player knows, since they read the result."""

from collections.abc import Iterator
from itertools import chain, islice

from ...prompt.tokens import count_tokens
from ..ledger import Claim, relation
from ..ledger.relations import LOCATED_IN, OWNED_BY, TIME
from ..questions import within
from .scene import Scene

_MOST_THREADS, _RECENT_EVENTS, _MOST_FACTS_EACH = 12, 4, 6


def briefing(scene: Scene, tokens: int) -> dict[str, str]:
    ledger = scene.ledger
    threads = [
        thread
        for thread in ledger.threads.values()
        if scene.is_earlier(thread.source) and not scene.is_earlier(thread.closed)
    ]
    threads.sort(key=lambda thread: -thread.advanced.at)
    titles = within((f"- {thread.title}" for thread in threads[:_MOST_THREADS]), tokens // 4)
    known = within(_known(scene), tokens - count_tokens("\n".join(titles)))
    return {"known": "\n".join(known), "open-threads": "\n".join(titles)}


def _known(scene: Scene) -> Iterator[str]:
    """The player, those that the turn names, what is at hand, and then the latest met."""
    ledger, shown = scene.ledger, scene.ledger.shown
    if time := scene.state(shown, "", TIME):
        yield f"The time: {time.value}"
    here = [place.value] if (place := scene.state(shown, ledger.player, LOCATED_IN)) else []
    near = (
        shown.pointing_to(how, id)
        for how in (LOCATED_IN, OWNED_BY)
        for id in (*here, ledger.player)
    )
    at_hand = sorted(chain(*map(scene.held, near)), key=lambda claim: -claim.source.at)
    events = (e for e in reversed(ledger.events.values()) if scene.is_earlier(e.source))
    lately = (id for event in islice(events, _RECENT_EVENTS) for id in event.actors)
    first = dict.fromkeys(
        (ledger.player, *scene.named, *here, *lately, *(c.subject for c in at_hand))
    )
    for id in chain(first, (id for id in reversed(ledger.entities) if id not in first)):
        if (seen := scene.seen(id)) and (id in scene.named or scene.is_earlier(seen.source)):
            kind = "the player" if id == ledger.player else seen.kind
            also = f"; also {', '.join(seen.aliases[:6])}" if seen.aliases else ""
            claims = islice(scene.held_of(shown, id), _MOST_FACTS_EACH)
            facts = "; ".join(_state(scene, claim) for claim in claims)
            yield f"- {seen.name} ({kind}{also}) {facts}".rstrip()


def _state(scene: Scene, claim: Claim) -> str:
    how = relation(claim.relation)
    return f"{how.phrase} {scene.name(claim.value) if how.names else claim.value[:200]}".strip()
