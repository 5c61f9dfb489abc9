"""`taleloom new`."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from ...spec.saving import holding, slug, write_folder
from ...spec.saving.names import is_safe
from ...spec.saving.starting import template
from ...spec.schema import SCHEMA_FILE, schema_text
from .saying import say

_NEXT = {
    "play": "plays it, and reloads it when you save",
    "check": "finds its problems",
    "test": "runs its playtests",
}


def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The world's name, or a path for its folder.")
    ],
) -> None:
    """Start a world of your own from a small, commented one."""
    if not name.strip():
        raise typer.BadParameter("the world needs a name.", param_hint="NAME")
    folder, title = _place(name.strip())
    texts = template(title) | {SCHEMA_FILE: schema_text()}
    write_folder({file: holding(text) for file, text in texts.items()}, folder)
    say(f"Started {title}. Edit {folder / 'world.yaml'}, and then:")
    for command, does in _NEXT.items():
        say(f"  taleloom {command:5} {typed(folder)}    # {does}")
    say("`taleloom spec` prints the whole format, for you or for an AI assistant.")


def _place(name: str) -> tuple[Path, str]:
    """The folder and the title. The folder has the name itself, if every system allows that."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (it leaves `~nobody` alone)
    if path.name in ("", ".."):
        return path, path.resolve().name or name
    return path.with_name(path.name if is_safe(path.name) else slug(path.name)), path.name


def typed(folder: Path | str) -> str:
    """As a shell needs it, and never like a flag."""
    text = f".{os.sep}{folder}" if str(folder).startswith("-") else str(folder)
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
