"""`taleloom export`."""

from pathlib import Path
from typing import Annotated

import typer

from ...runtime.imports import left_behind
from ...runtime.library import find_world
from ...runtime.report import report
from ...spec.loading import load_file
from ...spec.problems import LoadError, Problem
from ...spec.saving import contents, write_card, write_zip
from .options import DataDir
from .saying import say


def export(
    world: Annotated[str, typer.Argument(metavar="WORLD", help="A path, or a world's name.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="A .zip, or a .png character card."),
    ],
    data_dir: DataDir = None,
) -> None:
    """Put a world in one file, to share it."""
    output, ending = output.expanduser(), output.suffix.lower()
    if ending not in (".zip", ".png"):
        raise typer.BadParameter("its name must end in .zip or .png.", param_hint="--output")
    path = find_world(world, data_dir)
    loaded = load_file(path)
    package = loaded.package
    own = [path, *(Path(loaded.file).parent / name for name in package.media if loaded.text)]
    if output.exists() and any(each.exists() and output.samefile(each) for each in own):
        message = "The world is read from this file, so nothing was written."
        raise LoadError([Problem("in-the-way", message, "Name another.", file=str(output))])
    files = contents(package, loaded.text)
    notes = [*package.warnings, *left_behind(loaded, files)]
    if ending == ".zip":
        write_zip(files, output)
    else:
        notes += write_card(package, output)
    for line in [*report(notes), *[""] * bool(notes), f"Wrote {package.world.name} to {output}"]:
        say(line)
