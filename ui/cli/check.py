"""`taleloom check`: everything that is wrong with a world."""

from collections.abc import Sequence
from dataclasses import asdict
from json import dumps
from typing import Annotated

import typer

from ...runtime.library import find_world
from ...spec.loading import load_world
from ...spec.problems import LoadError, Problem
from .options import DataDir
from .saying import say


def check(
    world: Annotated[
        str, typer.Argument(metavar="WORLD", help="A file, a folder, a zip or a world's name.")
    ],
    json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Find the problems in a world. Exits with 1 if any is an error."""
    try:
        package = load_world(find_world(world, data_dir))
        name, problems = package.world.name, package.warnings
    except LoadError as error:
        name, problems = None, error.problems
    if json:
        typer.echo(dumps({"ok": name is not None, "problems": [asdict(p) for p in problems]}))
    else:
        for problem in problems:
            say(str(problem))
        say(_summary(name, problems))
    if name is None:
        raise typer.Exit(1)


def _summary(name: str | None, problems: Sequence[Problem]) -> str:
    counts = {word: sum(p.severity == word for p in problems) for word in ("error", "warning")}
    found = " and ".join(f"{n} {word}{'s' * (n > 1)}" for word, n in counts.items() if n)
    return f"{name}: {found or 'no problems'}." if name else f"Found {found}."
