"""What a backup holds, and under which names."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..store.copying import Tally

FORMAT = 1
MANIFEST = "taleloom-backup.json"
KEYS = "keys.json"
# What the owner has in the data folder, and each member in `users/ID`.
_PARTS = ("worlds", "agents", "skills", "prompts", "models.json", KEYS)
_USERS = "users"

# When it was last changed, by which the library orders worlds.
Moment = Annotated[float, Field(ge=-(2**33), le=2**33)]


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    # The migration that the rows are as of.
    revision: str
    keys: bool
    tables: dict[str, Tally]
    folders: dict[str, Moment]
    files: dict[str, Moment]


def table_member(name: str) -> str:
    return f"database/{name}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


def parts_in(folder: Path, keys: bool) -> Iterator[Path]:
    """Those that are there. Anything else in the folder is not Taleloom's to save or replace."""
    for home in (folder, *sorted((folder / _USERS).glob("*"))):
        paths = (home / name for name in _PARTS if keys or name != KEYS)
        yield from filter(os.path.lexists, paths)


def is_within_a_part(name: str, keys: bool) -> bool:
    steps = tuple(name.split("/"))
    # The platform must read the name as we do: Windows finds more in `a\..\b` and in `c:d`.
    if PurePath(name).parts != steps or ".." in steps or "\0" in name:
        return False
    if os.name == "nt" and any(":" in step or step.endswith((".", " ")) for step in steps):
        return False
    part = steps[2:3] if steps[0] == _USERS else steps[:1]
    return bool(part) and part[0] in _PARTS and (keys or part[0] != KEYS)
