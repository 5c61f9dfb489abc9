"""Carrying out one line of a rule's `then`."""

from ..spec import rule as verbs
from ..spec.effects import Cue, Write
from ..spec.evaluate import evaluate, path_of
from ..spec.expressions import Assignment, Expression, Reference
from ..spec.state import Cause
from ..spec.values import BadValueError, check_size
from . import timers
from .happenings import Called
from .outcome import Notice, Outcome

_EPILOGUE = "Write a short epilogue that closes it."


def carry_out(then: verbs.Then, outcome: Outcome, cause: Cause, position: int) -> None:
    """A line that fails is reported to the creator, and the rule goes on to its next."""
    rule, state = cause.name, outcome.state
    match then:
        case Assignment():
            _assign(then, outcome, cause)
        case verbs.Emit():
            _emit(then, outcome, cause)
        case verbs.Delete(delete=path):
            _delete(path, outcome, cause)
        case verbs.Notify(notify=text, style=style, title=title, image=image):
            notice = Notice(outcome.expand(text), style, False, outcome.expand(title), image)
            outcome.notices.append(notice)
        case verbs.Tell(tell=text):
            outcome.tell(outcome.expand(text), cause)
        case verbs.Narrate(narrate=text):
            outcome.tell(outcome.expand(text), cause)
            outcome.put("narrate", (), True, cause)
        case verbs.Instruct(instruct=text, id=id, turns=turns):
            # Its macros wait for each prompt, so that a lasting instruction stays current.
            parts = {"text": text, "rule": rule, "choice": outcome.choice, "turns": turns}
            parts |= then.model_dump(include={"place", "priority"}, exclude_defaults=True)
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
        case verbs.StartTimer(start_timer=name, seconds=seconds, turns=turns):
            unit = "seconds" if seconds else "turns"
            timers.start(outcome, name, unit, seconds or turns or 0, then.repeat, cause)
        case verbs.PauseTimer(pause_timer=name) | verbs.ResumeTimer(resume_timer=name):
            timers.pause(outcome, name, isinstance(then, verbs.PauseTimer), cause)
        case verbs.CancelTimer(cancel_timer=name):
            outcome.put("timers", (name,), None, cause)
        case verbs.End() if state.ending is None:
            _end(then, outcome, cause)
        case verbs.End():
            pass


def _assign(assignment: Assignment, outcome: Outcome, cause: Cause) -> None:
    source, scope = f"rule {cause.name}: {assignment.source}", outcome.scope()
    try:
        path, value = path_of(assignment.target, scope), evaluate(assignment.value, scope)
        appends = assignment.operation == "add" and isinstance(scope.read(path), str)
        operation = "append" if appends else assignment.operation
        outcome.write(Write(path, operation, value, source), cause)
    except BadValueError as error:
        outcome.refuse(source, "rule-failed", str(error))


def _delete(target: Expression, outcome: Outcome, cause: Cause) -> None:
    assert isinstance(target.tree, Reference)
    source, scope = f"rule {cause.name}: delete {target}", outcome.scope()
    try:
        if scope.read(path := path_of(target.tree, scope)) is not None:
            outcome.write(Write(path, "delete", None, source), cause)
    except BadValueError as error:
        outcome.refuse(source, "rule-failed", str(error))


def _emit(emit: verbs.Emit, outcome: Outcome, cause: Cause) -> None:
    try:
        fields = {key: evaluate(value.tree, outcome.scope()) for key, value in emit.fields.items()}
        check_size(fields)
        outcome.happenings.append(Called("event", emit.emit, fields))
    except BadValueError as error:
        outcome.refuse(f"rule {cause.name}: emit {emit.emit}", "rule-failed", str(error))


def _end(end: verbs.End, outcome: Outcome, cause: Cause) -> None:
    ending = outcome.expand(end.end)
    outcome.put("ending", (), ending, cause)
    if end.epilogue:
        wish = _EPILOGUE if end.epilogue is True else outcome.expand(end.epilogue)
        outcome.tell(f"The story has reached its ending: {ending}\n{wish}", cause)
        outcome.put("narrate", (), True, cause)
