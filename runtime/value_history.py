"""How one value came to be what it is, and what of it the player may correct."""

from collections.abc import Iterator
from itertools import islice

from ..spec.panels import name_of
from ..spec.paths import Path, format_path, get
from ..spec.state import State
from ..spec.values import Kind, Value, is_number, kind_of, same
from .causes import CauseView, cause_view
from .line import Line
from .shown import Shown
from .state_view import StateView
from .steps import Step

MOST_STEPS = 1000
MOST_NUMBERS = 200
MOST_OTHERS = 20
_MOST_CORRECTABLE = 100


class Moment(Shown):
    """One change. The start of the story is one from null."""

    turn: int
    # The keys from the value that was asked for, to the part that changed.
    path: list[str]
    old: Value
    new: Value
    cause: CauseView


class Correctable(Shown):
    # What a `set` command calls it.
    target: str
    # The keys from the value that was asked for.
    path: list[str]
    type: Kind
    value: Value
    min: float | None
    max: float | None
    options: list[str]


class History(Shown):
    value: Value
    # The latest changes on the current line, oldest first.
    moments: list[Moment]
    # False if there may be earlier ones.
    complete: bool
    correctable: list[Correctable]


def history(view: StateView, line: Line, state: State, path: Path) -> History | None:
    """None for what is hidden, just as for what is not there. It may wait on the store."""
    if path[0] not in view.world.variables:
        return None
    whole = state.variables.get(path[0])
    if (value := _part(view.seen(path[:1], whole), path[1:])) is None:
        return None
    most = MOST_NUMBERS if is_number(value) else MOST_OTHERS
    moments: list[Moment] = []
    turn, complete = state.turn, False
    for earlier in islice(line.back(), MOST_STEPS):
        step = earlier.head
        if step.depth == 0:
            start = _part(view.seen(path[:1], earlier.state.variables.get(path[0])), path[1:])
            began = Moment(turn=0, path=[], old=None, new=start, cause=CauseView(kind="start"))
            moments += [] if start is None else [began]
            complete = len(moments) <= most
        else:
            moments += reversed(_moments(view, step, path, turn))
            turn = next((change.old for change in step.changes if change.part == "turn"), turn)
        if len(moments) >= most:
            break
    inner = _located(whole, path[1:])
    correctable = _correctable(view, state, (path[0], *inner), ())
    return History(
        value=value,
        moments=moments[:most][::-1],
        complete=complete,
        correctable=list(islice(correctable, _MOST_CORRECTABLE)),
    )


def _located(value: Value, keys: Path) -> Path:
    """An item of a list is asked for by name, since its position changes."""
    found: Path = ()
    for key in keys:
        if isinstance(holder := get(value, found), list):
            key = next((str(n) for n, item in enumerate(holder) if name_of(item) == key), "")
        found = (*found, key)
    return found


def _part(value: Value, keys: Path) -> Value:
    return get(value, _located(value, keys))


def _moments(view: StateView, step: Step, path: Path, turn: int) -> list[Moment]:
    moments = []
    for change in step.changes:
        shared = min(len(path), len(change.path))
        if change.part != "variables" or change.path[:shared] != path[:shared]:
            continue
        old, new = (
            _part(view.seen(change.path, v), path[shared:]) for v in (change.old, change.new)
        )
        if not same(old, new):
            cause = cause_view(view.world, view.role, change.cause, step)
            inner = list(change.path[shared:])
            moments.append(Moment(turn=turn, path=inner, old=old, new=new, cause=cause))
    return moments


def _correctable(view: StateView, state: State, path: Path, shown: Path) -> Iterator[Correctable]:
    """The value, and each part of it. A list of plain items is corrected as a whole."""
    world, value = view.world, state.read("variables", path)
    variable, seen, target = world.variables[path[0]], view.seen(path, value), format_path(path)
    if seen is None:
        return
    settings = variable.settings_at(path[1:])
    # Written back without them, a list's hidden fields would pass to the wrong items.
    intact = not isinstance(value, list) or same(seen, value)
    writable = variable.access("player", path[1:]) == "write" and world.path_to(target) == path
    if writable and intact and (kind := settings.type or kind_of(value)):
        options = list(settings.options)
        for panel in view.maps(path[0]):
            unknown = panel.places.keys() - panel.known_places(state)
            options = [o for o in options or panel.places if panel.place_id(o) not in unknown]
        yield Correctable(
            target=target,
            path=list(shown),
            type=kind,
            value=seen,
            min=settings.min,
            max=settings.max,
            options=options,
        )
    if isinstance(value, dict):
        for key in value:
            yield from _correctable(view, state, (*path, key), (*shown, key))
    elif isinstance(value, list):
        for number, item in enumerate(value):
            if isinstance(item, dict):
                at = (*path, str(number))
                yield from _correctable(view, state, at, (*shown, name_of(view.seen(at, item))))
