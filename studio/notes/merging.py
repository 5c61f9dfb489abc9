"""Sightings that say the same become one find, which the creator decides on once."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import relation
from .records import Extract, Sighting, Verdict

_VERDICTS: tuple[Verdict, ...] = ("confirmed", "rejected", "pending")


@dataclass(slots=True)
class Find:
    extract: Extract
    verdict: Verdict
    sightings: list[Sighting] = field(default_factory=list)
    corrected: bool = False

    @property
    def id(self) -> str:
        return self.sightings[0].id


def merged(
    sightings: Sequence[Sighting],
    verdicts: Mapping[str, Verdict],
    corrections: Mapping[str, Extract | None],
) -> list[Find]:
    """Entities first. What is new stays apart from what was decided, so it never counts unseen."""
    singles = [
        Find(fixed or each.extract, verdicts.get(each.id, "pending"), [each], bool(fixed))
        for each in sightings
        for fixed in (corrections.get(each.id),)
    ]
    entities: dict[Verdict, list[Find]] = {}
    decided: dict[str, Find] = {}
    for verdict in _VERDICTS:
        own = [f for f in singles if f.extract.sort == "entity" and f.verdict == verdict]
        if verdict == "pending":
            own = [each for each in own if not _joins_decided(each, decided)]
        entities[verdict] = _entities(own)
        decided = _by_name(entities[verdict]) | decided
    confirmed, pending = _by_name(entities["confirmed"]), _by_name(entities["pending"])
    others: dict[tuple[Hashable, Verdict], Find] = {}
    statements = (each for each in singles if each.extract.sort != "entity")
    for single in sorted(statements, key=lambda each: _VERDICTS.index(each.verdict)):
        single.extract = renamed(single.extract, confirmed)
        key = _key(renamed(single.extract, pending))
        tried = _VERDICTS if single.verdict == "pending" else (single.verdict,)
        if known := next((others[key, v] for v in tried if (key, v) in others), None):
            known.sightings += single.sightings
            known.corrected |= single.corrected
        else:
            others[key, single.verdict] = single
    order = {each.id: number for number, each in enumerate(sightings)}
    finds = [*(each for group in entities.values() for each in group), *others.values()]
    return sorted(finds, key=lambda each: (each.extract.sort != "entity", order[each.id]))


def names_of(extract: Extract) -> set[str]:
    return {name_key(name) for name in (extract.subject, *extract.aliases)}


def entity_names(finds: Iterable[Find], *verdicts: Verdict) -> dict[str, Find]:
    """The entities with these verdicts, by every name that they go by."""
    own = [each for each in finds if each.extract.sort == "entity" and each.verdict in verdicts]
    return _by_name(sorted(own, key=lambda each: _VERDICTS.index(each.verdict)))


def renamed(extract: Extract, entities: Mapping[str, Find]) -> Extract:
    """With each entity under its own name."""

    def own(name: str) -> str:
        return found.extract.subject if name and (found := entities.get(name_key(name))) else name

    is_name = extract.sort == "claim" and relation(extract.relation).names
    names = {
        "subject": own(extract.subject),
        "text": own(extract.text) if is_name else extract.text,
        "people": tuple(dict.fromkeys(map(own, extract.people))),
        "place": own(extract.place),
    }
    return extract if names.items() <= vars(extract).items() else extract.model_copy(update=names)


def _key(extract: Extract) -> Hashable:
    words = extract.subject, extract.text.rstrip("。"), extract.place, *sorted(extract.people)
    return extract.sort, extract.relation, extract.stance, *map(name_key, words)


def _by_name(entities: Sequence[Find]) -> dict[str, Find]:
    """A name comes before an alias, and that before a name which was corrected."""
    named: dict[str, Find] = {}
    for names in (
        lambda each: [each.extract.subject],
        lambda each: each.extract.aliases,
        lambda each: [seen.extract.subject for seen in each.sightings],
    ):
        named = {name_key(n): each for each in reversed(entities) for n in names(each)} | named
    return named


def _joins_decided(single: Find, decided: Mapping[str, Find]) -> bool:
    """One that adds nothing is only one more source."""
    new = single.extract
    if single.corrected or not (known := decided.get(name_key(new.subject))):
        return False
    adds = any(decided.get(name) is not known for name in names_of(new))
    if adds or (new.text and not known.extract.text and known.verdict == "confirmed"):
        return False
    known.sightings += single.sightings
    return True


def _entities(singles: Sequence[Find]) -> list[Find]:
    """Two are one if either's name is among the other's names. A shared alias is not enough, and
    nor is one that several have."""
    claimants: dict[str, set[str]] = {}
    for each in singles:
        for alias in each.extract.aliases:
            claimants.setdefault(name_key(alias), set()).add(name_key(each.extract.subject))
    fixed = {name_key(each.extract.subject) for each in singles if each.corrected}
    parents: dict[str, str] = {}

    def root(name: str) -> str:
        while name in parents:
            name = parents[name]
        return name

    # The longest first, so that "Mara" and "Mara Voss" are one before "Voss" is looked at.
    for alias in sorted(claimants, key=len, reverse=True):
        owners = {root(name) for name in claimants[alias]} - {root(alias)}
        if len(owners) == 1:
            parents[root(alias)] = owners.pop()
    # The creator's correction says in full which names an entity has.
    parents = {name: parent for name, parent in parents.items() if not fixed & {name, parent}}
    for each in singles:
        for alias in each.extract.aliases if each.corrected else ():
            if (one := root(name_key(alias))) != (other := root(name_key(each.extract.subject))):
                parents[one] = other
    groups: dict[str, list[Find]] = {}
    for each in singles:
        groups.setdefault(root(name_key(each.extract.subject)), []).append(each)
    homes = {name_key(each.extract.subject): group for group in groups.values() for each in group}
    return [_entity(group, homes) for group in groups.values()]


def _entity(group: Sequence[Find], homes: Mapping[str, Sequence[Find]]) -> Find:
    """`homes` has the group of each name. An alias that is another group's name stays theirs."""
    fixed = next((each.extract for each in group if each.corrected), None)
    said = [each.extract for each in group]
    others = {name_key(alias) for each in said for alias in each.aliases}
    name = (fixed or min(said, key=lambda each: name_key(each.subject) in others)).subject
    kinds = Counter(each.kind for each in said if each.kind != "other")
    names = {name_key(n): n for each in reversed(said) for n in (each.subject, *each.aliases)}
    del names[name_key(name)]
    aliases = (n for key, n in names.items() if homes.get(key, group) is group)
    extract = Extract(
        sort="entity",
        subject=name,
        kind=fixed.kind if fixed else max(kinds, key=kinds.__getitem__, default="other"),
        aliases=tuple(aliases),
        text=fixed.text if fixed else next((each.text for each in said if each.text), ""),
    )
    return Find(extract, group[0].verdict, [s for f in group for s in f.sightings], bool(fixed))
