"""`taleloom book new`."""

from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import ValidationError

from ....runtime.asking import refused
from ....runtime.library import find_world
from ....spec.keywords import fold
from ....spec.loading import load_world
from ....spec.values import whole
from ..options import BaseUrl, Database, DataDir, ModelName
from .opening import MaxTokens, Opened, Shelf, Yes, model_flags, say, shelved
from .telling import what_next
from .writing import Runner, chosen

if TYPE_CHECKING:
    from ....studio.books.origins import Suggested
    from ....studio.books.records import Origin

_MOST_LISTED = 20


def new(
    premise: Annotated[
        str, typer.Argument(metavar="[PREMISE]", help="A sentence or two about the book.")
    ] = "",
    world: Annotated[
        str, typer.Option(metavar="NAME", help="Start from a world, or its path.")
    ] = "",
    notes: Annotated[str, typer.Option(metavar="ID", help="From notes, by title or id.")] = "",
    story: Annotated[str, typer.Option(metavar="ID", help="From a story, by title or id.")] = "",
    retell: Annotated[bool, typer.Option("--retell", help="Tell the story again.")] = False,
    player: Annotated[str, typer.Option(metavar="NAME", help="The player's name in it.")] = "",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Of the book.")] = None,
    author: Annotated[str | None, typer.Option(metavar="NAME", help="For the title page.")] = None,
    language: Annotated[str | None, typer.Option(metavar="TAG", help="Such as en or zh.")] = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="It picks the audit.")] = None,
    length: Annotated[int | None, typer.Option(metavar="N", help="Words in a chapter.")] = None,
    chapters: Annotated[int | None, typer.Option(metavar="N", help="About how many.")] = None,
    yes: Yes = False,
    max_tokens: MaxTokens = None,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Begin a book from a premise, a world, notes or a story, and draft its story engine."""
    from ....studio.books.records import Steering

    if sum(map(bool, (world, notes, story))) > 1:
        raise typer.BadParameter("give only one of --world, --notes and --story.")
    if not (premise.strip() or world or notes or story):
        raise typer.BadParameter("give a PREMISE, or --world, --notes or --story.")
    if retell and not story:
        raise typer.BadParameter("it needs --story.", param_hint="--retell")
    if player and not (world or story):
        raise typer.BadParameter("it needs --world or --story.", param_hint="--player")
    texts = {"premise": premise, "title": title, "author": author}
    texts |= {"language": language, "genre": genre}
    given = {key: whole(text) for key, text in texts.items() if text and text.strip()}
    counts = {key: n for key, n in (("length", length), ("chapters", chapters)) if n is not None}
    with shelved(database, data_dir) as shelf:
        origin, suggested = _source(shelf, premise, world, notes, story, retell, player)
        try:
            steering = Steering.model_validate(suggested._asdict() | given | counts)
        except ValidationError as error:
            first = error.errors()[0]
            flag = "PREMISE" if (key := first["loc"][0]) == "premise" else f"--{key}"
            why = f"it {first['msg'].partition(' ')[2]}."
            raise typer.BadParameter(why, param_hint=flag) from None
        connection = chosen(shelf, model, base_url)
        at = Opened(shelf, shelf.books.create(steering, origin), model_flags(model, base_url))
        say(f"Began the book {at.id[:8]}.")
        with Runner(at, connection, max_tokens, "plan") as runner:
            runner.settle_engine(yes)
        say(*what_next(at))


def _source(
    shelf: Shelf, premise: str, world: str, notes: str, story: str, retell: bool, player: str
) -> tuple["Origin", "Suggested"]:
    from ....studio.books import origins
    from ....studio.notes import Notebooks
    from ....studio.notes.world import language_of

    store = shelf.store
    if world:
        package = load_world(find_world(world, shelf.folder))
        return origins.of_world(package, player), origins.suggested_by_world(package)
    if notes:
        id = _one("notes", notes, {each.id: each.title for each in Notebooks(store.works).all()})
        return origins.of_notes(store.works, id), origins.suggested_by_notes(store.works, id)
    if story:
        id = _one("story", story, {s.id: s.title or s.name for s in store.catalog.summaries()})
        return origins.of_story(store, id, retell, player), origins.suggested_by_story(store, id)
    return origins.of_premise(), origins.Suggested("", language_of(premise), "")


def _one(what: str, name: str, titles: dict[str, str]) -> str:
    found = [id for id, title in titles.items() if fold(title) == fold(name)]
    if len(found := found or [id for id in titles if id.startswith(name)]) == 1:
        return found[0]
    listed = ", ".join(f"{titles[id]} ({id[:8]})" for id in [*(found or titles)][:_MOST_LISTED])
    why = f"give the id of one of these: {listed}" if listed else "there are none yet"
    raise refused(f'Finding the {what} "{name}"', why)
