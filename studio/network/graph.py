"""The ledger's entities and claims, read and written as concepts and edges."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from ...runtime.canon.ledger import Claim, Ledger, Source
from ...runtime.canon.ledger.relations import CONCEPT_RELATIONS, LOCATED_IN, OWNED_BY
from ..concepts import Concept, Edge
from .spelling import INVERSE, edge_name

# The edges along which one thing lies inside another.
NESTING = LOCATED_IN, "part_of"


class Link(NamedTuple):
    """An edge in the direction that the ledger holds it, by the names of its ends."""

    subject: str
    relation: str
    target: str


class Rivals(NamedTuple):
    """Two values of a relation that takes one. All but `relation` are names."""

    subject: str
    relation: str
    held: str
    offered: str


class Graph:
    """An edge may name a concept that is yet to come. That loose end is tied when it does."""

    def __init__(self, ledger: Ledger | None = None) -> None:
        self.ledger = ledger or Ledger()
        # An index of the ledger: from a node, by an edge's name, to another node's claim id.
        # Its values are replaced and never changed, so that copies can share them.
        self._index: dict[str, dict[str, dict[str, str]]] = {}
        for claim in self.ledger.truth.current():
            if claim.relation in CONCEPT_RELATIONS:
                self._file(claim)

    def __len__(self) -> int:
        return len(self.ledger.entities)

    def __contains__(self, name: str) -> bool:
        return self.ledger.entity(name) is not None

    def copy(self) -> Self:
        twin = copy(self)
        twin.ledger, twin._index = self.ledger.copy(), self._index.copy()
        return twin

    def get(self, name: str) -> Concept | None:
        """By name or alias. Its edges are those of which it is the subject."""
        if (entity := self.ledger.entity(name)) is None:
            return None
        since, until = self.years(entity.id)
        claims = self.ledger.truth.claims
        edges = (
            Edge(relation=relation, to=self._far_end(node, id))
            for relation, others in self._index.get(entity.id, {}).items()
            if relation in CONCEPT_RELATIONS
            for node, id in others.items()
            if claims[id].subject == entity.id
        )
        return Concept(
            name=entity.name,
            kind=entity.kind,
            definition=entity.about,
            aliases=entity.aliases,
            edges=tuple(edges),
            since=since,
            until=until,
        )

    def concepts(self) -> list[Concept]:
        """In the order they were added."""
        return [found for e in self.ledger.entities.values() if (found := self.get(e.name))]

    def links(self) -> list[Link]:
        """Every edge between two concepts, once."""
        claims = (c for c in self.ledger.truth.current() if c.relation in CONCEPT_RELATIONS)
        links = (Link(self._name(c.subject), c.relation, self._name(c.value)) for c in claims)
        return [link for link in links if link.subject in self and link.target in self]

    def neighbours(self, name: str, *relations: str) -> list[str]:
        """The concepts one edge away: by any relation, or by these."""
        edges, entities = self._index.get(self._node(name), {}), self.ledger.entities
        wanted = [*map(edge_name, relations)] or edges
        near = dict.fromkeys(node for relation in wanted for node in edges.get(relation, ()))
        return [entities[node].name for node in near if node in entities]

    def reach(self, name: str, *relations: str) -> list[str]:
        """The concepts along any chain of these edges, nearest first."""
        entities = self.ledger.entities
        return [entities[node].name for node in self._walk(name, relations) if node in entities]

    def path(self, start: str, end: str, *relations: str) -> list[str]:
        """The names along a shortest chain of these edges, with both ends. Empty if none."""
        steps, node, first = self._walk(start, relations), self._node(end), self._node(start)
        names: list[str] = []
        while node in steps and (node != first or not names):
            before, id = steps[node]
            names.append(self._far_end(node, id))
            node = before
        return names and [self._name(start), *reversed(names)]

    def years(self, name: str) -> tuple[int | None, int | None]:
        """When it began and ended, where that is known."""
        node, find = self._node(name), self.ledger.truth.find
        since, until = find(node, "since"), find(node, "until")
        return int(since.value) if since else None, int(until.value) if until else None

    def put(self, concept: Concept, source: Source) -> list[Rivals]:
        """Writes a normalised concept, checking nothing. Of two rivals, the one held stays.

        It goes past `Ledger.apply`, where a story's item is either held or lying somewhere:
        a setting's bell hangs in its tower and belongs to its guild at once.
        """
        own = concept.name, *concept.aliases
        loose = dict.fromkeys(self._node(name) for name in own if name not in self)
        waiting = [claim for node in loose for claim in self._claims_at(node)]
        for claim in waiting:
            self._close(claim, source)
        delta = concept.delta()
        self.ledger.begin(delta.entities, source)
        node = self._node(concept.name)
        for said in delta.claims:
            if said.relation not in INVERSE:
                self.ledger.truth.add(Claim(self._id(), node, said.relation, said.value, source))
        links = [
            Link(node, edge.relation, edge.to)
            if edge.relation in CONCEPT_RELATIONS
            else Link(edge.to, INVERSE[edge.relation], node)
            for edge in concept.edges
        ]
        stated = [(link, source) for link in links]
        stated += [(Link(c.subject, c.relation, c.value), c.source) for c in waiting]
        # Where it lies comes first, since that decides whether it may hold what another does.
        stated.sort(
            key=lambda each: (self._node(each[0].subject) != node, each[0][1] not in NESTING)
        )
        return [rivals for link, origin in stated if (rivals := self._link(link, origin))]

    def _link(self, link: Link, source: Source) -> Rivals | None:
        how = CONCEPT_RELATIONS[link.relation]
        subject, target = self._node(link.subject), self._node(link.target)
        held = self._index.get(subject, {}).get(how.name, {})
        if subject == target or target in held:
            return None
        for node, id in held.items() if how.single else ():
            old, new = self._far_end(node, id), self._name(link.target)
            if self._replaces(old, new, how.name):
                return None
            if not self._replaces(new, old, how.name):
                return Rivals(self._name(link.subject), how.name, old, new)
            self._close(self.ledger.truth.claims[id], source)
        # A loose end is held as words.
        subject = subject if subject in self.ledger.entities else link.subject
        value = target if how.names and target in self.ledger.entities else self._name(link.target)
        claim = Claim(self._id(), subject, how.name, value, source)
        self.ledger.truth.add(claim)
        self._file(claim)
        return None

    def _replaces(self, one: str, other: str, relation: str) -> bool:
        """Whether both can be true, and this one says more: it is narrower, or the later owner."""
        if self._node(other) in self._walk(one, NESTING):
            return True
        since, until = self.years(one)[0], self.years(other)[1]
        return relation == OWNED_BY and since is not None and until is not None and until <= since

    def _walk(self, name: str, relations: Iterable[str]) -> dict[str, tuple[str, str]]:
        """Each node reached, with the node before it and the id of the claim between them."""
        relations = [*map(edge_name, relations)]
        steps: dict[str, tuple[str, str]] = {}
        waiting = [self._node(name)]
        for here in waiting:
            edges = self._index.get(here, {})
            for relation in relations:
                for node, id in edges.get(relation, {}).items():
                    if node not in steps:
                        steps[node] = here, id
                        waiting.append(node)
        return steps

    def _claims_at(self, node: str) -> Iterator[Claim]:
        ids = (id for others in self._index.get(node, {}).values() for id in others.values())
        return (self.ledger.truth.claims[id] for id in ids)

    def _close(self, claim: Claim, source: Source) -> None:
        self.ledger.truth.close(claim.subject, claim.relation, claim.value, source)
        self._file(replace(claim, until=source))

    def _file(self, claim: Claim) -> None:
        one, other = self._node(claim.subject), self._node(claim.value)
        for here, name, there in (
            (one, claim.relation, other),
            (other, INVERSE[claim.relation], one),
        ):
            edges = self._index.get(here, {})
            others = {**edges.get(name, {}), there: claim.id}
            if claim.until:
                del others[there]
            self._index[here] = {**edges, name: others}

    def _id(self) -> str:
        return f"concept:{len(self.ledger.truth.claims)}"

    def _node(self, name_or_id: str) -> str:
        return name_or_id if name_or_id in self.ledger.entities else self.ledger.id_of(name_or_id)

    def _name(self, name_or_id: str) -> str:
        entity = self.ledger.entities.get(self._node(name_or_id))
        return entity.name if entity else name_or_id

    def _far_end(self, node: str, id: str) -> str:
        if entity := self.ledger.entities.get(node):
            return entity.name
        claim = self.ledger.truth.claims[id]
        return claim.value if self._node(claim.value) == node else claim.subject
