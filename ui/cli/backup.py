"""`taleloom backup`, `taleloom restore` and `taleloom copy-database`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...runtime.paths import data_folder
from .options import Database, DataDir
from .saying import say

if TYPE_CHECKING:
    from ...runtime.store.copying import Tallies

Replace = Annotated[
    bool, typer.Option("--replace", help="Erase what is there. Stop the server first.")
]


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip to write.")],
    keys: Annotated[bool, typer.Option("--keys", help="Include the models' API keys.")] = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Save the database, worlds, agents and settings in one file. The server may be running."""
    from ...runtime.backup import write_backup

    folder, file = data_folder(data_dir), file.expanduser()
    held, left_out = write_backup(file, database or folder / "taleloom.db", folder, keys)
    for name, why in left_out.items():
        say(f"Left out {name!r}: {why}.")
    say(f"Wrote {file} ({_counts(held.tables)}, files: {len(held.files):,}).")
    say("It holds your API keys." if keys else "It holds no API keys. --keys includes them.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `taleloom backup`.")],
    replace: Replace = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Bring back a backup, into SQLite or PostgreSQL."""
    from ...runtime.backup import restore_backup

    folder, file = data_folder(data_dir), file.expanduser()
    held = restore_backup(file, database or folder / "taleloom.db", folder, replace)
    say(f"Restored {file} ({_counts(held.tables)}, files: {len(held.files):,}).")
    if not held.keys:
        say("It holds no API keys. Any that were here are kept.")


def copy_database(
    target: Annotated[
        str,
        typer.Option(
            "--to",
            metavar="URL",
            envvar="TALELOOM_DATABASE",
            show_envvar=False,
            help="An SQLite file or postgresql://… Default: TALELOOM_DATABASE.",
        ),
    ],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="URL", help="Default: the SQLite file in the data folder."),
    ] = None,
    replace: Replace = False,
    data_dir: DataDir = None,
) -> None:
    """Move to another database: copy everything, check the copy, and leave the source as it is."""
    from ...runtime.store import copying

    done = copying.copy_database(source or data_folder(data_dir) / "taleloom.db", target, replace)
    say(f"Copied {done.source} to {done.target}, and checked every row ({_counts(done.tables)}).")
    if done.outdated:
        sys.exit("The source changed meanwhile. Stop the server, and copy again with --replace.")
    say("To use the copy, name it in TALELOOM_DATABASE or --database.")


def _counts(tables: "Tallies") -> str:
    rows = sum(table.rows for table in tables.values())
    return f"stories: {tables['stories'].rows:,}, rows: {rows:,}"
