"""The files of a world. No name leads outside them."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Protocol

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
                    raise outside(name)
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
        raise outside(name)
    return str(path)


def outside(name: str) -> FormatError:
    hint = "Copy the file itself into the folder, and name it from there, as in `media/rain.ogg`."
    return FormatError("outside-folder", f"'{name[:80]}' leads outside the world's folder.", hint)


def is_litter(name: str) -> bool:
    return any(part.startswith(".") or part in _LITTER for part in name.split("/"))
