"""Whether a number rose or fell."""

import re
from collections.abc import Iterator

from .amounts import named_amount, usual_amount
from .case import about
from .cues import CASH, TRADING, YOU, way_of_money
from .english import without_speech
from .families import MONEY, Family, Sign, family_of, mentions
from .guides import Clause, number_clauses
from .inquiry import Finding, Inquiry, sign_of
from .naming import named_in, subject_of

_SOMEONE = "Someone"


class NumberInquiry(Inquiry):
    def findings(self) -> Iterator[Finding]:
        matter, family = self._matter, family_of(self._matter)
        if family and not family.speech and self._owner:
            family = None  # Its statements are about the player.
        if family is MONEY:
            yield from self._money()
            return
        who = self._owner or named_in(self._guide) or _SOMEONE
        # People seldom say what they feel, so less evidence will do.
        doubt = 2 * self._doubt - 1 if family and family.speech else self._doubt
        if family and family.speech and who != _SOMEONE and not self._names(who):
            if not self._may_be_meant():
                return
            doubt += 3.5
        clauses = number_clauses(self._guide, self._owner or subject_of(self._guide))
        topic = family.topic.format(who=who) if family else about(matter)
        speech = family.speech if family else bool(self._owner)
        weighed: list[tuple[float, str, bool, Clause | None]] = []
        for rising in (False, True):
            ours = [clause for clause in clauses if clause.rising == rising]
            # The model is quick to believe bad news of a thing.
            bar = -speech if family else 1 if rising else 3
            causes = [sign_of(clause, bar) for clause in ours if clause.cause][:3]
            if family:
                signs = family.rises if rising else family.falls
                signs = [Sign(statement.format(who=who), bar) for statement, bar in signs]
                weight, statement = self._weigh(signs, causes, topic, speech)
            else:
                signs = [Sign(f"{self._title()} {'increases' if rising else 'decreases'}.", bar)]
                weight, statement = self._weigh(causes or signs, signs, topic, speech)
            fitting = max(ours, key=lambda clause: clause.cause == statement, default=None)
            weighed.append((weight, statement, rising, fitting))
        weight, statement, rising, clause = max(weighed, key=lambda each: each[0])
        if weight > doubt:
            if family and family.good_news:
                rising = self._is_good_news(family, who) == family.more_is_good
                _, statement, _, clause = weighed[rising]
            amount = named_amount(self._reader.told, self._units()) or (clause and clause.amount)
            yield "rises" if rising else "falls", amount or usual_amount(matter), statement

    def _is_good_news(self, family: Family, who: str) -> bool:
        odds, topic = self._reader.odds, family.topic.format(who=who)
        signs = family.good_news
        return sum(odds(each.format(who=who), topic, speech=True) - bar for each, bar in signs) > 0

    def _money(self) -> Iterator[Finding]:
        """It takes a sum, or a word for money, in a sentence that has the player in it."""
        reader, units = self._reader, f"{self._units()}|{MONEY.words}"
        ours = [
            line
            for line in reader.deeds
            if YOU.search(line) or (not reader.watching and mentions(line, self._units()))
        ]
        ours += [] if reader.watching else [without_speech(reader.said)]
        lines = [
            line
            for line in ours
            if mentions(line, f"{self._units()}|{CASH}")
            or TRADING.search(line)
            or named_amount([line], units, bare=True)
        ]
        way = way_of_money(lines)
        if reader.musing or not (
            way or named_amount(lines, units, bare=True) or any(map(TRADING.search, lines))
        ):
            return
        up, down = (self._best(signs, MONEY.topic, False) for signs in (MONEY.rises, MONEY.falls))
        plain = way and not reader.watching and named_amount(lines, self._units())
        if plain or ((way or not reader.watching) and max(up, down)[0] > -2 * abs(way)):
            rising = up[0] - down[0] + 4 * way > 1
            amount = named_amount([*lines, *reader.deeds, *reader.told], units, bare=True)
            move, (_, statement) = ("rises", up) if rising else ("falls", down)
            guided = (c.amount for c in number_clauses(self._guide, "") if c.rising == rising)
            yield move, amount or next(guided, None) or usual_amount(self._matter), statement

    def _may_be_meant(self) -> bool:
        """A player who is talking to someone need not name them again."""
        known = [each for each in ("she|her", "he|him|his") if mentions(self._guide, each)]
        pronouns = "|".join(known) or "he|she"
        return mentions(self._everything, pronouns) and not named_in(self._everything)

    def _units(self) -> str:
        return f"{re.escape(self._name.removesuffix('s'))}s?"
