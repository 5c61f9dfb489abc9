"""Rules: their conditions, and what each line of `then` and `else` refers to."""

from .. import rule as verbs
from ..expressions import Assignment
from .findings import Findings
from .inference import check_condition
from .names import Site, check_macros
from .parts import check_track
from .triggers import check_trigger
from .wiring import Wiring, thens
from .writes import check_assignment


def check_rules(findings: Findings) -> None:
    wiring = Wiring(findings)
    for id, rule in findings.world.rules.items():
        site = Site(findings, ("rules", id), wiring.choices.get(id))
        check_trigger(site, id, rule, wiring)
        check_condition(site.within("if"), rule.condition, "`then` never runs")
        if rule.otherwise and rule.condition is None and findings.whole(site.at):
            message = "`else` never runs in a rule that has no `if`."
            site.within("else").warn("unused-setting", message, "Add `if`, or remove `else`.")
        for keys, then in thens(rule):
            _check_then(site.within(*keys), then, wiring)


def _check_then(site: Site, then: verbs.Then, wiring: Wiring) -> None:
    match then:
        case Assignment():
            check_assignment(site, then)
        case (
            verbs.Notify(notify=text)
            | verbs.Tell(tell=text)
            | verbs.Instruct(instruct=text)
            | verbs.Narrate(narrate=text)
        ):
            check_macros(site, text)
        case verbs.End(end=text, epilogue=epilogue):
            check_macros(site, text)
            check_macros(site.within("epilogue"), str(epilogue))
        case verbs.Play(play=track, chain=chain):
            check_track(site, track)
            if chain is not None:
                check_track(site.within("chain"), chain)
        case verbs.Stop(stop=track) if track != "all":
            check_track(site, track)
        case verbs.Enable(enable=name) | verbs.Disable(disable=name):
            _check_switch(site, name)
        case _:
            _check_wired(site, then, wiring)


def _check_wired(site: Site, then: verbs.Then, wiring: Wiring) -> None:
    suggest, timers = site.findings.suggest, wiring.senders["timer"]
    lost = site.findings.lost
    match then:
        case verbs.Withdraw(withdraw=name) if name not in wiring.instructions:
            if lost(name) or not site.findings.whole(("rules", name)):
                return
            hint = suggest(name, wiring.instructions) or "Name an instruct's `id`, or its rule."
            site.error("unknown-instruction", f"No instruction is called '{name}'.", hint)
        case verbs.CancelTimer(cancel_timer=name) if name not in timers and not lost(name):
            hint = suggest(name, timers) or f"Start it with `start_timer: {name}`."
            site.error("unknown-timer", f"No rule starts a timer called '{name}'.", hint)
        case verbs.StartTimer(start_timer=name) | verbs.Emit(emit=name):
            signal = "event" if isinstance(then, verbs.Emit) else "timer"
            if name not in wiring.listeners[signal] and not lost(name):
                hint = suggest(name, wiring.listeners[signal])
                hint = hint or f"Add one with `when: {signal} {name}`."
                site.warn("unheard", f"No rule waits for the {signal} '{name}'.", hint)


def _check_switch(site: Site, name: str) -> None:
    findings, world = site.findings, site.findings.world
    switches = world.switches(name)
    if len(switches) > 1:
        hint = f"Write `{switches[0]}` or `{switches[1]}`."
        site.error("ambiguous-target", f"Both a rule and an entry are called '{name}'.", hint)
    elif not (switches or findings.lost(name.split(".", 1)[-1])):
        hint = findings.suggest(name.split(".", 1)[-1], [*world.rules, *world.entries])
        hint = hint or "Name a rule or an entry by its id."
        site.error("unknown-target", f"No rule or entry is called '{name}'.", hint)
