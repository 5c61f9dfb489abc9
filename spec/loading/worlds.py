"""From a path to a checked world."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..checks import check_world
from ..package import Package
from ..problems import LoadError
from ..world import World
from .chats import find_chat
from .containers import Opened, open_path
from .document import as_warnings, limit_entries, refuse_errors
from .files import Files
from .interface import with_interface
from .limits import refusal
from .media import find_media, find_tests
from .quoted import quoted_starts
from .salvage import salvage
from .validation import validate


@dataclass(frozen=True, slots=True)
class Loaded:
    """A package, with what only importing and exporting need to know of its file."""

    package: Package
    # `native`, or the importer's word: `world`, `bundle`, `card`, `lorebook`, `scripts` or `chat`.
    kind: str
    file: str
    # A native world's YAML as it is written, and its folder if it has one to itself.
    text: bytes = b""
    home: Files | None = None


def load_world(path: Path) -> Package:
    """Loads any file, folder or zip. Raises `LoadError` with every problem if any is an error."""
    return load_file(path).package


@contextmanager
def _uncollected() -> Iterator[None]:
    """Loading makes many objects and few cycles, and each full collection would walk them all."""
    # Only the thread that found it on may turn it off, or two could leave it off for good.
    if was_on := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def load_file(path: Path) -> Loaded:
    opened = open_path(path)
    document = opened.document
    if document.is_json:
        from .foreign import read_foreign  # A world in YAML does not wait for the importers.

        if foreign := read_foreign(opened):
            return Loaded(*foreign, document.file)
    text = b"" if document.is_json else opened.text
    home = opened.files if opened.at_home else None
    return Loaded(_native(opened), "native", document.file, text, home)


def _native(opened: Opened) -> Package:
    package = read_native(opened)
    refuse_errors(package.warnings)
    return package


def read_native(opened: Opened) -> Package:
    """As much of the world as can be made out, with its errors among the `warnings`."""
    document, files, data = opened.document, opened.files, opened.document.data
    if isinstance(data, dict) and "taleloom_story" in data:
        message = "This is a saved story, and not a world."
        hint = "Drop it on the library, or bring it in with `taleloom import`."
        raise refusal("unknown-format", message, hint, document.file)
    if isinstance(data, dict) and "steps" in data and "format" not in data:
        message = "This is a playtest, and not a world."
        hint = "Name the world first: `taleloom test WORLD SCRIPT`."
        raise refusal("unknown-format", message, hint, document.file)
    keys = {key.lower() for key in data} if isinstance(data, dict) else set()
    keys &= World.model_fields.keys()
    # Many an app's JSON has a name, and nothing else that a world has.
    unnamed = not keys & {"format", "name"} or (keys == {"name"} and len(data) > 1)
    if isinstance(data, str) or (document.is_json and unnamed):
        message = "This file is not a world, a card, a lorebook or a chat that Taleloom reads."
        hint = "A world of Taleloom's own starts with `format` and `name`."
        raise refusal("unknown-format", message, hint, document.file)
    limit_entries(data, document)
    world, problems = validate(document, data, World)
    world, unread = salvage(data) if world is None else (world, {})
    if world is None:
        raise LoadError(document.locate(problems))
    tests, chat = {}, None
    if opened.at_home:
        world, unusable = with_interface(world, files)
        tests, unreadable = find_tests(files)
        problems += unusable + unreadable
        chat = find_chat(files)
    media, findings = find_media(world, files)
    findings += [*check_world(world, unread), *quoted_starts(data, world)]
    problems += as_warnings(findings) if world.lenient else findings
    return Package(world, media, tests, tuple(document.locate(problems)), chat)
