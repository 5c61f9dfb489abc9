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


STATUS = "status"
LOCATED_IN = "located_in"
OWNED_BY = "owned_by"
# Its subject is the story itself, which has no name.
TIME = "time"

DEAD, ALIVE, LOST, DESTROYED = "dead", "alive", "lost", "destroyed"
# What an item's status is while nobody can have it.
GONE = (LOST, DESTROYED)

RELATIONS = {
    each.name: each
    for each in (
        Relation(STATUS, "is", single=True),
        Relation(LOCATED_IN, "is in", single=True, names="place"),
        Relation(OWNED_BY, "is held by", single=True, names="person"),
        Relation(TIME, "The time is", single=True),
        Relation("has_property", "is"),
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


def relation(name: str) -> Relation:
    """One that is not listed has any number of values, which are words."""
    return RELATIONS.get(name) or Relation(name, name.replace("_", " "))
