"""Reply rules as captures, and display transforms as rewrites."""

import re

from ...patterns import Pattern
from ...problems import FormatError
from .draft import Draft
from .fields import Fields, Json, written


def captures(draft: Draft, world: Fields) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for rule in world.parts("replyRules", "reply rule"):
        id, match = rule.id(found, "reply"), rule.part("match")
        tag = match.text("tag").strip()
        if not (keys := written({"tag": tag} if tag else {"pattern": _pattern(match, "")})):
            rule.will_not_run("A reply rule has neither a tag nor a pattern that can be read.")
            rule.keep_all()
            continue
        for route in rule.parts("to"):
            _route(draft, route, keys, tag or id)
        keys |= {"hide": rule.flag("hide"), "enabled": rule.flag("enabled", True)}
        found[id] = written(keys | {"extras": rule.extras()}, hide=False, enabled=True)
    return found


def rewrites(world: Fields) -> dict[str, Json]:
    found: dict[str, Json] = {}
    transforms = world.parts("displayTransforms", "display transform")
    for transform in sorted(transforms, key=lambda transform: transform.number("order") or 0):
        flags = "" if transform.data.get("flags") == "" else transform.text("flags", "g")
        if not (find := _pattern(transform, re.sub("[^gimsu]", "", flags))):
            transform.will_not_run("A display transform has no pattern that can be read.")
            transform.keep_all()
            continue
        id, replacement = transform.id(found, "transform"), transform.text("replacement")
        keys = {
            "name": transform.text("name"),
            "find": find,
            "replace": replacement,
            "where": "screen",
            "html": bool(re.search(r"<[a-zA-Z][^<>]*>", re.sub(r"\$<\w+>", "", replacement))),
            "enabled": transform.flag("enabled", True),
            "extras": transform.extras(),
        }
        found[id] = written(keys, html=False, enabled=True)
    return found


def _pattern(part: Fields, flags: str) -> str:
    try:
        return Pattern(f"/{body}/{flags}").source if (body := part.text("pattern")) else ""
    except (FormatError, ValueError):
        return ""


def _route(draft: Draft, route: Fields, capture: Json, name: str) -> None:
    match route.text("kind"):
        case "fields":
            capture["fields"] = True
        case "variable" if id := draft.variable_id(route.text("variableId")):
            capture.setdefault(route.choice("op", ("set", "append", "push"), "set"), []).append(id)
        case "event":
            capture.setdefault("emit", []).append(route.text("name", name))
        case "channel":
            capture.setdefault("channels", []).append(route.text("channel", name))
        case _:
            route.will_not_run("A reply rule sends its text to something that is not there.")
            route.keep_all()
