"""`taleloom play`."""

import asyncio
import os
import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from ...runtime.library import find_world
from ...runtime.models import ModelError, ModelSettings
from ...runtime.paths import data_folder
from ...spec.loading import load_world
from .choosing import chosen_connection
from .options import BaseUrl, Database, DataDir, ModelName

if TYPE_CHECKING:
    from ...runtime.models.chosen import ChosenModels
    from ..window.opening import Opening


def play(
    world: Annotated[str, typer.Argument(help="A path, or a world's name.")],
    new: Annotated[bool, typer.Option("--new", help="Begin a new story.")] = False,
    story: Annotated[
        str | None,
        typer.Option(metavar="ID", help="An id or a title. Default: the world's last story."),
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal.")] = False,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Play in a window, with a creator's tools. With no model chosen, you narrate."""
    if new and story:
        raise typer.BadParameter("it cannot go with --new.", param_hint="--story")
    folder, path = data_folder(data_dir), find_world(world, data_dir)
    package = load_world(path)
    for warning in package.warnings:
        print(warning, file=sys.stderr)
    connection = chosen_connection(model, base_url, folder) if model or base_url else None

    from ...runtime.models.chosen import ChosenModels
    from ...runtime.store import Store
    from ..window.opening import Opening, last_story, named_story

    with closing(Store(database or folder / "taleloom.db")) as store:
        id = named_story(store, path, story) if story else None
        if not (id or new):
            id = last_story(store, path, package.world.name)
        opening = Opening(store, path, package, id)
        models = ChosenModels(ModelSettings(folder), connection)
        with suppress(KeyboardInterrupt):
            if text:
                asyncio.run(_in_terminal(opening, models))
            else:
                _in_window(opening, models)


def _in_window(opening: "Opening", models: "ChosenModels") -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from ..window.app import NoDisplayError, open_window

    try:
        with open_window(opening, models) as window:
            window.run()
    except NoDisplayError as error:
        sys.exit(f"Cannot open a window: {error}. Add --text to play in the terminal.")


async def _in_terminal(opening: "Opening", models: "ChosenModels") -> None:
    from .terminal import play_text

    if models.status().state == "unchosen":
        raise ModelError("no-model", "No model has been chosen.", "Add --model embedded.")
    try:
        await prepare(models)
        story = await opening.open(models.lineup)
        try:
            await play_text(story)
        finally:
            await story.close()
    finally:
        await models.close()


async def prepare(models: "ChosenModels") -> None:
    """Wait for the model, and tell of each tenth of a download."""
    told = ""
    while (status := models.status()).state == "preparing":
        if progress := status.progress:
            share = f" {10 * (10 * progress.done // progress.total)}%" if progress.total else ""
            if told != (told := progress.label + share):
                print(told, file=sys.stderr)
        await asyncio.sleep(0.1)
