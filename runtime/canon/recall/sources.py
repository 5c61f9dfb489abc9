"""The messages of a story that is named on the command line."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ....spec.formats import tavern
from ....spec.formats.tavern.chats import spoken_lines
from ....spec.loading.containers import open_path
from ....spec.loading.document import refuse_errors
from ....spec.loading.limits import refusal
from ....spec.problems import Problem
from ...archive import read_archive
from ...errors import NoSuchStoryError
from ...store import Store
from ..chronicle import passages_of
from .retriever import Document

_LISTED = 20


class Source(NamedTuple):
    messages: Sequence[Document]
    language: str = ""
    warnings: Sequence[Problem] = ()


class _Message(NamedTuple):
    speaker: str
    text: str


def from_file(path: Path) -> Source:
    """A story's export, or a chat. A chat's messages keep the places that they have in the file."""
    if whole := read_archive(path):
        world = whole.package.world
        return Source(passages_of(world, whole.setup, whole.line), world.language)
    document = open_path(path).document
    if not (tavern.recognises(document.data) and tavern.kind(document.data) == "chat"):
        message = "This file is neither a saved story nor a chat."
        hint = "Give a story's JSON export, or a SillyTavern chat (.jsonl)."
        raise refusal("unknown-format", message, hint, document.file)
    # As in an import, the last of two like keys counts.
    problems = document.locate(())
    warnings = refuse_errors([problem for problem in problems if problem.code != "duplicate-key"])
    return Source([_Message(*line) for line in spoken_lines(document.data)], "", warnings)


def from_store(store: Store, name: str) -> Source:
    """By its id, its title, or the beginning of its id."""
    stories = store.catalog.summaries()
    found = [story for story in stories if name in (story.id, story.title or story.name)]
    found = found or [story for story in stories if name and story.id.startswith(name)]
    if len(found) != 1:
        cause = "More than one story" if found else "No story or file"
        listed = [
            f"  {story.id[:8]}  turn {story.turn}  {story.title or story.name}"
            for story in (found or stories)[:_LISTED]
        ]
        choices = "\n".join([" Choose from:", *listed]) if listed else ""
        raise NoSuchStoryError(f"{cause} goes by '{name}'.{choices}")
    saved = store.load(found[0].id)
    return Source(passages_of(saved.world, saved.setup, saved.line), saved.world.language)
