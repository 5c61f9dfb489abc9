"""One idea of a setting, as it is proposed, and as the ledger takes it."""

from pydantic import BaseModel, ConfigDict

from ..runtime.canon.ledger import Assertion, Delta, Mention


class Edge(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    relation: str
    # Another concept's name.
    to: str


class Concept(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    # "person", "place", "item", "group", "event", "custom", "creature", "force" or a work's own.
    kind: str
    definition: str
    aliases: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    # Years in the setting's own reckoning, where it has a beginning or an end.
    since: int | None = None
    until: int | None = None

    def delta(self) -> Delta:
        met = Mention(name=self.name, kind=self.kind, aliases=self.aliases, about=self.definition)
        stated = [(edge.relation, edge.to) for edge in self.edges]
        years = ("since", self.since), ("until", self.until)
        stated += [(name, str(year)) for name, year in years if year is not None]
        claims = (Assertion(subject=self.name, relation=name, value=to) for name, to in stated)
        return Delta(entities=(met,), claims=tuple(claims))
