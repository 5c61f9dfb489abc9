"""The worlds that have names: those that come with Taleloom, and those in the data folder."""

import os
from pathlib import Path

from ..spec.loading.png import is_only_a_picture
from ..spec.problems import LoadError, Problem, did_you_mean
from ..spec.saving import Contents, holding, numbered, slug, write_folder
from .paths import data_folder

BUNDLED = Path(__file__).resolve().parent.parent / "worlds"
_ENDINGS = (".yaml", ".yml", ".json", ".jsonl", ".zip", ".png", ".charx")
# In an installed world's folder: the fingerprint of what was imported.
_MARK = ".imported"


def library_folder(data_dir: Path | None = None) -> Path:
    return data_folder(data_dir) / "worlds"


def installed_worlds(data_dir: Path | None = None) -> dict[str, Path]:
    return _worlds_in(library_folder(data_dir))


def named_worlds(data_dir: Path | None = None) -> dict[str, Path]:
    """Every world that has a name. An installed one takes the place of a bundled namesake."""
    return _worlds_in(BUNDLED) | installed_worlds(data_dir)


def _worlds_in(shelf: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(shelf.glob("[!._]*")):
        if path.is_dir():
            found[path.name] = path
        elif path.suffix.lower() in _ENDINGS and not is_only_a_picture(path):
            found.setdefault(path.stem, path)
    return found


def world_id(path: Path) -> str:
    """What a story calls the world at this path."""
    path = path.resolve()
    if path.is_dir():
        return path.name
    return path.parent.name if path.stem == "world" else path.stem


def find_world(name_or_path: str, data_dir: Path | None = None) -> Path:
    """What WORLD means on a command line: a path if there is one, else a world's name."""
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (it leaves `~$card.png` alone)
    if name_or_path and os.path.exists(path):  # noqa: PTH110 (it takes a name of any length)
        return path
    worlds = named_worlds(data_dir)
    if name_or_path in worlds:
        return worlds[name_or_path]
    hint = did_you_mean(name_or_path, worlds) or f"Give a path, or one of: {', '.join(worlds)}."
    if name_or_path.lower().startswith(("http://", "https://")):
        hint = "Taleloom fetches no address. Download the file, and give its path."
    message = "There is no such file, folder or world."
    raise LoadError([Problem("no-such-world", message, hint, file=name_or_path)])


def install(files: Contents, name: str, fingerprint: str, data_dir: Path) -> tuple[Path, bool]:
    """Its folder, under a free name; and False if the same thing had been installed before."""
    library = library_folder(data_dir)
    for mark in sorted(library.glob(f"[!.]*/{_MARK}")):
        if mark.read_bytes() == fingerprint.encode():
            return mark.parent, False
    folder = free_place(slug(name), data_dir)
    write_folder({**files, _MARK: holding(fingerprint)}, folder)
    return folder, True


def free_place(name: str, data_dir: Path, ending: str = "", *, over_bundled: bool = False) -> Path:
    """A path in the library for a world of this name, with a number if the name is taken."""
    worlds = installed_worlds(data_dir) if over_bundled else named_worlds(data_dir)
    taken = {each.casefold() for each in worlds}
    free = (each + ending for each in numbered(name) if each.casefold() not in taken)
    paths = (library_folder(data_dir) / each for each in free)
    return next(path for path in paths if not os.path.lexists(path))
