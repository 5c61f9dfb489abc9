"""`taleloom test`."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack, aclosing
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...runtime.library import find_world
from ...runtime.models import Connection, Model, ModelError, ModelSettings
from ...runtime.models.connection import is_embedded
from ...runtime.paths import data_folder
from ...spec.loading import load_world, read_yaml
from ...spec.package import Package
from ...spec.problems import LoadError
from ...spec.values import as_json
from .choosing import chosen_connection, open_with_progress
from .explore import tally
from .options import BaseUrl, DataDir, ModelName

if TYPE_CHECKING:
    from ...runtime.playtest import Coverage, Played, RealModels


@dataclass(frozen=True, slots=True)
class _Output:
    json: bool
    prompts: bool
    transcript: bool
    # A real model is at work.
    timed: bool

    def say(self, text: str) -> None:
        """Words for people stay out of the way of JSON lines."""
        print(text, file=sys.stderr if self.json else sys.stdout, flush=True)

    def show(self, played: "Played") -> None:
        report = played.report
        if self.json:
            line = {field.name: getattr(report, field.name) for field in fields(report)}
            if not self.prompts:
                del line["prompt"]
            line |= _timings(played) if self.timed else {}
            print(json.dumps(line, ensure_ascii=False, default=asdict), flush=True)
            return
        if self.transcript or (self.prompts and report.prompt):
            self.say(f"\n> {_title(played)}")
        if self.prompts:
            for message in report.prompt or ():
                self.say(f"--- {message['role']} ---\n{message['content']}")
        if self.transcript:
            told = [report.text] if report.prompt or not played.step else []
            for paragraph in filter(None, [*told, *(f"* {text}" for text in report.notices)]):
                self.say(paragraph)


def playtest(
    world: Annotated[str, typer.Argument(help="A path, or a world's name.")],
    scripts: Annotated[
        list[Path] | None, typer.Argument(help="Default: those in the world's tests/ folder.")
    ] = None,
    as_lines: Annotated[bool, typer.Option("--json", help="One JSON line for each step.")] = False,
    prompts: Annotated[bool, typer.Option("--prompts", help="Show each prompt too.")] = False,
    live: Annotated[bool, typer.Option("--live", help="Let a real model narrate.")] = False,
    referee: Annotated[
        bool, typer.Option("--referee", help="Let a real model decide what each reply changed.")
    ] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="List what the playtests never reach.")
    ] = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Play a world's playtests, and check what they expect."""
    from ...runtime.playtest import Coverage

    if (model or base_url) and not (live or referee):
        needs = "a model only narrates with --live, or judges with --referee."
        raise typer.BadParameter(needs, param_hint="--model")
    path = find_world(world, data_dir)
    package = load_world(path)
    files = [(str(script), script.read_bytes()) for script in scripts or ()]
    folder = path.parent if path.suffix.lower() in (".yaml", ".yml") else path
    files = files or [(str(folder / name), read()) for name, read in package.tests.items()]
    if not files:
        sys.exit(
            f"{world} has no playtests. Name a script, or put some in tests/ beside world.yaml."
        )
    output = _Output(as_lines, prompts, transcript=live, timed=live or referee)
    covered = Coverage(package.world) if coverage else None

    async def run() -> int:
        async with AsyncExitStack() as stack:
            real = await _real_models(stack, live, referee, model, base_url, data_dir)
            return sum([await _run(package, *file, real, output, covered) for file in files])

    passed = asyncio.run(run())
    if covered:
        output.say(f"\nThe playtests reach {tally(covered.counts())}.")
        for target in covered.missed:
            output.say(f"  missed {target.kind}: {target.name}")
    if not as_lines:
        output.say(f"{passed} passed, {len(files) - passed} failed")
    raise typer.Exit(0 if passed == len(files) else 1)


async def _real_models(
    stack: AsyncExitStack,
    live: bool,
    referee: bool,
    name: str | None,
    base_url: str | None,
    data_dir: Path | None,
) -> "RealModels":
    """As in play, an embedded narrator has a referee without asking."""
    from ...runtime.playtest import RealModels

    if not (live or referee):
        return RealModels()
    folder, opened = data_folder(data_dir), list[tuple[Connection, Model]]()

    async def model_of(connection: Connection | None) -> Model:
        if connection is None:
            hint = "Add --model, or choose one with `taleloom model set`."
            raise ModelError(
                "no-model", f"{'--live' if live else '--referee'} needs a model.", hint
            )
        if not opened or opened[-1][0] != connection:
            opened.append((connection, await open_with_progress(connection, folder)))
            stack.push_async_callback(opened[-1][1].close)
        return opened[-1][1]

    narrating = chosen_connection(name, base_url, folder)
    judging = narrating if name else ModelSettings(folder).connection("referee")
    narrator = await model_of(narrating) if live else None
    referee |= bool(live and narrating and is_embedded(narrating.model))
    judge = await model_of(judging) if referee else None
    return RealModels(narrator, judge, [m for each, m in opened if is_embedded(each.model)])


async def _run(
    package: Package,
    file: str,
    data: bytes,
    real: "RealModels",
    output: _Output,
    covered: "Coverage | None",
) -> bool:
    from ...runtime.playtest import StepError, play, read_script

    try:
        script = read_script(data, file)
    except LoadError as error:
        print(error, file=sys.stderr)
        return False
    failures: list[tuple[int, str]] = []
    try:
        async with aclosing(play(package, script, real)) as steps:
            async for played in steps:
                output.show(played)
                if covered:
                    covered.note(played.line, played.steps, played.setup)
                if played.misses:
                    why = [f"({r.source} was refused: {r.reason})" for r in played.report.refused]
                    lines = [_title(played), *played.misses, *why]
                    failures.append((played.number, "\n    ".join(lines)))
    except StepError as error:
        failures.append((error.number, f"step {error.number} cannot be played\n    {error}"))
    if failures or not output.json:
        output.say(f"{'FAIL' if failures else 'ok  '} {script.name or file}")
    if failures:
        document = read_yaml(data, file)
        for number, text in failures:
            line = document.line(("steps", number - 1) if number else ("opening",))
            output.say(f"  {file}:{line}: {text}")
    return not failures


def _timings(played: "Played") -> dict[str, float | None]:
    """Of the step's last turn. What no real model did is left out."""
    narration = next((s.narration for s in reversed(played.steps) if s.kind == "turn"), None)
    timings: dict[str, float | None] = {}
    if narration and narration.ruling and narration.ruling.seconds:
        timings["referee_seconds"] = narration.ruling.seconds
    if narration and (usage := narration.usage) and usage.model != "scripted":
        timings |= {"narration_seconds": usage.seconds, "cached_tokens": usage.cached_tokens}
        timings["prompt_tokens"] = usage.prompt_tokens
    return timings


def _title(played: "Played") -> str:
    if played.step is None:
        return "the opening"
    ((move, value),) = played.step.moves.items()
    choice = "" if played.step.choice is None else f" {as_json(played.step.choice)}"
    return f"step {played.number}, {move} {json.dumps(value, ensure_ascii=False)[:70]}{choice}"
