"""`taleloom import`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from ...runtime.imports import Arrival, import_file, story_from
from ...runtime.library import find_world, named_worlds, world_id
from ...runtime.paths import data_folder
from ...runtime.report import report
from ...spec.package import Package
from .check import say
from .options import DataDir


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A world, a card, a lorebook, a bundle or a chat.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Default: your library."),
    ] = None,
    into: Annotated[
        str | None,
        typer.Option(metavar="WORLD", help="Add a lorebook or bundle to it, or play a chat in it."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Turn another engine's file into a world that you can play and edit."""
    folder = data_folder(data_dir)
    host = None if into is None else find_world(into, data_dir)
    arrival = import_file(find_world(file, data_dir), folder, output and output.expanduser(), host)
    if arrival.waiting:
        _begin_story(arrival.waiting, world_id(arrival.path), folder)
    for line in [*report(arrival.notes), *[""] * bool(arrival.notes), _outcome(arrival)]:
        say(line)
    named = not output and arrival.path in named_worlds(data_dir).values()
    world = world_id(arrival.path) if named else str(arrival.path)
    if arrival.waiting:
        say("The chat is among your stories. To go on with it: taleloom")
    else:
        say("To play it: taleloom serve " + (f'"{world}"' if " " in world else world))


def _outcome(arrival: Arrival) -> str:
    if arrival.outcome == "added":
        return f"Added to {arrival.name}, in {arrival.path}"
    if arrival.outcome == "written":
        return f"Wrote {arrival.name} to {arrival.path}"
    if arrival.kind == "chat":
        return f"Its world is {arrival.name}, in {arrival.path}"
    return f"{arrival.name} is already in your library, in {arrival.path}"


def _begin_story(package: Package, world: str, folder: Path) -> None:
    from ...runtime.store import Store

    store = Store(folder / "taleloom.db")
    try:
        asyncio.run(story_from(package, world, store, folder))
    finally:
        store.close()
