"""What the story engine adds to a book's origin."""

import re
from collections.abc import Sequence
from typing import Any

from ...runtime.canon.ledger import Delta, Mention
from .plans import Character, changed
from .records import Book, Origin


def with_cast(origin: Origin, book: Book) -> Origin:
    cast = book.engine.cast if book.engine else ()
    named = Delta(entities=tuple(Mention(name=c.name, kind="person", shown=False) for c in cast))
    return changed(origin, deltas=(*origin.deltas, book.invented, named))


def renamed(invented: Delta, old: Sequence[Character], new: Sequence[Character]) -> Delta:
    """A name that has given way to a new one, at its place in the cast, is the same person."""
    before, after = {c.name for c in old}, {c.name for c in new}
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    names = {a.name: b.name for a, b in pairs if a.name not in after and b.name not in before}
    if not (names := {a: b for a, b in names.items() if a.strip() and b.strip()}):
        return invented
    spelled = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![A-Za-z])(?:{spelled})(?![A-Za-z])")

    def walk(value: Any) -> Any:
        if isinstance(value, dict):
            kept = "relation", "kind", "manner", "move", "secret"
            return {key: item if key in kept else walk(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(walk, value))
        return pattern.sub(lambda m: names[m[0]], value) if isinstance(value, str) else value

    return Delta.model_validate(walk(invented.model_dump()))
