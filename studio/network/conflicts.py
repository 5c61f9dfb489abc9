"""The ways in which a concept can go against a setting.

Most are looked for in a `trial`: a copy of the setting that the concept has been written into.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import CONCEPT_RELATIONS, LOCATED_IN
from ...runtime.canon.terms import terms_of
from ...spec.keywords import Matcher, fold
from ..concepts import Concept
from .graph import Graph, Rivals
from .spelling import INVERSE
from .wording import dated, stated

# Nothing makes its own maker, though the maker's maker is not one's own.
_ACYCLIC = (*(each.name for each in CONCEPT_RELATIONS.values() if each.transitive), "created_by")
_EARLIER, _LATER = ("follows", "caused_by", "created_by"), ("precedes", "causes", "creates")
_DENIAL = re.compile(r"\b(?:not|no|never|cannot)\b|n't\b|ない|[不没沒]")
_SAME_MEANING, _LONGEST_TOLD = 0.85, 7


def incomplete(concept: Concept) -> Iterator[Finding]:
    if not name_key(concept.name):
        yield Finding("incomplete", "A concept has no name.", concept.definition, "Name it.")
    elif not concept.definition:
        message = f"{concept.name} has no definition."
        yield Finding("incomplete", message, concept.name, "Say what it is.")


def unlinked(graph: Graph, concept: Concept, mates: Collection[str]) -> Iterator[Finding]:
    """`mates` are the names of its batch, as `name_key` gives them."""
    own = {graph.ledger.id_of(name) for name in (concept.name, *concept.aliases)}
    others = (edge.to for edge in concept.edges if graph.ledger.id_of(edge.to) not in own)
    if not any(other in graph or name_key(other) in mates for other in others):
        message = f"{concept.name} has no edge to another concept of the setting."
        repair = "Give it an edge to a concept that exists, using that concept's exact name."
        yield Finding("no-edge", message, concept.name, repair)


def redefined(graph: Graph, concept: Concept) -> Iterator[Finding]:
    itself = graph.ledger.entity(concept.name)
    for name in (concept.name, *concept.aliases):
        entity, old = graph.ledger.entity(name), graph.get(name)
        if not entity or not old:
            continue
        if entity != itself or (name == concept.name and not _means_the_same(old, concept)):
            message = f"The name {name} already stands for {old.name}: {old.definition}"
            repair = f"The name {name} is taken. Use another."
            yield Finding("definition", message, name, repair, against=entity.source)


def cycles(trial: Graph, concept: Concept) -> Iterator[Finding]:
    name, id_of = concept.name, trial.ledger.id_of
    for relation in _ACYCLIC:
        edges = [edge for edge in concept.edges if edge.relation in (relation, INVERSE[relation])]
        to_itself = any(id_of(edge.to) == id_of(name) for edge in edges)
        if loop := [name, name] if to_itself else trial.path(name, name, relation):
            phrase = CONCEPT_RELATIONS[relation].phrase
            steps = loop[1:] if len(loop) <= _LONGEST_TOLD else [*loop[1:3], "…", *loop[-2:]]
            chain = f"{name} {phrase} " + f", which {phrase} ".join(steps)
            repair = f"{chain}. Remove one of these edges, or turn it round."
            quote = _edge_to(trial, concept, (loop[-2], loop[1]), relation)
            yield Finding("cycle", f"This goes in a circle: {chain}.", quote, repair)


def rivalries(trial: Graph, concept: Concept, found: Iterable[Rivals]) -> Iterator[Finding]:
    for subject, relation, held, offered in found:
        quote = _edge_to(trial, concept, (offered, subject), relation)
        said = f"{subject} {CONCEPT_RELATIONS[relation].phrase} both {held} and {offered}"
        if relation == LOCATED_IN:
            repair = f"Give {subject} one place. Use related_to for any other."
            yield Finding("space-time", f"{said}, and neither lies in the other.", quote, repair)
        else:
            repair = f"{subject} can have one {relation} edge. Keep {held}, or use related_to."
            yield Finding("one-to-many", f"{said}.", quote, repair)


def misdated(trial: Graph, concept: Concept) -> Iterator[Finding]:
    name, quote = concept.name, dated(concept.since, concept.until) or concept.name
    for message in _date_faults(trial, name):
        yield Finding("space-time", message, quote, f"{message} Change the years or the edge.")


def off_style(banned: Matcher[str], concept: Concept) -> Iterator[Finding]:
    texts = concept.name, *concept.aliases, concept.definition, *(e.to for e in concept.edges)
    for term in sorted(banned.find(" | ".join(texts))):
        word = term.rstrip("*")
        message = f"{concept.name} uses “{word}”, which the setting's style guide bans."
        quote = next((text for text in texts if term in banned.find(text)), concept.name)
        quote = word if fold(word) in fold(quote) else quote
        yield Finding("style", message, quote, f"Do without “{word}”.")


def _date_faults(trial: Graph, name: str) -> Iterator[str]:
    since, until = trial.years(name)
    if since is not None and until is not None and until < since:
        yield f"{name} ends in {until}, before it begins in {since}."
        return
    earlier, later = trial.reach(name, *_EARLIER), trial.reach(name, *_LATER)
    starts = [(year, n) for n in (name, *earlier) if (year := trial.years(n)[0]) is not None]
    begun = [(year, n) for n in (name, *later) if (year := _begun_by(trial, n)) is not None]
    if starts and begun and max(starts)[0] > min(begun)[0]:
        (late, first), (early, second) = max(starts), min(begun)
        yield f"{first} must come before {second}, yet begins in {late}, which is after {early}."
    pairs = [(name, other) for other in trial.neighbours(name, "takes_part_in")]
    pairs += [(other, name) for other in trial.neighbours(name, "involves")]
    for who, event in pairs:
        if _ends_before(trial, who, event) or _ends_before(trial, event, who):
            lives, lasts = dated(*trial.years(who)), dated(*trial.years(event))
            yield f"{who} ({lives}) is not there at the time of {event} ({lasts})."
    pairs = [(name, other) for other in trial.neighbours(name, "creates")]
    pairs += [(other, name) for other in trial.neighbours(name, "created_by")]
    for maker, made in pairs:
        if _ends_before(trial, maker, made):
            gone, year = trial.years(maker)[1], trial.years(made)[0]
            yield f"{maker} is gone by {gone}, and cannot create {made} in {year}."


def _begun_by(graph: Graph, name: str) -> int | None:
    since, until = graph.years(name)
    return until if since is None else since


def _ends_before(graph: Graph, one: str, other: str) -> bool:
    until, since = graph.years(one)[1], graph.years(other)[0]
    return until is not None and since is not None and until < since


def _edge_to(graph: Graph, concept: Concept, names: Iterable[str], relation: str) -> str:
    """The concept's own words for an edge to one of these, else its name."""
    edges = [edge for edge in concept.edges if edge.relation in (relation, INVERSE[relation])]
    id_of = graph.ledger.id_of
    found = (edge for name in names for edge in edges if id_of(edge.to) == id_of(name))
    return next(map(stated, found), concept.name)


def _means_the_same(old: Concept, new: Concept) -> bool:
    """One says what the other does, perhaps at more length."""
    years = zip((old.since, old.until), (new.since, new.until), strict=True)
    if old.kind not in (new.kind, "other") or any(None not in p and p[0] != p[1] for p in years):
        return False
    one, other = fold(old.definition), fold(new.definition)
    if not one or one == other:
        return True
    fewer, more = sorted((set(terms_of(one)), set(terms_of(other))), key=len)
    alike = bool(fewer) and len(fewer & more) >= _SAME_MEANING * len(fewer)
    return alike and bool(_DENIAL.search(one)) == bool(_DENIAL.search(other))
