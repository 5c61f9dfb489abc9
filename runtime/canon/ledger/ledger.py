"""The ledger, and how a delta changes it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ....spec.keywords import fold
from .delta import Amendment, Assertion, Deed, Delta, Mention, Report, Statement, ThreadMove
from .records import Claim, Entity, Event, Layer, Source, Thread
from .relations import LOCATED_IN, OWNED_BY, STATUS, relation

# What an item's status is while nobody can have it.
GONE = ("lost", "destroyed")
_ARTICLE = re.compile(r"^(?:the|an?) (?=\S)")


def name_key(name: str) -> str:
    return _ARTICLE.sub("", fold(name).strip(".,;:!?\"'"))


@dataclass(slots=True)
class Ledger:
    """Built by applying deltas in order. One that has been handed on is copied, never changed."""

    amendments: Mapping[str, Amendment] = field(default_factory=dict)
    entities: dict[str, Entity] = field(default_factory=dict)
    truth: Layer = field(default_factory=Layer)
    # By the id of whoever holds them.
    beliefs: dict[str, Layer] = field(default_factory=dict)
    # The player's layer: what they were shown to be so, and what they only heard said.
    shown: Layer = field(default_factory=Layer)
    heard: dict[str, Claim] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    threads: dict[str, Thread] = field(default_factory=dict)
    _ids: dict[str, str] = field(default_factory=dict)

    @classmethod
    def amended_by(cls, amendments: Iterable[Amendment]) -> "Ledger":
        """An empty one. The last amendment of a record holds."""
        ledger = cls({each.target: each for each in amendments})
        for id, amendment in ledger.amendments.items():
            if id.startswith("entity:"):
                names = filter(None, (amendment.text, *(amendment.aliases or ())))
                ledger._ids |= {name_key(name): id for name in names}
        return ledger

    def copy(self) -> "Ledger":
        return Ledger(
            self.amendments,
            self.entities.copy(),
            self.truth.copy(),
            {holder: layer.copy() for holder, layer in self.beliefs.items()},
            self.shown.copy(),
            self.heard.copy(),
            self.events.copy(),
            self.threads.copy(),
            self._ids.copy(),
        )

    def id_of(self, name: str) -> str:
        """The id that an entity of this name or alias has, or would be given."""
        key = name_key(name)
        return self._ids.get(key) or (key and f"entity:{key}")

    def entity(self, name: str) -> Entity | None:
        return self.entities.get(self.id_of(name))

    def name(self, id: str) -> str:
        return self.entities[id].name if id in self.entities else id

    def value_of(self, statement: Statement) -> str:
        """The value as a claim holds it."""
        names = relation(statement.relation).names
        return self.id_of(statement.value) if names else statement.value.strip()

    def sentence(self, claim: Claim) -> str:
        """For a model to read."""
        how = relation(claim.relation)
        value = self.name(claim.value) if how.names else claim.value
        words = (self.name(claim.subject), how.phrase, value) if how.phrase else (value,)
        return " ".join(filter(None, words))

    def amended(self, delta: Delta, id: str) -> tuple[Delta, list[str]]:
        """The delta as corrected, and the ids of its claims, reports and events, in that order."""
        kept: dict[str, list[Statement | Deed]] = {"claims": [], "reports": [], "events": []}
        ids = []
        for group, parts in kept.items():
            for number, part in enumerate(getattr(delta, group)):
                amendment = self.amendments.get(own := f"{id}:{group}:{number}")
                if amendment and amendment.text:
                    key = "summary" if isinstance(part, Deed) else "value"
                    part = part.model_copy(update={key: amendment.text})
                if not (self._is_struck(own) or self._names_struck(part)):
                    parts.append(part)
                    ids.append(own)
        return delta.model_copy(update={k: tuple(parts) for k, parts in kept.items()}), ids

    def apply(self, delta: Delta, id: str, source: Source) -> None:
        """`id` is the delta's own, from which its records get theirs."""
        delta, ids = self.amended(delta, id)
        for mention in delta.entities:
            self._meet(mention, source)
        for own, part in zip(ids, (*delta.claims, *delta.reports, *delta.events), strict=True):
            at = replace(source, quote=part.quote)
            if isinstance(part, Assertion):
                self._assert(part, own, at)
            elif isinstance(part, Report):
                self._report(part, own, at)
            else:
                self._record(part, own, at)
        for move in delta.threads:
            self._move(move, replace(source, quote=move.quote))

    def _is_struck(self, id: str) -> bool:
        return id in self.amendments and self.amendments[id].struck

    def _names_struck(self, part: Statement | Deed) -> bool:
        if isinstance(part, Deed) or not self.amendments:
            return False
        speaker = part.speaker if isinstance(part, Report) else ""
        named = self.id_of(part.subject), self.id_of(speaker), self.value_of(part)
        return any(map(self._is_struck, named))

    def _meet(self, mention: Mention, source: Source) -> str:
        """Its id, or nothing if it has been struck out."""
        id = self.id_of(mention.name)
        if not id or self._is_struck(id):
            return ""
        known = self.entities.get(id)
        # An alias that another entity goes by stays that one's.
        aliases = [a for a in mention.aliases if name_key(a) and self._is_free(a, id)]
        self._ids |= {name_key(name): id for name in (mention.name, *aliases)}

        def updated(old: Entity | None) -> Entity:
            old = old or Entity(id, mention.name.strip(), mention.kind, source)
            others = {name_key(a): a for a in (*reversed(aliases), mention.name, *old.aliases)}
            others.pop(name_key(old.name), None)
            kind = mention.kind if old.kind == "other" else old.kind
            new = replace(old, kind=kind, aliases=tuple(sorted(others.values())))
            return self._corrected(replace(new, about=old.about or mention.about))

        shown = known and known.shown
        self.entities[id] = replace(
            updated(known), shown=updated(shown) if mention.shown else shown
        )
        return id

    def _is_free(self, alias: str, id: str) -> bool:
        return self._ids.get(name_key(alias), id) == id

    def _corrected(self, entity: Entity) -> Entity:
        if (amendment := self.amendments.get(entity.id)) is None:
            return entity
        return replace(
            entity,
            name=amendment.text or entity.name,
            kind=amendment.kind or entity.kind,
            aliases=entity.aliases if amendment.aliases is None else amendment.aliases,
            about=entity.about if amendment.about is None else amendment.about,
        )

    def _named(self, names: Iterable[str], kind: str, source: Source, shown: bool) -> list[str]:
        met = (self._meet(Mention(name=name, kind=kind, shown=shown), source) for name in names)
        return list(dict.fromkeys(filter(None, met)))

    def _claim(self, said: Assertion | Report, id: str, source: Source) -> Claim:
        kind = "item" if said.relation == OWNED_BY else "other"
        self._named([said.subject], kind, source, said.shown)
        if names := relation(said.relation).names:
            self._named([said.value], names, source, said.shown)
        subject, value = self.id_of(said.subject), self.value_of(said)
        return Claim(id, subject, said.relation, value, source, secret=said.secret)

    def _believers(self, names: Iterable[str], source: Source) -> list[Layer]:
        """Holding a belief does not introduce anyone to the player."""
        ids = self._named(names, "person", source, shown=False)
        return [self.beliefs.setdefault(id, Layer()) for id in ids]

    def _assert(self, said: Assertion, id: str, source: Source) -> None:
        claim = self._claim(said, id, source)
        shown = [self.shown] if said.shown else []
        for layer in (self.truth, *shown, *self._believers(said.known_by, source)):
            if not said.ends:
                layer.add(claim)
                _settle(layer, claim)
            elif layer.holds(claim.subject, claim.relation, claim.value):
                layer.close(claim.subject, claim.relation, claim.value, source)

    def _report(self, said: Report, id: str, source: Source) -> None:
        self._named([said.speaker], "person", source, said.shown)
        claim = replace(self._claim(said, id, source), told_by=self.id_of(said.speaker))
        for layer in self._believers(said.listeners, source):
            layer.add(replace(claim, lie=said.lie))
        if said.shown:
            # The player hears the words, and is not told that they are a lie.
            self.heard[id] = claim

    def _record(self, deed: Deed, id: str, source: Source) -> None:
        actors = self._named(deed.actors, "person", source, shown=True)
        place = self._named([deed.place], "place", source, shown=True)
        uses = self._named(deed.uses, "item", source, shown=True)
        self.events[id] = Event(id, deed.summary, source, (*actors,), "".join(place), (*uses,))

    def _move(self, move: ThreadMove, source: Source) -> None:
        key = name_key(move.title)
        renamed = (t.id for t in self.threads.values() if name_key(t.title) == key)
        id = next(renamed, f"thread:{key}")
        if not key or self._is_struck(id):
            return
        title = (id in self.amendments and self.amendments[id].text) or move.title
        thread = self.threads.get(id) or Thread(id, title, source, source)
        closed = source if move.move == "close" else None
        self.threads[id] = replace(thread, advanced=source, closed=closed)


def _settle(layer: Layer, claim: Claim) -> None:
    """An item is held, or lies somewhere, or is gone: each of these ends the others."""
    subject, ended = claim.subject, []
    status = layer.find(subject, STATUS)
    if claim.relation == STATUS and fold(claim.value) in GONE:
        ended = [OWNED_BY, LOCATED_IN]
    elif claim.relation == OWNED_BY:
        ended = [LOCATED_IN, *([STATUS] if status and fold(status.value) == "lost" else [])]
    elif claim.relation == LOCATED_IN:
        ended = [OWNED_BY]
    for name in ended:
        layer.close(subject, name, "", claim.source)
