"""A whole native world, carried inside a card that could not express it."""

import json
from hashlib import sha256
from typing import Any

from ...world import World
from ..translation import Foreign
from .assets import reader
from .fields import Fields
from .shapes import Json

CARRIED = "taleloom"
# What containers and other apps change without any edit.
_UNSTEADY = ("assets", "creation_date", "modification_date", "extensions")
_UNSTEADY_EXTENSIONS = (CARRIED, "fav", "talkativeness", "world")


def carry(world: World, data: Json) -> None:
    data["extensions"][CARRIED] = {"digest": _digest(data), "world": world.dump()}


def carried_world(foreign: Foreign, card: Fields) -> bool:
    """Fills the translation with the world that the card carries, if that is still its meaning."""
    extensions, out = card.within("extensions"), card.out
    if not extensions.has(CARRIED):
        return False
    carried = extensions.within(CARRIED)
    try:
        world = World.model_validate(carried.data.get("world"))
    except ValueError:
        out.will_not_run("The world that the card carries cannot be read.", carried.at)
        return False
    if carried.data.get("digest") != _digest(card.data):
        message = (
            "The card was edited since Taleloom exported it, so its own fields are used, "
            "and the world that it carries is left out."
        )
        out.will_not_run(message, carried.at, "Import the card as it was, to have that world.")
        return False
    out.world = carried.data["world"]
    uris = {world.cover: "ccdefault:"}
    uris |= {asset.text("path"): asset.text("uri") for asset in card.each("assets")}
    out.media = {
        path: read for path, uri in uris.items() if path and (read := reader(foreign, uri))
    }
    return True


def _digest(data: Json) -> str:
    extensions = {k: v for k, v in data["extensions"].items() if k not in _UNSTEADY_EXTENSIONS}
    steady = {key: value for key, value in data.items() if key not in _UNSTEADY}
    return sha256(json.dumps(_even([steady, extensions]), sort_keys=True).encode()).hexdigest()


def _even(value: Any) -> Any:
    """Without the differences that reading and saving make: empty fields, `1.0`, line endings."""
    if isinstance(value, dict):
        evened = {key: _even(item) for key, item in value.items()}
        return {key: item for key, item in evened.items() if item not in (None, "", [], {})}
    if isinstance(value, list):
        return list(map(_even, value))
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    return int(value) if isinstance(value, float) and value.is_integer() else value
