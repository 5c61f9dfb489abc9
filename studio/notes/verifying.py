"""What an extract must be like, and the check that the notes bear it out."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import relation
from ...runtime.canon.observer.scene import FIRST_PERSON, SECOND_PERSON
from ...runtime.canon.observer.verifying import NO_NAMES
from ...runtime.canon.proposing import UnfitError
from ...runtime.canon.quotes import is_quoted
from ...spec.keywords import UNSPACED, fold
from ..wiki import RULE
from .records import Chunk, Extract, Read, Sighting
from .tidying import tidy

FACT = "fact"
YEARS = ("since", "until")
# What a claim can state. Any other word is an aspect of its subject, which has one value.
RELATIONS = (
    *(FACT, "role", "has_property", "wants", "status", *YEARS),
    *("located_in", "part_of", "owned_by", "created_by", "member_of"),
    *("kin_of", "ally_of", "enemy_of", "loves", "serves", "precedes", "causes"),
)
_LONGEST_NAME, _LONGEST_TEXT, _LONGEST_ASPECT, _MOST_NAMES = 80, 1000, 40, 12


def checked(extract: Extract, kinds: Iterable[str]) -> Extract:
    """With tidy words, and only the fields of its sort. Raises `UnfitError`."""
    sort, text = extract.sort, tidy(extract.text)
    if len(text) > _LONGEST_TEXT:
        raise UnfitError(f"its text is longer than {_LONGEST_TEXT:,} characters")
    if sort == "entity":
        name, kind = _name(extract.subject), fold(extract.kind)
        aliases = tuple(a for a in _names(extract.aliases) if name_key(a) != name_key(name))
        kind = kind if kind in kinds else "other"
        return Extract(sort=sort, subject=name, text=text, kind=kind, aliases=aliases)
    if not any(map(str.isalnum, text)):
        raise UnfitError("it says nothing")
    subject, people = "".join(_names([extract.subject])), _names(extract.people)
    if sort == "rule":
        return Extract(sort=sort, text=text)
    if sort == "event":
        return Extract(sort=sort, text=text, people=people, place="".join(_names([extract.place])))
    if sort == "knowledge":
        if not people and extract.stance != "secret":
            raise UnfitError("it names nobody who knows or believes it")
        return Extract(sort=sort, subject=subject, text=text, people=people, stance=extract.stance)
    how = "_".join(re.findall(r"[^\W_]+", fold(extract.relation)))[:_LONGEST_ASPECT] or FACT
    if how == RULE:
        return Extract(sort="rule", text=text)
    if how != FACT:
        subject = _name(extract.subject)
    if relation(how).names and name_key(text := _name(text)) == name_key(subject):
        raise UnfitError("it relates something to itself")
    if how in YEARS and not re.fullmatch(r"-?\d{1,9}", text):
        raise UnfitError("its year is not a whole number")
    return Extract(sort=sort, subject=subject, relation=how, text=text)


class Verifier:
    """Gathers what holds up of one reading. `source` is all the text that a name may come from."""

    def __init__(self, chunks: Sequence[Chunk], source: str, kinds: Sequence[str]) -> None:
        self._chunks, self._source, self._kinds = chunks, source, kinds
        self._sightings: dict[tuple[str, Extract], Sighting] = {}
        self.dropped: list[str] = []

    def take(self, extract: Extract, quote: str) -> None:
        try:
            chunk, quote = self._found(tidy(quote)[:_LONGEST_TEXT])
            extract = self._named(checked(extract, self._kinds))
        except UnfitError as reason:
            self.dropped.append(f"“{tidy(extract.text or extract.subject)[:80]}”: {reason}.")
            return
        id = f"{chunk.id}:{len(self._sightings)}"
        sighting = Sighting(id=id, chunk=chunk.id, quote=quote, extract=extract)
        self._sightings.setdefault((chunk.id, extract), sighting)

    def read(self) -> Read:
        return Read(
            chunks=tuple(each.id for each in self._chunks),
            sightings=tuple(self._sightings.values()),
            dropped=tuple(self.dropped),
        )

    def _found(self, quote: str) -> tuple[Chunk, str]:
        """The chunk that has the quote, and the quote as that chunk writes it."""
        loosely = r"[\W_]*".join(re.escape(c) for c in quote if c.isalnum())
        for chunk in self._chunks:
            text = "\n".join((*chunk.headings, chunk.text))
            if loosely and (is_quoted(quote, text) or quote in chunk.headings):
                own = re.search(loosely, chunk.text, re.IGNORECASE)
                return chunk, quote if quote in text or not own else own[0]
        raise UnfitError("its quote is not in the notes")

    def _named(self, extract: Extract) -> Extract:
        is_name = extract.sort == "claim" and relation(extract.relation).names
        names = extract.subject, extract.place, *extract.people, extract.text if is_name else ""
        if unknown := next((name for name in names if name and not self._has(name)), ""):
            raise UnfitError(f"the name “{unknown}” is not in the notes")
        return extract.model_copy(update={"aliases": tuple(filter(self._has, extract.aliases))})

    def _has(self, name: str) -> bool:
        key = name_key(name)
        if UNSPACED.search(key):
            return key in self._source
        found = re.finditer(rf"{re.escape(key)}(?:e?s)?(?![a-z])", self._source)
        return any(
            not "a" <= self._source[each.start() - 1 : each.start()] <= "z" for each in found
        )


def _name(written: str) -> str:
    name = tidy(written).strip('*_"“”')
    key = name_key(name)
    is_pronoun = key in NO_NAMES or key in FIRST_PERSON or key in SECOND_PERSON
    if is_pronoun or not any(map(str.isalnum, key)) or len(name) > _LONGEST_NAME:
        raise UnfitError("it has a pronoun, or nothing like a name, where a name belongs")
    return name


def _names(written: Sequence[str]) -> tuple[str, ...]:
    """Those that are names, once each."""
    names: dict[str, str] = {}
    for each in written[:_MOST_NAMES]:
        with suppress(UnfitError):
            names.setdefault(name_key(name := _name(each)), name)
    return tuple(names.values())
