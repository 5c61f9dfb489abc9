"""What users are called."""

import unicodedata

from .errors import AccountError

LONGEST_NAME = 40
# Controls, invisible marks, halves of characters and private ones.
_UNSEEN = "Cc", "Cf", "Cs", "Co"


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise AccountError("bad-name", f"A name must have from 1 to {LONGEST_NAME} characters.")
    if not all(map(_is_seen, name)):
        raise AccountError("bad-name", "A name cannot hold invisible characters.")
    return name


def login_of(name: str) -> str:
    """Names are the same whatever their case, width or spacing."""
    words = unicodedata.normalize("NFKC", name).casefold().split()
    return "".join(filter(_is_seen, " ".join(words)))


def _is_seen(character: str) -> bool:
    return unicodedata.category(character) not in _UNSEEN
