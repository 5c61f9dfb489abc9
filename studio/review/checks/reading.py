"""Finding words in a definition."""

import re
from collections.abc import Iterator

_DENIED = re.compile(
    r"\b(?:no|not|never|nor|neither|without|lacks?|lacking|far from|unlike|before)\b[^.,;:]{0,30}$",
    re.I,
)


def words(listed: str, unspaced: str = "") -> re.Pattern[str]:
    """Patterns between commas, as whole words with any plural; and words that need no boundary."""
    spaced = "|".join(" ".join(each.split()) for each in listed.split(","))
    whole = rf"(?<![A-Za-z])(?:{spaced})(?:e?s)?(?![A-Za-z])"
    return re.compile("|".join((whole, *unspaced.split())), re.I)


def affirmed(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Its matches, less those that the clause denies."""
    for found in pattern.finditer(text):
        if not _DENIED.search(text[max(0, found.start() - 50) : found.start()]):
            yield found


def said(pattern: re.Pattern[str], text: str) -> str:
    return next((found[0] for found in affirmed(pattern, text)), "")


HEARSAY = words(
    r"said to, claim\w*, believ\w+, rumou?r\w*, legend, myth, boast\w*, supposed\w*, reputed\w*, "
    r"thinks?, thought, dreams?",
    "伝説 噂 信じ 据说 传说 自称",
)
