"""Giving parts of a world other ids, wherever they are named."""

import re
from collections.abc import Mapping
from typing import Any

from ..expressions import QUOTED, unquote
from ..values import as_json
from .yamltext import Line

# For each group, such as `entries` or `tracks`: the new id of each part that has one.
Renames = Mapping[str, Mapping[str, str]]

# The keys that name a part, and its group.
_NAMING = {
    "book": "books", "scan_also": "entries", "withdraw": "rules",
    "play": "tracks", "stop": "tracks", "chain": "tracks", "track": "tracks", "tracks": "tracks",
    "actions": "actions", "travel": "actions",
}  # fmt: skip
_PATHS = ("variable", "max", "set", "append", "push")
_PROSE = (
    "text",
    "guide",
    "label",
    "notify",
    "title",
    "tell",
    "instruct",
    "narrate",
    "end",
    "format",
    *("subject", "aliases", "in", "held_by", "status", "relations"),
    *("about", "known_by", "told_by", "believed_by"),
)
_WORD = re.compile(rf"var\(\s*({QUOTED})\s*\)|{QUOTED}|(?<![\w.])(\w++)(?!\s*[(:])")
_ID = r"\w[\w.:-]*"
_NAMED_TRIGGER = re.compile(r"(action|timer|event)\s+[\w\"']")
_MACRO = re.compile(r"(\{\{\s*(?:\w+var::?)?)([^{}.:\[]+?)(?=\s*(?:\}\}|[.:\[]))")
_DIRECTIVE = re.compile(r"(\[\s*)([^\[\]:.\n]+)(?=[:.])")
_CUE = re.compile(r"(\[\s*(audio|image|bg)\s*:\s*)([^\s\]]+)")
_CUED = {"audio": "tracks", "image": "images", "bg": "backgrounds"}


def renamed(value: Any, renames: Renames, key: str = "") -> Any:
    """Tidy data with its references changed. `key` is the one that it stands under."""
    variables = renames.get("variables", {})
    if key in ("extras", "start") or not any(renames.values()):
        return value
    if isinstance(value, dict):
        # A relation's name is the author's own, and may be any key's.
        return {
            name: renamed(item, renames, key if key == "relations" else name)
            for name, item in value.items()
        }
    if isinstance(value, list):
        return [renamed(item, renames, key) for item in value]
    if isinstance(value, Line) and key not in ("pattern", "find"):
        if key == "when" and _NAMED_TRIGGER.match(value):
            return _trigger(value, renames.get("actions", {}))
        return Line(_expression(value, variables))
    if not isinstance(value, str):
        return value
    if key in _NAMING:
        return renames.get(_NAMING[key], {}).get(value, value)
    if key in ("enable", "disable"):
        return _switch(value, renames)
    if key in _PATHS:
        return renamed_path(value, variables)
    return _prose(value, renames) if key in _PROSE else value


def renamed_path(path: str, variables: Mapping[str, str]) -> str:
    root = path if path in variables else re.split(r"[.\[]", path)[0]
    return variables.get(root, root) + path[len(root) :]


def _trigger(source: Line, actions: Mapping[str, str]) -> Line:
    signal, name = source.split(maxsplit=1)
    id = unquote(name) if re.fullmatch(QUOTED, name) else name
    if signal != "action" or (new := actions.get(id)) is None:
        return source
    return Line(f"action {new if re.fullmatch(_ID, new) else as_json(new)}")


def _expression(source: str, variables: Mapping[str, str]) -> str:
    def swap(found: re.Match[str]) -> str:
        if found[1] and (id := unquote(found[1])) in variables:
            return f"var({as_json(variables[id])})"
        if (new := variables.get(found[2])) is None:
            return found[0]
        return new if new.isidentifier() else f"var({as_json(new)})"

    return _WORD.sub(swap, source)


def _switch(name: str, renames: Renames) -> str:
    group, _, id = name.partition(".")
    if id in renames.get(group, ()):
        return f"{group}.{renames[group][id]}"
    groups = ("rules", "entries", "books", "variables")
    return next((f"{g}.{renames[g][name]}" for g in groups if name in renames.get(g, ())), name)


def _prose(text: str, renames: Renames) -> str:
    """Macros, and the directives that a text teaches the narrator."""
    variables = renames.get("variables", {})
    for pattern in (_MACRO, _DIRECTIVE):
        text = pattern.sub(lambda found: found[1] + variables.get(found[2], found[2]), text)
    return _CUE.sub(lambda cue: cue[1] + renames.get(_CUED[cue[2]], {}).get(cue[3], cue[3]), text)
