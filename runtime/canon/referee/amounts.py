"""How far a number moves, where no model says."""

import re

from ....spec.values import Number, is_number
from .english import NUMBER, read_number
from .matters import Matter


def named_amount(lines: list[str], units: str, *, bare: bool = False) -> Number | None:
    """The first number that counts these units. With `bare`, failing that, one that counts none."""
    found = [(each, line[each.end() :]) for line in lines for each in NUMBER.finditer(line)]
    counts = rf"(?i)[ -](?:(?:more|of|your|the|his|her|their) ){{0,2}}(?:{units})\b"
    named = [each for each, rest in found if re.match(counts, rest)]
    if bare:
        alone = r"""[.,;:!?"”]|$| (?:on|to|for|from|in|into|and|comes?|goes)\b"""
        named += [each for each, rest in found if re.match(alone, rest) and each[0] != "one"]
    return read_number(named[0][0]) if named else None


def usual_amount(matter: Matter) -> Number:
    """A tenth of its range, or of what there is."""
    settings, value = matter.settings, matter.value if is_number(matter.value) else 0
    span = abs(value) if settings.max is None else settings.max - (settings.min or 0)
    amount = span / 10 if settings.max_change is None else min(span / 10, settings.max_change / 2)
    is_fraction = isinstance(value, float) or (settings.max_change or 1) < 1
    return round(amount, 2) or 0.1 if is_fraction else max(round(amount), 1)
