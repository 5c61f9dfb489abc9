"""What a variable's name says: whose it is, and how it reads in a sentence."""

import re

from .english import FUNCTION_WORDS, capital, things
from .families import is_feeling
from .matters import Matter


def owner_and_name(matter: Matter) -> tuple[str, str]:
    """Of "Ada's trust", `crew.ada.trust` or `trust.Ada`: Ada, and trust."""
    *outer, last = matter.names
    if found := re.fullmatch(r"(.+)['’]s (.+)", last):
        return capital(found[1]), found[2].lower()
    if len(outer) > 1:
        return capital(outer[-1]), last.lower()
    if outer and ((last[:1].isupper() and not matter.settings.name) or is_feeling(outer[0])):
        return capital(last), outer[0].lower()
    if outer and is_feeling(last):
        return capital(outer[0]), last.lower()
    return "", last.lower()


def named_in(guide: str) -> str:
    """The first proper name that does not open a sentence."""
    found = re.search(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*", guide)
    return found[0] if found else ""


def subject_of(guide: str) -> str:
    """What "she" may stand for where no person owns the variable, as a ship."""
    return named_in(guide) or next((f"the {thing.split()[0]}" for thing in things(guide)), "")


def flag_state(name: str, owner: str) -> str:
    """What a flag's name says when it is true, if it can be read as a sentence."""
    words = name.removeprefix("is ").split() or [name]
    subject, be, have = (owner, "is", "has") if owner else ("You", "are", "have")
    if words[0] == "has" and words[1:]:
        thing = " ".join(words[1:])
        return f"{subject} {have} {thing if _is_done(words[1]) else the(thing)}."
    if words[0] in FUNCTION_WORDS or name.startswith("is ") or re.fullmatch(r"\w+(ed|ing)", name):
        return f"{subject} {be} {' '.join(words)}."
    if words[1:] and _is_done(words[0]):
        return f"{subject} {have} {words[0]} {the(' '.join(words[1:]))}."
    if words[1:] and (_is_done(words[-1]) or words[-1] in ("open", "lit", "dead", "alive", "on")):
        return f"{capital(the(' '.join(words[:-1])))} is {words[-1]}."
    return ""


def _is_done(word: str) -> bool:
    return bool(
        re.fullmatch(r"\w{2,}(?:ed|[kszv]en)|met|found|read|won|lost|seen|told|slain", word)
    )


def no_longer(state: str) -> str:
    changed, count = re.subn(r"(\b(?:is|are)|'re) ", r"\1 no longer ", state, count=1)
    return changed if count else re.sub(r"^(\w+) ", r"\1 no longer ", state)


def the(name: str) -> str:
    return name if re.match(r"(?i)(?:the|an?|your) |\w+'s ", name) else f"the {name}"


def same_thing(one: str, other: str) -> bool:
    """Whether two names of things end in the same word."""
    return one.lower().split()[-1:] == other.lower().split()[-1:]
