"""Playing a script: the same `Story` as the browser drives, on a real temporary database."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...rules import Outcome, Rulebook
from ...spec.effects import Refusal
from ...spec.package import Package
from ...spec.problems import did_you_mean
from ...spec.state import ENGINE, State
from ...spec.world import World
from ..cast import cast_of
from ..errors import RefusedError
from ..line import Line
from ..models.model import ModelError
from ..steps import Act, Persona, PlayOn, Say, Set, Setup, Step
from ..store import Store
from ..story import Story
from .casting import Casting, RealModels
from .coverage import broken_invariants
from .report import Report, misses
from .script import Expect, Script, ScriptStep
from .scripted import NO_REPLY


@dataclass(frozen=True, slots=True)
class Played:
    # 0 is the opening, and has no step.
    number: int
    step: ScriptStep | None
    report: Report
    misses: list[str]
    # The story after it, and the steps that it added.
    line: Line
    steps: list[Step]
    setup: Setup


class StepError(Exception):
    """A step that could not be played at all, so the script cannot go on."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


async def play(
    package: Package, script: Script, real: RealModels | None = None
) -> AsyncGenerator[Played, None]:
    """The opening, and then each step as soon as it ends."""
    real = real or RealModels()
    _check_start(package, script)
    with TemporaryDirectory(prefix="taleloom-") as folder:
        player = _Player(Path(folder) / "playtest.db", Casting(package.world, real))
        try:
            report = await player.begin(package, script)
            yield player.played(0, None, report, script.opening)
            for number, step in enumerate(script.steps, 1):
                _check_shows(package.world, number, step)
                try:
                    report = await player.take(step)
                except (RefusedError, ModelError) as error:
                    raise StepError(number, str(error)) from None
                played = player.played(number, step, report, step.expect)
                if player.model.replies and not real.narrator and not report.refused:
                    played.misses.append("reply: the narrator was not asked for one")
                yield played
        finally:
            player.store.close()


def _check_start(package: Package, script: Script) -> None:
    if script.state:
        starts = {id: variable.start for id, variable in package.world.variables.items()}
        trial = Outcome(Rulebook(package.world), State("", starts), {})
        trial.set(script.state, ENGINE)
        if trial.refused:
            raise StepError(0, f"state: {RefusedError(trial.refused[0])}")


def _check_shows(world: World, number: int, step: ScriptStep) -> None:
    known = [each for statements in world.statements.values() for each in statements]
    for statement in step.shows:
        if statement not in known:
            hint = did_you_mean(statement, known)
            raise StepError(number, f"shows: no rule waits for '{statement}'. {hint}".strip())


class _Player:
    story: Story

    def __init__(self, database: Path, casting: Casting) -> None:
        self.model = casting.narrator
        self._casting = casting
        self.store = Store(database)
        self._database = database
        self._added: list[Step] = []
        self._broken: dict[str, str] = {}

    def played(
        self, number: int, step: ScriptStep | None, report: Report, expect: Expect
    ) -> Played:
        """An invariant counts against the step that broke it, and not against all that follow."""
        world, line, before = self.story.world, self.story.line, self._broken
        self._broken = dict(broken_invariants(world, line.state))
        broken = [f"invariant {id}: {why}" for id, why in self._broken.items() if id not in before]
        missed = [*misses(expect, report, world), *broken]
        return Played(number, step, report, missed, line, self._added, self.story.setup)

    async def begin(self, package: Package, script: Script) -> Report:
        persona = Persona(script.persona.name, script.persona.description)
        setup = Setup(script.seed, persona, script.state)
        self.cast = cast_of(package.world, persona)
        self.story = await Story.begin(self.store, package, self._casting.lineup, setup)
        self._added = [self.story.line.head]
        return Report.of(package.world, self.cast, self.story.line, self._added)

    async def take(self, step: ScriptStep) -> Report:
        self.model.prompt = None
        self.model.replies.clear()
        self._casting.referee.shows = step.shows
        rewritten = step.go_on if step.regenerate is None else step.regenerate
        self.model.replies += [*([] if rewritten is None else [rewritten]), *step.reply]
        before = self.story.line
        refused: list[Refusal] = []
        try:
            steps = await self._make(step)
        except RefusedError as error:
            # Trying a locked door is a fair thing for a playtest to do.
            if step.action is None and step.set is None and step.force is None:
                raise
            steps, refused = [], [error.refusal]
        except ModelError as error:
            # A script need not answer a turn that a rule asked for: it stays owed.
            steps = self.story.line.since(self.story.line.shared_with(before))
            if error.code != NO_REPLY or not steps:
                raise
        story, self._added = self.story, steps
        if failure := story.canon.trouble("referee"):
            raise ModelError(failure.code, f"The referee failed. {failure.message}", failure.hint)
        return Report.of(story.world, self.cast, story.line, steps, refused, self.model.prompt)

    async def _make(self, step: ScriptStep) -> list[Step]:
        story = self.story
        match step:
            case ScriptStep(say=str(text)):
                return await story.play(Say(text))
            case ScriptStep(action=str(action)):
                return await story.play(Act(action, step.choice))
            case ScriptStep(set=dict(values)):
                return await story.play(Set(values))
            case ScriptStep(force=dict(values)):
                return await story.play(Set(values, forced=True))
            case ScriptStep(play_on=True):
                return await story.play(PlayOn())
            case ScriptStep(greeting=int(index)):
                return await story.greet(index)
            case ScriptStep(regenerate=str()):
                return await story.regenerate()
            case ScriptStep(go_on=str()):
                return await story.go_on()
            case ScriptStep(edit=str(raw)):
                return await story.edit(raw)
            case ScriptStep(swipe=int(index)):
                return await story.swipe(index)
            case ScriptStep(wait=float(seconds)):
                return await story.wait(seconds)
            case ScriptStep(undo=int(exchanges)):
                await story.undo(exchanges)
            case ScriptStep(reload=True):
                await story.close()
                self.store.close()
                self.store = Store(self._database)
                self.story = await Story.open(self.store, story.id, self._casting.lineup)
            case _:
                pass
        return []
