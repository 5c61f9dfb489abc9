"""Applying what a reply asks for, as far as the world allows it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..spec.effects import Cue, Effect, Refusal, Signal, Stage, Write
from ..spec.evaluate import holds
from ..spec.looks import Picture
from ..spec.state import Cause
from ..spec.values import whole
from ..spec.variables import Audience
from ..spec.world import loosely
from .happenings import Called
from .log import Obeyed
from .outcome import Outcome


def obey(
    outcome: Outcome, effects: Iterable[Effect], cause: Cause, writer: Audience | None
) -> list[Refusal]:
    """In reading order, with access judged on the state before them all. Returns the refusals."""
    since, earlier = outcome.state, len(outcome.refused)
    for effect in effects:
        changed, refused = len(outcome.changes), len(outcome.refused)
        match effect:
            case Write(path) if writer and not outcome.world.is_active(path[0], since):
                outcome.refuse(effect.source, "no-access", "it is not in play just now")
            case Write():
                outcome.write(effect, Cause(cause.kind, whole(effect.source)), writer, since)
            case Cue():
                source = whole(effect.source)
                outcome.cue(replace(effect, source=source), Cause(cause.kind, source))
            case Stage():
                _stage(outcome, effect, cause, writer)
            case Signal("event", name, text):
                outcome.happenings.append(Called("event", name, {"text": whole(text)}))
            case Signal(text=text):
                outcome.channels.append(replace(effect, text=whole(text)))
            case Refusal(source, code, reason):
                outcome.refuse(source, code, reason)
        if outcome.log:
            done = Obeyed(effect, outcome.changes[changed:], outcome.refused[refused:])
            outcome.log.effects.append(done)
    return outcome.refused[earlier:]


def _stage(outcome: Outcome, stage: Stage, cause: Cause, writer: Audience | None) -> None:
    world = outcome.world
    stage = replace(stage, name=whole(stage.name), source=whole(stage.source))
    if stage.part in ("speaker", "face"):
        outcome.staged.append(stage)
        return
    pictures = world.backgrounds if stage.part == "bg" else world.images
    id = _find(pictures, stage.name)
    if id and not (
        holds(pictures[id].condition, outcome.state.scope(id)) and (pictures[id].ai or not writer)
    ):
        id = None
    if id and stage.part == "bg":
        outcome.put("background", (), id, cause)
    elif id or (
        stage.part != "bg" and (stage.name.startswith("https://") or stage.name in world.assets)
    ):
        stage = replace(stage, name=id or stage.name)
        if not any(
            (shown.part, shown.name) == (stage.part, stage.name) for shown in outcome.staged
        ):
            outcome.staged.append(stage)
    else:
        outcome.refuse(stage.source, "unknown-picture", "there is no such picture to show")


def _find(pictures: Mapping[str, Picture], written: str) -> str | None:
    """By id, then by name, in any case."""
    if written in pictures:
        return written
    by_id = (id for id in pictures if loosely(id) == loosely(written))
    by_name = (id for id, p in pictures.items() if p.name and loosely(p.name) == loosely(written))
    return next(by_id, None) or next(by_name, None)
