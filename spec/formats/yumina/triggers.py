"""What wakes a rule: a rule's `trigger`, or the event pattern of a reaction."""

import re
from dataclasses import dataclass, field

from ...values import is_number
from .conditions import compare
from .draft import Draft
from .fields import Fields
from .terms import Term, all_of, constant, inside, literal, mentions, negated

_CROSSINGS = {"rises-above": "rises above", "drops-below": "drops below"}
_SPEAKERS = {"keyword": "player", "ai-keyword": "narrator"}
_SPEAKERS |= {"message:user": "player", "message:ai": "narrator"}
# Yumina's own events, when nothing narrows them.
_EVENTS = {
    "message:user": "player says anything",
    "message:ai": "narrator says anything",
    "turn:complete": "every turn",
    "session:start": "story starts",
    "state:changed": "anything changes",
    "action:fired": "action *",
    "timer:fired": "timer *",
}
# Their fields, as keys of the native `event`.
_FIELDS = {"content": "text", "variableId": "variable", "oldValue": "old", "newValue": "new"}
_FIELDS |= {"actionId": "name", "timerId": "name"}


@dataclass(slots=True)
class Waking:
    # With none, it never wakes.
    triggers: list[str]
    # What must also be true of the event.
    tests: list[str] = field(default_factory=list)
    whole_words: bool = True
    # The action that it answers, if it answers one.
    action: str = ""


def named(signal: str, name: str) -> str:
    bare = re.fullmatch(r"\w[\w.:-]*\*?|\*", name) and name.lower() != "changes"
    return f"{signal} {name if bare else literal(name)}"


def says(speaker: str, keywords: list[str]) -> list[str]:
    usable = [literal(keyword) for keyword in keywords if keyword.strip(" *")]
    return [f"{speaker} says {', '.join(usable)}"] if usable else []


def waking(draft: Draft, rule: Fields) -> Waking:
    if rule.data.get("when") is not None:
        when = rule.part("when")
        if not when.data.get("_legacyTrigger"):
            return _pattern(draft, when)
        when.value("eventType")
        when.value("match")
        return _trigger(draft, when.part("_legacyTrigger"))
    older = rule.data.get("trigger")
    if older == "action":
        rule.value("trigger")
        return _action(draft, rule.text("actionId") or rule.text("id"))
    if older == "condition" or (older is None and "effects" in rule.data):
        rule.value("trigger")
        return Waking(["every turn"])
    if isinstance(older, str) and not older.startswith("{"):
        return _trigger(draft, rule, rule.text("trigger"))
    return _trigger(draft, rule.part("trigger"))


def _trigger(draft: Draft, trigger: Fields, type: str = "") -> Waking:
    match type := type or trigger.text("type"):
        case "variable-crossed":
            found = draft.variable(trigger.text("variableId"))
            return _crossing(found, trigger.text("direction"), trigger.number("threshold"))
        case "turn-count":
            at, every = trigger.count("atTurn"), trigger.count("everyNTurns")
            turns = [*([f"turn {at}"] if at else []), *([_every(every)] if every else [])]
            return Waking(turns or ["every turn"])
        case "every-turn":
            return Waking(["every turn"])
        case "session-start":
            return Waking(["story starts"])
        case "keyword" | "ai-keyword":
            return _keywords(draft, trigger, _SPEAKERS[type])
        case "action":
            return _action(draft, trigger.text("actionId"))
        case "timer" | "timer-fired":
            return Waking([named("timer", trigger.text("timerId", "*"))])
        case "state-change" if trigger.text("variableId"):
            return _changes(draft, trigger.text("variableId"))
    if type not in ("state-change", "manual"):
        trigger.repaired("As in Yumina, a missing or unknown trigger fires on any change.")
        trigger.keep_all()
    return Waking(["anything changes"])


def _every(turns: int) -> str:
    return "every turn" if turns == 1 else f"every {turns} turns"


def _clock(seconds: object) -> list[str]:
    if is_number(seconds) and 0 < seconds < 1e8:
        return [f"every {max(round(seconds), 1)} seconds"]
    return []


def _changes(draft: Draft, path: str) -> Waking:
    found = draft.variable(path)
    return Waking([f"{found.source} changes"] if found else [])


def _crossing(variable: Term | None, direction: object, threshold: object) -> Waking:
    if variable is None or not is_number(threshold) or abs(threshold) >= 1e15:
        return Waking([])
    ways = [way for key, way in _CROSSINGS.items() if direction in (key, "", None)]
    return Waking([f"{variable.source} {way} {literal(threshold)}" for way in ways])


def _action(draft: Draft, id: str) -> Waking:
    relayed = [named("event", f"action:{id}")] if f"action:{id}" in draft.emitted else []
    return Waking([named("action", id or "*"), *relayed], action=id)


def _keywords(draft: Draft, trigger: Fields, speaker: str) -> Waking:
    whole_words, also = trigger.flag("matchWholeWords"), trigger.keywords("secondaryKeywords")
    logics = ("AND_ANY", "AND_ALL", "NOT_ANY", "NOT_ALL")
    logic = trigger.choice("secondaryKeywordLogic", logics, "AND_ANY")
    found = Waking(says(speaker, trigger.keywords("keywords")), whole_words=whole_words)
    if also:
        text = f"{draft.built_in('event', trigger)}.text"
        groups = [[word] for word in also] if logic.endswith("ALL") else [also]
        test = all_of(mentions(text, group, whole_words) for group in groups)
        found.tests.append(negated(test) if logic.startswith("NOT") else test)
    return found


def _pattern(draft: Draft, when: Fields) -> Waking:
    """The fields that a native trigger can name go into it, and the rest become tests."""
    type, match = when.text("eventType"), when.part("match")
    wanted = {key: _wanted(match, key) for key, test in match.data.items() if test is not None}

    def take(key: str, operator: str = "eq") -> object:
        return wanted.pop(key)[1] if key in wanted and wanted[key][0] == operator else None

    if type == "state:crossed":
        variable = draft.variable(str(take("variableId")))
        found = _crossing(variable, take("direction"), take("threshold"))
    elif type == "clock:every":
        seconds = take("seconds") or take("seconds", "every") or when.number("seconds")
        found = Waking(_clock(seconds))
    elif type == "state:changed" and (id := take("variableId")):
        found = _changes(draft, str(id))
    elif type == "action:fired" and (id := take("actionId")):
        found = _action(draft, str(id))
    elif type == "timer:fired" and (id := take("timerId")):
        found = Waking([named("timer", str(id))])
    elif type in ("message:user", "message:ai") and (words := take("content", "contains")):
        found = Waking(says(_SPEAKERS[type], _alternatives(words)), whole_words=False)
    elif type == "turn:complete" and (turns := _turns(wanted)):
        found = Waking([turns])
    else:
        found = Waking(_events(type))
    own = type in (*_EVENTS, "state:crossed") or len(found.triggers) > 1
    found.tests += [_field_test(draft, match, key, *test, own) for key, test in wanted.items()]
    return found


def _wanted(match: Fields, key: str) -> tuple[str, object]:
    if not isinstance(match.data[key], dict):
        match.repaired("A bare value in `match` is read as one to equal.", key)
        operator, value = "eq", match.value(key)
    else:
        operator, value = match.part(key).text("operator", "eq"), match.part(key).value("value")
    counts = operator == "every" or key in ("turnCount", "threshold", "seconds")
    return operator, match.meant(value, "number") if counts else value


def _turns(wanted: dict[str, tuple[str, object]]) -> str:
    match wanted.get("turnCount"):
        case ("eq" | "every" as operator, int(count)) if count is not True and 0 < count < 1e9:
            del wanted["turnCount"]
            return _every(count) if operator == "every" else f"turn {count}"
    return ""


def _events(type: str) -> list[str]:
    if not type.endswith("*"):
        return [_EVENTS.get(type) or named("event", type)] if type.strip() else []
    own = [trigger for event, trigger in _EVENTS.items() if event.startswith(type[:-1])]
    return own if own and type != "*" else [*own, named("event", type)]


def _alternatives(words: object) -> list[str]:
    return [word.strip() for word in re.split("[,，、]", str(words)) if word.strip()]


def _field_test(
    draft: Draft, match: Fields, key: str, operator: str, value: object, own: bool
) -> str:
    root, *keys = key.split(".")
    if own and root == "turnCount":
        subject = Term(draft.built_in("turn", match), "number")
    elif own and root == "params":
        subject = Term(inside(draft.built_in("choice", match), *keys), exists=False)
    else:
        name = _FIELDS.get(root, root) if own else root
        subject = Term(inside(draft.built_in("event", match), name, *keys), exists=name != root)
    if operator == "contains":
        return mentions(subject.source, _alternatives(value), whole_words=False)
    if operator == "every" and is_number(value) and value:
        return f"{subject.source} % {literal(value)} == 0"
    return compare(match, subject, operator, constant(value))
