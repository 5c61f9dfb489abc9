"""Where a world that is being edited lives on disk."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...runtime.library import BUNDLED
from ...spec.loading.files import WORLD_FILES, Folder, read_file
from ...spec.loading.interface import SOURCE_ENDINGS, UI
from ...spec.loading.limits import MAX_TEXT_BYTES, refusal
from ...spec.problems import FormatError, LoadError
from ...spec.saving import holding
from ...spec.saving.contents import WORLD_FILE
from ...spec.saving.lines import text_of, written_like
from ...spec.saving.writing import add_files
from .edits import Texts

_YAML = (".yaml", ".yml")


def is_playtest(name: str) -> bool:
    return name.rpartition("/")[0] == "tests" and name.lower().endswith(_YAML)


def is_text_file(name: str) -> bool:
    """Whether a draft holds it, beside the world's own file."""
    return is_playtest(name) or (
        name.startswith(f"{UI}/") and name.lower().endswith(SOURCE_ENDINGS)
    )


@dataclass(frozen=True, slots=True)
class Home:
    """`file` is the world's own. A draft calls it `world.yaml`, whatever its name."""

    file: Path

    @classmethod
    def of(cls, path: Path) -> Self | None:
        """None for a world that cannot be edited where it is."""
        path = path.resolve()
        if path.is_dir():
            near = {name.lower(): name for name in Folder(path).names("")}
            path /= next((near[name] for name in WORLD_FILES if name in near), "")
        is_ours = path.suffix.lower() in _YAML and not path.is_relative_to(BUNDLED)
        is_open = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        return cls(path) if is_ours and is_open and path.is_file() else None

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def lone(self) -> bool:
        """The folder is not the world's own."""
        return self.file.name.lower() not in WORLD_FILES

    def read(self) -> Texts:
        texts = {WORLD_FILE: text_of(read_file(self.file))}
        files = Folder(self.folder)
        names = [] if self.lone else [*files.names("tests"), *files.walk(UI)]
        for name in filter(is_text_file, names):
            # The loader tells of a file that cannot be read, and the draft leaves it alone.
            with suppress(FormatError, LoadError):
                if read := files.reader(name, MAX_TEXT_BYTES):
                    texts[name] = text_of(read())
        return texts

    def write(self, before: Texts, after: Texts) -> None:
        """Each file whole, in its own encoding. If one fails, the others are put back."""
        # The world's file goes last, so that it never needs a file that is not there.
        names = sorted(changed(before, after), key=lambda name: name == WORLD_FILE)
        paths = {name: self._own(name, is_new=name not in before) for name in names}
        old = {name: read_file(paths[name]) for name in names if name in before}
        new = {n: written_like(old.get(n, b""), after[n]) for n in names if n in after}
        try:
            for name in old.keys() - new.keys():
                self.delete(paths[name])
            self._put(new, paths)
        except Exception:
            lost = (n for n in old if not paths[n].exists() or read_file(paths[n]) != old[n])
            self._put({name: old[name] for name in lost}, paths)
            raise

    def path(self, name: str) -> Path:
        """Where a file may be written: inside the folder, and through no link."""
        path = self.folder / name
        if path.resolve() != path or not path.is_relative_to(self.folder):
            message = f"'{name[:80]}' is behind a link, so it is left alone."
            raise refusal("outside-folder", message, "Put the file itself in the folder.", "")
        return path

    def delete(self, path: Path) -> None:
        try:
            path.unlink()
        except OSError as error:
            message = f"'{path.name}' cannot be deleted: {error.strerror}."
            raise refusal("unwritable", message, "", "") from None

    def _own(self, name: str, *, is_new: bool) -> Path:
        path = self.path(self.file.name if name == WORLD_FILE else name)
        if is_new and os.path.lexists(path):
            message = f"The folder has a '{name}' already, which cannot be read as text."
            raise refusal("in-the-way", message, "Give the new file another name.", "")
        return path

    def _put(self, files: Mapping[str, bytes], paths: Mapping[str, Path]) -> None:
        named = {str(paths[n].relative_to(self.folder)): holding(b) for n, b in files.items()}
        add_files(named, self.folder)


def changed(before: Texts, after: Texts) -> list[str]:
    return [name for name in before | after if before.get(name) != after.get(name)]
