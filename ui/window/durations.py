"""Lengths of time, as people type them."""

import math
import re
import unicodedata

_UNITS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86400,
    }.items()
    for name in names.split()
}
_PART = re.compile(r"(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)\s*")


def seconds_in(text: str) -> float:
    """Such as `90`, `5 min` or `1h30m`. Anything else raises `ValueError`."""
    # An input method gives full-width digits and letters.
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.replace(".", "", 1).isdecimal():
        plain += "s"
    seconds, at = 0.0, 0
    while (part := _PART.match(plain, at)) and part[2] in _UNITS:
        seconds, at = seconds + float(part[1]) * _UNITS[part[2]], part.end()
    if at < len(plain) or not 0 < seconds < math.inf:
        raise ValueError(f"'{text.strip()}' is not a length of time. Write it as 30s, 5m or 2h.")
    return seconds
