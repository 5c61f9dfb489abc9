"""The `taleloom` command. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

from ...spec.problems import LoadError, did_you_mean

__all__ = ["main"]

# Each command's module, and its function or its own group of commands there.
_COMMANDS = {
    "serve": "serve:serve",
    "play": "play:play",
    "new": "new:new",
    "build": "build:build",
    "check": "check:check",
    "test": "playtest:playtest",
    "explore": "explore:explore",
    "import": "import_:import_",
    "export": "export:export",
    "recall": "recall:recall",
    "spec": "spec:spec",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "copy-database": "backup:copy_database",
    "book": "book:app",
    "model": "model:app",
    "user": "user:app",
    "style": "style:app",
}
_OWN_FLAGS = ("--help", "--version")


class _Commands(Mapping[str, Any]):
    """Imports a command when it is asked for, so that `check` does not wait for the others."""

    def __getitem__(self, name: str) -> Any:
        module, _, attribute = _COMMANDS[name].partition(":")
        found = getattr(import_module(f".{module}", __name__), attribute)
        holder = typer.Typer()
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=name)
        else:
            holder.command(name)(found)
        return get_group(holder).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _Taleloom(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _Commands()
        super().__init__(**settings)


app = typer.Typer(cls=_Taleloom, add_completion=False, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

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
    if first in _COMMANDS:
        return arguments[lead:] + arguments[:lead]
    from ...runtime.library import named_worlds

    # A misspelt command is not a missing world.
    mistyped = first.isalpha() and did_you_mean(first, _COMMANDS) and not Path(first).exists()
    if first in _OWN_FLAGS or (mistyped and first not in named_worlds()):
        return arguments
    return ["serve", *arguments]


def main() -> None:
    # Python would search all that was imported for cycles, several times, on its way out.
    atexit.register(gc.freeze)
    # Stories are in every script, and a pipe on Windows is not UTF-8 unless it is told to be.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(_with_command(sys.argv[1:]), prog_name="taleloom")
    except OSError as error:
        sys.exit(f"{error.filename or 'Taleloom'}: {error.strerror or error}")
    except Exception as error:
        from ...runtime.errors import StoreError
        from ...runtime.models import ModelError

        if not isinstance(error, LoadError | ModelError | StoreError):
            raise
        sys.exit(str(error))
