"""What follows when a part of a world gets another id. All data here is expanded."""

from collections.abc import Sequence
from typing import Any, get_origin

from ...spec.saving.renaming import Renames, renamed, renamed_path
from ...spec.saving.restating import Renamed
from ...spec.world import World

_GROUPS = {
    ("variables",), ("entries",), ("books",), ("rules",), ("actions",), ("images",),
    ("backgrounds",), ("audio", "tracks"),
}  # fmt: skip
_BY_ID = {
    key
    for key, field in World.model_fields.items()
    if get_origin(field.annotation) is dict and key != "extras"
}
# A playtest's keys that name parts, and their groups.
_NAMING = {"action": "actions", "fired": "rules", "sounds": "tracks", "playing": "tracks"}
_REPLIES = ("reply", "regenerate", "continue", "edit")


def renames_of(at: Sequence[str | int], to: str) -> Renames:
    return {str(at[-2]): {str(at[-1]): to}} if tuple(at[:-1]) in _GROUPS else {}


def in_world(data: dict[str, Any], renames: Renames) -> dict[str, Any]:
    # A part's id is the author's own, and may be any key's: a rule may well be called `start`.
    data = {
        key: {id: renamed(part, renames) for id, part in value.items()}
        if isinstance(value, dict) and key in _BY_ID
        else renamed(value, renames, key)
        for key, value in data.items()
    }
    for greeting in data.get("greetings") or ():
        if isinstance(greeting, dict) and isinstance(greeting.get("start"), dict):
            greeting["start"] = _by_path(greeting["start"], renames)
    return data


def in_playtest(value: Any, renames: Renames, key: str = "") -> Any:
    if isinstance(value, dict):
        if key in ("state", "set", "force"):
            return _by_path(value, renames)
        return {name: in_playtest(item, renames, name) for name, item in value.items()}
    if isinstance(value, list):
        return [in_playtest(item, renames, key) for item in value]
    if key in _NAMING and isinstance(value, str):
        return renames.get(_NAMING[key], {}).get(value, value)
    return renamed(value, renames, "text") if key in _REPLIES else value


def _by_path(values: dict[str, Any], renames: Renames) -> dict[str, Any]:
    paths = {path: renamed_path(path, renames.get("variables", {})) for path in values}
    return {new if new == old else Renamed(new, old): values[old] for old, new in paths.items()}
