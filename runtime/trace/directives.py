"""What came of each directive in a reply."""

from ...rules.log import Log, Obeyed
from ...spec.effects import Cue, Signal, Stage, Write
from ...spec.paths import get
from ...spec.values import is_number
from ...spec.world import World
from .model import DirectiveTrace
from .words import changed


def directive_traces(world: World, log: Log) -> list[DirectiveTrace]:
    """The referee's findings follow the narrator's own directives."""
    return [
        DirectiveTrace(
            source=done.effect.text if isinstance(done.effect, Signal) else done.effect.source,
            applied=not done.refused,
            why=by + _why(world, done),
        )
        for by, obeyed in (("", log.effects), ("Found by the referee. ", log.rulings))
        for done in obeyed
    ]


def _why(world: World, done: Obeyed) -> str:
    if done.refused:
        return f"Refused: {done.refused[0].reason}."
    match done.effect:
        case Cue(track, action):
            return f"Sound: {action} `{track}`."
        case Stage(part, name):
            return f"It shows the {'background' if part == 'bg' else part} `{name}`."
        case Signal(to, name):
            return f"Captured as the {to} `{name}`."
        case Write() as write:
            return (
                "; ".join(changed(done.changes)) or "No change"
            ) + f"{_held(world, write, done)}."
        case _:
            return ""


def _held(world: World, write: Write, done: Obeyed) -> str:
    """Names the limits of a number that did not move as far as it was told to."""
    settings = world.variables[write.path[0]].settings_at(write.path[1:])
    limits = {"min": settings.min, "max": settings.max, "max_change": settings.max_change}
    named = ", ".join(f"`{key}: {value}`" for key, value in limits.items() if value is not None)
    try:
        amount = float(str(write.value))
    except ValueError:
        return ""
    if not named or write.operation not in ("set", "add", "subtract", "multiply"):
        return ""
    if not done.changes:
        return f"; its limits are {named}" if write.operation != "set" and amount else ""
    change = done.changes[0]
    old, new = (get(value, write.path[len(change.path) :]) for value in (change.old, change.new))
    if not (is_number(old) and is_number(new)):
        return ""
    asked = {"set": amount, "add": old + amount, "subtract": old - amount, "multiply": old * amount}
    if abs(asked[write.operation] - new) < 1e-6:
        return ""
    limit = "min" if new == settings.min else "max" if new == settings.max else "max_change"
    return f", held by `{limit}: {limits[limit]}`" if limits[limit] is not None else ""
