"""The relations that a claim can state, and how each behaves."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    # Between the subject and the value, in a sentence for a model.
    phrase: str
    # A subject has one value at a time, so a new one closes the old.
    single: bool = False
    # The kind of entity that the value names. Empty if it is only words.
    names: str = ""
    # Its name when read from the value to the subject. Only those between concepts have one.
    inverse: str = ""
    transitive: bool = False


STATUS = "status"
LOCATED_IN = "located_in"
OWNED_BY = "owned_by"
# Its subject is the story itself, which has no name.
TIME = "time"

DEAD, ALIVE, LOST, DESTROYED = "dead", "alive", "lost", "destroyed"
# What an item's status is while nobody can have it.
GONE = (LOST, DESTROYED)

# Those that a story states.
RELATIONS = {
    each.name: each
    for each in (
        Relation(STATUS, "is", single=True),
        Relation(
            LOCATED_IN, "is in", single=True, names="place", inverse="contains", transitive=True
        ),
        Relation(OWNED_BY, "is held by", single=True, names="person", inverse="owns"),
        Relation(TIME, "The time is", single=True),
        Relation("has_property", "is", inverse="property_of"),
        Relation("role", "is"),
        # What passes: wounded, asleep, locked.
        Relation("condition", "is"),
        Relation("wants", "wants"),
        Relation("member_of", "belongs to", names="group"),
        Relation("kin_of", "is kin to", names="person"),
        Relation("ally_of", "is an ally of", names="person"),
        Relation("enemy_of", "is an enemy of", names="person"),
        Relation("loves", "loves", names="person"),
        Relation("serves", "serves", names="person"),
        # The value is a whole sentence.
        Relation("fact", ""),
        Relation("clue", ""),
    )
}

# Those between the concepts of a setting, three of which a story states too.
CONCEPT_RELATIONS = {
    each.name: each
    for each in (
        Relation("is_a", "is a kind of", names="other", inverse="has_kind", transitive=True),
        Relation("part_of", "is part of", names="other", inverse="has_part", transitive=True),
        RELATIONS[LOCATED_IN],
        RELATIONS["has_property"],
        Relation("made_of", "is made of", names="other", inverse="material_of"),
        RELATIONS[OWNED_BY],
        Relation("used_for", "is used for", names="other", inverse="served_by"),
        Relation("capable_of", "is capable of", names="other", inverse="ability_of"),
        Relation("precedes", "comes before", names="other", inverse="follows", transitive=True),
        Relation("takes_part_in", "takes part in", names="other", inverse="involves"),
        Relation("causes", "causes", names="other", inverse="caused_by"),
        Relation("requires", "requires", names="other", inverse="required_by", transitive=True),
        Relation("created_by", "was created by", single=True, names="other", inverse="creates"),
        Relation("similar_to", "is like", names="other", inverse="similar_to"),
        Relation("opposes", "opposes", names="other", inverse="opposes"),
        Relation("related_to", "is related to", names="other", inverse="related_to"),
    )
}
_YEARS = {
    name: Relation(name, f"is there {name} the year", single=True) for name in ("since", "until")
}
_ALL = RELATIONS | CONCEPT_RELATIONS | _YEARS
SINGLE = tuple(name for name, how in _ALL.items() if how.single)


def relation(name: str) -> Relation:
    """One that is not listed has any number of values, which are words."""
    return _ALL.get(name) or Relation(name, name.replace("_", " "))
