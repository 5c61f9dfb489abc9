"""Giving a style to a world's narrator."""

import os
from pathlib import Path

from ...runtime.library import BUNDLED
from ...spec.loading import load_file
from ...spec.loading.limits import refusal
from ...spec.saving import edited, write_file
from .fingerprint import Fingerprint
from .guiding import guide

ENTRY = "imported_style"


def give_to_narrator(fingerprint: Fingerprint, world: Path) -> tuple[Path, bool]:
    """The file that now holds it, and whether it had one before. Raises `LoadError`."""
    loaded = load_file(world)
    path = Path(loaded.file)
    copying = "Make a copy with `taleloom import WORLD -o FOLDER`, and give that folder."
    if path.resolve().is_relative_to(BUNDLED):
        message = "This world comes with Taleloom, and an update would undo the change."
        raise refusal("unwritable", message, copying, loaded.file)
    if not (loaded.text and path.is_file()):
        message = "Only a world in a YAML file or a folder can be changed."
        raise refusal("unwritable", message, copying, loaded.file)
    if not os.access(path, os.W_OK):
        raise refusal("unwritable", "The file is read-only.", copying, loaded.file)
    text = edited(loaded.text, {"entries": {ENTRY: f"{guide(fingerprint)}\n"}})
    if text is None:
        message = "The entry could not be added without changing what the file says."
        hint = "Paste the guide from `taleloom style analyze` into an entry."
        raise refusal("unwritable", message, hint, loaded.file)
    write_file(text, path)
    return path, ENTRY in loaded.package.world.entries
