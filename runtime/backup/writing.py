"""Writing a backup while servers run."""

import os
import shutil
import stat
import tempfile
import zipfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from sqlalchemy import Connection, Table, select

from ..errors import StoreError
from ..store.copying import Tally, lines_of
from ..store.database import Database
from ..store.tables import users
from .contents import FORMAT, MANIFEST, Manifest, file_member, parts_in, table_member

_TRIES = 5
_WEIGHTS = (".gguf", ".safetensors", ".onnx")


@dataclass
class _Listing:
    folders: dict[str, float] = field(default_factory=dict)
    files: dict[str, float] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    # Why, by name.
    left_out: dict[str, str] = field(default_factory=dict)


def write_backup(
    file: Path, location: Path | str, folder: Path, keys: bool = False
) -> tuple[Manifest, dict[str, str]]:
    """Returns what it holds, and why each file that it leaves out is left out."""
    file = file.resolve()
    if file.exists() and not _is_backup(file):
        raise StoreError(f"{file} is there already, and is not a backup. Name another file.")
    if any(file.is_relative_to(part.resolve()) for part in parts_in(folder, keys)):
        raise StoreError(f"{file} is inside what it would hold. Name another place.")
    if not file.parent.is_dir():
        raise StoreError(f"There is no folder {file.parent}.")
    with closing(Database(location, as_it_is=True)) as database:
        # `mkstemp` makes the file owner-only before a byte is in it.
        handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".taleloom-")
        try:
            with os.fdopen(handle, "wb") as output:
                tries = (_write(output, database, folder, keys) for _ in range(_TRIES))
                if (written := next(filter(None, tries), None)) is None:
                    raise StoreError(
                        f"The files in {folder} kept changing, so no backup was made. Try again."
                    )
                output.flush()
                os.fsync(output.fileno())
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)
    return written


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except zipfile.BadZipFile:
        return False


def _write(
    output: IO[bytes], database: Database, folder: Path, keys: bool
) -> tuple[Manifest, dict[str, str]] | None:
    """None if a file changed between being copied and the moment of the database's snapshot."""
    output.seek(0)
    output.truncate()
    with ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        if (listing := _list(folder, keys)) is None:
            return None
        try:
            for name in listing.files:
                with (folder / name).open("rb") as source, _add(archive, file_member(name)) as to:
                    shutil.copyfileobj(source, to)
        except FileNotFoundError:
            return None
        with database.transaction() as connection:
            # The snapshot is taken at the first read.
            connection.scalar(select(users.c.id).limit(1))
            if _list(folder, keys) != listing:
                return None
            tables = {t.name: _add_table(archive, connection, t) for t in database.tables()}
        manifest = Manifest(
            format=FORMAT,
            revision=database.revision,
            keys=keys,
            tables=tables,
            folders=listing.folders,
            files=listing.files,
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest, listing.left_out


def _add(archive: ZipFile, name: str) -> IO[bytes]:
    return archive.open(name, "w", force_zip64=True)


def _add_table(archive: ZipFile, connection: Connection, table: Table) -> Tally:
    total = Tally()
    with (
        _add(archive, table_member(table.name)) as member,
        closing(lines_of(connection, table)) as lines,
    ):
        for line in lines:
            member.write(line)
            total = total.add(line)
    return total


def _list(folder: Path, keys: bool) -> _Listing | None:
    """None if something went while it looked."""
    listing = _Listing()

    def visit(path: Path, follow: bool) -> None:
        found, name = path.stat(follow_symlinks=follow), path.relative_to(folder).as_posix()
        if name.encode(errors="replace").decode() != name:
            listing.left_out[name] = "its name is not UTF-8"
        elif stat.S_ISDIR(found.st_mode):
            listing.folders[name] = found.st_mtime
            for each in sorted(path.iterdir()):
                # Those are on their way to being written.
                if not each.name.startswith(".taleloom-"):
                    visit(each, False)
        elif not stat.S_ISREG(found.st_mode):
            listing.left_out[name] = "it is a link" if path.is_symlink() else "it is not a file"
        elif name.lower().endswith(_WEIGHTS):
            listing.left_out[name] = "it is a model's weights"
        else:
            listing.files[name], listing.sizes[name] = found.st_mtime, found.st_size

    try:
        for part in parts_in(folder, keys):
            # The whole library may be kept on another disk. A link within it may lead anywhere.
            visit(part, part.exists())
    except FileNotFoundError:
        return None
    return listing
