"""Older shapes of entries, brought up to date before anything reads them."""

import re
from typing import Any

from ...values import is_number
from .fields import Json

_SLOTS = ("top", "before_char", "character", "after_char", "persona", "bottom")
_SECTIONS = {"depth": "chat-history", "post_history": "post-history"}
_PRESETS: dict[str, Json] = {
    "instructions": {"section": "system-presets", "position": 2},
    "style": {"position": 3},
    "cot-bypass": {"position": 0},
}


def upgrade(world: Json) -> None:
    """Changes the world in place."""
    if not world.get("entries"):
        world["entries"] = _gather(world)
    entries = _objects(world["entries"])
    slotted = [entry for entry in entries if entry.get("position") in (*_SLOTS, *_SECTIONS)]
    slotted.sort(key=_slot_and_priority)
    for position, entry in enumerate(slotted):
        entry["section"] = _SECTIONS.get(entry["position"], "system-presets")
        entry["position"] = position
    for entry in entries:
        if entry.get("position") == "greeting":
            entry |= {"role": "greeting", "position": -_priority(entry)}
    if _version(world) < 18:
        for entry in entries:
            if entry.get("section") == "world-info":
                depth = entry.get("depth")
                entry |= {"section": "chat-history", "depth": 4 if depth is None else depth}
            entry |= _PRESETS.get(str(entry.get("presetId")), {})


def _version(world: Json) -> float:
    found = re.match(r"\s*[0-9]+(\.[0-9]+)?", str(world.get("version")))
    return float(found[0]) if found else 0


def _objects(listed: Any) -> list[Json]:
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _priority(entry: Json) -> float:
    return entry.pop("priority") if is_number(entry.get("priority")) else 0


def _slot_and_priority(entry: Json) -> tuple[int, float]:
    return (*_SLOTS, *_SECTIONS).index(entry["position"]), -_priority(entry)


def _gather(world: Json) -> list[Json]:
    """Entries from the time when prompts, characters and lore each had their own place."""
    settings = world["settings"] if isinstance(world.get("settings"), dict) else {}
    entries: list[Json] = []
    for key, id, position in (
        ("systemPrompt", "system", "top"),
        ("greeting", "greeting", "greeting"),
    ):
        if settings.get(key):
            content = settings.pop(key)
            entries.append({"id": id, "content": content, "position": position, "alwaysSend": True})
    for character in _take(world, "characters"):
        keys = [
            key for key in ("description", "systemPrompt") if isinstance(character.get(key), str)
        ]
        content = "\n\n".join(filter(None, map(character.pop, keys)))
        if content and isinstance(name := character.get("name"), str) and name not in content:
            content = f"{name}: {content}"
        always = {"role": "character", "position": "character", "alwaysSend": True}
        entries.append({"id": "character", **character, "content": content, **always})
    for lore in _take(world, "lorebookEntries"):
        position = "before_char" if lore.get("position") == "before" else "after_char"
        entries.append({"alwaysSend": not lore.get("keywords"), **lore, "position": position})
    return entries


def _take(world: Json, key: str) -> list[Json]:
    """What is not an object stays behind, and so is kept with the world."""
    taken = _objects(world.get(key))
    if taken:
        world[key] = [item for item in world[key] if not isinstance(item, dict)]
    return taken
