"""Timers, which count the story's seconds or its turns."""

from typing import Literal

from ..spec.state import ENGINE, Cause, State, Timer
from .happenings import Called
from .outcome import Outcome

Unit = Literal["seconds", "turns"]


def start(
    outcome: Outcome, name: str, unit: Unit, length: float, repeat: bool, cause: Cause
) -> None:
    timer = Timer(unit=unit, due=round(_now(outcome.state, unit) + length, 3))
    outcome.put("timers", (name,), {**timer, "every": length} if repeat else timer, cause)


def pause(outcome: Outcome, name: str, paused: bool, cause: Cause) -> None:
    timer = outcome.state.timers.get(name)
    if timer and paused != ("paused" in timer):
        now = _now(outcome.state, timer["unit"])
        due = round(timer["due"] - now if paused else timer["due"] + now, 3)
        outcome.put("timers", (name, "due"), due, cause)
        outcome.put("timers", (name, "paused"), paused or None, cause)


def ring(outcome: Outcome, name: str) -> None:
    timer = outcome.state.timers[name]
    if "every" in timer:
        start(outcome, name, timer["unit"], timer["every"], True, ENGINE)
    else:
        outcome.put("timers", (name,), None)
    outcome.happenings.append(Called("timer", name))


def ring_turns(outcome: Outcome) -> None:
    state = outcome.state
    for name, timer in state.timers.items():
        if timer["unit"] == "turns" and "paused" not in timer and timer["due"] <= state.turn:
            ring(outcome, name)


def _now(state: State, unit: Unit) -> float:
    return state.clock if unit == "seconds" else state.turn
