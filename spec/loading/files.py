"""The files of a world, in a folder or a zip. No name leads outside them."""

import io
import lzma
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, Protocol

from ..problems import FormatError
from .limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_TEXT_BYTES, refusal, too_much_text

Reader = Callable[[], bytes]

WORLD_FILES = ("world.yaml", "world.yml", "world.json")
DATA_SUFFIXES = (".yaml", ".yml", ".json")
# Those of the files that other engines export, besides pictures.
FOREIGN_SUFFIXES = (".json", ".jsonl", ".charx", ".lorebook")
_LITTER = ("__MACOSX", "node_modules")


class Files(Protocol):
    def names(self, folder: str) -> list[str]:
        """The files directly in a folder, by relative name."""
        ...

    def walk(self, folder: str) -> list[str]:
        """The files anywhere under a folder. It may stop once they pass the limit."""
        ...

    def reader(self, name: str, limit: int = MAX_ARCHIVE_BYTES) -> Reader | None:
        """None if there is no such file. Raises `FormatError` if the name leads outside."""
        ...

    def label(self, name: str) -> str:
        """What a problem calls the file."""
        ...


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def names(self, folder: str) -> list[str]:
        try:
            paths = (self._root / folder).iterdir()
            names = [PurePosixPath(folder, path.name).as_posix() for path in paths]
        except (OSError, ValueError):
            return []
        return sorted(name for name in names if not is_litter(name))

    def walk(self, folder: str) -> list[str]:
        def below() -> Iterator[str]:
            for here, folders, names in os.walk(self._root / folder):
                folders[:] = [name for name in folders if not is_litter(name)]
                for name in names:
                    if not is_litter(name):
                        yield Path(here, name).relative_to(self._root).as_posix()

        found = islice(below(), MAX_ARCHIVE_FILES + 1)
        return sorted(unicodedata.normalize("NFC", name) for name in found)

    def reader(self, name: str, limit: int = MAX_ARCHIVE_BYTES) -> Reader | None:
        relative = inside(name)
        try:
            for form in ("NFC", "NFD"):
                path = (self._root / unicodedata.normalize(form, relative)).resolve()
                if not path.is_relative_to(self._root.resolve()):
                    raise _outside(name)
                if path.is_file():
                    return partial(read_file, path, limit)
        except FormatError:
            raise
        except (OSError, ValueError, RuntimeError):
            pass  # A name that this system cannot hold, or a loop of links, names no file.
        return None

    def label(self, name: str) -> str:
        return str(self._root / name)


class Carried:
    """The files that came inside another engine's file. It can name no others."""

    def __init__(self, readers: Mapping[str, Reader]) -> None:
        self._readers = readers

    def names(self, folder: str) -> list[str]:
        return [name for name in self._readers if name.rpartition("/")[0] == folder]

    def walk(self, folder: str) -> list[str]:
        return [name for name in self._readers if not folder or name.startswith(f"{folder}/")]

    def reader(self, name: str, limit: int = MAX_ARCHIVE_BYTES) -> Reader | None:
        relative = inside(name)
        return self._readers.get(name) or self._readers.get(relative)

    def label(self, name: str) -> str:
        return name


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


class Archive:
    def __init__(self, source: Path | bytes, path: str) -> None:
        self._path = path
        with self._readable():
            file = io.BytesIO(source) if isinstance(source, bytes) else _Reopened(source)
            self._zip = zipfile.ZipFile(file)
        members = [each for each in self._zip.infolist() if not each.filename.endswith("/")]
        if len(members) > MAX_ARCHIVE_FILES:
            message = f"The zip passes the limit of {MAX_ARCHIVE_FILES:,} files."
            raise refusal("too-large", message, "Leave out what the world does not use.", path)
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
            raise _outside(name)

        def read() -> bytes:
            if member.file_size > limit:
                raise too_much_text(self.label(name))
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
            zipfile.BadZipFile, zlib.error, lzma.LZMAError,
            OSError, EOFError, RuntimeError, ValueError, OverflowError,
        ):  # fmt: skip
            message = "The zip is damaged, has a password or uses an unknown compression."
            hint = "Download it again, or unpack it and give the folder."
            raise refusal("bad-archive", message, hint, self._path) from None


def read_file(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                return file.read(MAX_TEXT_BYTES + 1 if not path.is_file() else -1)
    except (OSError, ValueError) as error:
        message = f"The file cannot be read: {getattr(error, 'strerror', None) or 'bad name'}."
        raise refusal("unreadable", message, "Check its path and permissions.", str(path)) from None
    if limit == MAX_TEXT_BYTES:
        raise too_much_text(str(path))
    raise refusal("too-large", "The file passes the limit of 1 GB.", "Compress it.", str(path))


def inside(name: str) -> str:
    """The one spelling of a relative name, on every system."""
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:|~/", str(path)):
        raise _outside(name)
    return str(path)


def _outside(name: str) -> FormatError:
    hint = "Copy the file itself into the folder, and name it from there, as in `media/rain.ogg`."
    return FormatError("outside-folder", f"'{name[:80]}' leads outside the world's folder.", hint)


def is_litter(name: str) -> bool:
    return any(part.startswith(".") or part in _LITTER for part in name.split("/"))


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
