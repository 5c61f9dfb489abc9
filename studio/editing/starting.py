"""Making a folder in the library for a world that is to be edited."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ...runtime import installed
from ...runtime.library import free_place, install
from ...spec import saving
from ...spec.loading import load_file
from ...spec.loading.files import inside, read_file
from ...spec.loading.text import decode
from ...spec.problems import LoadError
from ...spec.saving.contents import WORLD_FILE
from ...spec.saving.editing import data_of
from ...spec.saving.starting import template
from ...spec.saving.writing import beside
from ...spec.saving.yamltext import to_yaml
from ...spec.schema import SCHEMA_FILE, schema_text
from ...spec.values import whole
from ...spec.world import FORMAT
from .edits import Texts
from .examining import read_draft
from .home import Home

_UNTITLED = "A New World"


def new_world(
    data_dir: Path, start: Literal["template", "blank", "text"], name: str = "", text: str = ""
) -> Path:
    """Its folder. Pasted text is kept even if it has errors, since the editor is for mending."""
    name = " ".join(whole(name).split())
    if start == "template":
        texts = template(name or _UNTITLED) | {SCHEMA_FILE: schema_text()}
    elif start == "blank":
        texts = {WORLD_FILE: to_yaml({"format": FORMAT, "name": name or _UNTITLED})}
    else:
        text = re.sub(r"\A\s*\n", "", decode(whole(text).encode(), ""))
        texts, name = {WORLD_FILE: text.removesuffix("\n") + "\n"}, _name_in(text) or name
    folder = free_place(saving.slug(name or _UNTITLED), data_dir)
    return _write({file: saving.holding(text) for file, text in texts.items()}, folder)


def editable_copy(path: Path, data_dir: Path) -> tuple[Path, bool]:
    """A native copy of a bundled, zipped or foreign world, and False if it was made before."""
    loaded = load_file(path)
    files = saving.contents(loaded.package, loaded.text)
    return install(files, loaded.package.world.name, f"copy of {path.resolve().as_uri()}", data_dir)


def in_a_folder(path: Path, home: Home, drafted: Texts, data_dir: Path) -> Path:
    """A lone world with its media. One in the library keeps its id, and its file is deleted."""
    files = {WORLD_FILE: saving.holding(read_file(home.file))}
    for texts in (home.read(), drafted):
        if package := read_draft(texts, home)[1]:
            files |= {inside(name): read for name, read in package.media.items()}
    is_ours = installed.is_installed(path, data_dir) and not path.with_suffix("").exists()
    folder = path.with_suffix("") if is_ours else free_place(saving.slug(path.stem), data_dir)
    _write(files, folder)
    if is_ours:
        installed.delete_world(path, data_dir)
    return folder


def _name_in(text: str) -> str:
    with suppress(LoadError):
        if isinstance(data := data_of(text), dict) and isinstance(data.get("name"), str):
            return data["name"]
    return ""


def _write(files: saving.Contents, folder: Path) -> Path:
    with beside(folder) as draft:
        for name, read in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(read())
        draft.rename(folder)
    return folder
