"""The `taleloom` command. Each command imports what it needs only when it runs."""

import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer.main import get_group

from ...runtime.errors import StoreError
from ...runtime.library import named_worlds
from ...runtime.models import ModelError
from ...spec.problems import LoadError, did_you_mean
from . import book, model, style, user
from .backup import backup, copy_database, restore
from .build import build
from .check import check
from .explore import explore
from .export import export
from .import_ import import_
from .new import new
from .play import play
from .playtest import playtest
from .recall import recall
from .serve import serve
from .spec import spec

__all__ = ["main"]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(play)
app.command()(new)
app.command()(build)
app.command()(check)
app.command("test")(playtest)
app.command()(explore)
app.command("import")(import_)
app.command()(export)
app.command()(recall)
app.command()(spec)
app.add_typer(book.app, name="book")
app.command()(backup)
app.command()(restore)
app.command()(copy_database)
app.add_typer(model.app, name="model")
app.add_typer(user.app, name="user")
app.add_typer(style.app, name="style")

_OWN_FLAGS = ("--help", "--version")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"taleloom {version('taleloom')}")
        raise typer.Exit


@app.callback()
def _taleloom(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """AI-narrated interactive fiction. With no command, it opens the browser app."""


def _with_command(arguments: list[str]) -> list[str]:
    """`serve` may be left out, and `--data-dir` may come before the command."""
    lead = 2 if arguments[:1] == ["--data-dir"] else 0
    if arguments and arguments[0].startswith("--data-dir="):
        lead = 1
    first = arguments[lead] if arguments[lead:] else ""
    commands = get_group(app).commands
    if first in commands:
        return arguments[lead:] + arguments[:lead]
    # A misspelt command is not a missing world.
    mistyped = first.isalpha() and did_you_mean(first, commands) and not Path(first).exists()
    if first in _OWN_FLAGS or (mistyped and first not in named_worlds()):
        return arguments
    return ["serve", *arguments]


def main() -> None:
    # Stories are in every script, and a pipe on Windows is not UTF-8 unless it is told to be.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(_with_command(sys.argv[1:]), prog_name="taleloom")
    except (LoadError, ModelError, StoreError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'Taleloom'}: {error.strerror or error}")
