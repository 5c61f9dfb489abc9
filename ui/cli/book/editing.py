"""`taleloom book edit`."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from ....runtime.errors import RefusedError, StoreError
from ....spec.problems import LoadError
from ..new import typed
from ..options import Database, DataDir
from .opening import BookName, Opened, opened, say, tell
from .parts import Part, put, shown
from .telling import what_next


def edit(
    book: BookName,
    part: Annotated[Part, typer.Argument(help="What to edit.")],
    file: Annotated[
        Path | None,
        typer.Option("--file", "-f", metavar="FILE", help="Read it from here, and open no editor."),
    ] = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Change the steering, engine, arc, contract, beats or the draft's text, in $EDITOR."""
    with opened(book, database, data_dir) as at:
        before = at.book
        path = file.expanduser() if file else _edited(at, part)
        try:
            if not file and at.book.draft != before.draft and part not in ("steering", "engine"):
                _keep(at, part, path, "The draft has moved on meanwhile. Look at it again.")
            put(at, part, path.read_bytes(), str(path))
        except (LoadError, RefusedError, StoreError) as error:
            _keep(at, part, path, str(error))
        if not file:
            path.unlink()
        is_same = (at.book.steering, at.book.engine) == (before.steering, before.engine)
        is_same = is_same and at.book.draft == before.draft
        say("Nothing has changed." if is_same else f"Saved the {part}.", *what_next(at))


def _keep(at: Opened, part: Part, path: Path, why: str) -> None:
    again = at.command("edit", f"{part} --file {typed(path)}")
    tell(why, f"Nothing was saved. What you wrote is in {path}. Mend it there, then:", again)
    sys.exit(1)


def _edited(at: Opened, part: Part) -> Path:
    """The file is in the data folder, where it outlives a crash."""
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not (editor or sys.stdin.isatty()):
        raise typer.BadParameter("it is needed where no EDITOR is set.", param_hint="--file")
    try:
        words = shlex.split(editor, posix=os.name != "nt") or [
            "notepad" if os.name == "nt" else "vi"
        ]
    except ValueError:
        sys.exit("EDITOR has a quote that is not closed. Mend it, or use --file.")
    text, folder = shown(at, part), at.shelf.folder / "edits"
    folder.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".txt" if part == "text" else ".yaml", f"{part}-", folder)
    with os.fdopen(handle, "w", encoding="utf-8") as written:
        written.write(text)
    try:
        code = subprocess.run([*(word.strip('"') for word in words), name], check=False).returncode
    except OSError as error:
        Path(name).unlink()
        sys.exit(
            f"The editor {words[0]!r} did not start: {error.strerror}. Set EDITOR, or use --file."
        )
    if code:
        _keep(at, part, Path(name), f"The editor ended with the code {code}.")
    return Path(name)
