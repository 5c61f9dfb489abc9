"""The ledger, and how a delta changes it."""

import re
from collections import ChainMap
from collections.abc import Iterable, KeysView, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, cast

from ....spec.keywords import fold
from .delta import Amendment, Assertion, Deed, Delta, Mention, Part, Report, Statement, ThreadMove
from .layer import Copier, Layer
from .records import Claim, Entity, Event, Source, Thread
from .relations import GONE, LOCATED_IN, LOST, OWNED_BY, STATUS, TIME, relation
from .whereabouts import Whereabouts

_ARTICLE = re.compile(r"^(?:the|an?) (?=\S)")
# A secret's id, or a subject, a relation and a value.
_Topic = str | tuple[str, str, str]


@lru_cache(maxsize=1 << 12)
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
    whereabouts: Whereabouts = field(default_factory=Whereabouts)
    _ids: dict[str, str] = field(default_factory=dict)
    # What only some can know, and who has ever had word of it, whatever they believe now.
    _guarded: dict[_Topic, Claim | None] = field(default_factory=dict)
    _aware: dict[tuple[str, _Topic], None] = field(default_factory=dict)
    # By the `name_key` of their titles, which a correction may have changed.
    _thread_ids: dict[str, str] = field(default_factory=dict)
    # Copies share their layers of belief until one is written to. These holders' are not shared.
    _unshared: set[str] = field(default_factory=set, compare=False)
    _copied: Copier = field(default=dict.copy, compare=False)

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
        self._unshared.clear()
        return self._copy(dict.copy)

    def _copy(self, copied: Copier) -> "Ledger":
        return Ledger(
            self.amendments,
            copied(self.entities),
            self.truth.copy(copied),
            copied(self.beliefs),
            self.shown.copy(copied),
            copied(self.heard),
            copied(self.events),
            copied(self.threads),
            self.whereabouts.copy(copied),
            copied(self._ids),
            copied(self._guarded),
            copied(self._aware),
            copied(self._thread_ids),
            _copied=copied,
        )

    def draft(self) -> "Ledger":
        """A copy to try changes on, whose cost does not grow with the story. It reads through
        to this one, which must not change meanwhile."""
        return self._copy(lambda held: cast(dict[Any, Any], ChainMap({}, held)))

    def for_chapter(self) -> "Ledger":
        """A copy in which time has passed, and nobody has a player's freedom from checks."""
        copy = self.copy()
        copy._ids["you"] = "entity:"
        copy.whereabouts.pass_time()
        return copy

    @property
    def player(self) -> str:
        return self.id_of("you")

    def id_of(self, name: str) -> str:
        """The id that an entity of this name or alias has, or would be given."""
        key = name_key(name)
        return self._ids.get(key) or (key and f"entity:{key}")

    def entity(self, name: str) -> Entity | None:
        return self.entities.get(self.id_of(name))

    def has_thread(self, title: str) -> bool:
        return name_key(title) in self._thread_ids

    def names(self) -> KeysView[str]:
        """Every name and alias, as `name_key` gives it."""
        return self._ids.keys()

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

    def guarded(self, latest: int | None = None) -> list[Claim]:
        """The truths that only some can know: the world's secrets, and what was done unseen."""
        claims = self._guarded.values()
        if latest is not None:
            claims = [*islice(reversed(claims), latest)][::-1]
        return [c for c in claims if c and not self.truth.claims[c.id].until]

    def kept_from(self, holder: str, statement: Statement) -> Claim | None:
        """The truth that this states, if the holder has had no way of learning it."""
        topic = self._topic(statement)
        claim = self._guarded.get(topic)
        if not claim or (holder, topic) in self._aware or self.truth.claims[claim.id].until:
            return None
        return None if not claim.secret and holder in (claim.subject, claim.value) else claim

    def amended(self, delta: Delta, id: str) -> tuple[Delta, list[str]]:
        """The delta as corrected, and the ids of its claims, reports and events, in that order."""
        kept: dict[str, list[Statement | Deed]] = {"claims": [], "reports": [], "events": []}
        ids = []
        for group, parts in kept.items():
            for number, part in enumerate(getattr(delta, group)):
                name = (isinstance(part, Statement) and part.key) or number
                amendment = self.amendments.get(own := f"{id}:{group}:{name}")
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
        self.begin(delta.entities, source)
        parts = zip(ids, (*delta.claims, *delta.reports, *delta.events), strict=True)
        for own, part in sorted(parts, key=lambda each: each[1].order):
            self.take(part, own, source)
        for move in delta.threads:
            self._move(move, replace(source, quote=move.quote))

    def begin(self, mentions: Iterable[Mention], source: Source) -> None:
        """The first step of `apply`. Each `take` is one more."""
        self.whereabouts.turn_page()
        for mention in mentions:
            self._meet(mention, source)

    def take(self, part: Part, id: str, source: Source) -> None:
        source = replace(source, quote=part.quote)
        if isinstance(part, Assertion):
            self._assert(part, id, source)
        elif isinstance(part, Report):
            self._report(part, id, source)
        else:
            self._record(part, id, source)

    def _topic(self, said: Statement) -> _Topic:
        return said.secret or (self.id_of(said.subject), said.relation, fold(self.value_of(said)))

    def _inform(self, names: Iterable[str], said: Statement) -> None:
        topic = self._topic(said)
        self._aware.update({(self.id_of(name), topic): None for name in names})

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
        if known and _says_all(known, mention):
            return id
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
        met = (self._meet(_mention(name, kind, shown), source) for name in names)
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
        for id in ids:
            if id not in self._unshared:
                self.beliefs[id] = self.beliefs.get(id, Layer()).copy(self._copied)
                self._unshared.add(id)
        return [self.beliefs[id] for id in ids]

    def _assert(self, said: Assertion, id: str, source: Source) -> None:
        claim = self._claim(said, id, source)
        shown = [self.shown] if said.shown else []
        new = not self.truth.holds(claim.subject, claim.relation, claim.value)
        # A secret that the story gives away is in the truth already, perhaps in other words.
        retold = said.secret and self.truth.of_secret(said.secret)
        truth = [] if retold and not said.ends else [self.truth]
        for layer in (*truth, *shown, *self._believers(said.known_by, source)):
            if not said.ends:
                layer.add(claim)
                _settle(layer, claim)
            elif layer.holds(claim.subject, claim.relation, claim.value):
                layer.close(claim.subject, claim.relation, claim.value, source)
        if said.ends:
            if claim.relation == LOCATED_IN:
                self.whereabouts.lose(claim.subject, claim.value)
            return
        self._inform(said.known_by, said)
        if said.known_by and (said.private or said.secret or not said.shown):
            # What was in the open, or had no known keepers, cannot be made a secret later.
            if new and not retold:
                self._guarded[self._topic(said)] = claim
        elif not said.secret and said.shown and self._topic(said) in self._guarded:
            self._guarded[self._topic(said)] = None
        if claim.relation == LOCATED_IN and source.quote:
            self.whereabouts.see(claim.subject, claim.value, source, self.player, said.manner)
        elif claim.relation == LOCATED_IN:
            self.whereabouts.lose(claim.subject)
        elif claim.relation == TIME and new:
            self.whereabouts.pass_time()

    def _report(self, said: Report, id: str, source: Source) -> None:
        self._named([said.speaker], "person", source, said.shown)
        speaker = self.id_of(said.speaker)
        claim = replace(self._claim(said, id, source), hearsay=True, told_by=speaker)
        if said.lie or said.guess:
            claim = replace(claim, secret="")
        self._inform((said.speaker, *said.listeners), said)
        for layer in self._believers(said.listeners, source):
            layer.add(replace(claim, lie=said.lie))
        if said.shown:
            # The player hears the words, and is not told that they are a lie.
            self.heard[id] = claim
            if claim.secret:
                self.shown.add(claim)

    def _record(self, deed: Deed, id: str, source: Source) -> None:
        actors = self._named(deed.actors, "person", source, shown=True)
        place = self._named([deed.place], "place", source, shown=True)
        uses = self._named(deed.uses, "item", source, shown=True)
        self.events[id] = Event(id, deed.summary, source, (*actors,), "".join(place), (*uses,))
        for statement in deed.relies_on:
            self._inform(deed.actors, statement)
        # The player first, since it matters whether the others are with them.
        for actor in sorted(actors, key=self.player.__ne__) if place and not deed.recalled else ():
            self.whereabouts.see(actor, place[0], source, self.player)

    def _move(self, move: ThreadMove, source: Source) -> None:
        key = name_key(move.title)
        id = self._thread_ids.get(key, f"thread:{key}")
        if not key or self._is_struck(id):
            return
        title = (id in self.amendments and self.amendments[id].text) or move.title
        thread = self.threads.get(id) or Thread(id, title, source, source)
        self._thread_ids.setdefault(name_key(thread.title), id)
        closed = source if move.move == "close" else None
        self.threads[id] = replace(thread, advanced=source, closed=closed)


@lru_cache(maxsize=1 << 8)
def _mention(name: str, kind: str, shown: bool) -> Mention:
    """Neighbouring claims name the same few."""
    return Mention(name=name, kind=kind, shown=shown)


def _says_all(known: Entity, mention: Mention) -> bool:
    """Whether a mention adds nothing, as nearly all do."""
    if mention.aliases or mention.about:
        return False
    views = (known, known.shown) if mention.shown else (known,)
    return all(
        each and each.name == mention.name and (each.kind != "other" or mention.kind == "other")
        for each in views
    )


def _settle(layer: Layer, claim: Claim) -> None:
    """An item is held, or lies somewhere, or is gone: each of these ends the others."""
    subject, ended = claim.subject, []
    if claim.relation == STATUS and fold(claim.value) in GONE:
        ended = [OWNED_BY, LOCATED_IN]
    elif claim.relation == OWNED_BY:
        status = layer.find(subject, STATUS)
        ended = [LOCATED_IN, *([STATUS] if status and fold(status.value) == LOST else [])]
    elif claim.relation == LOCATED_IN:
        ended = [OWNED_BY]
    for name in ended:
        layer.close(subject, name, "", claim.source)
