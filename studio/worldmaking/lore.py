"""What the narrator is told of a setting: entries, and facts for the ledger."""

import re
from collections import Counter
from typing import Any

from ...runtime.canon.ledger.relations import LOCATED_IN, OWNED_BY
from ...spec.keywords import fold
from ..concepts import Concept
from .setting import Atlas

_MOST_TIES, _IN_OVERVIEW = 8, 8
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
# At a keyword's ends these would make a pattern of it, or the beginning of a word.
_ENDS = re.compile(r"^[\s/]+|[\s*＊﹡]+$")

_NARRATOR = """\
You narrate {title}, an interactive story. {{{{user}}}} is the player.{manner}

Write two or three short paragraphs in the second person, with concrete detail. Give people wishes \
of their own. Keep to what you are told of this world, and invent only small things. End where the \
player has something to decide, and never speak or decide for {{{{user}}}}.
"""


def always_sent(atlas: Atlas) -> dict[str, Any]:
    manner = f" The tone: {atlas.tone.rstrip('.')}." if atlas.tone else ""
    if not atlas.language.lower().startswith("en"):
        manner += f" Write in the language whose tag is '{atlas.language}'."
    overview = "\n\n".join(filter(None, (atlas.premise, atlas.outline(_IN_OVERVIEW, 120))))
    return {
        "narrator": _NARRATOR.format(title=atlas.title, manner=manner),
        "overview": f"{overview or atlas.title}\n",
    }


def concept_entries(atlas: Atlas) -> dict[str, Any]:
    uses = Counter(word for name in atlas.concepts for word in fold(name).split())
    # One that the setting uses as a plain word, such as "drowned", is no name.
    told = " ".join([atlas.premise, *(each.definition for each in atlas.concepts.values())])
    uses.update(fold(word) for word in re.findall(r"\w+", told) if word.islower())
    return {
        atlas.ids[name]: {
            "name": name,
            "keywords": _keywords(concept, uses),
            "text": _told(concept, atlas),
        }
        for name, concept in atlas.concepts.items()
    }


def facts(atlas: Atlas) -> dict[str, Any]:
    return {atlas.ids[name]: _fact(concept) for name, concept in atlas.concepts.items()}


def _keywords(concept: Concept, uses: Counter[str]) -> list[str]:
    names = [_ARTICLE.sub("", name) for name in (concept.name, *concept.aliases)]
    # People go by half of their names, where nothing else does.
    if concept.kind == "person" and len(halves := concept.name.split()) == 2:
        names += [h for h in halves if h.istitle() and len(h) > 3 and uses[fold(h)] == 1]
    keywords = (_ENDS.sub("", name) for name in names)
    return list({fold(each): each for each in keywords if each}.values()) or [concept.name]


def _told(concept: Concept, atlas: Atlas) -> str:
    years = ("since", concept.since), ("until", concept.until)
    about = [concept.kind, *(f"{word} the year {n}" for word, n in years if n is not None)]
    about += [f"also called {alias}" for alias in concept.aliases]
    own_first = sorted(atlas.ties[concept.name], key=lambda tie: tie.source != concept.name)
    ties = " ".join(tie.sentence() for tie in own_first[:_MOST_TIES])
    told = f"{concept.name} ({', '.join(about)}): {concept.definition}".removesuffix(": ")
    return f"{told}\n\n{ties}\n" if ties else f"{told}\n"


def _fact(concept: Concept) -> dict[str, Any]:
    fact: dict[str, Any] = {"subject": concept.name, "kind": concept.kind}
    if concept.aliases:
        fact["aliases"] = list(concept.aliases)
    relations: dict[str, list[str]] = {}
    for edge in concept.edges:
        relations.setdefault(edge.relation, []).append(edge.to)
    # A thing is either held or in a place, and only in one.
    holders, places = relations.pop(OWNED_BY, None), relations.pop(LOCATED_IN, None)
    if holders and (concept.kind == "item" or not places):
        fact["held_by"] = holders[0]
    elif places:
        fact["in"] = places[0]
    return fact | ({"relations": relations} if relations else {})
