"""Ids that a directive, an expression or a macro could not tell apart."""

import re

from ..keywords import fold
from ..macros import CAST_MACROS
from ..world import loosely
from .findings import Findings

_RESERVED = re.compile(r"(?i)and|or|not|in|true|false")


def check_ids(findings: Findings) -> None:
    world = findings.world
    owners: dict[str, str] = {}
    for id in world.variables:
        if (first := owners.setdefault(loosely(id), id)) != id:
            message = f"A directive cannot tell the variables '{first}' and '{id}' apart."
            hint = "Rename one: case, spaces and underscores do not count."
            findings.warn("ambiguous-id", message, hint, ("variables", id))
    for id, variable in world.variables.items():
        if variable.name and (first := owners.setdefault(loosely(variable.name), id)) != id:
            message = f"In a directive, '{variable.name}' could mean '{first}' or '{id}'."
            hint = "Give this variable another name."
            findings.warn("ambiguous-id", message, hint, ("variables", id, "name"))
        if clash := _clash(findings, id):
            message = f"The id '{id}' is a poor choice: {clash}."
            findings.warn("bad-id", message, "Rename the variable.", ("variables", id))
    tracks: dict[str, str] = {}
    for id in world.audio.tracks:
        at = ("audio", "tracks", id)
        if id == "all":
            findings.warn("bad-id", "`stop: all` stops every track.", "Rename this one.", at)
        elif (first := tracks.setdefault(fold(id), id)) != id:
            message = f"A directive cannot tell the tracks '{first}' and '{id}' apart."
            findings.warn("ambiguous-id", message, "Rename one: case does not count.", at)


def _clash(findings: Findings, id: str) -> str | None:
    world = findings.world
    if not id.strip():
        return "it is blank"
    if _RESERVED.fullmatch(id):
        return "expressions read it as a word of their own"
    if id.lower() in CAST_MACROS:
        return f"{{{{{id}}}}} names someone in the story, and never this variable"
    if id == "choice" and any(action.choose for action in world.actions.values()):
        return "it hides what the player chose from the rules"
    directed = {"audio": world.audio.tracks, "image": world.images, "bg": world.backgrounds}
    if directed.get(fold(id)) or (fold(id) in ("speaker", "face") and world.speakers):
        return f"it takes the place of the narrator's [{fold(id)}: …] directive"
    if re.search(r"[\[\]:\n]", id) and world.variables[id].access("ai") == "write":
        return "a directive's target cannot hold a colon or a bracket"
    root = id.partition(".")[0]
    if root != id and root in world.variables:
        return f"it is also a path into '{root}'"
    return None
