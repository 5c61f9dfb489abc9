"""Judging with no language model: statements made from the guides, tried against the prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from threading import Event

from ....spec.panels import name_of
from ....spec.values import Value, as_text
from ...steps import Ruling
from .amounts import named_amount, usual_amount
from .case import Case, about
from .cues import CASH, CONSUMING, GOING, NOT_KEPT, PARTING, TAKING, TRADING, YOU, way_of_money
from .english import about_you, capital, things, without_speech
from .families import MONEY, Sign, family_of, is_carried, is_place, mentions
from .guides import Clause, flag_clauses, number_clauses
from .matters import Matter, Move
from .naming import flag_state, named_in, no_longer, owner_and_name, same_thing, subject_of, the
from .reader import Encoders, Reader

# These bound the time, however many variables a world has.
_MOST_MATTERS, _MOST_STATEMENTS, _MOST_QUESTIONS = 12, 6, 36
_MOST_OPTIONS = 3
# In log odds: how far past its bar a second opinion must be to need no first.
_SURE = 5
_NO = -100.0
_SOMEONE = "Someone"
_ARRIVING = r"into|enter\w*|reach\w*|arriv\w* (?:at|in)|to"
_SOLID = "This is a physical object."
_LOSING = (("You no longer have {}.", -3), ("You part with {}.", 1.5), ("You lose {}.", 0))

Finding = tuple[Move, Value, str]


def infer(encoders: Encoders, case: Case, stop: Event) -> Ruling:
    """It blocks. A finding's quote is the statement that the prose bore out."""
    reader = Reader(encoders, case, stop)
    statements = {about_you(plain, case.player): each for each, plain in case.statements.items()}
    shown = [
        statements[each]
        for each in reader.nearest(list(statements), _MOST_STATEMENTS)
        if reader.odds(f"{capital(each).rstrip('.')}.", speech=True) > 0
    ]
    matters, writes = {about(matter): matter for matter in case.matters}, []
    for each in reader.nearest(list(matters), _MOST_MATTERS):
        if reader.asked < _MOST_QUESTIONS:
            matter = matters[each]
            writes += [matter.write(*found) for found in _Inquiry(reader, case, matter).findings()]
    return Ruling(tuple(filter(None, writes)), tuple(shown))


class _Inquiry:
    def __init__(self, reader: Reader, case: Case, matter: Matter) -> None:
        self._reader, self._matter = reader, matter
        self._guide = about_you(matter.guide, case.player)
        self._owner, self._name = owner_and_name(matter)
        self._everything = " ".join([reader.said, *reader.told])
        self._doubt = 2 * reader.watching

    def findings(self) -> Iterator[Finding]:
        if self._owner and not self._names(self._owner) and len(self._matter.path) > 1:
            return iter(())
        ways = {"number": self._number, "flag": self._flag, "text": self._text, "list": self._list}
        return ways[self._matter.kind]()

    def _number(self) -> Iterator[Finding]:
        matter, family = self._matter, family_of(self._matter)
        if family and not family.speech and self._owner:
            family = None  # Its statements are about the player.
        if family is MONEY:
            yield from self._money()
            return
        who = self._owner or named_in(self._guide) or _SOMEONE
        doubt = self._doubt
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
            bar = -speech if family else 1.5 if rising else 3
            causes = [_sign(clause, bar) for clause in ours if clause.cause][:3]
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
            amount = named_amount(self._reader.told, self._units()) or (clause and clause.amount)
            yield "rises" if rising else "falls", amount or usual_amount(matter), statement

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
        if not (way or named_amount(lines, units, bare=True) or any(map(TRADING.search, lines))):
            return
        up, down = (self._best(signs, MONEY.topic, False) for signs in (MONEY.rises, MONEY.falls))
        plain = way and not reader.watching and named_amount(lines, self._units())
        if plain or ((way or not reader.watching) and max(up, down)[0] > -2 * abs(way)):
            rising = up[0] - down[0] + 4 * way > 1
            amount = named_amount([*lines, *reader.deeds, *reader.told], units, bare=True)
            move, (_, statement) = ("rises", up) if rising else ("falls", down)
            yield move, amount or usual_amount(self._matter), statement

    def _weigh(
        self, signs: Sequence[Sign], others: Sequence[Sign], topic: str, speech: bool
    ) -> tuple[float, str]:
        """Two opinions, such as a name's and a guide's. The second may be sure enough alone."""
        weight, statement = self._best(signs, topic, speech)
        if not others:
            return weight, statement
        other, second = self._best(others, topic, speech)
        both = max((3 * weight + 2 * other) / 5, other - _SURE)
        return both, second if other > 0 else statement

    def _flag(self) -> Iterator[Finding]:
        on, clauses = bool(self._matter.value), flag_clauses(self._guide)
        causes = [_sign(clause) for clause in clauses if clause.rising != on][:2]
        state = flag_state(self._name, self._owner)
        state = state or next((clause.cause for clause in clauses if clause.rising), "")
        state = state or f"There is {self._name}."
        sign = Sign(no_longer(state), -1.5) if on else Sign(state, -1)
        weight, statement = self._weigh([sign], causes, state, speech=False)
        if on:
            ended = self._reader.odds(sign.statement, state)
            weight = 3 if ended > 2.7 else weight if self._reader.odds(state) < -2 else _NO
        if weight > self._doubt:
            yield "becomes", not on, statement

    def _text(self) -> Iterator[Finding]:
        reader, matter, now = self._reader, self._matter, as_text(self._matter.value)
        if is_place(matter):
            yield from self._place(now)
        elif options := [each for each in matter.settings.options if each != now]:
            near = reader.nearest(options, _MOST_OPTIONS)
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
        near = reader.nearest(list(named), _MOST_OPTIONS + going, 0 if going else 0.45)
        signs = {f"{goes} {place}.": named[place] for place in near}
        # A place that is named is believed readily, even if it is only spoken of.
        bars = {True: -1 if going else 3.5, False: -1.5 if going else 1.5}
        asked = [Sign(s, bars[self._names(signs[s])] + 2 * self._doubt) for s in signs]
        weight, found = self._best(asked, topic, speech=False)
        if going and -4 < weight <= 0 and reader.odds(f"{goes} another place.", topic) > 0:
            weight = 1
        if weight > 0 and reader.odds(f"{stays} {the(now)}.", topic) < (
            weight - 4 if going else -2
        ):
            yield "becomes", signs[found], found

    def _list(self) -> Iterator[Finding]:
        reader, matter, carried = self._reader, self._matter, is_carried(self._matter)
        held = [name_of(item) for item in matter.items]
        yield from self._losses(held, carried)
        new = [each for each in matter.settings.options if each not in held and self._names(each)]
        for item in reader.nearest(new, _MOST_OPTIONS):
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
            for item in islice(solid, _MOST_OPTIONS):
                if reader.odds(statement := f"You obtain {the(item)}.", item) > 0:
                    yield "gains", item, statement
                    break

    def _losses(self, held: Sequence[str], carried: bool) -> Iterator[Finding]:
        """The model mixes up two things in one passage, so a second loss must be a named one."""
        reader, losses = self._reader, list[tuple[bool, float, str, str]]()
        for item in reader.nearest([each for each in held if self._names(each)], _MOST_OPTIONS):
            parting = bool(PARTING.search(reader.said)) and self._names(item, reader.said)
            signs = [Sign(each.format(the(item)), bar - 2 * parting) for each, bar in _LOSING]
            signs = signs if carried else [Sign(f"{capital(item)} is gone.", 1)]
            weight, statement = self._best(signs, item, speech=False)
            if weight > 0:
                losses.append((self._names(item, reader.said), weight, item, statement))
        for rank, (named, _, item, statement) in enumerate(sorted(losses, reverse=True)):
            if named or not rank:
                yield "loses", item, statement

    def _best(self, signs: Sequence[Sign], topic: str, speech: bool) -> tuple[float, str]:
        odds = self._reader.odds
        weights = ((odds(each, topic, speech=speech) - bar, each) for each, bar in signs)
        return max(weights, default=(_NO, ""))

    def _title(self) -> str:
        return f"{self._owner}'s {self._name}" if self._owner else capital(self._name)

    def _names(self, name: str, text: str | None = None) -> bool:
        """Whether the turn has any telling word of it."""
        words = [word for word in re.findall(r"\w+", name) if word not in ("the", "of", "a", "an")]
        forms = "|".join(f"{word.removesuffix('s')}s?" for word in words)
        return bool(words) and mentions(self._everything if text is None else text, forms)

    def _may_be_meant(self) -> bool:
        """A player who is talking to someone need not name them again."""
        known = [each for each in ("she|her", "he|him|his") if mentions(self._guide, each)]
        pronouns = "|".join(known) or "he|she"
        return mentions(self._everything, pronouns) and not named_in(self._everything)

    def _units(self) -> str:
        return f"{re.escape(self._name.removesuffix('s'))}s?"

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
                if (
                    near
                    and not known
                    and not mentions(thing.split()[-1], f"{MONEY.words}|{CASH}|{NOT_KEPT}")
                ):
                    weights[thing] = near + min(again, 2) / 2 + new
        return sorted(weights, key=lambda thing: -weights[thing])

    def _after(self, words: str) -> list[str]:
        lines = [self._reader.said, *self._reader.deeds]
        rests = (each for line in lines for each in re.findall(rf"\b(?:{words}) (?=(.*))", line))
        starts = (rest for rest in rests if re.match(r"(?:the|an?) ", rest))
        return list(dict.fromkeys(thing for rest in starts for thing in list(things(rest))[:1]))


def _sign(clause: Clause, bar: float = 0) -> Sign:
    return Sign(clause.cause, bar - 3 * clause.cause.startswith("This is about"))
