"""Taking what can be used from a model's answer, and holding a very small model to a pattern."""

import re
from typing import Any

from ..spec.values import whole

WORD = "[A-Z][a-z]{2,11}"
TITLE = f"The {WORD}( {WORD}){{1,2}}"


def words(value: Any, longest: int) -> str:
    """On one line. What is neither text nor a whole number is nothing."""
    if type(value) not in (str, int):
        return ""
    printable = (each if each.isprintable() else " " for each in whole(str(value)))
    text = " ".join("".join(printable).split())
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def words_in(value: Any, longest: int) -> tuple[str, ...]:
    """A list, though it be given as its one item."""
    texts = (words(each, longest) for each in (value if isinstance(value, list) else [value]))
    return tuple(dict.fromkeys(filter(None, texts)))


def without_last_clause(sentence: str, kept: int) -> str:
    """For one that a pattern has ended wherever it had got to. The first `kept` letters stay."""
    clause = rf"(?<=.{{{kept}}})(,[^,]*| (and|that|which|who|with) (?!.*,).*| \S*)$"
    return f"{re.sub(clause, '', sentence).rstrip('.')}."
