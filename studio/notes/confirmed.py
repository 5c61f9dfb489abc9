"""What the creator has confirmed, as a ledger. Nothing else of the notes ever counts."""

from collections.abc import Iterator, Mapping, Sequence

from ...runtime.canon.ledger import Assertion, Deed, Delta, Ledger, Mention, Report, Source
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import LOCATED_IN, OWNED_BY
from ..wiki import RULE
from .clashes import graph_of, lies_in
from .merging import Find, entity_names
from .records import Extract
from .verifying import FACT


def ledger_of(finds: Sequence[Find]) -> Ledger:
    """A source's `node` is a chunk's id."""
    ledger = Ledger()
    for at, (find, said) in enumerate(confirmed(finds)):
        first = find.sightings[0]
        ledger.apply(
            delta_of(said, find.id, first.quote), find.id, Source(first.chunk, at, first.quote)
        )
    return ledger


def confirmed(finds: Sequence[Find]) -> Iterator[tuple[Find, Extract]]:
    """Entities first. A sentence that is confirmed as a secret is not also an open fact."""
    names = entity_names(finds, "confirmed", "rejected")
    kept = [(f, _without_rejected(f.extract, names)) for f in finds if f.verdict == "confirmed"]
    secrets = {name_key(said.text) for _, said in kept if said.stance == "secret"}
    placings = [said for _, said in kept if said.relation in (LOCATED_IN, "part_of")]
    graph, places = graph_of(placings), dict[str, list[str]]()
    for said in placings:
        if said.relation == LOCATED_IN:
            places.setdefault(name_key(said.subject), []).append(said.text)
    for find, said in kept:
        own = places.get(name_key(said.subject), ())
        # In a story a new place or holder ends the old one. In a setting all of these hold at once.
        if said.relation == OWNED_BY and own:
            yield find, said.model_copy(update={"relation": "belongs_to"})
        elif said.relation == LOCATED_IN and any(lies_in(graph, p, said.text) for p in own):
            yield find, said.model_copy(update={"relation": "lies_within"})
        elif said.relation != FACT or name_key(said.text) not in secrets:
            yield find, said


def _without_rejected(said: Extract, names: Mapping[str, Find]) -> Extract:
    """A sentence stands without a name that was rejected. Any other claim needs its names."""

    def kept(name: str) -> str:
        found = names.get(name_key(name))
        return "" if found and found.verdict == "rejected" else name

    if said.sort == "event":
        people = tuple(filter(kept, said.people))
        return said.model_copy(update={"people": people, "place": kept(said.place)})
    is_sentence = said.sort == "knowledge" or said.relation == FACT
    return said.model_copy(update={"subject": kept(said.subject)}) if is_sentence else said


def delta_of(said: Extract, id: str, quote: str) -> Delta:
    subject, text, people = said.subject, said.text, said.people
    if said.sort == "entity":
        met = Mention(name=subject, kind=said.kind, aliases=said.aliases, about=text)
        return Delta(entities=(met,))
    if said.sort == "event":
        deed = Deed(summary=text, actors=people, place=said.place, recalled=True, quote=quote)
        return Delta(events=(deed,))
    if said.stance == "believes":
        belief = Report(subject=subject, value=text, quote=quote, speaker="", listeners=people)
        return Delta(reports=(belief,))
    is_secret = said.stance == "secret"
    claim = Assertion(
        subject=subject,
        relation=RULE if said.sort == "rule" else said.relation or FACT,
        value=text,
        quote=quote,
        known_by=people,
        secret=id if is_secret else "",
        shown=not is_secret,
    )
    return Delta(claims=(claim,))
