"""The files of a world in a zip."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..problems import FormatError, LoadError
from .files import DATA_SUFFIXES, FOREIGN_SUFFIXES, WORLD_FILES, Reader, inside, is_litter, outside
from .limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, refusal, too_much_text

# The list of files, with room for long names.
_MOST_DIRECTORY_BYTES = MAX_ARCHIVE_FILES * 1000


class _Reopened(io.RawIOBase):
    """A file that is open only during a read, so that a loaded zip can be moved or deleted."""

    def __init__(self, path: Path) -> None:
        self._path, self._at = path, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        at = offset + (0, self._at, self._path.stat().st_size)[whence]
        if at < 0:
            raise OSError("before the start of the file")
        self._at = at
        return at

    def readinto(self, buffer: Any) -> int:
        with self._path.open("rb") as file:
            file.seek(self._at)
            count = file.readinto(buffer)
        self._at += count
        return count


class _Guarded:
    """`ZipFile` takes in the whole list of files, in one read, before any can be counted."""

    def __init__(self, file: io.BytesIO | _Reopened, path: str) -> None:
        self._file, self._path, self.is_opening = file, path, True

    def read(self, size: int = -1) -> bytes | None:
        if self.is_opening and size > _MOST_DIRECTORY_BYTES:
            raise _too_many_files(self._path)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Archive:
    def __init__(self, source: Path | bytes, path: str) -> None:
        self._path = path
        with self._readable():
            file = io.BytesIO(source) if isinstance(source, bytes) else _Reopened(source)
            guarded: Any = _Guarded(file, path)
            self._zip = zipfile.ZipFile(guarded)
            guarded.is_opening = False
        members = [each for each in self._zip.infolist() if not each.filename.endswith("/")]
        if len(members) > MAX_ARCHIVE_FILES:
            raise _too_many_files(path)
        if sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
            message = "The zip passes the limit of 1 GB when unpacked."
            raise refusal("too-large", message, "Compress the media, or use less.", path)
        try:
            named = {inside(_member_name(member)): member for member in members}
        except FormatError as error:
            hint = "Make the zip again, from the world's folder alone."
            raise refusal(error.code, error.message, hint, path) from None
        named = {name: member for name, member in named.items() if not is_litter(name)}
        self._top = _top_folder(list(named))
        self._members = {
            name.removeprefix(self._top): member
            for name, member in named.items()
            if name.startswith(self._top)
        }

    def names(self, folder: str) -> list[str]:
        return sorted(name for name in self._members if name.rpartition("/")[0] == folder)

    def walk(self, folder: str) -> list[str]:
        return sorted(name for name in self._members if not folder or name.startswith(f"{folder}/"))

    def reader(self, name: str, limit: int = MAX_ARCHIVE_BYTES) -> Reader | None:
        if (member := self._members.get(inside(name))) is None:
            return None
        if stat.S_ISLNK(member.external_attr >> 16):
            raise outside(name)

        def read() -> bytes:
            if member.file_size > limit:
                raise too_much_text(self.label(name))
            # Python unpacks the other methods with no bound: a few bytes can fill the memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                message = "The zip uses a compression other than the usual one, deflate."
                raise refusal("bad-archive", message, "Unpack it, and give the folder.", self._path)
            with self._readable(), self._zip.open(member) as file:
                # The stated size bounds the work, even where it lies.
                return file.read(member.file_size + 1)

        return read

    def label(self, name: str) -> str:
        return f"{self._path}/{self._top}{name}"

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except (
            zipfile.BadZipFile, zlib.error,
            OSError, EOFError, RuntimeError, ValueError, OverflowError,
        ):  # fmt: skip
            message = "The zip is damaged, or has a password."
            hint = "Download it again, or unpack it and give the folder."
            raise refusal("bad-archive", message, hint, self._path) from None


def _too_many_files(path: str) -> LoadError:
    message = f"The zip passes the limit of {MAX_ARCHIVE_FILES:,} files."
    return refusal("too-large", message, "Leave out what the world does not use.", path)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    try:
        return (
            member.filename
            if member.flag_bits & 0x800
            else member.filename.encode("cp437").decode()
        )
    except UnicodeError:
        return member.filename


def _top_folder(names: list[str]) -> str:
    """The folder that was zipped, with its slash: the one with the outermost world file."""
    named = [name for name in names if name.rpartition("/")[2].lower() in WORLD_FILES]
    worlds = named or [name for name in names if name.lower().endswith(DATA_SUFFIXES)]
    depth = min((name.count("/") for name in worlds), default=0)
    folders = {name[: name.rfind("/") + 1] for name in worlds if name.count("/") == depth}
    top = folders.pop() if len(folders) == 1 else ""
    if named or any(name.lower().endswith((".yaml", ".yml")) for name in worlds):
        return top
    # In a collection, such as a backup, one folder must not hide the cards and chats of the others.
    others = (name.lower() for name in names if not name.startswith(top))
    return "" if any(name.endswith((*FOREIGN_SUFFIXES, ".png")) for name in others) else top
