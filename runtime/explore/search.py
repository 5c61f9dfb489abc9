"""The search: go back to a play that showed promise, and go on from it, by plan or by whim."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from ...spec.world import World
from ..playtest.coverage import Target
from .acting import Actor
from .conditions import names_in
from .goals import Goal
from .levers import Levers
from .moves import Move, Play, Player
from .novelty import Archive
from .planner import Plan, Planner
from .tally import Tally

_MOST_REPEATS = 100
_INSISTENCE = (1, 1, 1, 1, 1, 1, 3, 8)


class Near(NamedTuple):
    gap: float
    play: Play


class Table:
    """What all the searches of one world share."""

    def __init__(self, world: World, seed: str, on_turn: Callable[[int], object]) -> None:
        self.world = world
        self.random = Random(seed)
        self.tally = Tally(world)
        self.player = Player(world, self.tally.wanted)
        self.levers = Levers(self.player.engine)
        self.planner = Planner(self.levers, self.random)
        self.actor = Actor(self.player.engine, self.levers, self.random)
        self.on_turn = on_turn

    @property
    def turns(self) -> int:
        return self.player.tally.turns


class Search:
    """Everything that can follow one play."""

    def __init__(self, table: Table, first: Play, until: int) -> None:
        self._table, self._random, self._first = table, table.random, first
        # No move is made after this many turns.
        self.until = until
        self.archive = Archive(table.levers, first)
        # For each goal: the state nearest to it, and the nearest that a move came which woke it.
        self.by_state: dict[Goal, Near] = {}
        self.by_waking: dict[Goal, Near] = {}
        # The turn on which it last reached something for the first time, or came nearer to a goal.
        self.progressed = table.turns
        self._reached: set[Target] = set()
        self._is_novel = False
        # The endings that it has reached with no playtest's help.
        self.ended: set[str] = set()
        self._tries = Counter[Goal]()
        self._goal: Goal | None = None
        self.note(first)

    def note(self, play: Play) -> Play:
        table = self._table
        table.tally.note(play)
        if play.state.ending is not None and not play.given:
            self.ended.update(target.name for target in play.reached if target.kind == "ending")
        self._is_novel = self.archive.note(play)
        if not self._reached.issuperset(play.reached):
            self._reached.update(play.reached)
            self.progressed = table.turns
        for rule in dict.fromkeys(decision.rule for decision in play.decisions):
            for goal in table.tally.goals_of(rule):
                if nearest := goal.nearest_decision(play, table.world):
                    self._keep(self.by_waking, goal, nearest[0], play)
        if self._goal and play.state.ending is None:
            self._keep(self.by_state, self._goal, self._goal.gap_in(play), play)
        table.on_turn(table.turns)
        return play

    def follow(self, play: Play, moves: Iterable[Move]) -> Play:
        """Those of another play's moves that can be made."""
        for move in moves:
            if self._is_over(play):
                break
            if made := self._table.player.make_like(play, move):
                play = self.note(made)
        return play

    def wander(self, play: Play | None = None) -> None:
        """A few moves at random, and more for as long as they show something new."""
        random, self._goal = self._random, None
        play = play or self.archive.pick(random)
        # Some walks do without a kind of move, or those that end stories would end them all.
        tastes = [random.choice(weights) for weights in ((1, 6, 12), (0, 2, 4), (0, 0, 3), (0, 1))]
        left = random.choice((4, 8, 24))
        while left > 0 and not self._is_over(play):
            whim = self._table.actor.whim(play.state, tastes)
            # Doing one thing over and over is how something gets used up.
            for _ in range(random.choice(_INSISTENCE)):
                play, before = self._carry_out(whim, play), play
                left -= 1
                if play is before:
                    break
                left = max(left, 3) if self._is_novel else left
        self.archive.note_far(play, random)

    def pursue(self, goals: list[Goal]) -> None:
        """Of a few of the goals, the one that has been tried least."""
        random = self._random
        self._goal = goal = min(random.choices(goals, k=3), key=self._tries.__getitem__)
        self._tries[goal] += 1
        near = self.by_waking.get(goal) or self.by_state.get(goal)
        if near and self._tries[goal] > 8 and random.random() < 1 / (8 + near.play.length / 8):
            return self._leave_out(near.play, goal)
        play = self._start_for(goal)
        for _ in range(random.choice((1, 2, 4))):
            plan = self._table.planner.plan(goal, play.state)
            if not plan.intents:
                return self.wander(play)
            play = self._repeat(plan, play, goal)
            if self._is_over(play) or (goal.kind, goal.id, goal.otherwise) in play.reached:
                break
        return self.archive.note_far(play, random)

    def _start_for(self, goal: Goal) -> Play:
        random = self._random
        by_state, by_waking, draw = (
            self.by_state.get(goal),
            self.by_waking.get(goal),
            random.random(),
        )
        if draw < 0.3 and by_state:
            play = by_state.play
        elif draw < 0.5 and by_waking:
            play = self._back(by_waking.play, random.randint(0, 3))
        elif draw < 0.6:
            play = self.archive.fullest
        else:
            picked = [self.archive.pick(random) for _ in range(random.choice((1, 4)))]
            play = min(picked, key=goal.gap_in)
        if random.random() < 0.2:
            play = self._back(play, random.randint(1, play.length + 1))
        return play if play.state.ending is None else self._back(play, 1)

    def _back(self, play: Play, moves: int) -> Play:
        for _ in range(moves):
            if play.earlier and play is not self._first:
                play = play.earlier
        return play

    def _repeat(self, plan: Plan, play: Play, goal: Goal) -> Play:
        """Once, and again for as long as that brings the goal nearer."""
        before = goal.gap_in(play)
        for _ in range(_MOST_REPEATS):
            play = self._carry_out(plan, play)
            if (after := goal.gap_in(play)) >= before or self._is_over(play):
                break
            before = after
        return play

    def _carry_out(self, plan: Plan, play: Play) -> Play:
        actor = self._table.actor
        for beat in actor.beats(plan):
            play = self.follow(play, actor.moves(beat, plan.hints, play.state))
        return play

    def _leave_out(self, play: Play, goal: Goal) -> None:
        """The play again, without a move that changed something which the goal depends on."""
        plays = play.plays()[self._first.length :]
        name = self._random.choice(names_in(goal.condition) or [""])
        changing = [
            number
            for number, each in enumerate(plays[1:], 1)
            if any(change.path[:1] == (name,) for step in each.steps for change in step.changes)
        ]
        if plays[1:]:
            at = self._random.choice(changing or range(1, len(plays)))
            self.follow(plays[at - 1], [each.move for each in plays[at + 1 :]])

    def _is_over(self, play: Play) -> bool:
        return play.state.ending is not None or self._table.turns >= self.until

    def _keep(self, nearest: dict[Goal, Near], goal: Goal, gap: float, play: Play) -> None:
        known = nearest.setdefault(goal, Near(gap, play))
        if gap < known.gap:
            self.progressed = self._table.turns
        # One as near takes its place now and then, since the first may lead nowhere.
        elif gap > known.gap or (play.length >= known.play.length and self._random.random() > 0.1):
            return
        nearest[goal] = Near(gap, play)
