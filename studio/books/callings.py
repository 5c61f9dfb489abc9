"""One person or thing under slightly different names: "Mara", and "Captain Mara Voss"."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...runtime.canon.ledger import Ledger, Mention
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.observer.narrow.cues import TITLES
from ...spec.keywords import UNSPACED, matcher_for

_ASIDE = re.compile(r"[(（].{0,200}[)）]$")
# "Mrs Voss" and "Old Voss" may well be someone other than Mara Voss.
_OF_KIN = {"mr", "mrs", "mother", "father", "brother", "sister", "old", "young", "little", "lady"}


@lru_cache(maxsize=1 << 12)
def callings(name: str) -> tuple[str, ...]:
    """A person's name, and the parts of it by which they may be called."""
    if UNSPACED.match(name):
        return name, *re.findall(r"^.(..)$", name)
    own = [word for word in name.split() if word.lower().strip(".") not in TITLES]
    proper = all(word[0].isupper() and not re.search("^The$|['’]s$", word) for word in own)
    return tuple(dict.fromkeys((name, *(own[:1] + own[-1:] if proper else ()))))


def is_named(name: str, text: str, *, whole: bool = False) -> bool:
    keys = (name_key(each).strip("/*") for each in ([name] if whole else callings(name)))
    return bool(matcher_for(tuple(keys), True).find(text))


def person_meant(ledger: Ledger, written: str, cast: Iterable[str] = ()) -> str:
    """The one of the cast, or else of the ledger, whom this can only mean. Or as it is written."""
    name, cast = _ASIDE.sub("", written).rstrip() or written, list(cast)
    if ledger.entity(written):
        return written
    if ledger.entity(name) or name in cast:
        return name
    people = [each.name for each in ledger.entities.values() if each.kind == "person"]
    for known in cast, people:
        if found := {ledger.id_of(each): each for each in known if _is_same_person(name, each)}:
            return next(iter(found.values())) if len(found) == 1 else name
    return name


def thing_meant(ledger: Ledger, written: str, known: Iterable[str]) -> str:
    """If only one key is known, "the key" is "the brass key"."""
    if not written or ledger.entity(written):
        return written
    found = {name_key(each): each for each in known if is_short_for(written, each)}
    return next(iter(found.values())) if len(found) == 1 else written


def is_short_for(short: str, name: str) -> bool:
    short, name = name_key(short), name_key(name)
    if UNSPACED.match(short):
        return len(short) > 1 and name.endswith(short)
    return f" {name}".replace("-", " ").endswith(f" {short}".replace("-", " "))


def people_in(ledger: Ledger, cast: Iterable[str], text: str) -> Iterator[Mention]:
    """Those whom a chapter brings in, or calls by a part of their name that is nobody else's."""
    names = {each.id: each.name for each in ledger.entities.values() if each.kind == "person"}
    newcomers = {ledger.id_of(name): name for name in cast if ledger.id_of(name) not in names}
    on_stage, bearers = set(map(ledger.id_of, cast)), dict[str, list[str]]()
    for id, name in (names | newcomers).items():
        for part in callings(name)[1:]:
            bearers.setdefault(part, []).append(id)
    for id, name in (names | newcomers).items():
        parts = (each for each in callings(name)[1:] if bearers[each] == [id] and each in text)
        aliases = tuple(each for each in parts if not ledger.entity(each) and _is_name(each, text))
        if aliases or (id in on_stage and not (id in names and ledger.entities[id].shown)):
            yield Mention(name=name, kind="person", aliases=aliases)


def _is_name(word: str, text: str) -> bool:
    """Not the "Salt" of "Salt Annie", where the text has salt too. Nor a part of a longer name."""
    if UNSPACED.match(word):
        return True
    plain, alone = re.escape(word.lower()), rf"(?<![Tt]he )\b{re.escape(word)}\b(?! [A-Z])"
    surnames = len(re.findall(rf"\b[A-Z]\w+ {re.escape(word)}\b", text))
    return len(re.findall(alone, text)) > surnames and not re.search(rf"\b{plain}\b", text)


def _is_same_person(one: str, other: str) -> bool:
    if UNSPACED.match(one):
        return one in callings(other) or other in callings(one)

    def own(name: str) -> list[str]:
        words = (word.strip(".") for word in name_key(name).split())
        return [word for word in words if word in _OF_KIN or word not in TITLES]

    mine, theirs = own(one), own(other)
    if not (mine and theirs) or len(callings(max(one, other, key=len))) == 1:
        return False
    # A new surname may be added to a first name, but not a new first name to a surname.
    return set(mine) <= set(theirs) or mine[:-1] == theirs
