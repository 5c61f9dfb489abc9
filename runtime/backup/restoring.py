"""Restoring a backup: all of it, or nothing."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError
from sqlalchemy import Table

from ..errors import StoreError
from ..store.copying import Rows, filling, row_of, rows_in, tally
from ..store.database import Database, is_current, is_known, is_newer
from ..store.tables import metadata
from .contents import (
    FORMAT,
    MANIFEST,
    Manifest,
    file_member,
    is_within_a_part,
    parts_in,
    table_member,
)

# Neither engine takes a longer value.
_LONGEST_LINE = 2**30
_LONGEST_MANIFEST = 2**28


def restore_backup(
    file: Path, location: Path | str, folder: Path, replace: bool = False
) -> Manifest:
    with file.open("rb") as source:
        with _reading(file):
            archive = ZipFile(source)
            manifest = _manifest(archive, file)
            _require_room(archive, manifest, folder)
            _verify(archive, manifest)
        old = list(parts_in(folder, manifest.keys))
        if not replace and (held := [p for p in old if not p.is_dir() or any(p.iterdir())]):
            raise StoreError(
                f"The data folder already holds {held[0]}, so nothing was changed. "
                "Name an empty one, or erase what it holds with --replace."
            )
        with (
            _current_rows(file, archive, manifest, folder) as rows,
            closing(Database(location)) as database,
            _scratch(folder) as scratch,
            ExitStack() as undo,
        ):
            new = Path(scratch, "new")
            _unpack(archive, manifest, new)
            with filling(database, rows, replace):
                moves = [(part, Path(scratch, str(n))) for n, part in enumerate(old)]
                moves += [(p, folder / p.relative_to(new)) for p in parts_in(new, manifest.keys)]
                for here, there in moves:
                    there.parent.mkdir(parents=True, exist_ok=True)
                    here.rename(there)
                    undo.callback(there.rename, here)
            undo.pop_all()
    return manifest


def _scratch(folder: Path) -> "tempfile.TemporaryDirectory[str]":
    folder.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix=".taleloom-", dir=folder)


@contextmanager
def _current_rows(file: Path, archive: ZipFile, manifest: Manifest, folder: Path) -> Iterator[Rows]:
    """An older backup is restored into a spare database of its own day, which is then migrated."""

    def saved(table: Table) -> Iterator[bytes]:
        return _lines(archive, table.name)

    def verify(tables: list[Table]) -> None:
        with _reading(file):
            if manifest.tables.keys() != {table.name for table in tables}:
                raise ValueError("it has other tables than Taleloom's")
            for table in tables:
                for line in saved(table):
                    row_of(table, line)

    if is_current(manifest.revision):
        verify(metadata.sorted_tables)
        yield saved
        return
    with _scratch(folder) as scratch:
        spare = Path(scratch, "older.db")
        with closing(Database(spare, revision=manifest.revision)) as older:
            verify(older.tables())
            with filling(older, saved, replace=True):
                pass
        with closing(Database(spare)) as migrated, rows_in(migrated) as rows:
            yield rows


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        cause = "its list of contents is wrong" if isinstance(error, ValidationError) else error
        raise StoreError(
            f"{file} is damaged, or is not a Taleloom backup: {cause}. Nothing was changed."
        ) from None


def _manifest(archive: ZipFile, file: Path) -> Manifest:
    members = set(archive.namelist())
    if MANIFEST not in members:
        raise ValueError(f"it has no {MANIFEST}")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in archive.infolist()):
        raise ValueError("it is packed in another way")
    with archive.open(MANIFEST) as member:
        found = json.loads(member.read(_LONGEST_MANIFEST))
    match found:
        case {"format": int(format), "revision": str(at)} if format > FORMAT or is_newer(at):
            raise StoreError(f"{file} is from a newer Taleloom. Upgrade to restore it.")
    manifest = Manifest.model_validate(found)
    if not is_known(manifest.revision):
        raise ValueError("it names a version of the database that never was")
    for name in (*manifest.folders, *manifest.files):
        if not is_within_a_part(name, manifest.keys):
            raise ValueError(f"it names {name!r}, which a backup may not write")
    wanted = {*map(table_member, manifest.tables), *map(file_member, manifest.files)}
    if missing := wanted - members:
        raise ValueError(f"{min(missing)!r} is missing")
    return manifest


def _require_room(archive: ZipFile, manifest: Manifest, folder: Path) -> None:
    needed = sum(archive.getinfo(file_member(name)).file_size for name in manifest.files)
    disk = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if needed > shutil.disk_usage(disk).free:
        raise StoreError(f"The backup's files need {needed / 1e6:,.0f} MB, which {disk} lacks.")


def _verify(archive: ZipFile, manifest: Manifest) -> None:
    for name in manifest.files:
        with archive.open(file_member(name)) as member:
            # Its checksum is compared at its end.
            while member.read(2**20):
                pass
    for name, saved in manifest.tables.items():
        if tally(_lines(archive, name)) != saved:
            raise ValueError(f"the rows of {name} are not those that were saved")


def _lines(archive: ZipFile, table: str) -> Iterator[bytes]:
    with archive.open(table_member(table)) as member:
        yield from iter(partial(member.readline, _LONGEST_LINE), b"")


def _unpack(archive: ZipFile, manifest: Manifest, folder: Path) -> None:
    for name in manifest.folders:
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name in manifest.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch(0o600, exist_ok=False)
        with archive.open(file_member(name)) as member, (folder / name).open("wb") as output:
            shutil.copyfileobj(member, output)
            output.flush()
            os.fsync(output.fileno())
    for name, moment in (manifest.files | manifest.folders).items():
        os.utime(folder / name, (moment, moment))
