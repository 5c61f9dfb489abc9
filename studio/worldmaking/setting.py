"""What a world is made from, and the same once it is safe to write down."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import relation
from ..concepts import Concept, Edge
from . import plain
from .words import words_for

# The entries that every world has.
_OWN_IDS = ("narrator", "overview", "goal")
_LONGEST_DEFINITION, _LONGEST_PREMISE, _LONGEST_TONE = 4000, 2000, 300


@dataclass(frozen=True, slots=True)
class Setting:
    title: str
    premise: str
    tone: str = ""
    # A tag, such as "en".
    language: str = "en"
    concepts: Sequence[Concept] = ()


class Tie(NamedTuple):
    source: str
    relation: str
    target: str

    def sentence(self) -> str:
        return f"{self.source} {relation(self.relation).phrase} {self.target}."


class Atlas:
    """A setting in plain text, where no two concepts share a name and each has an id."""

    def __init__(self, setting: Setting) -> None:
        self.language = plain.name(setting.language) or "en"
        self.words = words_for(self.language)
        self.title = plain.name(setting.title) or self.words.untitled
        self.premise = plain.shortened(plain.prose(setting.premise), _LONGEST_PREMISE)
        self.tone = plain.shortened(plain.line(setting.tone), _LONGEST_TONE)
        self.notes: list[str] = []
        named: dict[str, Concept] = {}
        for concept in setting.concepts:
            name = plain.name(concept.name)
            if not any(map(str.isalnum, name)):
                self.notes.append("A concept with no name was left out.")
            elif name_key(name) in named:
                self.notes.append(f"A second concept called '{name}' was left out.")
            else:
                named[name_key(name)] = concept
        names = {key: plain.name(concept.name) for key, concept in named.items()}
        self.concepts = {names[key]: _plain(concept, names) for key, concept in named.items()}
        self.ids: dict[str, str] = {}
        taken: set[str] = set(_OWN_IDS)
        # Every edge that touches a concept, from either end.
        self.ties: defaultdict[str, list[Tie]] = defaultdict(list)
        for name, concept in self.concepts.items():
            self.ids[name] = plain.new_id(name, taken, "concept")
            taken.add(self.ids[name])
            for edge in concept.edges:
                for end in (name, edge.to):
                    self.ties[end].append(Tie(name, edge.relation, edge.to))

    def central(self, most: int, kind: str = "") -> list[Concept]:
        """Those with the most edges first."""
        found = (each for each in self.concepts.values() if kind in ("", each.kind))
        return sorted(found, key=lambda each: -len(self.ties[each.name]))[:most]

    @property
    def start(self) -> Concept | None:
        """The place where the story opens."""
        return next(iter(self.central(1, "place")), None)

    def outline(self, most: int, longest: int) -> str:
        """The central concepts, one a line."""
        return "\n".join(
            f"- {each.name} ({each.kind}): {gist(each, longest)}".removesuffix(": ")
            for each in self.central(most)
        )


def gist(concept: Concept, longest: int) -> str:
    return plain.shortened(plain.line(concept.definition), longest)


def _plain(concept: Concept, names: dict[str, str]) -> Concept:
    name = plain.name(concept.name)
    edges = (
        Edge(relation=plain.new_id(edge.relation, (), "related_to"), to=names.get(name_key(to), to))
        for edge in concept.edges
        if (to := plain.name(edge.to))
    )
    # An alias that is another's name would make one entity of the two.
    aliases = (each for each in map(plain.name, concept.aliases) if name_key(each) not in names)
    return concept.model_copy(
        update={
            "name": name,
            "kind": plain.name(concept.kind).lower() or "other",
            "definition": plain.shortened(plain.prose(concept.definition), _LONGEST_DEFINITION),
            "aliases": tuple(dict.fromkeys(a for a in aliases if any(map(str.isalnum, a)))),
            "edges": tuple(dict.fromkeys(edge for edge in edges if edge.to != name)),
        }
    )
