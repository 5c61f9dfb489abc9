"""Years agree with the words beside them, with a lifetime, and with what was there at the time."""

import re
from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ...concepts import Concept
from ...network.wording import dated
from ..case import Case
from .reading import words

_LONGEST_LIFE = 130
_LONG_LIVED = words(
    r"""immortal\w*, ageless, undying, undead, deathless, long-lived, centur\w+, ancient, curse\w*,
    god, goddess, spirit, ghost, elf, elves, elven, dwarf, dwarves, dragon, vampire, lich, witch,
    wizard, sorcer\w+, android, robot, machine, clone\w*, cryo\w*, stasis, slept, title, reborn""",
    "不老 不死 长生 長寿 仙 神 エルフ 精灵",
)
# Only at the start of a sentence is it surely the concept's own date.
_TOLD = re.compile(
    r"(?:^|(?<=\. ))(?:(?:it|he|she|they) (?:was|were) )?"
    r"(?P<quote>(?:founded|built|born|forged) in (?:the year )?(?P<year>\d{1,5}))(?=[.,;]?(?: |$))"
    r"(?! (?:days|weeks|months|years|BCE?)\b)",
    re.I,
)


def check(case: Case) -> Iterator[Finding]:
    own = case.concept
    years = dated(own.since, own.until)
    for told in _TOLD.finditer(own.definition):
        if own.since is not None and int(told["year"]) != abs(own.since):
            message = f"{own.name} is “{told['quote']}”, yet dates from {own.since}."
            yield Finding("history", message, told["quote"], f"{message} Give one year.")
    if own.kind == "person" and own.since is not None and own.until is not None:
        kin = case.neighbours("is_a", "part_of")
        other = any(each.kind in ("people", "creature") for each in kin)
        other = other or _LONG_LIVED.search(f"{own.definition} {case.premise}")
        if own.until - own.since > _LONGEST_LIFE and not other:
            message = f"{own.name} lives {own.until - own.since} years, and nothing says how."
            yield Finding("history", message, years, f"{message} Shorten the life, or explain it.")
    older = {name for name, _ in case.earlier}
    pairs = [(own, other) for other in case.neighbours("located_in", "part_of", "owned_by")]
    pairs += [(c, own) for c in case.neighbours("contains", "has_part", "owns") if c.name in older]
    for part, whole in pairs:
        # A ruin may hold what is newer than its fall, so only a place's beginning binds.
        if _over_before(part, whole) or (whole.kind != "place" and _over_before(whole, part)):
            one, two = (f"{c.name} ({dated(c.since, c.until)})" for c in (part, whole))
            message = f"{one} and {two} are never there at the same time."
            yield Finding("history", message, years, f"{message} Change the years or the edge.")


def _over_before(one: Concept, other: Concept) -> bool:
    return one.until is not None and other.since is not None and one.until < other.since
