"""One exploration, from the world's own playtests to the report."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ...spec.world import World
from ..playtest import Script
from ..playtest.coverage import counts_of
from .dead_ends import Prober
from .findings import Finding, Reporter
from .moves import Move
from .search import Search, Table

_LEAST_PATIENCE = 1500
# In turns: for shrinking all the playtests, and the least and most for one.
_SHRINKING, _LEAST_SHRINKING, _MOST_SHRINKING = 20_000, 50, 3000


@dataclass(frozen=True, slots=True)
class Exploration:
    # Every move counts as a turn. Those spent on dead ends are among them.
    turns: int
    narrated: int
    # For rules, entries, actions and endings: how many were reached, and how many there are.
    reached: dict[str, tuple[int, int]]
    findings: list[Finding]


def explore(
    world: World,
    playtests: Iterable[Script],
    turns: int,
    seed: str,
    on_turn: Callable[[int], object] = lambda _: None,
) -> Exploration:
    table = Table(world, seed, on_turn)
    tally, player = table.tally, table.player
    search = Search(table, player.open("0", 0), turns)
    for script in playtests:
        _follow(script, table, search)
    hardest = _search(table, search)
    dead_ends = []
    if hardest:
        # It gives up on a state only after more effort than any ending has needed.
        prober = Prober(table, max(_LEAST_PATIENCE, min(2 * hardest, turns)))
        dead_ends = list(
            prober.dead_ends(search.archive.plays(), max(turns // 4, min(turns * 2, 3000)))
        )

    # An ending speaks for its rule.
    unended = {
        target.id for target in tally.missing if target.kind == "ending" and not target.otherwise
    }
    missing = [t for t in tally.missing if t.kind != "rule" or t.id not in unended]
    missing.sort(key=lambda target: ("ending", "action", "rule", "entry").index(target.kind))
    count = len(tally.broken) + len(tally.failed) + len(missing)
    effort = min(max(_SHRINKING // (count or 1), _LEAST_SHRINKING), _MOST_SHRINKING)
    played, narrated = player.tally.turns, player.tally.narrated
    reporter = Reporter(table, search, effort)
    # Making a report's playtest is play too, and may reach what the search did not.
    unreached = {
        target: reporter.unreached(target, tally.goals[target], played)
        for target in missing
        if target in tally.missing
    }
    findings = [
        *(reporter.invariant(*found) for found in tally.broken.items()),
        *(reporter.failure(*found) for found in tally.failed.items()),
        *map(reporter.dead_end, dead_ends),
        *(finding for target, finding in unreached.items() if target in tally.missing),
    ]
    return Exploration(played, narrated, counts_of(tally.goals, tally.missing), findings)


def _search(table: Table, search: Search) -> int:
    """The turn on which it last reached a new ending with no playtest's help; 0 if it never did."""
    tally, random, greetings = table.tally, table.random, len(table.player.engine.greetings)
    goals, openings = list(tally.goals.values()), 0
    hardest = 0
    while table.turns < search.until:
        endings, turns = len(search.ended), table.turns
        sought, draw = tally.sought(), random.random()
        if openings < greetings or draw < 0.03:
            search.wander(
                search.note(table.player.open(str(openings // greetings), openings % greetings))
            )
            openings += 1
        elif sought and draw < (0.8 if tally.missing else 0.3):
            search.pursue(sought)
        elif draw < 0.5 and goals:
            search.pursue(goals)
        else:
            search.wander()
        if len(search.ended) > endings:
            hardest = table.turns
        if table.turns == turns:
            search.note(table.player.open(str(random.randrange(1000)), random.randrange(greetings)))
    return hardest


def _follow(script: Script, table: Table, search: Search) -> None:
    """As much of a playtest as a player could do, from its start."""
    steps = list(script.steps)
    greeting = steps.pop(0).greeting if steps and steps[0].greeting is not None else 0
    if script.state or greeting is None or greeting >= len(table.player.engine.greetings):
        return
    moves: list[Move] = []
    for step in steps:
        if step.moves.keys() & {"say", "action", "set", "wait"}:
            said = step.say and step.say.strip()
            move = Move(said, step.action, step.choice, step.set, step.wait, step.reply)
            moves.append(move._replace(shows=step.shows))
        elif not step.reload:
            break
    opening = table.player.open(script.seed, greeting)
    opening.given = True
    search.follow(search.note(opening), moves)
