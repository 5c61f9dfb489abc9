"""Rules and reactions, and buttons for the actions that they answer."""

import re

from .conditions import condition, tests
from .draft import Draft
from .effects import effects
from .fields import Fields, Json, free, written
from .macros import PARAMETER, message
from .terms import all_of, any_of, negated
from .triggers import Waking, waking

_DEFAULTS: Json = {
    "once": False,
    "cooldown": 0,
    "priority": 0,
    "enabled": True,
    "after_reply": False,
    "whole_words": True,
}
_USUAL_HOPS, _MOST_HOPS = 5, 20
# The triggers that one rule can set off in another.
_CHAINED = re.compile(r"\b(changes|rises above|drops below|event)\b")


def take_rules(draft: Draft, world: Fields) -> dict[str, str]:
    """Returns the buttons, so that a world made for its own interface plays in plain chat too."""
    declared: dict[str, Fields] = {}
    for rule in (*world.parts("rules", "rule"), *world.parts("reactions", "reaction")):
        declared[rule.id(declared, "rule")] = rule
        _note_events(draft, rule)
    draft.rule_ids = {id: [id] for id in declared}
    wakings = {id: waking(draft, rule) for id, rule in declared.items()}
    for id, rule in declared.items():
        # `else` would also answer an event that does not match, or a stop condition.
        narrowed = wakings[id].tests or rule.parts("stopConditions")
        if narrowed and rule.text("elseMessage") and rule.parts("conditions"):
            draft.rule_ids[id].append(free(f"{id}-else", declared))
    answering: dict[str, list[Fields]] = {}
    for id, rule in declared.items():
        _take_rule(draft, id, rule, wakings[id])
        if wakings[id].action:
            answering.setdefault(wakings[id].action, []).append(rule)
    return {
        action: _label(action, rules)
        for action, rules in answering.items()
        if not any(map(_needs_parameters, rules))
    }


def hops(draft: Draft, world: Fields) -> int | None:
    """Yumina's limit on a chain, where the world has enough rules to reach it."""
    rules = (*world.parts("rules", "rule"), *world.parts("reactions", "reaction"))
    asked = (rule.count("maxChainDepth", 0, _MOST_HOPS) or 0 for rule in rules)
    limit = max([_USUAL_HOPS, *asked])
    chained = sum(bool(_CHAINED.search(str(rule["when"]))) for rule in draft.rules.values())
    return limit if chained >= limit else None


def timing(triggers: list[str], whole_words: bool) -> Json:
    """The keys that say when a rule runs. In Yumina, every rule waits for the reply."""
    waits = any(trigger.startswith(("player says", "story starts")) for trigger in triggers)
    when = triggers if len(triggers) > 1 else next(iter(triggers), "false")
    return written({"when": when, "after_reply": waits, "whole_words": whole_words}, **_DEFAULTS)


def _note_events(draft: Draft, rule: Fields) -> None:
    if awaited := rule.part("when").text("eventType"):
        draft.awaited.add(awaited)
    for effect in rule.parts("then"):
        event = effect.data.get("event")
        if isinstance(event, dict) and event.get("type") == "action:fired":
            draft.emitted.add(f"action:{event.get('actionId')}")


def _take_rule(draft: Draft, id: str, rule: Fields, woken: Waking) -> None:
    if not woken.triggers:
        rule.will_not_run("A trigger lacks what it needs, such as its variable, so never fires.")
        rule.keep("trigger", "when")
    if rule.data.get("code"):
        rule.will_not_run("A reaction's own code does not run.", "code")
    met = condition(draft, rule, in_rule=True)
    unstopped = negated(any_of(tests(draft, rule, "stopConditions", in_rule=True)))
    times, chance = rule.count("maxFireCount"), rule.number("chance", 0, 100)
    shared = timing(woken.triggers, woken.whole_words)
    shared |= {"enabled": rule.flag("enabled", True), "book": draft.book(rule)}
    native = draft.rules[id] = {"name": rule.text("name"), "when": shared["when"]}
    native["if"] = all_of([*woken.tests, met, unstopped])
    then = native["then"] = [] if rule.flag("custom") else effects(draft, rule, id)
    if met and (text := rule.text("elseMessage")):
        warning = [{"notify": message(draft, rule, text), "style": "warning"}]
        if len(draft.rule_ids[id]) > 1:
            twin = {"when": shared["when"], "if": all_of([*woken.tests, negated(met)])}
            twin |= {"then": warning, **shared}
            draft.rules[draft.rule_ids[id][1]] = written(twin, **_DEFAULTS)
        else:
            native["else"] = warning
    native |= {
        "once": times == 1,
        "times": None if times == 1 else times,
        "cooldown": rule.count("cooldownTurns"),
        "chance": None if chance in (None, 100) else f"{chance:.10g}%",
        "priority": rule.count("priority", low=-999_999_999),
        **shared,
        "extras": rule.extras(),
    }
    draft.rules[id] = written(native, name=id, **_DEFAULTS) | {"then": then}


def _label(action: str, rules: list[Fields]) -> str:
    """Rules that share an action are named like "Buy (success)" and "Buy (too poor)"."""
    name = rules[0].text("name").strip()
    if len(rules) > 1:
        name = re.sub(r"[(（][^()（）]*[)）]$", "", name).strip()
    return name or action


def _needs_parameters(rule: Fields) -> bool:
    whole = str(rule.data)
    return bool(PARAMETER.search(whole) or re.search(r"'(params?|参数)\.", whole))
