"""Adding a lorebook or a bundle to a world: in its own files, or in a copy."""

import os
from dataclasses import replace
from pathlib import Path

from ..checks import check_world
from ..loading import Loaded
from ..loading.interface import UI
from ..loading.limits import MAX_ENTRIES, refusal
from ..package import Package
from ..problems import Problem
from ..world import World
from .contents import Contents, holding, renamed_media, split_interface
from .editing import edited
from .merging import Addition, addition_to, patched
from .names import Names
from .tidy import keys_of
from .writing import add_files


def added_to(host: Loaded, guest: Package) -> tuple[Loaded, list[Problem]]:
    """A copy of the host. The text of a native one keeps its comments."""
    addition, world, media = _plan(host, guest, Names(host.package.media))
    package = replace(host.package, world=world, media={**host.package.media, **media})
    text = edited(host.text, addition.patch) if host.text else None
    return replace(host, package=package, text=text or b""), addition.notes


def added_in_place(host: Loaded, guest: Package) -> list[Problem] | None:
    """The notes on what was done. None if the host's file is not one that can be edited."""
    path = Path(host.file)
    if not (host.text and path.is_file() and os.access(path, os.W_OK)):
        return None
    names = _NamesOnDisk(path.parent)
    addition, _, files = _plan(host, guest, names)
    if host.home and (ui := addition.patch.get(UI)):
        addition.patch[UI] = {**ui, "files": dict(ui.get("files", {}))}
        files |= split_interface(addition.patch, names)
    if (text := edited(host.text, addition.patch)) is None:
        return None
    # The world's file goes last, so that it never names a file that is not there.
    add_files(files | ({path.name: holding(text)} if addition.patch else {}), path.parent)
    return addition.notes


class _NamesOnDisk(Names):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder.resolve()

    def claim(self, name: str) -> bool:
        if not super().claim(name):
            return False
        path = self._folder / name
        above = [self._folder / folder for folder in Path(name).parents]
        blocked = any(folder.is_symlink() or folder.is_file() for folder in above)
        return not blocked and not os.path.lexists(path)


def _plan(host: Loaded, guest: Package, names: Names) -> tuple[Addition, World, Contents]:
    own = host.package.media
    moves = {name: _place_for(name, guest, host.package, names) for name in guest.media}
    guest = renamed_media(guest, moves)
    addition = addition_to(host.package.world, guest.world)
    world = World.model_validate(patched(keys_of(host.package.world), addition.patch))
    if len(world.entries) > MAX_ENTRIES:
        message = f"Together they pass the limit of {MAX_ENTRIES:,} entries."
        raise refusal("too-large", message, "Nothing was changed.", host.file)
    # A bundle may name parts of the world that it was made for, which may be this one.
    errors = [problem for problem in check_world(world) if problem.severity == "error"]
    if errors and not world.lenient:
        addition.patch["lenient"] = True
        world = world.model_copy(update={"lenient": True})
        addition.note("repaired", f"`lenient` is now true, because of this: {errors[0].message}")
    named = {name for _, name, _ in world.sources()}
    return addition, world, {n: r for n, r in guest.media.items() if n in named and n not in own}


def _place_for(name: str, guest: Package, host: Package, names: Names) -> str:
    """A file that an earlier import brought is not brought again."""
    ending = Path(name).suffix
    alike = [own for own in host.media if own.endswith(ending) and Path(name).stem in own]
    same = (own for own in alike if host.media[own]() == guest.media[name]())
    return next(same, None) or names.for_media(name)
