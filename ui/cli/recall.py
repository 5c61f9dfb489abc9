"""`taleloom recall`."""

import io
import json
import os
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...runtime.errors import NoSuchStoryError
from ...runtime.models import Progress
from ...runtime.paths import data_folder
from .options import Database, DataDir
from .saying import say

if TYPE_CHECKING:
    from ...runtime.canon.recall import Retriever
    from ...runtime.canon.recall.sources import Source

_EMBEDDED_AT_ONCE = 1024


def recall(
    story: Annotated[
        str,
        typer.Argument(
            metavar="STORY", help="A story's id or title, its JSON export, or a chat (.jsonl)."
        ),
    ],
    question: Annotated[
        str | None,
        typer.Argument(metavar="[QUESTION]", help="Default: one a line, from standard input."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="K", min=1, help="How many messages.")] = 5,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each question.")
    ] = False,
    words_only: Annotated[
        bool, typer.Option("--words-only", help="Use no model, and download nothing.")
    ] = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Find the messages of a story that bear on a question, as the narrator's memory does."""
    from ...runtime.canon.recall import Retriever

    messages, language, warnings = _source(story, database, data_dir)
    for warning in warnings:
        print(warning, file=sys.stderr)
    retriever = Retriever(not words_only, language)
    retriever.sync(messages)
    _embed(retriever)
    for asked in _questions(question):
        hits = retriever.search(asked, top)
        if as_json:
            print(json.dumps({"messages": [hit.index for hit in hits]}))
        else:
            for hit in hits:
                speaker = messages[hit.index].speaker
                said = f"{speaker}: {hit.excerpt}" if speaker else hit.excerpt
                say(f"{hit.index:>5}  {' '.join(said.split())}")
            if not hits:
                say("Nothing was found.")
            if question is None:
                say("")
        sys.stdout.flush()


def _source(story: str, database: str | None, data_dir: Path | None) -> "Source":
    from ...runtime.canon.recall.sources import from_file, from_store
    from ...runtime.store import Store
    from ...runtime.store.database import file_of

    # Path's own methods raise for `~name`, and for a title too long to be a file's name.
    path = os.path.expanduser(story)  # noqa: PTH111
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
        return from_file(Path(path))
    location = database or data_folder(data_dir) / "taleloom.db"
    # Opening a database would create it.
    if (file := file_of(location)) and not file.exists():
        raise NoSuchStoryError(f"There is no file '{story}', and no database at {file}.")
    with closing(Store(location)) as store:
        return from_store(store, story)


def _embed(retriever: "Retriever") -> None:
    told: set[str] = set()

    def tell(progress: Progress) -> None:
        if progress.label not in told:
            told.add(progress.label)
            size = f" ({progress.total / 1e6:.0f} MB)" if progress.total else ""
            print(progress.label + size, file=sys.stderr)

    while not retriever.catch_up(_EMBEDDED_AT_ONCE, tell):
        tell(Progress("Reading a long story for its meaning. --words-only is quicker."))
    if retriever.trouble:
        print(f"{retriever.trouble} Searching by words alone.", file=sys.stderr)


def _questions(given: str | None) -> Iterable[str]:
    if given is not None:
        # In an ASCII locale, an argument arrives as escaped bytes.
        return [given.encode(errors="surrogateescape").decode(errors="replace")]
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if sys.stdin.isatty():
        print("Ask one question a line. Ctrl+C ends.", file=sys.stderr)
    return (line.strip() for line in sys.stdin)
