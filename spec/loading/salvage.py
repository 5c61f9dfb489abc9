"""What can be kept of a world that does not validate, so that the rest is still checked."""

from typing import Any

from pydantic import ValidationError

from ..problems import Place
from ..world import FORMAT, World
from .validation import meant_key, place_of

# Harmless values for the keys that cannot be left out.
_REQUIRED: dict[str | int, Any] = {
    "format": FORMAT,
    "name": "?",
    "text": "",
    "when": "every turn",
    "then": [],
    "type": "sfx",
    "sound": "",
    "track": "",
    "source": "",
    "find": "x",
}
_BY_ID = (
    ("entries",),
    ("facts",),
    ("secrets",),
    ("variables",),
    ("actions",),
    ("rules",),
    ("audio", "tracks"),
)
# Each round may uncover what the last one hid: a misspelt section, a rule in it, a key in that.
_ROUNDS = 6


def salvage(data: Any) -> tuple[World | None, dict[Place, str]]:
    """The world with each bad part replaced or left out, and the text of those parts."""
    unread: dict[Place, str] = {}
    if not isinstance(data, dict):
        return None, unread
    data = unshared(data)
    for _ in range(_ROUNDS):
        try:
            return World.model_validate(data), unread
        except ValidationError as error:
            faults = [(place_of(e, data), e["type"]) for e in error.errors(include_url=False)]
        for place, kind in sorted(faults, key=lambda fault: fault[1] != "extra_forbidden"):
            if kind == "missing" and holder_of(data, place)[0] is None:
                place, kind = place[:-1], ""  # Its whole mapping was left empty.
            place, kind = _widened(place, kind)
            holder, key = holder_of(data, place)
            if holder is not None and (place not in unread or kind == "missing"):
                written = holder[key] if isinstance(holder, list) else holder.get(key)
                if not _repair(data, place, kind):
                    unread.setdefault(place, f"{key}: {written}")
    return None, unread


def _widened(place: Place, kind: str) -> tuple[Place, str]:
    """A variable's settings depend on each other, and so do the keys of one line of `then`."""
    if place[:1] == ("variables",) and len(place) > 2:
        return place[:2], ""
    if place[:1] == ("rules",) and place[2:3] in (("then",), ("else",)) and len(place) > 4:
        return place[:4], ""
    return place, kind


def _repair(data: Any, place: Place, kind: str) -> bool:
    """Get past one fault, in place. True if the meaning could be kept, as for a misspelt key."""
    holder, key = holder_of(data, place)
    if kind == "missing":
        if holder.get(key) is not None:
            return True
        holder[key] = "text" if place[0] == "panels" else _REQUIRED.get(key)
    elif kind == "extra_forbidden":
        meant, value = meant_key(World, data, place), holder.pop(key, None)
        if meant:
            holder[meant] = value
            return True
    elif isinstance(holder, list) or place[:-1] in _BY_ID or place[-1] != key:
        holder[key] = _stand_in(place)
    else:
        holder.pop(key, None)
    return False


def _stand_in(place: Place) -> Any:
    if isinstance(place[-1], int) and place[-2] not in ("music", "panels"):
        return "narrate"  # It passes as text, and as a line of `then`.
    return {}


def holder_of(data: Any, place: Place) -> tuple[Any, Any]:
    """The list or mapping that holds a place, with its key there; None if that has gone."""
    holder: Any = None
    last = None
    for key in place:
        if key == 0 and not isinstance(data, list):
            continue  # One item, written without its list.
        if not isinstance(data, list if isinstance(key, int) else dict):
            return None, None
        holder, last = data, key
        data = holder.get(key) if isinstance(holder, dict) else holder[int(key)]
    return holder, last


def unshared(value: Any) -> Any:
    """A copy in which mending one use of an alias leaves the others alone."""
    if isinstance(value, dict):
        return {key: unshared(item) for key, item in value.items()}
    return [unshared(item) for item in value] if isinstance(value, list) else value
