"""A line's canon as a reader is shown it.

An entity goes by name here, since its id may spell a name that the player has not heard.
"""

from collections import defaultdict
from collections.abc import Iterable

from ..models.aids import Aids
from ..shown import Role, Shown
from .annotations import Addition, Correction, Observation, Pin
from .canon import Canon
from .ledger import Claim, Entity, Source, relation
from .summaries import cover, layer_of, span_of


class Citation(Shown):
    step: str
    depth: int
    turn: int
    quote: str


class RecordView(Shown):
    # None for what the world declares.
    source: Citation | None
    # The id of its latest correction. Withdrawing that undoes it.
    correction: str | None


class EntityView(RecordView):
    name: str
    kind: str
    aliases: list[str]
    about: str
    is_player: bool
    # The name that the player knows it by, or None if they have not met it.
    met_as: str | None


class FactView(RecordView):
    id: str
    # An entity's name, as is the value where the relation names one. Empty for the story itself.
    subject: str
    relation: str
    value: str
    # The player has only heard it said. Nobody in particular may have said it.
    heard: bool
    told_by: str
    until: Citation | None
    # The ids of the facts that it ended.
    replaced: list[str]
    # A person added it.
    own: bool


class TruthView(FactView):
    shown: bool
    secret: str


class BeliefView(FactView):
    holder: str
    lie: bool


class EventView(RecordView):
    id: str
    summary: str
    actors: list[str]
    place: str


class ThreadView(RecordView):
    id: str
    title: str
    advanced: Citation | None
    closed: bool


class SummaryView(Shown):
    id: str
    text: str
    first: Citation
    last: Citation
    # 1 for a summary of messages, 2 for one of such summaries, and so on.
    layer: int
    edited: bool


class PinView(Shown):
    id: str
    text: str


class CorrectionView(Shown):
    id: str
    was: str
    text: str
    struck: bool


class Dropped(Shown):
    """Why parts of what the observer proposed for a message were left out."""

    source: Citation
    reasons: list[str]


class Behind(Shown):
    """What only a creator is shown."""

    entities: list[EntityView]
    truth: list[TruthView]
    beliefs: list[BeliefView]
    dropped: list[Dropped]


class Journal(Shown):
    """Its lists are in story order."""

    # Whether these two aids are on.
    observes: bool
    summarises: bool
    entities: list[EntityView]
    facts: list[FactView]
    events: list[EventView]
    threads: list[ThreadView]
    summaries: list[SummaryView]
    pins: list[PinView]
    corrections: list[CorrectionView]
    behind: Behind | None


def journal(canon: Canon, aids: Aids, role: Role) -> Journal:
    ledger, page = canon.ledger, _Page(canon, "player")
    events = [
        EventView(
            id=event.id,
            summary=event.summary,
            actors=list(map(page.name, event.actors)),
            place=page.name(event.place),
            source=page.cite(event.source),
            correction=page.correction(event.id),
        )
        for event in ledger.events.values()
    ]
    threads = [
        ThreadView(
            id=thread.id,
            title=thread.title,
            advanced=page.cite(thread.advanced),
            closed=thread.closed is not None,
            source=page.cite(thread.source),
            correction=page.correction(thread.id),
        )
        for thread in ledger.threads.values()
    ]
    summaries = [
        SummaryView(
            id=each.id,
            text=each.body.text,
            first=page.at(span_of(each)[0]),
            last=page.at(span_of(each)[1]),
            layer=layer_of(each, canon),
            edited=each.body.edited,
        )
        for each in cover(canon)
    ]
    corrections = [
        CorrectionView(id=each.id, was=each.body.was, text=amendment.text, struck=amendment.struck)
        for each in page.corrections.values()
        if (amendment := each.body.amendment) and each.body.was
        if each.body.shown or role == "creator"
    ]
    # A secret that someone gave away is in both, and must read no differently from a lie.
    told = sorted((ledger.shown.claims | ledger.heard).values(), key=_depth)
    return Journal(
        observes=aids.ledger,
        summarises=aids.summaries,
        entities=page.entities(),
        facts=page.facts(told),
        events=events,
        threads=threads,
        summaries=summaries,
        pins=[PinView(id=pin.id, text=pin.body.text) for pin in canon.having(Pin)],
        corrections=corrections,
        behind=_behind(canon) if role == "creator" else None,
    )


def _behind(canon: Canon) -> Behind:
    ledger, page = canon.ledger, _Page(canon, "creator")
    claims = ledger.truth.claims
    truth = [
        TruthView(
            **vars(fact),
            shown=fact.id in ledger.shown.claims or _is_shown(canon, claims[fact.id]),
            secret=claims[fact.id].secret,
        )
        for fact in page.facts(claims.values())
    ]
    beliefs = [
        BeliefView(**vars(fact), holder=page.name(holder), lie=layer.claims[fact.id].lie)
        for holder, layer in ledger.beliefs.items()
        for fact in page.facts(layer.claims.values())
    ]
    dropped = [
        Dropped(source=page.at(each.span[1] if each.span else each.depth), reasons=list(reasons))
        for each in canon.having(Observation)
        if (reasons := each.body.dropped)
    ]
    dropped.sort(key=lambda each: each.source.depth)
    return Behind(entities=page.entities(), truth=truth, beliefs=beliefs, dropped=dropped)


def _is_shown(canon: Canon, claim: Claim) -> bool:
    """The player may have learnt it later, from another passage."""
    return canon.ledger.shown.holds(claim.subject, claim.relation, claim.value)


def _depth(claim: Claim) -> int:
    return claim.source.at


class _Page:
    """Records, with the names that one role knows."""

    def __init__(self, canon: Canon, role: Role) -> None:
        self._ledger, self._chronicle = canon.ledger, canon.chronicle
        self._known = {
            id: known
            for id, entity in canon.ledger.entities.items()
            if (known := entity if role == "creator" else entity.shown)
        }
        self._additions = {each.id for each in canon.having(Addition)}
        self.corrections = {each.body.amendment.target: each for each in canon.having(Correction)}

    def name(self, id: str) -> str:
        return self._known[id].name if id in self._known else ""

    def at(self, depth: int, quote: str = "") -> Citation:
        step, turn = self._chronicle.steps[depth], self._chronicle.turns[depth]
        return Citation(step=step, depth=depth, turn=turn, quote=quote)

    def cite(self, source: Source | None) -> Citation | None:
        return self.at(source.at, source.quote) if source and source.node else None

    def correction(self, id: str) -> str | None:
        return self.corrections[id].id if id in self.corrections else None

    def entities(self) -> list[EntityView]:
        return list(map(self._entity, self._known.values()))

    def facts(self, claims: Iterable[Claim]) -> list[FactView]:
        claims, ended = list(claims), defaultdict(list)
        for claim in claims:
            # Two claims of one passage may have equal sources, but never the same one.
            ended[id(claim.until)].append(claim.id)
        return [self._fact(claim, ended[id(claim.source)]) for claim in claims]

    def _entity(self, entity: Entity) -> EntityView:
        shown = self._ledger.entities[entity.id].shown
        is_player = entity.id == self._ledger.player
        amendment = self._ledger.amendments.get(entity.id)
        # Until someone gives them others, the player's aliases are pronouns.
        has_aliases = not is_player or (amendment and amendment.aliases is not None)
        return EntityView(
            name=entity.name,
            kind=entity.kind,
            aliases=list(entity.aliases) if has_aliases else [],
            about=entity.about,
            is_player=is_player,
            met_as=shown and shown.name,
            # It may have been met in a claim, whose quote is about something else.
            source=self.at(entity.source.at) if entity.source.node else None,
            correction=self.correction(entity.id),
        )

    def _fact(self, claim: Claim, replaced: list[str]) -> FactView:
        return FactView(
            id=claim.id,
            subject=self.name(claim.subject),
            relation=claim.relation,
            value=self.name(claim.value) if relation(claim.relation).names else claim.value,
            heard=claim.id in self._ledger.heard,
            told_by=self.name(claim.told_by),
            until=self.cite(claim.until),
            replaced=replaced,
            own=claim.id.partition(":")[0] in self._additions,
            source=self.cite(claim.source),
            correction=self.correction(claim.id),
        )
