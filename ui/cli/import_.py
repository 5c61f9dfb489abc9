"""`taleloom import`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from ...runtime.imports import Arrival, import_file, story_from
from ...runtime.library import find_world, named_worlds, world_id
from ...runtime.paths import data_folder
from ...runtime.report import report
from ...spec.problems import LoadError
from .options import Database, DataDir
from .saying import say


def import_(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Worlds, cards, lorebooks, bundles, regex scripts, chats or stories.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Default: your library."),
    ] = None,
    into: Annotated[
        str | None,
        typer.Option(metavar="WORLD", help="Add a lorebook or bundle to it, or play a chat in it."),
    ] = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Turn other engines' files into worlds that you can play and edit."""
    if output and len(files) > 1:
        raise typer.BadParameter("a folder holds one world: give one file.", param_hint="--output")
    host = None if into is None else find_world(into, data_dir)
    if len(files) == 1:
        _import(files[0], output, host, database, data_dir)
        return
    failed = 0
    # Chats go last, to find their cards.
    for file in sorted(files, key=lambda file: file.lower().endswith(".jsonl")):
        say(f"{file}:")
        try:
            path = _import(file, None, host, database, data_dir).path
            # If the first addition went to a copy of the world, the rest follow it there.
            host = host and path
        except LoadError as error:
            failed += 1
            for problem in error.problems:
                say(str(problem))
        say("")
    say(f"Imported {len(files) - failed} of {len(files)} files.")
    if failed:
        raise typer.Exit(1)


def _import(
    file: str, output: Path | None, host: Path | None, database: str | None, data_dir: Path | None
) -> Arrival:
    folder = data_folder(data_dir)
    arrival = import_file(find_world(file, data_dir), folder, output and output.expanduser(), host)
    if arrival.waiting:
        _add_story(arrival, database, folder)
    for line in [*report(arrival.notes), *[""] * bool(arrival.notes), _outcome(arrival)]:
        say(line)
    named = not output and arrival.path in named_worlds(data_dir).values()
    world = world_id(arrival.path) if named else str(arrival.path)
    if arrival.waiting:
        say(f"The {arrival.kind} is among your stories. To go on with it: taleloom")
    else:
        say("To play it: taleloom serve " + (f'"{world}"' if " " in world else world))
    return arrival


def _outcome(arrival: Arrival) -> str:
    if arrival.outcome == "added":
        return f"Added to {arrival.name}, in {arrival.path}"
    if arrival.outcome == "written":
        return f"Wrote {arrival.name} to {arrival.path}"
    if arrival.kind in ("chat", "story"):
        return f"Its world is {arrival.name}, in {arrival.path}"
    return f"{arrival.name} is already in your library, in {arrival.path}"


def _add_story(arrival: Arrival, database: str | None, folder: Path) -> None:
    from ...runtime.store import Store

    assert arrival.waiting
    store = Store(database or folder / "taleloom.db")
    try:
        asyncio.run(story_from(arrival.waiting, world_id(arrival.path), store, folder))
    finally:
        store.close()
