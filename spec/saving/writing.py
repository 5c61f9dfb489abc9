"""Putting files on disk, whole or not at all."""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from ..loading import load_world
from ..loading.limits import refusal
from ..loading.media import ENDINGS
from ..problems import LoadError
from .contents import Contents


def require_room(folder: Path) -> None:
    if folder.is_symlink() and not folder.exists():
        raise refusal("in-the-way", "This link leads nowhere.", "Name a new folder.", str(folder))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        message = "This folder is not empty" if folder.is_dir() else "This is a file"
        hint = "Name a new folder, or an empty one."
        raise refusal("in-the-way", f"{message}, so nothing was written.", hint, str(folder))


def require_writable(folder: Path) -> None:
    """Raises what `write_folder` would of the place itself, and leaves nothing behind."""
    require_room(folder)
    with beside(folder / "world" if folder.exists() else folder):
        pass


def write_folder(files: Contents, folder: Path) -> None:
    require_room(folder)
    there = folder.exists()
    with beside(folder / "world" if there else folder) as draft:
        for name, read in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(read())
        _require_loadable(draft, folder)
        if not there:
            draft.rename(folder)
            return
        # The folder itself stays: a shell may be standing in it.
        for path in list(draft.iterdir()):
            path.rename(folder / path.name)


def write_zip(files: Contents, path: Path) -> None:
    with beside(path) as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, read in files.items():
                # With no date, the same world makes the same bytes.
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o100644 << 16
                packed = name.lower().endswith(ENDINGS["any"]) and not name.endswith(
                    (".wav", ".svg")
                )
                archive.writestr(
                    member, read(), zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
                )
        _require_loadable(draft, path)
        draft.replace(path)


def write_checked(content: bytes, path: Path) -> None:
    with beside(path) as draft:
        draft.write_bytes(content)
        _require_loadable(draft, path)
        draft.replace(path)


def write_file(content: bytes, path: Path) -> None:
    path = path.resolve()
    with beside(path) as draft:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def add_files(files: Contents, folder: Path) -> None:
    """Writes them in order. If one fails, those that are new are taken away again."""
    with ExitStack() as undo:
        for name, read in files.items():
            is_new = not os.path.lexists(folder / name)
            write_file(read(), folder / name)
            if is_new:
                undo.callback((folder / name).unlink)
        undo.pop_all()


@contextmanager
def beside(path: Path) -> Iterator[Path]:
    """A place beside `path`, from which one rename finishes the work."""
    made = [folder for folder in path.parents if not folder.exists()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".taleloom-", dir=path.parent) as folder:
            yield Path(folder, path.name)
    except OSError as error:
        message = f"It cannot be written: {error.strerror or 'the system refused'}."
        raise refusal("unwritable", message, "Check the path and the disk.", str(path)) from None
    finally:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()


def _require_loadable(draft: Path, path: Path) -> None:
    """What was within the limits in its own format may not be in this one."""
    try:
        load_world(draft)
    except LoadError as error:
        errors = (problem for problem in error.problems if problem.severity == "error")
        hint = "So nothing was written."
        raise LoadError(replace(each, file=str(path), hint=hint) for each in errors) from None
