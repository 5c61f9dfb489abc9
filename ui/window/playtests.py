"""Where a recorded playtest goes."""

from contextlib import suppress
from pathlib import Path

from ...runtime.asking import refused
from ...runtime.library import BUNDLED
from ...spec.loading.containers import WORLD_FILES
from ...spec.saving import numbered, slug


def tests_folder(world: Path) -> Path:
    if world.resolve().is_relative_to(BUNDLED):
        return Path.cwd()
    if world.is_dir():
        return world / "tests"
    if world.suffix.lower() in (".yaml", ".yml") or world.name.lower() in WORLD_FILES:
        return world.parent / "tests"
    reason = f"{world.name} has no folder for tests; `taleloom import` makes a folder of it"
    raise refused("Saving a playtest", reason)


def save_playtest(folder: Path, name: str, text: str) -> Path:
    """Under a free name."""
    folder.mkdir(exist_ok=True)
    names = numbered(slug(name, "playtest"))
    while True:
        path = folder / f"{next(names)}.yaml"
        with suppress(FileExistsError), path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            return path
