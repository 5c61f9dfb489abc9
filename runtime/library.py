"""Finding worlds by name: those that come with Taleloom, and those in the user's data folder."""

from pathlib import Path

from ..spec.problems import LoadError, Problem, did_you_mean
from .paths import data_folder

BUNDLED = Path(__file__).resolve().parent.parent / "worlds"
_ENDINGS = (".yaml", ".yml", ".json", ".zip")


def named_worlds(data_dir: Path | None = None) -> dict[str, Path]:
    """Every world that has a name. An installed one takes the place of a bundled namesake."""
    found: dict[str, Path] = {}
    for shelf in (BUNDLED, data_folder(data_dir) / "worlds"):
        for path in sorted(shelf.glob("[!._]*")):
            if path.is_dir():
                found[path.name] = path
            elif path.suffix.lower() in _ENDINGS:
                found[path.stem] = path
    return found


def find_world(name_or_path: str, data_dir: Path | None = None) -> Path:
    """What WORLD means on a command line: a path if there is one, else a world's name."""
    path = Path(name_or_path).expanduser()
    if name_or_path and path.exists():
        return path
    worlds = named_worlds(data_dir)
    if name_or_path in worlds:
        return worlds[name_or_path]
    hint = did_you_mean(name_or_path, worlds) or f"Give a path, or one of: {', '.join(worlds)}."
    message = "There is no such file, folder or world."
    raise LoadError([Problem("no-such-world", message, hint, file=name_or_path)])
