"""Rules: their conditions, and what each line of `then` and `else` refers to."""

from dataclasses import replace

from .. import rule as verbs
from ..expressions import Assignment
from .findings import Findings
from .inference import Inference, check_condition
from .lore import check_book
from .macros import check_macros
from .names import Site
from .parts import check_track
from .triggers import check_triggers
from .wiring import Wiring, target_of, thens
from .writes import check_assignment, is_writable


def check_rules(findings: Findings, wiring: Wiring) -> None:
    for id, rule in findings.world.rules.items():
        site = Site(findings, ("rules", id), wiring.choices.get(id), wiring.details(rule))
        check_triggers(Site(findings, site.at), id, rule, wiring)
        check_book(site, rule.book)
        check_condition(site.within("if"), rule.condition, "`then` never runs")
        if rule.otherwise and rule.condition is None and findings.whole(site.at):
            message = "`else` never runs in a rule that has no `if`."
            site.within("else").warn("unused-setting", message, "Add `if`, or remove `else`.")
        for keys, then in thens(rule):
            _check_then(site.within(*keys), then, wiring)


def check_invariants(findings: Findings) -> None:
    for id, condition in findings.world.invariants.items():
        check_condition(Site(findings, ("invariants", id)), condition, "every story breaks it")


def _check_then(site: Site, then: verbs.Then, wiring: Wiring) -> None:
    match then:
        case Assignment():
            check_assignment(site, then)
        case verbs.Delete():
            if (target := target_of(then)) and is_writable(site, target.name):
                Inference(site).shape(target)
        case verbs.Notify(notify=text, title=title):
            check_macros(site, text)
            check_macros(site.within("title"), title)
        case verbs.Tell(tell=text) | verbs.Narrate(narrate=text):
            check_macros(site, text)
        case verbs.Instruct(instruct=text):
            # Its macros wait for each prompt, when the event is over.
            check_macros(replace(site, event=None), text)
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
        case (
            verbs.CancelTimer(cancel_timer=name)
            | verbs.PauseTimer(pause_timer=name)
            | verbs.ResumeTimer(resume_timer=name)
        ) if name not in timers and not lost(name):
            hint = suggest(name, timers) or f"Start it with `start_timer: {name}`."
            site.error("unknown-timer", f"No rule starts a timer called '{name}'.", hint)
        case verbs.StartTimer(start_timer=name):
            check_heard(site, "timer", name, wiring)
        case verbs.Emit(emit=name, fields=fields):
            check_heard(site, "event", name, wiring)
            for key, value in fields.items():
                Inference(site.within("with", key)).shape(value.tree)


def check_heard(site: Site, signal: str, name: str, wiring: Wiring) -> None:
    if not wiring.hearing(signal, name) and not site.findings.lost(name):
        hint = site.findings.suggest(name, wiring.listeners[signal])
        hint = hint or f"Add one with `when: {signal} {name}`."
        site.warn("unheard", f"No rule waits for the {signal} '{name}'.", hint)


def _check_switch(site: Site, name: str) -> None:
    findings, world = site.findings, site.findings.world
    switches, id = world.switches(name), name.split(".", 1)[-1]
    if len(switches) > 1:
        hint = f"Write {' or '.join(f'`{switch}`' for switch in switches)}."
        site.error("ambiguous-target", f"More than one thing is called '{name}'.", hint)
    elif not (switches or findings.lost(id)):
        hint = findings.suggest(id, [*world.rules, *world.entries, *world.books, *world.variables])
        message = f"No rule, entry, book or variable is called '{name}'."
        site.error("unknown-target", message, hint or "Name one by its id.")
