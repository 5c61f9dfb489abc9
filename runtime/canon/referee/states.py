"""Whether a flag or a text became another."""

import re
from collections.abc import Iterator

from ....spec.values import as_text
from .case import about
from .cues import GOING, YOU
from .english import things
from .families import Sign, is_place
from .guides import flag_clauses
from .inquiry import MOST_OPTIONS, NO, Finding, Inquiry, sign_of
from .naming import flag_state, no_longer, the

_ARRIVING = r"into|enter\w*|reach\w*|arriv\w* (?:at|in)|to"


class FlagInquiry(Inquiry):
    def findings(self) -> Iterator[Finding]:
        on, clauses = bool(self._matter.value), flag_clauses(self._guide)
        causes = [sign_of(clause) for clause in clauses if clause.rising != on][:2]
        state = flag_state(self._name, self._owner)
        state = state or next((clause.cause for clause in clauses if clause.rising), "")
        state = state or f"There is {self._name}."
        sign = Sign(no_longer(state), -1.5) if on else Sign(state, -1)
        weight, statement = self._weigh([sign], causes, state, speech=False)
        if on:
            ended = self._reader.odds(sign.statement, state)
            weight = 3 if ended > 2.7 else weight if self._reader.odds(state) < -2 else NO
        if weight > self._doubt:
            yield "becomes", not on, statement


class TextInquiry(Inquiry):
    def findings(self) -> Iterator[Finding]:
        reader, matter, now = self._reader, self._matter, as_text(self._matter.value)
        if is_place(matter):
            yield from self._place(now)
        elif options := [each for each in matter.settings.options if each != now]:
            near = reader.nearest(options, MOST_OPTIONS)
            signs = {f"{self._title()} is {option}.": option for option in near}
            weight, found = self._best([Sign(each) for each in signs], about(matter), speech=True)
            stays = f"{self._title()} is {now}."
            if weight > self._doubt and reader.odds(stays, about(matter), speech=True) < weight - 3:
                yield "becomes", signs[found], found

    def _place(self, now: str) -> Iterator[Finding]:
        reader, who, topic = self._reader, self._owner, "going to a place"
        goes, stays = (f"{who} goes to", f"{who} is in") if who else ("You go to", "You are in")
        lines = [reader.said, *(line for line in reader.deeds if who or YOU.search(line))]
        going = any(map(GOING.search, lines))
        options = self._matter.settings.options or self._after(_ARRIVING)
        named = {the(option): option for option in options if option != now}
        if not named:
            return
        near = reader.nearest(list(named), MOST_OPTIONS + going, -2 if going else 0.45)
        signs = {f"{goes} {place}.": named[place] for place in near}
        # A place that is named is believed readily, even if it is only spoken of.
        bars = {True: -1 if going else 3.5, False: -2 if going else 1.5}
        asked = [Sign(s, bars[self._names(signs[s])] + 2 * self._doubt) for s in signs]
        weight, found = self._best(asked, topic, speech=False)
        unsure = going and not self._doubt and -4 < weight <= 0
        if unsure and reader.odds(f"{goes} another place.", topic) > 0:
            weight = 1
        left = weight - 4 if going else -2
        if weight > 0 and reader.odds(f"{stays} {the(now)}.", topic) < left:
            yield "becomes", signs[found], found

    def _after(self, words: str) -> list[str]:
        lines = [self._reader.said, *self._reader.deeds]
        rests = (each for line in lines for each in re.findall(rf"\b(?:{words}) (?=(.*))", line))
        starts = (rest for rest in rests if re.match(r"(?:the|an?) ", rest))
        return list(dict.fromkeys(thing for rest in starts for thing in list(things(rest))[:1]))
