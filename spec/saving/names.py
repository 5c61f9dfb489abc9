"""File names that are safe on every system, whoever chose them."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath

from ..loading.files import is_litter

_UNSAFE = re.compile(
    r'[\0-\x1f\x7f<>:"\\|?*]|^~|^$|^\s|[.\s]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


def slug(name: str, otherwise: str = "world") -> str:
    """A short name in the same script, for a folder."""
    kept = (
        c if unicodedata.category(c)[0] in "LMN" else " " for c in name.lower().replace("'", "")
    )
    short = _spellable(unicodedata.normalize("NFC", "-".join("".join(kept).split())))[:40].strip(
        "-"
    )
    return otherwise if not short else f"{short}-{otherwise}" if _UNSAFE.search(short) else short


def numbered(name: str, joint: str = "-") -> Iterator[str]:
    yield name
    yield from (f"{name}{joint}{number}" for number in count(2))


def is_safe(name: str) -> bool:
    plain = unicodedata.is_normalized("NFC", name) and _spellable(name) == name
    return (
        plain
        and not is_litter(name)
        and len(name.encode()) < 200
        and not any(map(_UNSAFE.search, name.split("/")))
    )


def _spellable(name: str) -> str:
    """A system that is not set to UTF-8 has no way to write some letters in a file's name."""
    encoding = sys.getfilesystemencoding()
    return name.encode(encoding, "ignore").decode(encoding)


class Names:
    """The names in one folder. Two that differ only in case are one file on most computers."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._files: set[str] = set()
        self._folders: set[str] = set()
        for name in taken:
            self.claim(name)

    def claim(self, name: str) -> bool:
        """Takes the name, if it is safe and free."""
        folded = name.casefold()
        folders = {str(folder) for folder in PurePosixPath(folded).parents}
        if not is_safe(name) or folded in self._files or folded in self._folders:
            return False
        if not folders.isdisjoint(self._files):
            return False
        self._files.add(folded)
        self._folders |= folders
        return True

    def for_media(self, name: str) -> str:
        if self.claim(name):
            return name
        path = PurePosixPath(name.replace("\\", "/"))
        names = (f"media/{stem}{path.suffix}" for stem in numbered(slug(path.stem, "file")))
        # A file called `media` leaves no room for the folder.
        if "media" in self._files:
            names = (each.removeprefix("media/") for each in names)
        return next(filter(self.claim, names))
