"""`WORLD_SPEC.md`, whose tables are also where the schema's descriptions come from."""

import re
from functools import cache
from pathlib import Path

_NAMED = re.compile(r"`([^`]+)`")
_ROW = re.compile(r"\| (\+ )?(`.+?`) \| (.+) \|")


def world_spec() -> str:
    return Path(__file__).with_name("WORLD_SPEC.md").read_text(encoding="utf-8")


@cache
def meanings() -> dict[str, str]:
    """What each key means, by its path: `name`, `entries.ID.text`, `rules.ID.then[].play.fade`."""
    found: dict[str, str] = {}
    starts: list[str] = []
    verb = ""
    for line in world_spec().splitlines():
        if line == "## Top level":
            starts = [""]
        elif line.startswith("##"):
            starts = [f"{path}." for path in _NAMED.findall(line)]
        elif row := _ROW.fullmatch(line):
            keys = _NAMED.findall(row[2])
            within, verb = (f"{verb}.", verb) if row[1] else ("", keys[0])
            found |= {start + within + key: row[3] for start in starts for key in keys}
    return found
