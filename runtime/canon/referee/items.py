"""Whether a list gained or lost an item."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ....spec.panels import name_of
from .cues import CASH, CONSUMING, NOT_KEPT, PARTING, TAKING
from .english import capital, things
from .families import MONEY, Sign, is_carried, mentions
from .inquiry import MOST_OPTIONS, Finding, Inquiry
from .naming import same_thing, the

_SOLID = "This is a physical object."
_LOSING = (("You no longer have {}.", -1.5), ("You part with {}.", 0), ("You lose {}.", 0))
_NO_ITEMS = f"{MONEY.words}|{CASH}|{NOT_KEPT}"


class ListInquiry(Inquiry):
    def findings(self) -> Iterator[Finding]:
        reader, matter, carried = self._reader, self._matter, is_carried(self._matter)
        held = [name_of(item) for item in matter.items]
        yield from self._losses(held, carried)
        new = [each for each in matter.settings.options if each not in held and self._names(each)]
        for item in reader.nearest(new, MOST_OPTIONS):
            statement = f"{capital(item)} is now in {self._title()}."
            statement = f"You take {the(item)}." if carried else statement
            if reader.odds(statement, item) > 0:
                yield "gains", item, statement
        lines = [reader.said, *reader.deeds]
        taking = any(map(TAKING.search, lines)) and not CONSUMING.search(reader.said)
        if carried and taking and not matter.settings.options:
            new = [
                each for each in self._things() if not any(same_thing(each, old) for old in held)
            ]
            solid = (i for i in new[:6] if reader.entails(f"A {i}.", _SOLID) > -2.7)
            for item in islice(solid, MOST_OPTIONS):
                if reader.odds(statement := f"You obtain {the(item)}.", item) > 1.5:
                    yield "gains", item, statement
                    break

    def _losses(self, held: Sequence[str], carried: bool) -> Iterator[Finding]:
        """The model mixes up two things in one passage, so a second loss must be a named one."""
        reader, losses = self._reader, list[tuple[bool, float, str, str]]()
        for item in reader.nearest([each for each in held if self._names(each)], MOST_OPTIONS):
            parting = bool(PARTING.search(reader.said)) and self._names(item, reader.said)
            signs = [Sign(each.format(the(item)), bar - 3 * parting) for each, bar in _LOSING]
            signs = signs if carried else [Sign(f"{capital(item)} is gone.", 1)]
            weight, statement = self._best(signs, item, speech=False)
            if weight > 0:
                losses.append((self._names(item, reader.said), weight, item, statement))
        for rank, (named, _, item, statement) in enumerate(sorted(losses, reverse=True)):
            if named or not rank:
                yield "loses", item, statement

    def _things(self) -> list[str]:
        """The likeliest first: those in or just before a sentence of taking, or named twice."""
        lines, weights = [self._reader.said, *self._reader.deeds], dict[str, float]()
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            for thing in things(line):
                taken = TAKING.search(line)
                near = 1 + 2 * (0 < line.find(thing) - taken.end() < 12) if taken else 0
                near += bool(TAKING.search(following)) * (1 + mentions(following, "it|them")) / 2
                again = len(re.findall(rf"\b{re.escape(thing.split()[-1])}\b", self._everything))
                new = mentions(line, f"an? {re.escape(thing)}")
                known = any(same_thing(thing, other) for other in weights)
                if near and not known and not mentions(thing.split()[-1], _NO_ITEMS):
                    weights[thing] = near + min(again, 2) / 2 + new
        return sorted(weights, key=lambda thing: -weights[thing])
