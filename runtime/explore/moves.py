"""Moves, and making them on the pure engine just as a `Story` would."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from os.path import commonprefix
from typing import Any, NamedTuple

from ...directives import Reply
from ...rules import Log, Outcome
from ...rules.log import Decision
from ...spec.evaluate import holds
from ...spec.state import State
from ...spec.values import Value, as_text
from ...spec.world import World
from ..engine import Engine, asks_for_turn
from ..errors import RefusedError
from ..line import Line
from ..models.model import ContextFullError
from ..narrator import DEFAULT_CONTEXT, DEFAULT_REPLY_LENGTH
from ..playtest.coverage import Target, reached_in
from ..prompt import Moment, Prompt, PromptBuilder
from ..steps import Act, Input, Narration, Prompted, Ruling, Say, Set, Setup, Step, Wait

# What the player or the narrator says when it does not matter. It is nobody's keyword.
SILENCE = "…"
_NO_PROMPT = Prompted()
_NOTHING_FOUND = Ruling()


class Move(NamedTuple):
    """One step of a playtest."""

    say: str | None = None
    action: str | None = None
    choice: Value = None
    set: dict[str, Value] | None = None
    wait: float | None = None
    # For the turns that it starts, in order. Any further turn gets silence.
    replies: tuple[str, ...] = ()
    # The statements that the referee finds in the first of them.
    shows: tuple[str, ...] = ()

    def input(self) -> Input:
        if self.action is not None:
            return Act(self.action, self.choice, id="")
        if self.set is not None:
            return Set(self.set, id="")
        return Wait(self.wait, id="") if self.wait is not None else Say(self.say or SILENCE, id="")

    def written(self) -> dict[str, Any]:
        keys = self._asdict() | {"replies": None, "reply": list(self.replies) or None}
        keys["shows"] = list(self.shows) or None
        if len(self.replies) == 1:
            keys["reply"] = self.replies[0]
        return {key: value for key, value in keys.items() if value is not None}


@dataclass(slots=True, eq=False)
class Play:
    """A story from its opening to some move. Longer plays share it."""

    earlier: "Play | None"
    # With exactly the replies that were asked for. An opening has an empty move.
    move: Move
    line: Line
    state: State
    # What the last move came to.
    steps: list[Step]
    reached: list[Target]
    decisions: list[Decision]
    length: int = 0
    # It began as one of the world's own playtests.
    given: bool = False
    # An ending has been reached from it.
    can_end: bool = False
    # A bit for each rule that has fired in it.
    done: int = 0

    def plays(self) -> list["Play"]:
        """The opening, and the play up to each move."""
        found: list[Play] = [self]
        while earlier := found[-1].earlier:
            found.append(earlier)
        return found[::-1]

    def moves(self) -> list[Move]:
        return [play.move for play in self.plays()[1:]]


@dataclass(slots=True)
class Tally:
    turns: int = 0
    # Those of them that had a reply from the narrator.
    narrated: int = 0


@dataclass(slots=True)
class Wanted:
    """What is still looked for. Prompts are built, and decisions kept, only for its sake."""

    rules: set[str] = field(default_factory=set)
    entries: set[str] = field(default_factory=set)


class _Engine(Engine):
    """The same few replies come again and again, so each is parsed once. No step is stored."""

    def __init__(self, world: World, log: Log) -> None:
        super().__init__(world, Setup("0"), log)
        parse = super().read
        self._parsed = lru_cache(4096)(lambda parts: parse(Narration(parts)))
        self._ids = map(str, count())

    def _new_id(self) -> str:
        return next(self._ids)

    def read(self, narration: Narration) -> Reply:
        return self._parsed(narration.parts)


class Player:
    def __init__(self, world: World, wanted: Wanted | None = None) -> None:
        """With nothing named as wanted, it builds every prompt and keeps every decision."""
        self.world = world
        self.tally = Tally()
        self._wanted = wanted
        self._log = Log(only=wanted.rules if wanted else None)
        self.engine: Engine = _Engine(world, self._log)
        self._prompts = PromptBuilder(self.engine)
        self._bits = {id: 1 << number for number, id in enumerate(world.rules)}
        self._timed = any(entry.sticky or entry.cooldown for entry in world.entries.values())
        context = world.settings.context or DEFAULT_CONTEXT
        self._room = context - min(
            world.settings.reply_length or DEFAULT_REPLY_LENGTH, context // 4
        )
        # The last move's prompt with the state that it saw, or why none could be built.
        self.prompt: tuple[Prompt, State] | ContextFullError | None = None

    def open(self, seed: str, greeting: int) -> Play:
        self._begin()
        self.engine.set_up(Setup(seed))
        line = self.engine.greet(greeting)
        return self._played(None, Move(), line, [line.head], [])

    def make(self, play: Play, move: Move) -> Play | None:
        """None if the world does not allow it, or it comes to nothing."""
        if play.state.ending is not None:
            return None
        self._begin()
        # A line gives up its state when it grows, and this one may grow many ways.
        line = before = Line(play.line.head, play.line.earlier, play.state)
        replies: list[str] = []
        sent: list[str] = []
        if isinstance(input := move.input(), Say):
            line = self._turn(line, [input], move, replies, sent)
        else:
            try:
                line = self.engine.take(line, input)
            except RefusedError:
                return None
            if line is before:
                return None
        steps = [line.head]
        while asks_for_turn(line.head, line.state):
            line = self._turn(line, [], move, replies, sent)
            steps.append(line.head)
        if move.replies != tuple(replies):
            move = move._replace(replies=tuple(replies))
        return self._played(play, move, line, steps, sent)

    def make_like(self, play: Play, move: Move) -> Play | None:
        """A move from another play. A choice that is not on offer gives way to the most like it."""
        if (made := self.make(play, move)) or move.choice is None:
            return made
        action = self.world.actions.get(move.action or "")
        options = self.engine.choices(action, play.state) if action else None
        if options and move.choice not in options:
            chosen = as_text(move.choice)
            alike = [len(commonprefix([as_text(option), chosen])) for option in options]
            if max(alike):
                return self.make(play, move._replace(choice=options[alike.index(max(alike))]))
        return None

    def follow(self, play: Play, moves: Iterable[Move]) -> Play:
        """Those of the moves that can be made."""
        for move in moves:
            play = self.make(play, move) or play
        return play

    def again(self, play: Play) -> Play:
        return self.follow(self.open(play.state.seed, play.state.greeting), play.moves())

    def _begin(self) -> None:
        self._log.decisions, self._log.effects, self.prompt = [], [], None

    def _turn(
        self, line: Line, inputs: list[Say], move: Move, replies: list[str], sent: list[str]
    ) -> Line:
        said = inputs[0].text if inputs else ""
        turn, prompted = self.engine.start_turn(line, inputs), _NO_PROMPT
        if self._needs_prompt(turn):
            try:
                moment = Moment(line, turn, said, move="say" if said else "narrate")
                prompt = self._prompts.build(moment, self._room, "scripted")
                self.prompt, prompted = (prompt, turn.state), prompt.prompted
                sent += sorted(prompt.selection.sent)
            except ContextFullError as error:
                self.prompt = error
        ruling = Ruling(shown=move.shows) if move.shows and not replies else _NOTHING_FOUND
        replies.append(move.replies[len(replies)] if move.replies[len(replies) :] else SILENCE)
        narration = Narration((replies[-1],), prompted=prompted, ruling=ruling)
        return self.engine.settle(line, turn, inputs, narration)

    def _needs_prompt(self, turn: Outcome) -> bool:
        if self._wanted is None:
            return True
        entries, state = self.world.entries, turn.state
        return any(
            self._timed
            or (
                state.enabled.get(f"entries.{id}", entries[id].enabled)
                and holds(entries[id].condition, state.scope(id))
            )
            for id in self._wanted.entries
        )

    def _played(
        self, earlier: Play | None, move: Move, line: Line, steps: list[Step], sent: list[str]
    ) -> Play:
        self.tally.turns += 1
        self.tally.narrated += bool(move.replies)
        reached = [Target("entry", id) for id in sent]
        play = Play(earlier, move, line, line.state, steps, reached, self._log.decisions)
        if earlier:
            play.length, play.given, play.done = earlier.length + 1, earlier.given, earlier.done
        for step in steps:
            reached += reached_in(step, self.world)
            for id in step.fired:
                play.done |= self._bits[id]
        return play
