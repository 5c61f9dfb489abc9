"""Turning intents into moves that fit the state as it is when their time comes."""

from collections.abc import Iterator
from random import Random

from ...spec.state import State
from ...spec.values import Value, as_text
from ..engine import Engine
from .levers import Branch, Levers, Words, Write
from .moves import SILENCE, Move
from .planner import Intent, Plan, Press, Ring

_MOST_IDLE_TURNS = 50
# A timer that repeats rings all through a wait, and each ring is work.
_MOST_RINGS = 200


class Actor:
    def __init__(self, engine: Engine, levers: Levers, random: Random) -> None:
        self._engine, self._levers, self._random = engine, levers, random

    def beats(self, plan: Plan) -> Iterator[list[Words] | Write | Press | Ring]:
        """The plan's intents, with the words of each turn together."""
        words: list[Words] = []
        hurried = self._random.random() < 0.15
        for intent in plan.intents:
            if isinstance(intent, Words):
                words.append(intent)
                continue
            if intent == "pause" and hurried:
                continue
            if words:
                yield words
                words = []
            if intent != "pause":
                yield intent
        if words:
            yield words

    def moves(
        self, beat: list[Words] | Write | Press | Ring, hints: list[str], state: State
    ) -> list[Move]:
        match beat:
            case Press(action):
                return self._press(action, hints, state)
            case Write(path, value):
                return [Move(set={path: value})]
            case Ring(timer):
                return _until(timer, state)
            case _:
                return [self._turn(beat)]

    def whim(self, state: State, tastes: list[int]) -> Plan:
        """Any one move. `tastes` weighs actions, keywords, writes and waiting."""
        random, levers = self._random, self._levers
        kind = random.choices(("action", "words", "write", "wait"), tastes)[0]
        intents: list[Intent] = []
        if kind == "wait" and state.timers:
            return Plan([Ring(random.choice(list(state.timers)))])
        if kind in ("action", "wait"):
            for id in random.sample(levers.actions, len(levers.actions)):
                action = self._engine.world.actions.get(id)
                if not action or self._engine.offers(action, state):
                    return Plan([Press(id)])
        if kind == "write" and levers.direct:
            by = random.choice(random.choice(levers.direct)).by
            intents += [] if isinstance(by, Branch) else [by]
        elif levers.sayings:
            sayings = random.choices(levers.sayings, k=random.choice((1, 1, 2, 3)))
            intents += map(random.choice, sayings)
        return Plan(intents or [Words("player", SILENCE)])

    def _turn(self, words: list[Words]) -> Move:
        if len(words) > 1 and self._random.random() < 0.3:
            words = self._random.sample(words, len(words))
        said, reply = (
            " ".join(dict.fromkeys(w.text for w in words if w.speaker == who and w.text != SILENCE))
            for who in ("player", "narrator")
        )
        shows = tuple(dict.fromkeys(w.text for w in words if w.speaker == "referee"))
        return Move(say=said or SILENCE, replies=(reply or SILENCE,), shows=shows)

    def _press(self, id: str, hints: list[str], state: State) -> list[Move]:
        random, world = self._random, self._engine.world
        action = world.actions.get(id)
        options = self._engine.choices(action, state) if action else None
        if options is None:
            return [
                Move(action=id, choice=self._details(hints) if not action or world.ui else None)
            ]
        if not options:
            return []
        hinted = [option for option in options if as_text(option) in hints]
        options = hinted if hinted and random.random() < 0.9 else options
        return [Move(action=id, choice=random.choice(options))]

    def _details(self, hints: list[str]) -> Value:
        """What an interface might send with an action, to judge by what rules read of it."""
        values = hints or self._levers.constants.get("choice") or [None]
        keys = [path[0] for path in self._levers.read.get("choice", ()) if path]
        return {key: self._random.choice(values) or 1 for key in keys} or self._random.choice(
            values
        )


def _until(name: str, state: State) -> list[Move]:
    timer = state.timers.get(name)
    if timer is None or "paused" in timer:
        return []
    if timer["unit"] == "turns":
        return [Move(say=SILENCE)] * min(int(timer["due"]) - state.turn, _MOST_IDLE_TURNS)
    timed = (other for other in state.timers.values() if other["unit"] == "seconds")
    longest = [other["every"] * _MOST_RINGS for other in timed if "every" in other]
    return [Move(wait=round(min([timer["due"] - state.clock, *longest]), 3))]
