"""Carrying out one line of a rule's `then`."""

from ..spec import rule as verbs
from ..spec.effects import Cue, Write
from ..spec.evaluate import evaluate, path_of
from ..spec.expressions import Assignment
from ..spec.state import Cause, Timer
from ..spec.triggers import Named
from ..spec.values import BadValueError
from .outcome import Notice, Outcome

_EPILOGUE = "Write a short epilogue that closes it."


def carry_out(then: verbs.Then, outcome: Outcome, rule: str, position: int) -> None:
    cause, state = Cause("rule", rule), outcome.state
    match then:
        case Assignment():
            _assign(then, outcome, cause)
        case verbs.Notify(notify=text, style=style):
            outcome.notices.append(Notice(outcome.expand(text), style))
        case verbs.Tell(tell=text):
            outcome.tell(outcome.expand(text), cause)
        case verbs.Narrate(narrate=text):
            outcome.tell(outcome.expand(text), cause)
            outcome.put("narrate", (), True, cause)
        case verbs.Instruct(instruct=text, id=id, turns=turns):
            # Its macros wait for each prompt, so that a lasting instruction stays current.
            parts = {"text": text, "rule": rule, "choice": outcome.choice, "turns": turns}
            given = {key: value for key, value in parts.items() if value is not None}
            outcome.put("instructions", (id or f"{rule}:{position}",), given, cause)
        case verbs.Withdraw(withdraw=name):
            for id, instruction in state.instructions.items():
                if name in (id, instruction["rule"]):
                    outcome.put("instructions", (id,), None, cause)
        case verbs.Enable(enable=name) | verbs.Disable(disable=name):
            for switch in outcome.world.switches(name):
                outcome.put("enabled", (switch,), isinstance(then, verbs.Enable), cause)
        case verbs.Play(play=track, crossfade=crossfade):
            action, fade = ("play", then.fade) if crossfade is None else ("crossfade", crossfade)
            cue = Cue(track, action, then.volume, fade, then.chain, f"rule {rule}: play {track}")
            outcome.cue(cue, cause)
        case verbs.Stop(stop=track, fade=fade):
            outcome.cue(Cue(track, "stop", fade=fade, source=f"rule {rule}: stop {track}"), cause)
        case verbs.StartTimer(start_timer=name, seconds=float(seconds)):
            timer = Timer(unit="seconds", due=round(state.clock + seconds, 3))
            outcome.put("timers", (name,), timer, cause)
        case verbs.StartTimer(start_timer=name, turns=turns):
            outcome.put(
                "timers", (name,), Timer(unit="turns", due=state.turn + (turns or 0)), cause
            )
        case verbs.CancelTimer(cancel_timer=name):
            outcome.put("timers", (name,), None, cause)
        case verbs.Emit(emit=name):
            outcome.happenings.append(Named("event", name))
        case verbs.End() if state.ending is None:
            _end(then, outcome, cause)
        case verbs.End():
            pass


def _assign(assignment: Assignment, outcome: Outcome, cause: Cause) -> None:
    source, scope = f"rule {cause.name}: {assignment}", outcome.scope()
    try:
        path, value = path_of(assignment.target, scope), evaluate(assignment.value, scope)
    except BadValueError as error:
        outcome.refuse(source, "rule-failed", str(error))
        return
    appends = assignment.operation == "add" and isinstance(scope.read(path), str)
    outcome.write(Write(path, "append" if appends else assignment.operation, value, source), cause)


def _end(end: verbs.End, outcome: Outcome, cause: Cause) -> None:
    ending = outcome.expand(end.end)
    outcome.put("ending", (), ending, cause)
    if end.epilogue:
        wish = _EPILOGUE if end.epilogue is True else outcome.expand(end.epilogue)
        outcome.tell(f"The story has reached its ending: {ending}\n{wish}", cause)
        outcome.put("narrate", (), True, cause)
