"""Finding names, things and speakers in an English sentence, by their form alone."""

import re
from collections.abc import Iterator, Sequence

from ...ledger.ledger import name_key
from .cues import PLAIN, TITLES

_CAPITALISED = re.compile(r"(?<![\w'’])\w+(?: \w+)*")
_OWNER = r"(?:the|an?|your|his|her|their|\w+['’]s)"
_THING = re.compile(rf"{_OWNER} ((?:[a-z-]+\b ?){{1,4}})", re.IGNORECASE)
_OPENS_CLAUSE = r"(?:^\W*|[,;:—|] *|\b(?:and|but|then|as|while|when) )"


def proper_names(sentence: str) -> Iterator[tuple[str, bool]]:
    """Runs of capitalised words, and whether each has its capital only by starting the sentence."""
    for run in _CAPITALISED.finditer(sentence):
        words, name = [*run[0].split(" "), ""], list[str]()
        starts = not re.search(r"\w", sentence[: run.start()].rpartition("|")[2])
        for at, word in enumerate(words):
            if word.istitle() and word.isalpha() and word.lower() not in PLAIN:
                name.append(word)
            elif name:
                first = starts and at == len(name)
                if len(name) <= 3 and not TITLES.issuperset(map(str.lower, name)):
                    yield " ".join(name), first and name[0].lower() not in TITLES
                name = []


def untitled(name: str) -> str:
    return " ".join(word for word in name.split() if word.lower() not in TITLES)


def thing_at(sentence: str, at: int, *, subject: bool = False) -> str:
    """The name of the thing whose article is here. A subject's name also ends at its verb."""
    if not (match := _THING.match(sentence, at)):
        return ""
    words: list[str] = []
    for word in match[1].split():
        if word.lower() in PLAIN or (words and word.endswith(("ly", "ing", "ed", *"s" * subject))):
            break
        words.append(word)
    return " ".join(words[1:] if words[:1] == ["new"] else words) if len(words) < 4 else ""


def pattern(name: str) -> str:
    """For the name itself, and not for what belongs to it."""
    return rf"\b{re.escape(name_key(name))}\b(?!['’]s)"


def mentions(sentence: str, name: str) -> bool:
    return bool(re.search(pattern(name), sentence, re.IGNORECASE))


def refers_to(sentence: str, thing: str, known: Sequence[str]) -> bool:
    """With one key known, "the key" is that one. "A key" and "the iron key" are not."""
    key = name_key(thing)
    head = key.rpartition(" ")[2]
    alone = sum(name_key(other).rpartition(" ")[2] == head for other in known) == 1
    forms = "|".join(map(re.escape, (key, head) if alone else (key,)))
    found = re.search(rf"\b(?:the|your|his|her|their|\w+['’]s) (?:{forms})\b", sentence, re.I)
    return bool(found) or (thing == thing.title() and mentions(sentence, thing))


def verb_of(sentence: str, name: str) -> str:
    """The word after a name that is a clause's subject, or before it in `"…," says Mara`."""
    who = rf"(?:the )?(?:(?:{'|'.join(sorted(TITLES))})\.? )?{pattern(name)}"
    forms = rf"{_OPENS_CLAUSE}{who} (?:\w+ly )?((?:is|was) \w+ing|\w+)", rf"\| *(\w+) {who}"
    found = (re.search(form, sentence, re.IGNORECASE) for form in forms)
    return next((match[1] for match in found if match and match[1].lower() not in PLAIN), "")
