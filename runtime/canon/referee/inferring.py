"""Judging with no language model: statements made from the guides, tried against the prose."""

import re
from collections.abc import Iterator, Sequence
from threading import Event

from ....spec.panels import name_of
from ....spec.values import Value, as_text
from ...steps import Ruling
from .amounts import named_amount, usual_amount
from .case import Case, about
from .cues import CASH, GOING, TAKING, TRADING, YOU, way_of_money
from .english import FUNCTION_WORDS, about_you, capital, things, without_speech
from .families import MONEY, Sign, family_of, is_carried, is_feeling, is_place, mentions
from .guides import Clause, flag_clauses, number_clauses
from .matters import Matter, Move
from .reader import Encoders, Reader

# These bound the time, however many variables a world has.
_MOST_MATTERS, _MOST_STATEMENTS, _MOST_QUESTIONS = 12, 6, 36
_MOST_OPTIONS = 3
# In log odds: how far past its bar a second opinion must be to need no first.
_SURE = 4.5
_NO = -100.0
_SOMEONE = "Someone"
_ARRIVING = r"into|enter\w*|reach\w*|arriv\w* (?:at|in)|to"
_LOSING = (("You no longer have {}.", -1.5), ("You part with {}.", 2), ("You lose {}.", 0))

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
        self._owner, self._name = _owner_and_name(matter)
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
        who = self._owner or _named_in(self._guide) or _SOMEONE
        if family and family.speech and who != _SOMEONE and not self._is_about(who):
            return
        clauses = number_clauses(self._guide, self._owner or _subject_of(self._guide))
        topic = family.topic.format(who=who) if family else about(matter)
        speech = family.speech if family else bool(self._owner)
        weighed: list[tuple[float, str, bool, Clause | None]] = []
        for rising in (False, True):
            ours = [clause for clause in clauses if clause.rising == rising]
            # The model is quick to believe bad news of a thing.
            bar = 0 if rising or family else 3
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
        if weight > self._doubt:
            amount = named_amount(self._reader.told, self._units()) or (clause and clause.amount)
            yield "rises" if rising else "falls", amount or usual_amount(matter), statement

    def _money(self) -> Iterator[Finding]:
        """It takes a sum, or a word for money, in a sentence that has the player in it."""
        reader, units = self._reader, f"{self._units()}|{MONEY.words}"
        ours = [line for line in reader.deeds if YOU.search(line)]
        ours += [] if reader.watching else [without_speech(reader.said)]
        lines = [
            line
            for line in ours
            if mentions(line, f"{units}|{CASH}")
            or TRADING.search(line)
            or named_amount([line], units, bare=True)
        ]
        if not lines:
            return
        up, down = (self._best(signs, MONEY.topic, False) for signs in (MONEY.rises, MONEY.falls))
        if max(up, down)[0] > 0:
            rising = up[0] - down[0] + 4 * way_of_money(lines) > 1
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
        state = _state(self._name, self._owner)
        state = state or next((clause.cause for clause in clauses if clause.rising), "")
        state = state or f"There is {self._name}."
        sign = Sign(_no_longer(state), -1.5) if on else Sign(state, 0.5)
        weight, statement = self._weigh([sign], causes, state, speech=False)
        if weight > self._doubt and not (on and self._reader.odds(state) > weight):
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
        named = {_the(option): option for option in options if option != now}
        if not named:
            return
        near = reader.nearest(list(named), _MOST_OPTIONS + going, 0 if going else 0.45)
        signs = {f"{goes} {place}.": named[place] for place in near}
        bar = (-2 if going else 3.5) + 2 * self._doubt
        weight, found = self._best([Sign(each, bar) for each in signs], topic, speech=False)
        if going and -3.5 < weight <= 0 and reader.odds(f"{goes} another place.", topic) > 0:
            weight = 1
        if weight > 0 and reader.odds(f"{stays} {_the(now)}.", topic) < max(weight + bar - 3, -4):
            yield "becomes", signs[found], found

    def _list(self) -> Iterator[Finding]:
        reader, matter, carried = self._reader, self._matter, is_carried(self._matter)
        held = [name_of(item) for item in matter.items]
        for item in reader.nearest([each for each in held if self._names(each)], _MOST_OPTIONS):
            signs = [Sign(each.format(_the(item)), bar) for each, bar in _LOSING]
            signs = signs if carried else [Sign(f"{capital(item)} is gone.", 1)]
            weight, statement = self._best(signs, item, speech=False)
            if weight > 0:
                yield "loses", item, statement
        new = [each for each in matter.settings.options if each not in held and self._names(each)]
        for item in reader.nearest(new, _MOST_OPTIONS):
            statement = f"{capital(item)} is now in {self._title()}."
            statement = f"You take {_the(item)}." if carried else statement
            if reader.odds(statement, item) > 0:
                yield "gains", item, statement
        lines = [reader.said, *reader.deeds]
        if carried and not matter.settings.options and any(map(TAKING.search, lines)):
            new = [each for each in self._things() if not any(_is(each, old) for old in held)]
            for item in new[:_MOST_OPTIONS]:
                if reader.odds(statement := f"You obtain {_the(item)}.", item) > 0:
                    yield "gains", item, statement
                    break

    def _best(self, signs: Sequence[Sign], topic: str, speech: bool) -> tuple[float, str]:
        odds = self._reader.odds
        weights = ((odds(each, topic, speech=speech) - bar, each) for each, bar in signs)
        return max(weights, default=(_NO, ""))

    def _title(self) -> str:
        return f"{self._owner}'s {self._name}" if self._owner else capital(self._name)

    def _names(self, name: str) -> bool:
        """Whether the turn has any telling word of it."""
        words = [word for word in re.findall(r"\w+", name) if word not in ("the", "of", "a", "an")]
        return mentions(self._everything, "|".join(f"{w.removesuffix('s')}s?" for w in words))

    def _is_about(self, who: str) -> bool:
        """A player who is talking to someone need not name them again."""
        return self._names(who) or (
            mentions(self._everything, "he|she") and not _named_in(self._everything)
        )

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
                known = any(_is(thing, other) for other in weights)
                if near and not known and not mentions(thing, f"{MONEY.words}|{CASH}"):
                    weights[thing] = near + min(again, 2) / 2 + new
        return sorted(weights, key=lambda thing: -weights[thing])

    def _after(self, words: str) -> list[str]:
        lines = [self._reader.said, *self._reader.deeds]
        rests = (each for line in lines for each in re.findall(rf"\b(?:{words}) (?=(.*))", line))
        starts = (rest for rest in rests if re.match(r"(?:the|an?) ", rest))
        return list(dict.fromkeys(thing for rest in starts for thing in list(things(rest))[:1]))


def _owner_and_name(matter: Matter) -> tuple[str, str]:
    """Of "Ada's trust", `crew.ada.trust` or `trust.Ada`: Ada, and trust."""
    *outer, last = matter.names
    if found := re.fullmatch(r"(.+)['’]s (.+)", last):
        return capital(found[1]), found[2].lower()
    if len(outer) > 1:
        return capital(outer[-1]), last.lower()
    if outer and ((last[:1].isupper() and not matter.settings.name) or is_feeling(outer[0])):
        return capital(last), outer[0].lower()
    if outer and is_feeling(last):
        return capital(outer[0]), last.lower()
    return "", last.lower()


def _named_in(guide: str) -> str:
    """The first proper name that does not open a sentence."""
    found = re.search(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*", guide)
    return found[0] if found else ""


def _subject_of(guide: str) -> str:
    """What "she" may stand for where no person owns the variable, as a ship."""
    return _named_in(guide) or next((f"the {thing.split()[0]}" for thing in things(guide)), "")


def _sign(clause: Clause, bar: float = 0) -> Sign:
    return Sign(clause.cause, bar - 3 * clause.cause.startswith("This is about"))


def _state(name: str, owner: str) -> str:
    """What a flag's name says when it is true, if it can be read as a sentence."""
    words = name.removeprefix("is ").split() or [name]
    subject, be, have = (owner, "is", "has") if owner else ("You", "are", "have")
    if words[0] == "has" and words[1:]:
        thing = " ".join(words[1:])
        return f"{subject} {have} {thing if _is_done(words[1]) else _the(thing)}."
    if words[0] in FUNCTION_WORDS or name.startswith("is ") or re.fullmatch(r"\w+(ed|ing)", name):
        return f"{subject} {be} {' '.join(words)}."
    if words[1:] and _is_done(words[0]):
        return f"{subject} {have} {words[0]} {_the(' '.join(words[1:]))}."
    if words[1:] and (_is_done(words[-1]) or words[-1] in ("open", "lit", "dead", "alive", "on")):
        return f"{capital(_the(' '.join(words[:-1])))} is {words[-1]}."
    return ""


def _is_done(word: str) -> bool:
    return bool(
        re.fullmatch(r"\w{2,}(?:ed|[kszv]en)|met|found|read|won|lost|seen|told|slain", word)
    )


def _no_longer(state: str) -> str:
    changed, count = re.subn(r"(\b(?:is|are)|'re) ", r"\1 no longer ", state, count=1)
    return changed if count else re.sub(r"^(\w+) ", r"\1 no longer ", state)


def _the(name: str) -> str:
    return name if re.match(r"(?i)(?:the|an?|your) |\w+'s ", name) else f"the {name}"


def _is(one: str, other: str) -> bool:
    """Whether two names of things end in the same word."""
    return one.lower().split()[-1:] == other.lower().split()[-1:]
