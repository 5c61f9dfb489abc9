"""Renaming, copying and deleting worlds. Nothing outside the library's folder is ever changed."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..spec import saving
from ..spec.loading import Loaded, load_file
from ..spec.problems import LoadError, Problem
from .library import free_place, install, library_folder
from .steps import new_id

# In the library's folder. A deleted world lies in it as `ID@TIME/ITS-OWN-NAME`.
_DELETED = ".deleted"


@dataclass(frozen=True, slots=True)
class DeletedWorld:
    id: str
    path: Path
    deleted_at: int


def is_installed(path: Path, data_dir: Path) -> bool:
    """A link in the library's folder is, and what it leads to is not."""
    return path.parent.resolve() == library_folder(data_dir).resolve()


def can_rename(loaded: Loaded, data_dir: Path) -> bool:
    file = Path(loaded.file).resolve()
    inside = file.is_relative_to(library_folder(data_dir).resolve())
    return inside and bool(loaded.text) and file.is_file()


def rename_world(path: Path, name: str, data_dir: Path) -> None:
    """Only `name` changes. The folder keeps its own, by which stories know their world."""
    loaded = load_file(path)
    text = saving.edited(loaded.text, {"name": name}) if can_rename(loaded, data_dir) else None
    if text is None:
        message = "This world's file is not one that the library can edit."
        raise LoadError([Problem("unwritable", message, "Duplicate it, and rename the copy.")])
    saving.write_file(text, Path(loaded.file))


def copy_world(path: Path, name: str, data_dir: Path) -> Path:
    loaded = load_file(path)
    world = loaded.package.world.model_copy(update={"name": name})
    text = loaded.text and saving.edited(loaded.text, {"name": name})
    files = saving.contents(replace(loaded.package, world=world), text or b"")
    return install(files, name, new_id(), data_dir)[0]


def delete_world(path: Path, data_dir: Path) -> DeletedWorld:
    if not is_installed(path, data_dir):
        message = "This world is not in the data folder, so it cannot be deleted from here."
        raise LoadError([Problem("unwritable", message)])
    id, now = new_id(), int(time.time())
    holder = library_folder(data_dir) / _DELETED / f"{id}@{now}"
    with _explained("deleted"):
        holder.mkdir(parents=True)
        return DeletedWorld(id, path.rename(holder / path.name), now)


def deleted_worlds(data_dir: Path) -> list[DeletedWorld]:
    found = []
    for path in (library_folder(data_dir) / _DELETED).glob("*@*/[!.]*"):
        id, _, when = path.parent.name.partition("@")
        if when.isdecimal():
            found.append(DeletedWorld(id, path, int(when)))
    return found


def restore_world(world: DeletedWorld, data_dir: Path) -> Path:
    """Where it is now: under another name if its own has been taken meanwhile."""
    path = world.path
    name, ending = (path.name, "") if path.is_dir() else (path.stem, path.suffix)
    with _explained("restored"):
        restored = path.rename(free_place(name, data_dir, ending, over_bundled=True))
    with suppress(OSError):
        path.parent.rmdir()
    return restored


def purge_world(world: DeletedWorld) -> None:
    with _explained("erased"):
        shutil.rmtree(world.path.parent)


@contextmanager
def _explained(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or "the system refused"
        raise LoadError([Problem("unwritable", f"The world cannot be {done}: {cause}.")]) from None
