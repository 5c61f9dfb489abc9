"""Why each rule fired, or did not."""

from collections import defaultdict

from ...rules.happenings import Called, Changed, Happening, Said, Shown, Started, TurnEnded
from ...rules.log import Decision, Log
from ...spec.explaining import brief, why_not
from ...spec.keywords import matcher_for
from ...spec.rule import Rule
from ...spec.state import Change
from ...spec.triggers import Says
from ...spec.world import World
from ..steps import Step
from .model import RuleTrace
from .words import changed, closed_book, listed


def rule_traces(world: World, log: Log, step: Step) -> list[RuleTrace]:
    """A rule may be woken many times in a step. The time that it got furthest is the one told."""
    furthest: dict[str, Decision] = {}
    for decision in log.decisions:
        if _progress(decision) >= _progress(furthest.get(decision.rule)):
            furthest[decision.rule] = decision
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in step.changes:
        if change.cause.kind == "rule":
            changes[change.cause.name].append(change)
    failed = {refusal.source for refusal in step.refused if refusal.code == "rule-failed"}
    traces = []
    for id in dict.fromkeys([*step.fired, *furthest, *world.rules]):
        rule, decision = world.rules[id], furthest.get(id)
        when = list(map(str, rule.when))
        verdict = decision.verdict if decision else "not-woken"
        otherwise = verdict == "condition" and f"rule {id}: {rule.condition}" not in failed
        ran = "then" if verdict == "fired" else "else" if otherwise and rule.otherwise else None
        trace = RuleTrace(
            id=id,
            name=rule.name,
            when=when,
            ran=ran,
            verdict=verdict,
            why=_why(world, decision) if decision else f"Nothing woke it: {listed(when)}.",
            changes=changed(changes[id]),
        )
        traces.append(trace)
    return sorted(traces, key=lambda trace: trace.ran is None)


def _progress(decision: Decision | None) -> int:
    ranks = {"fired": 3, "chance": 2, "condition": 1, "hops": -1}
    return ranks.get(decision.verdict, 0) if decision else -1


def _why(world: World, decision: Decision) -> str:
    rule, scope = world.rules[decision.rule], decision.scope
    woke = (
        f"`{decision.becomes}` became true" if decision.becomes else _told(decision.happening, rule)
    )
    match decision.verdict:
        case "fired":
            return f"{woke}, and `{rule.condition}` is true." if rule.condition else f"{woke}."
        case "condition":
            return f"{woke}, but {why_not(rule.condition, scope)}." if rule.condition else ""
        case "chance":
            return f"{woke}, but its chance of {rule.chance:.0%} did not come up."
        case "disabled":
            return "It is disabled."
        case "book":
            return closed_book(world, rule.book, scope)
        case "spent":
            return "It has fired " + ("its one time." if rule.once else f"its {rule.times} times.")
        case "cooldown":
            return f"It fired less than {rule.cooldown} turns ago, and is cooling down."
        case "not-true":
            return f"{why_not(decision.becomes, scope)}." if decision.becomes else ""
        case "already-true":
            return f"`{decision.becomes}` was true before, and it fires only on becoming so."
        case "hops":
            return f"The chain had ended, at its limit of `hops: {world.settings.hops}`."


def _told(happening: Happening, rule: Rule) -> str:
    match happening:
        case Started():
            return "The story started"
        case Said(speaker, text):
            forms = (f for f in rule.forms if isinstance(f, Says) and f.speaker == speaker)
            words = tuple(word for form in forms for word in form.keywords)
            found = matcher_for(words, rule.whole_words).find(text)
            return f"The {speaker} said {listed(sorted(found)) or 'something'}"
        case Shown(statement):
            return f"The referee found that `{statement}`"
        case TurnEnded(turn):
            return f"Turn {turn} ended"
        case Changed(variable, old, new):
            return f"`{variable}` went from {brief(old)} to {brief(new)}"
        case Called(signal, name):
            done = {"action": "was taken", "timer": "rang", "event": "was emitted"}[signal]
            return f"The {signal} `{name}` {done}"
