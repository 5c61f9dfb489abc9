"""A concept is new, is really there, and is not another work's."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger.ledger import name_key
from ..case import Case, words_of
from .reading import words

_COPY, _FEWEST_WORDS = 0.9, 3
_PLACEHOLDER = words(
    r"""lorem ipsum, (?-i:TODO|TBD), as an AI language model, I (?:cannot|can't) (?:help|assist),
    \[(?:insert|name|description)[^\]\[]*\], (?:definition|description) goes here"""
)
# Each work: its own names, and the other words by which a premise may ask for it.
_WORKS = (
    (words("hogwarts, dumbledore, voldemort, quidditch"), words("harry potter")),
    (
        words("mordor, gandalf, sauron, gondor, rivendell"),
        words("tolkien, middle.earth, the rings"),
    ),
    (words("jedi, lightsaber, tatooine, darth vader"), words("star wars")),
    (words("westeros, winterfell, targaryen, lannister"), words("thrones, ice and fire")),
    (words("klingon, starfleet, romulan"), words("star trek")),
    (words("arrakis, bene gesserit, harkonnen"), words("dune")),
)


def check(case: Case) -> Iterator[Finding]:
    own = case.concept
    text, key = f"{own.name}. {own.definition}", name_key(own.name)
    likeness, likest = case.likest
    same = case.setting.ledger.entity(own.name)
    if same and any(name == same.name for name, _ in case.earlier):
        message = f"{own.name} is in the setting already."
        yield Finding("originality", message, own.name, f"{message} Write something else.")
    elif likeness >= _COPY and len(words_of(own.definition)) >= _FEWEST_WORDS:
        message = f"{own.name} has the definition of {likest}."
        yield Finding("originality", message, own.definition, f"{message} Say what sets it apart.")
    if name_key(own.definition) == key:
        message = f"The definition of {own.name} is only its name."
        yield Finding("originality", message, own.definition, f"{message} Say what it is.")
    if found := _PLACEHOLDER.search(text):
        message = f"{own.name} holds a placeholder, “{found[0]}”."
        yield Finding("originality", message, found[0], f"{message} Write the thing itself.")
    for names, title in _WORKS:
        asked_for = names.search(case.premise) or title.search(case.premise)
        if not asked_for and (found := names.search(text)):
            message = f"“{found[0]}” belongs to a well-known work."
            yield Finding("originality", message, found[0], f"{message} Invent your own.")
