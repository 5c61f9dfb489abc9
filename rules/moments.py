"""The moments at which rules run. Each tells an outcome what happened, and runs one chain."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..spec.effects import Cue, Effect, Refusal, Stage, Write
from ..spec.state import Cause
from ..spec.triggers import Named
from ..spec.values import Value
from ..spec.variables import Audience
from .chain import run_chain
from .happenings import Changed, Said, Started, TurnEnded
from .outcome import Outcome

# A timer that restarts itself could otherwise hold the engine for as long as the wait is long.
MAX_TIMERS_IN_ONE_WAIT = 1000
MAX_REFUSALS_TOLD = 5


def begin(outcome: Outcome, start: Mapping[str, Value], effects: Iterable[Effect]) -> None:
    """Starting values and a greeting's directives make the first state; they are not changes."""
    cause = Cause("greeting")
    for id, variable in outcome.world.variables.items():
        outcome.put("variables", (id,), variable.start, cause)
    outcome.set(start, cause)
    _obey(outcome, effects, cause, None)
    outcome.happenings = [Started(after_reply=False)]
    run_chain(outcome, None)


def start_turn(outcome: Outcome, said: str) -> None:
    since = outcome.state
    outcome.put("turn", (), since.turn + 1)
    outcome.happenings.append(Said("player", said, after_reply=False))
    if "turn" not in since.variables:
        outcome.happenings.append(Changed("turn", since.turn, since.turn + 1))
    run_chain(outcome, since)
    outcome.notices = [replace(notice, early=True) for notice in outcome.notices]


def finish_turn(outcome: Outcome, said: str, text: str, effects: Iterable[Effect]) -> None:
    _spend_prompt(outcome)
    since = outcome.state
    outcome.happenings += [
        Said("player", said, after_reply=True),
        Said("narrator", text, after_reply=True),
        TurnEnded(since.turn),
        *([Started(after_reply=True)] if since.turn == 1 else []),
    ]
    for name, timer in since.timers.items():
        if timer["unit"] == "turns" and timer["due"] <= since.turn:
            _ring(outcome, name)
    for refusal in _obey(outcome, effects, Cause("directive"), "ai")[:MAX_REFUSALS_TOLD]:
        outcome.tell(f"Your directive {refusal.source[:120]} was refused: {refusal.reason}.")
    run_chain(outcome, since)


def act(outcome: Outcome, name: str, choice: Value) -> None:
    outcome.choice = choice
    outcome.happenings.append(Named("action", name))
    run_chain(outcome, outcome.state)


def write_for_player(outcome: Outcome, values: Mapping[str, Value]) -> None:
    since = outcome.state
    outcome.set(values, Cause("player"), "player")
    run_chain(outcome, since)


def pass_time(outcome: Outcome, seconds: float) -> None:
    """Timers ring in their order, each at its own time, so a long wait equals many short ones."""
    until = round(outcome.state.clock + seconds, 3)
    for _ in range(MAX_TIMERS_IN_ONE_WAIT):
        upcoming = outcome.state.next_timer()
        if upcoming is None or upcoming[0] > until:
            break
        outcome.put("clock", (), max(upcoming[0], outcome.state.clock))
        _ring(outcome, upcoming[1])
        run_chain(outcome, outcome.state)
    outcome.put("clock", (), until)


def _ring(outcome: Outcome, timer: str) -> None:
    outcome.put("timers", (timer,), None)
    outcome.happenings.append(Named("timer", timer))


def _spend_prompt(outcome: Outcome) -> None:
    """The narrator has now read its notes, and each instruction one more time."""
    outcome.put("notes", (), [])
    outcome.put("narrate", (), False)
    for id, instruction in outcome.state.instructions.items():
        if turns := instruction.get("turns"):
            rest = {**instruction, "turns": turns - 1} if turns > 1 else None
            outcome.put("instructions", (id,), rest)


def _obey(
    outcome: Outcome, effects: Iterable[Effect], cause: Cause, writer: Audience | None
) -> list[Refusal]:
    """Apply directives in reading order, and return those that were refused."""
    since, earlier = outcome.state, len(outcome.refused)
    for effect in effects:
        match effect:
            case Write():
                outcome.write(effect, replace(cause, name=effect.source), writer, since)
            case Cue():
                outcome.cue(effect, replace(cause, name=effect.source))
            case Stage(part="image" | "video" | "bg"):
                outcome.refuse(effect.source, "unknown-picture", "this world has no such picture")
            case Stage():
                pass
            case Refusal():
                outcome.refused.append(effect)
    return outcome.refused[earlier:]
