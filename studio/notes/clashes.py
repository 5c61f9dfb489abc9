"""Where the notes disagree with themselves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ...runtime.canon.ledger import Source
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import CONCEPT_RELATIONS, LOCATED_IN, relation
from ..concepts import Concept, Edge
from ..network import conflicts
from ..network.graph import NESTING, Graph
from .merging import Find, entity_names, renamed
from .records import Extract
from .verifying import RELATIONS, YEARS

Check = Literal["values", "cycle", "dates", "kind"]


class Clash(NamedTuple):
    check: Check
    # The finds on the other side, if it is that simple.
    others: Sequence[Find] = ()
    message: str = ""


def clashes(finds: Sequence[Find]) -> dict[str, list[Clash]]:
    """By the id of each find that has any. A rejected one clashes with nothing."""
    entities = entity_names(finds, "confirmed", "pending")
    live = [each for each in finds if each.verdict != "rejected"]
    claims = [(f, renamed(f.extract, entities)) for f in live if f.extract.sort == "claim"]
    found: defaultdict[str, list[Clash]] = defaultdict(list)
    for find in live:
        kinds = {seen.extract.kind for seen in find.sightings} - {"", "other"}
        if len(kinds) > 1 and find.verdict == "pending":
            found[find.id].append(Clash("kind", message=" / ".join(sorted(kinds))))

    slots: defaultdict[tuple[str, str], list[tuple[Find, str]]] = defaultdict(list)
    for find, said in claims:
        if relation(said.relation).single or said.relation not in RELATIONS:
            slots[name_key(said.subject), said.relation].append((find, said.text))
    graph = graph_of(said for _, said in claims)
    for (_, how), values in slots.items():
        for find, value in values:
            if rivals := [f for f, other in values if _differ(graph, how, value, other)]:
                found[find.id].append(Clash("values", rivals))

    for find, said in claims:
        concept = _concept(said)
        if concept.edges and graph.path(said.text, said.subject, said.relation):
            found[find.id] += [
                Clash("cycle", (), f.message) for f in conflicts.cycles(graph, concept)
            ]
        if said.relation in YEARS:
            found[find.id] += [
                Clash("dates", (), f.message) for f in conflicts.misdated(graph, concept)
            ]
    return {id: each for id, each in found.items() if each}


def graph_of(claims: Iterable[Extract]) -> Graph:
    concepts = [*map(_concept, (c for c in claims if c.relation in (*CONCEPT_RELATIONS, *YEARS)))]
    graph, source = Graph(), Source("", 0)
    for name in dict.fromkeys(n for c in concepts for n in (c.name, *(e.to for e in c.edges))):
        graph.put(Concept(name=name, kind="other", definition=""), source)
    for concept in concepts:
        graph.put(concept, source)
    return graph


def lies_in(graph: Graph, inner: str, outer: str) -> bool:
    return bool(graph.path(inner, outer, *NESTING))


def _differ(graph: Graph, how: str, one: str, other: str) -> bool:
    nested = how == LOCATED_IN and (lies_in(graph, one, other) or lies_in(graph, other, one))
    return name_key(one) != name_key(other) and not nested


def _concept(said: Extract) -> Concept:
    is_edge = said.relation in CONCEPT_RELATIONS and relation(said.relation).names
    edges = (Edge(relation=said.relation, to=said.text),) if is_edge else ()
    years = {said.relation: int(said.text)} if said.relation in YEARS else {}
    return Concept(name=said.subject, kind="other", definition="", edges=edges).model_copy(
        update=years
    )
