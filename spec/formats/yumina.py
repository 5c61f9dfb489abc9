"""Yumina worlds: their entries, variables and rules. Whatever is left out is reported."""

import json
from collections.abc import Iterator
from typing import Any

from ..problems import Place, Problem
from ..values import as_json, is_number
from ..world import FORMAT

Json = dict[str, Any]

_LISTS = ("entries", "variables", "rules", "components", "audioTracks", "sceneImages", "customUI")
_NOT_READ = (
    *("reactions", "worldbooks", "replyRules", "audioTracks", "conditionalBGM", "sceneImages"),
    *("backgrounds", "components", "customUI", "customComponents", "messageRenderer"),
    *("rootComponent", "scenes", "game", "characters", "lorebookEntries"),
)
_KINDS = {"number": "number", "string": "text", "boolean": "flag"}
_COMPARISONS = {"eq": "==", "neq": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
_ASSIGNMENTS = {
    "set": "=",
    "add": "+=",
    "append": "+=",
    "push": "+=",
    "subtract": "-=",
    "multiply": "*=",
}
_STYLES = {"achievement": "success", "warning": "warning", "danger": "danger"}


class _NotReadError(Exception):
    """This part has no translation. The message completes "… is left out: "."""


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and any(isinstance(data.get(key), list) for key in _LISTS)


def translate(data: Json) -> tuple[Json, list[Problem]]:
    """The same world in the native format, and a warning for each part that will not run."""
    problems = [_left_out((key,), "it is not supported") for key in _NOT_READ if data.get(key)]
    settings = data["settings"] if isinstance(data.get("settings"), dict) else {}
    world: Json = {
        "format": FORMAT,
        "name": data.get("name") or "Untitled",
        "description": data.get("description"),
        "author": data.get("author"),
        "language": data.get("language"),
        "player": settings.get("playerName") or None,
        "settings": {
            "context": _within(settings.get("maxContext"), 4096, 2_000_000),
            "reply_length": _within(settings.get("maxTokens"), 256, 32_768),
            "scan_depth": settings.get("lorebookScanDepth"),
            "temperature": settings.get("temperature"),
        },
        "greetings": [],
    }
    for group, read in (("entries", _entry), ("variables", _variable), ("rules", _rule)):
        world[group] = {}
        for index, item in _items(data, group):
            try:
                if group == "entries" and item.get("role") == "greeting":
                    if item.get("enabled", True) and item.get("content"):
                        greeting = {"text": item["content"], "start": item.get("initialVariables")}
                        world["greetings"].append(greeting)
                    continue
                id = str(item.get("id", index))
                world[group][f"{id}-{index}" if id in world[group] else id] = read(item)
                if item.get("role") == "character":
                    world.setdefault("character", item.get("name"))
            except _NotReadError as error:
                problems.append(_left_out((group, index), str(error)))
            except (KeyError, TypeError, AttributeError, ValueError):
                problems.append(_left_out((group, index), "a field is missing or malformed"))
    return world, problems


def _items(data: Json, group: str) -> Iterator[tuple[int, Json]]:
    """The group's members in order of `position`, with null read as absent."""
    listed = data[group] if isinstance(data.get(group), list) else []
    items = [
        (index, {key: value for key, value in item.items() if value is not None})
        for index, item in enumerate(listed)
        if isinstance(item, dict)
    ]
    yield from sorted(items, key=lambda pair: _within(pair[1].get("position"), -1e9, 1e9) or 0)


def _left_out(at: Place, why: str) -> Problem:
    where = ".".join(map(str, at))
    return Problem("not-imported", f"Yumina's {where} is left out: {why}.", "", "warning", at)


def _within(number: Any, lowest: float, highest: float) -> float | None:
    return min(max(number, lowest), highest) if is_number(number) else None


def _entry(entry: Json) -> Json:
    if entry.get("secondaryKeywords"):
        raise _NotReadError("it has secondary keywords")
    condition = _condition(entry)
    always = entry.get("alwaysSend") and not condition
    keywords = [] if always else entry.get("keywords", [])
    places = {"chat-history": "history", "world-info": "history", "post-history": "post"}
    place = "examples" if entry.get("role") == "example" else places.get(entry.get("section", ""))
    return {
        "name": entry.get("name"),
        "text": entry.get("content", ""),
        "keywords": keywords,
        "whole_words": entry.get("matchWholeWords", False),
        "if": condition,
        "place": place or "top",
        "depth": entry.get("depth", 4) if place == "history" else None,
        # An entry that nothing triggers is on standby, until a rule switches it on.
        "enabled": bool(entry.get("enabled", True) and (always or keywords or condition)),
    }


def _variable(variable: Json) -> Json:
    start, kind = variable.get("defaultValue"), _KINDS.get(variable["type"])
    if kind is None:
        start = json.loads(start) if isinstance(start, str) and start else start
        start = {} if start in (None, "") else start
    access = "none" if variable.get("internal") else variable.get("aiAccess", "write")
    return {
        "name": variable.get("name"),
        "type": kind,
        "start": start,
        "min": variable.get("min") if kind == "number" else None,
        "max": variable.get("max") if kind == "number" else None,
        "guide": variable.get("behaviorRules") or variable.get("updateHints"),
        "ai": {"none": "hidden", "read": "read"}.get(access),
        "player": "write",
    }


def _rule(rule: Json) -> Json:
    trigger = rule["trigger"]
    return {
        "name": rule.get("name"),
        "when": _trigger(trigger),
        "if": _condition(rule),
        "then": [_action(action) for action in rule.get("actions", [])],
        "once": _fires_once(rule),
        "cooldown": rule.get("cooldownTurns"),
        "chance": f"{rule['chance']}%" if "chance" in rule else None,
        "priority": rule.get("priority"),
        "enabled": rule.get("enabled"),
        "after_reply": trigger["type"] in ("keyword", "session-start"),
        "whole_words": trigger.get("matchWholeWords") or False,
    }


def _fires_once(rule: Json) -> bool:
    if rule.get("maxFireCount", 1) != 1:
        raise _NotReadError("it has a maxFireCount other than 1")
    return "maxFireCount" in rule


def _trigger(trigger: Json) -> str:
    match trigger:
        case {"type": "variable-crossed", "variableId": id, "direction": direction}:
            return f"{_reference(id)} {direction.replace('-', ' ')} {trigger['threshold']}"
        case {"type": "state-change", "variableId": str(id)}:
            return f"{_reference(id)} changes"
        case {"type": "turn-count", "everyNTurns": int(count)} if count:
            return f"every {count} turns"
        case {"type": "turn-count", "atTurn": int(turn)}:
            return f"turn {turn}"
        case {"type": "every-turn" | "turn-count"}:
            return "every turn"
        case {"type": "session-start"}:
            return "story starts"
        case {"type": "keyword" | "ai-keyword" as kind, "keywords": [*words]} if words:
            speaker = "player" if kind == "keyword" else "narrator"
            return f"{speaker} says {', '.join(map(as_json, words))}"
        case {"type": "action", "actionId": str(name)}:
            return f"action {as_json(name)}"
    raise _NotReadError(f"its trigger is {trigger.get('type')}")


def _action(action: Json) -> Any:
    match action:
        case {"type": "modify-variable", "variableId": id, "operation": "toggle"}:
            return f"{_reference(id)} = not {_reference(id)}"
        case {"type": "modify-variable", "variableId": id, "operation": op} if op in _ASSIGNMENTS:
            return f"{_reference(id)} {_ASSIGNMENTS[op]} {_operand(action)}"
        case {"type": "notify-player", "message": text}:
            return {"notify": text, "style": _STYLES.get(action.get("style", ""))}
        case {"type": "send-context", "message": text}:
            return {"tell": text}
        case {"type": "inject-directive", "content": text}:
            turns = action.get("duration") or (1 if action.get("persistent") is False else None)
            return {"instruct": text, "id": action.get("directiveId"), "turns": turns}
        case {"type": "remove-directive", "directiveId": id}:
            return {"withdraw": id}
        case {"type": "toggle-entry", "entryId": id}:
            return {"enable" if action.get("enabled") else "disable": f"entries.{id}"}
        case {"type": "toggle-rule", "ruleId": id}:
            return {"enable" if action.get("enabled") else "disable": f"rules.{id}"}
    raise _NotReadError(f"it has a {action.get('type')} action that is not supported")


def _condition(owner: Json) -> str | None:
    tests = []
    for test in owner.get("conditions", []):
        subject, operator = _reference(test["variableId"]), test["operator"]
        if operator in _COMPARISONS:
            tests.append(f"{subject} {_COMPARISONS[operator]} {_operand(test)}")
        elif operator in ("contains", "not_contains"):
            tests.append(
                f"{_operand(test)} {'in' if operator == 'contains' else 'not in'} {subject}"
            )
        else:
            raise _NotReadError(f"it compares with '{operator}'")
    return (" or " if owner.get("conditionLogic") == "any" else " and ").join(tests) or None


def _operand(holder: Json) -> str:
    if holder.get("valueRef"):
        return _reference(holder["valueRef"])
    if isinstance(holder["value"], dict | None):
        raise _NotReadError("it has an object as a value")
    return as_json(holder["value"])


def _reference(path: str) -> str:
    id, *keys = path.split(".")
    plain = id.isidentifier() and id.lower() not in ("and", "or", "not", "in", "true", "false")
    return (id if plain else f"var({as_json(id)})") + "".join(f"[{as_json(key)}]" for key in keys)
