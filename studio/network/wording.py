"""A concept as a model reads it. Findings quote from this text."""

from ..concepts import Concept, Edge


def described(concept: Concept) -> str:
    also = f"also {', '.join(concept.aliases)}" if concept.aliases else ""
    about = "; ".join(filter(None, (concept.kind, also, dated(concept.since, concept.until))))
    edges = "; ".join(map(stated, concept.edges))
    return f"{concept.name} ({about}): {concept.definition}" + (edges and f" [{edges}]")


def stated(edge: Edge) -> str:
    return f"{edge.relation} {edge.to}"


def dated(since: int | None, until: int | None) -> str:
    years = ("since", since), ("until", until)
    return " ".join(f"{word} {year}" for word, year in years if year is not None)
