"""Fitting a state to a new version of its world. No rule wakes to this."""

from ..spec.effects import Write
from ..spec.state import ENGINE
from ..spec.values import BadValueError, Value
from ..spec.variables import Variable
from . import timers
from .chain import work_out_formulas
from .limits import Limits
from .outcome import Outcome
from .rulebook import BEAT


def adapt(outcome: Outcome, version: int) -> None:
    world, state = outcome.world, outcome.state
    variables = {id: _fitted(id, v, state.variables.get(id)) for id, v in world.variables.items()}
    outcome.put("variables", (), variables)
    tracks = world.audio.tracks
    loops = {id: volume for id, volume in state.loops.items() if id in tracks and tracks[id].loops}
    outcome.put("loops", (), loops)
    outcome.put("greeting", (), min(state.greeting, max(len(world.greetings) - 1, 0)))
    beats = outcome.rulebook.beats
    for name in state.timers.keys() - beats.keys():
        if BEAT.fullmatch(name):
            outcome.put("timers", (name,), None)
    for name in beats.keys() - state.timers.keys():
        timers.start(outcome, name, "seconds", beats[name], True, ENGINE)
    work_out_formulas(outcome, None)
    outcome.put("version", (), version)
    outcome.happenings = []


def _fitted(id: str, variable: Variable, value: Value) -> Value:
    """The old value within the new limits. A part that cannot be made to fit starts again."""

    def fit(value: Value) -> Value:
        try:
            return Limits(variable).apply(Write((id,), "set", value), variable.start)
        except BadValueError:
            return None

    start = variable.start
    fitted = None if value is None else fit(value)
    if fitted is None and isinstance(value, list):
        fitted = fit([item for item in value if fit([item]) is not None])
    elif fitted is None and isinstance(value, dict) and isinstance(start, dict):
        fitting = {key: part for key, part in value.items() if fit({key: part}) is not None}
        fitted = fit({key: part for key, part in start.items() if key in value} | fitting)
    return start if fitted is None else fitted
