"""What a model is told of the ledger. Only what the player knows, since they read the result."""

from collections.abc import Iterable, Iterator, Mapping

from ...prompt.briefing import block
from ...prompt.budget import fitting
from ...prompt.tokens import count_tokens
from ..ledger import Claim, relation
from ..ledger.relations import LOCATED_IN, OWNED_BY, TIME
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


def within(lines: Iterable[str], tokens: int) -> list[str]:
    return fitting(lines, str, tokens, gapless=True)[0]


def cut(text: str, tokens: int) -> str:
    """Its start, if it is too long."""
    while (excess := count_tokens(text) / max(tokens, 1)) > 1:
        text = text[: int(len(text) / excess) - 1]
    return text


def tagged(parts: Mapping[str, str]) -> str:
    return "\n\n".join(block(tag, text) for tag, text in parts.items() if text)


def _known(scene: Scene) -> Iterator[str]:
    """The player, those that the turn names, what is at hand, and then the latest met."""
    ledger, held = scene.ledger, list(scene.held(scene.ledger.shown))
    about: dict[str, list[Claim]] = {}
    for claim in held:
        about.setdefault(claim.subject, []).append(claim)
    yield from (f"The time: {c.value}" for c in about.get("", ()) if c.relation == TIME)
    here = [c.value for c in about.get(ledger.player, ()) if c.relation == LOCATED_IN]
    at_hand = (
        claim.subject
        for claim in held
        if claim.relation in (LOCATED_IN, OWNED_BY) and claim.value in (*here, ledger.player)
    )
    events = [e for e in ledger.events.values() if scene.is_earlier(e.source)][-_RECENT_EVENTS:]
    lately = (id for event in reversed(events) for id in event.actors)
    ids = ledger.player, *scene.named, *here, *lately, *at_hand, *reversed(ledger.entities)
    for id in dict.fromkeys(ids):
        if (seen := scene.seen(id)) and (id in scene.named or scene.is_earlier(seen.source)):
            kind = "the player" if id == ledger.player else seen.kind
            also = f"; also {', '.join(seen.aliases[:6])}" if seen.aliases else ""
            claims = sorted(about.get(id, ()), key=lambda c: not relation(c.relation).single)
            facts = "; ".join(_state(scene, claim) for claim in claims[:_MOST_FACTS_EACH])
            yield f"- {seen.name} ({kind}{also}) {facts}".rstrip()


def _state(scene: Scene, claim: Claim) -> str:
    how = relation(claim.relation)
    return f"{how.phrase} {scene.name(claim.value) if how.names else claim.value[:200]}".strip()
