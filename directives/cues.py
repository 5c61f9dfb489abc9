"""Audio directives, with their words in any order."""

import math
import re
from typing import Literal

from ..spec.effects import Cue
from .grammar import UnreadableError, parse_cue

_ACTIONS: dict[str, Literal["play", "stop", "crossfade"]] = {
    **dict.fromkeys(("play", "start", "loop", "fadein"), "play"),
    **dict.fromkeys(("stop", "fadeout"), "stop"),
    "crossfade": "crossfade",
}
# The setting that a number after each verb gives.
_SETTINGS = {
    **dict.fromkeys(("volume", "vol"), "volume"),
    **dict.fromkeys(("crossfade", "fadein", "fadeout"), "fade"),
}
_AMOUNT = re.compile(r"([-+]?[\d.]+(?:e[-+]?\d+)?) ?(%|ms|)[a-z]*")
_LONGEST_FADE = 60.0


def read_cue(text: str, source: str) -> Cue:
    words = parse_cue(text)
    track: list[str] = []
    settings: dict[str, str] = {}
    action, wanted, last = None, None, None
    for part, word in words:
        if part == "verb":
            action = action or _ACTIONS.get(word)
            wanted = _SETTINGS.get(word, wanted)
            if wanted:
                settings.setdefault(wanted, "")
        elif part in ("chain", "fade"):
            settings[part] = word
        elif part == "amount" and wanted:
            settings[wanted], wanted = word, None
        elif not track or last == "track":
            track.append(word)
            part = "track"
        elif part == "track":
            part = "remark"
        last = part
    if not track and action != "stop":
        raise UnreadableError("it names no track")
    volume = _volume(settings["volume"]) if "volume" in settings else None
    fade = _fade(settings["fade"]) if settings.get("fade") else None
    if action == "crossfade" and fade is None:
        fade = 1.0
    action = action or ("play" if volume is None else "volume")
    return Cue(" ".join(track) or "all", action, volume, fade, settings.get("chain"), source)


def _volume(written: str) -> float:
    number, unit = _amount(written, "the volume must be a number from 0 to 1")
    return min(max(number / 100 if unit == "%" else number, 0.0), 1.0)


def _fade(written: str) -> float:
    number, unit = _amount(written, "a fade must be a number of seconds")
    return min(max(number / 1000 if unit == "ms" else number, 0.0), _LONGEST_FADE)


def _amount(written: str, reason: str) -> tuple[float, str]:
    found = _AMOUNT.fullmatch(written.lower().replace("−", "-"))
    try:
        if found and math.isfinite(number := float(found[1])):
            return number, found[2]
    except ValueError:
        pass
    raise UnreadableError(reason)
