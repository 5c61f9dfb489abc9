"""Bringing a file in: to a folder, to the library, into another world, or as a story."""

import asyncio
import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NoReturn

from ..spec import saving
from ..spec.keywords import fold
from ..spec.loading import Loaded, load_file, load_world
from ..spec.package import Package
from ..spec.problems import LoadError, Problem
from ..spec.schema import SCHEMA_FILE
from .library import BUNDLED, install, installed_worlds, library_folder, named_worlds
from .report import report

if TYPE_CHECKING:
    from .store import Store, Whole

Kind = Literal["world", "lorebook", "chat", "story"]
_KINDS: dict[str, Kind] = {
    "lorebook": "lorebook",
    "bundle": "lorebook",
    "scripts": "lorebook",
    "chat": "chat",
}


@dataclass(frozen=True, slots=True)
class Arrival:
    kind: Kind
    # The world that the file became, was added to, or is to be played in.
    path: Path
    name: str
    outcome: Literal["written", "added", "found"]
    notes: Sequence[Problem]
    # What a story is to be made from, if the file was not written to a folder.
    waiting: "Package | Whole | None" = None


def import_file(
    file: Path,
    data_dir: Path,
    folder: Path | None = None,
    into: Path | None = None,
    worlds: Mapping[str, Path] | None = None,
) -> Arrival:
    """With no `folder`, what is written goes to the library. `worlds` are those on offer."""
    from .archive import read_archive

    if folder:
        saving.require_room(folder)
    if story := read_archive(file):
        return _story_arrival(story, data_dir, folder, worlds or named_worlds(data_dir))
    loaded = load_file(file)
    guest, kind = loaded.package, _KINDS.get(loaded.kind, "world")
    notes = list(guest.warnings)
    if kind == "chat" and not into and not folder:
        into = _world_of(guest, data_dir)
    if into and kind == "world":
        message = "This is a whole world. Only a lorebook, a bundle or a chat can go into another."
        raise LoadError([Problem("not-an-addition", message, "Import it alone.", file=str(file))])
    if into and kind == "chat":
        if "summary" in guest.world.entries:
            message = "The chat's summary is left out, since it is played in another world."
            notes.append(Problem("will-not-run", message, "", "warning"))
        loaded = load_file(into)
        loaded = replace(loaded, package=replace(loaded.package, chat=guest.chat))
        if not folder:
            return Arrival(kind, into, loaded.package.world.name, "found", notes, loaded.package)
    elif into:
        host = load_file(into)
        guest = _without_narrator(guest) if loaded.kind in ("lorebook", "scripts") else guest
        # What the checker says of it alone may not hold once it has a world around it.
        notes = [note for note in notes if not note.code.startswith(("unknown-", "never-"))]
        editable = not folder and not into.resolve().is_relative_to(BUNDLED)
        if editable and (more := saving.added_in_place(host, guest)) is not None:
            return Arrival(kind, into, host.package.world.name, "added", [*notes, *more])
        loaded, more = saving.added_to(host, guest)
        notes += more
    if into and loaded.kind != "native":
        notes += loaded.package.warnings
    package = loaded.package
    files = saving.contents(package, loaded.text)
    notes += left_behind(loaded, files)
    # A card is the same card under any file name, and whichever version translates it.
    foreign = loaded.kind != "native" and not into and file.is_file()
    fingerprint = _fingerprint({"": file.read_bytes} if foreign else files)
    if notes:
        files[saving.REPORT_FILE] = saving.holding("\n".join(report(notes)) + "\n")
    if folder:
        saving.write_folder(files, folder)
        return Arrival(kind, folder, package.world.name, "written", notes)
    path, is_new = install(files, package.world.name, fingerprint, data_dir)
    waiting = package if kind == "chat" else None
    return Arrival(kind, path, package.world.name, "written" if is_new else "found", notes, waiting)


def _story_arrival(
    story: "Whole", data_dir: Path, folder: Path | None, worlds: Mapping[str, Path]
) -> Arrival:
    """It joins the stories of its world, which is installed if the library lacks it."""
    world, files = story.package.world, saving.contents(story.package)
    if folder:
        saving.write_folder(files, folder)
        message = "Only the story's world is written to a folder."
        note = Problem("left-behind", message, "To play on, import it without one.", "warning")
        return Arrival("world", folder, world.name, "written", [note])
    with suppress(KeyError, LoadError):
        ours = load_world(worlds[story.source]).world
        # The stories of one world share what its interface stores, so no other code may join them.
        if (ours.name, ours.ui) == (world.name, world.ui):
            return Arrival("story", worlds[story.source], world.name, "found", [], story)
    path, is_new = install(files, world.name, _fingerprint(files), data_dir)
    return Arrival("story", path, world.name, "written" if is_new else "found", [], story)


def _without_narrator(lorebook: Package) -> Package:
    """A lorebook is given a system prompt so that it plays alone. A world has its own."""
    entries = {id: entry for id, entry in lorebook.world.entries.items() if id != "system_prompt"}
    return replace(lorebook, world=lorebook.world.model_copy(update={"entries": entries}))


def left_behind(loaded: Loaded, files: saving.Contents) -> list[Problem]:
    """A note of the files in a native world's folder that are no part of the world."""
    if loaded.home is None:
        return []
    kept = {*files, Path(loaded.file).name, saving.REPORT_FILE, SCHEMA_FILE}
    if not (names := [name for name in loaded.home.walk("") if name not in kept]):
        return []
    listed = ", ".join(names[:5]) + f" and {len(names) - 5:,} more" * (len(names) > 5)
    message = f"The world does not name these files, so they are left out: {listed}."
    return [Problem("left-behind", message, "List media under `assets` to keep it.", "warning")]


async def story_from(package: "Package | Whole", world: str, store: "Store", data_dir: Path) -> str:
    """The id of the story. A chat that is imported again finds the story that it became."""
    from .archive import add_story
    from .story import Story

    if not isinstance(package, Package):
        return await asyncio.to_thread(add_story, store, replace(package, source=world))
    digest = hashlib.sha256(repr((world, package.chat)).encode()).hexdigest()
    record = library_folder(data_dir) / ".chats" / digest
    if record.is_file():
        id = record.read_text(encoding="utf-8")
        if any(summary.id == id for summary in store.catalog.summaries()):
            return id
    story = await Story.begin(store, package, _no_model, None, world)
    await story.close()
    saving.write_file(story.id.encode(), record)
    return story.id


def _no_model(_role: str) -> NoReturn:
    from .models import ModelError

    raise ModelError("no-model", "Importing a chat uses no model.", "")


def _world_of(chat: Package, data_dir: Path) -> Path | None:
    wanted = fold(chat.chat.character) if chat.chat else ""
    for path in installed_worlds(data_dir).values() if wanted else ():
        try:
            package = load_world(path)
        except LoadError:
            continue
        # A world that another chat became has that chat's note, and no character.
        if package.chat is None and wanted in map(
            fold, (package.world.character, package.world.name)
        ):
            return path
    return None


def _fingerprint(files: saving.Contents) -> str:
    digest = hashlib.sha256()
    for name, read in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(read()).digest())
    return digest.hexdigest()
