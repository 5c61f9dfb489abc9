"""Edits that wait for the creator's word, and the parts of a world that they touch."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from ...spec.saving.contents import WORLD_FILE
from ..editing import DraftEdit, Texts
from ..editing.edits import WriteEdit
from .views import AssistantAnswer

# A file, and in the world's own file the keys that lead to one entry, rule, track or setting.
PartKey = tuple[str, ...]

GROUPS = (
    *("variables", "rules", "actions", "entries", "facts", "secrets", "books", "invariants"),
    *("images", "backgrounds", "speakers", "captures", "rewrites"),
)


class Proposal(NamedTuple):
    answer: AssistantAnswer
    edits: Sequence[DraftEdit] = ()
    # The model gave edits, whether or not any was kept.
    tried: bool = False
    # The `fingerprints` of its edits.
    seen: Mapping[str, int] = {}


def part_at(file: str, at: Sequence[str | int]) -> PartKey:
    if file != WORLD_FILE or not at:
        return (file,)
    depth = 3 if list(at[:2]) == ["audio", "tracks"] else 2 if at[0] in GROUPS else 1
    return (file, *map(str, at[:depth]))


def part_of(edit: DraftEdit) -> PartKey:
    return part_at(edit.file, () if isinstance(edit, WriteEdit) else edit.at)


def name_of(part: PartKey) -> str:
    return ".".join(part[1:]) or part[0]


def fingerprints(edits: Iterable[DraftEdit], files: Texts, data: Any) -> dict[str, int]:
    """Of each part that the edits touch, as it is before them."""
    found = {}
    for part in map(part_of, edits):
        value = data if part[1:] else files.get(part[0])
        for key in part[1:]:
            value = value.get(key) if isinstance(value, dict) else None
        found[name_of(part)] = crc32(json.dumps(value, sort_keys=True).encode())
    return found
