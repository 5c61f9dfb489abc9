"""From a relation as a model wrote it to one that the registry knows."""

import re
from difflib import get_close_matches
from functools import lru_cache

from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import CONCEPT_RELATIONS
from ...spec.keywords import fold
from ..concepts import Concept, Edge

INVERSE = {each.name: each.inverse for each in CONCEPT_RELATIONS.values()}
INVERSE |= {inverse: name for name, inverse in INVERSE.items()}
# Every name that an edge may have: the sixteen, then their inverses.
EDGE_NAMES = tuple(INVERSE)

_ALSO = {
    "is_a": "isa, kind of, type of, instance of, subclass of, species of",
    "part_of": "member of, belongs to, branch of",
    "has_part": "has, includes, has member, comprises",
    "located_in": "in, at, inside, within, located at, located on, at location, location, "
    "lives in, dwells in, found in, based in, situated in, lies in, stands in, kept in, "
    "inhabits, takes place in, happens in, occurs in, contained in",
    "contains": "houses, home of, home to, location of",
    "has_property": "property, trait, has trait, has attribute",
    "made_of": "made from, built of, built from, composed of",
    "owned_by": "held by",
    "owns": "holds, possesses, owner of",
    "used_for": "used to, used in, serves",
    "served_by": "uses",
    "capable_of": "can, able to",
    "precedes": "before, comes before, predates",
    "follows": "after, comes after, succeeds",
    "takes_part_in": "took part in, participates in, involved in, fought in",
    "causes": "leads to, led to, results in, triggers, cause of",
    "caused_by": "results from, result of, due to",
    "requires": "needs, depends on, relies on, feeds on, eats, has prerequisite",
    "creates": "founded, built, made, forged, invented, creator of, founder of",
    "similar_to": "like, resembles",
    "opposes": "enemy of, rival of, against, fights, opposed to, hates",
}
_FILLER = frozenset(("is", "are", "was", "were", "a", "an", "the"))


def normalised(concept: Concept) -> Concept:
    """With tidy names, each edge once, and every relation one of `EDGE_NAMES`."""
    name = _tidy(concept.name)
    aliases = {name_key(alias): _tidy(alias) for alias in concept.aliases}
    edges = {
        (edge_name(edge.relation), name_key(edge.to)): _tidy(edge.to)
        for edge in concept.edges
        if name_key(edge.to)
    }
    return Concept(
        name=name,
        kind=fold(concept.kind) or "other",
        definition=concept.definition.strip(),
        aliases=tuple(alias for key, alias in aliases.items() if key not in ("", name_key(name))),
        edges=tuple(Edge(relation=relation, to=to) for (relation, _), to in edges.items()),
        since=concept.since,
        until=concept.until,
    )


@lru_cache(maxsize=1024)
def edge_name(written: str) -> str:
    """What cannot be placed is `related_to`, which claims nothing."""
    words = _words(written[:80])
    if found := _KNOWN.get(words):
        return found
    if words.endswith(" by") and (active := _KNOWN.get(words.removesuffix(" by"))):
        return INVERSE[active]
    # A slip of the pen must not turn an edge round, or make "dissimilar" of "similar".
    alike = [k for k in _KNOWN if k[:2] == words[:2] and _direction(k) == _direction(words)]
    close = get_close_matches(words, alike, n=1, cutoff=0.82)
    return _KNOWN[close[0]] if close else "related_to"


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _direction(words: str) -> list[str]:
    return words.split()[1:][-1:]


def _words(written: str) -> str:
    words = re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", written)))
    kept = [word for word in words if word not in _FILLER] or words
    return " ".join(re.sub(r"(?<=\w\w)(?:ed|es|e|s)$", "", word) for word in kept)


_KNOWN = {_words(other): name for name, others in _ALSO.items() for other in others.split(",")}
_KNOWN |= {_words(name): name for name in EDGE_NAMES}
