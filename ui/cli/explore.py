"""`taleloom explore`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from ...runtime.library import find_world
from ...spec.loading import load_world
from ...spec.package import Package
from ...spec.problems import LoadError
from .options import DataDir
from .saying import say

if TYPE_CHECKING:
    from ...runtime.explore import Exploration, Finding
    from ...runtime.playtest import Script

DEFAULT_TURNS = 20_000
_PLURALS = {"rule": "rules", "entry": "entries", "action": "actions", "ending": "endings"}


def explore(
    world: Annotated[str, typer.Argument(metavar="WORLD", help="A path, or a world's name.")],
    turns: Annotated[int, typer.Option(min=1, help="How long to search.")] = DEFAULT_TURNS,
    seed: Annotated[str, typer.Option(help="The same seed gives the same report.")] = "0",
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="Write each finding's playtest here."
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Play a world thousands of times with no model, to find its faults. Exits with 1 on any."""
    from ...runtime import explore as exploring

    package = load_world(find_world(world, data_dir))
    if output:
        output.mkdir(parents=True, exist_ok=True)
    playtests = list(_playtests(package))
    with _progress(turns) as on_turn:
        found = exploring.explore(package.world, playtests, turns, seed, on_turn)
    files = [output and str(_save(finding, output)) for finding in found.findings]
    if as_json:
        report = {
            "ok": not found.findings,
            "seed": seed,
            "turns": found.turns,
            "narrated": found.narrated,
            "coverage": {
                _PLURALS[kind]: {"reached": reached, "total": total}
                for kind, (reached, total) in found.reached.items()
            },
            "findings": [
                asdict(finding) | {"file": file}
                for finding, file in zip(found.findings, files, strict=True)
            ],
        }
        print(json.dumps(report, ensure_ascii=False))
    else:
        for finding, file in zip(found.findings, files, strict=True):
            playtest = [f"Playtest: {file}"] if file else ["", *finding.playtest.split("\n")[:-1]]
            for line in (finding.message, f"  {finding.why}", *(f"  {ln}" for ln in playtest), ""):
                say(line.rstrip())
        say(_summary(package.world.name, found))
    raise typer.Exit(1 if found.findings else 0)


def tally(reached: dict[str, tuple[int, int]]) -> str:
    counts = (
        f"{some:,} of {all:,} {_PLURALS[kind]}" for kind, (some, all) in reached.items() if all
    )
    return ", ".join(counts) or "all there is"


def _playtests(package: Package) -> Iterator["Script"]:
    from ...runtime.playtest import read_script

    for name, read in package.tests.items():
        try:
            yield read_script(read(), name)
        except LoadError:
            typer.echo(
                f"{name} cannot be read, and is left out. `taleloom test` says why.", err=True
            )


@contextmanager
def _progress(turns: int) -> Iterator[Callable[[int], object]]:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.completed:,} turns")
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:
        bar = bars.add_task("Exploring", total=turns)

        def show(played: int) -> None:
            if played % 50 == 0:
                doing = "Exploring" if played < turns else "Looking for dead ends"
                bars.update(bar, completed=played, description=doing)

        yield show


def _save(finding: "Finding", folder: Path) -> Path:
    """Beside any file of that name that holds something else."""
    from ...spec.saving.names import numbered, slug

    data = finding.playtest.encode()
    paths = (folder / f"{name}.yaml" for name in numbered(slug(f"{finding.kind} {finding.id}")))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    path.write_bytes(data)
    return path


def _summary(name: str, found: "Exploration") -> str:
    count = len(found.findings)
    findings = f"{count:,} finding{'s' * (count > 1)}" if count else "nothing found"
    return f"{name}: {findings} in {found.turns:,} turns. Reached {tally(found.reached)}."
