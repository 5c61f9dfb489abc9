"""The part of the view that shows variables: their values, changes and panels."""

from dataclasses import dataclass
from typing import Literal

from ..spec.panels import Panel, PanelType
from ..spec.paths import Path
from ..spec.state import State
from ..spec.values import Value, same
from ..spec.variables import Show
from ..spec.world import World
from .causes import CauseView, cause_view, readable
from .listings import Listing, listing
from .shown import Role, Shown
from .steps import Step

_SHOWN_AS: dict[str, Show] = {"number": "counter", "flag": "flag", "list": "list"}
_LISTED = ("grid", "relationships", "map")


class PanelView(Shown):
    """See `spec.panels.Panel`. The values are in the status."""

    number: int
    type: PanelType
    name: str
    variable: str
    icon: str
    color: str | None
    size: Literal["sm", "md", "lg", "full"]
    show_name: bool
    actions: list[str]
    travel: str
    tiers: dict[str, float]
    max: str
    show_value: bool
    format: str
    source: str
    shape: Literal["landscape", "square", "portrait", "wide"]
    columns: int
    slots: int
    html: str
    css: str
    js: str
    height: int


class ChangeView(Shown):
    """The net change of one value in one step: "health 45 → 65"."""

    variable: str
    # The keys inside the variable. A missing value is null.
    path: list[str]
    label: str
    # False where the variable has `show: none`.
    listed: bool
    old: Value
    new: Value
    # What the panels call the places and items in these values, by id.
    names: dict[str, str]
    causes: list[CauseView]


class VariableView(Shown):
    id: str
    name: str
    icon: str
    color: str | None
    show: Show
    pinned: bool
    # False while it is disabled, its condition fails or its book is closed.
    active: bool
    value: Value
    min: float | None
    max: float | None
    listings: list[Listing]


@dataclass(frozen=True, slots=True)
class StateView:
    world: World
    role: Role

    def panels(self, state: State) -> list[PanelView]:
        return [
            PanelView.model_validate({**dict(panel), "number": number})
            for number, panel in enumerate(self.world.panels)
            if not panel.variable
            or self.seen((panel.variable,), state.variables.get(panel.variable)) is not None
        ]

    def seen(self, path: Path, value: Value) -> Value:
        """What the watcher may see of a value at this path, or None."""
        variable = self.world.variables.get(path[0])
        if variable is None:
            return None
        return value if self.role == "creator" else variable.seen_by("player", value, path[1:])

    def maps(self, id: str) -> list[Panel]:
        return [p for p in self.world.shown_panels if (p.type, p.variable) == ("map", id)]

    def variables(self, state: State) -> list[VariableView]:
        return [
            self._variable(id, value, state)
            for id in self.world.variables
            if (value := self.seen((id,), state.variables.get(id))) is not None
        ]

    def _variable(self, id: str, value: Value, state: State) -> VariableView:
        variable, active = self.world.variables[id], self.world.is_active(id, state)
        show = variable.show or _SHOWN_AS.get(variable.type or "", "text")
        return VariableView(
            id=id,
            name=variable.name or readable(id),
            icon=variable.icon,
            color=variable.color,
            show=show if active else "none",
            pinned=variable.pinned,
            active=active,
            value=value,
            min=variable.min,
            max=variable.max,
            listings=self._listings(id, value, state) if active else [],
        )

    def _listings(self, id: str, value: Value, state: State) -> list[Listing]:
        world, variable = self.world, self.world.variables[id]
        panels: list[tuple[int | None, Panel]] = [
            (number, panel)
            for number, panel in enumerate(world.shown_panels)
            if panel.variable == id
        ]
        if not panels and variable.show in _LISTED:
            panels = [(None, Panel(type=variable.show, variable=id).with_places(variable.options))]
        return [
            listing(world, number, panel, value, state)
            for number, panel in panels
            if panel.type in _LISTED
        ]

    def changes(self, step: Step) -> list[ChangeView]:
        net: dict[Path, tuple[Value, Value, list[CauseView]]] = {}
        for change in step.changes:
            # A later version of the world may have dropped a variable.
            if change.part != "variables" or change.path[0] not in self.world.variables:
                continue
            old, new = self.seen(change.path, change.old), self.seen(change.path, change.new)
            if not same(old, new):
                first, _, causes = net.get(change.path, (old, new, []))
                cause = cause_view(self.world, self.role, change.cause, step)
                net[change.path] = (first, new, causes if cause in causes else [*causes, cause])
        views = []
        for (id, *inner), (old, new, causes) in net.items():
            if not same(old, new):
                variable = self.world.variables[id]
                panels = [panel for panel in self.world.panels if panel.variable == id]
                things = [] if inner else [*_ids(old), *_ids(new)]
                first = [self.world.thing_name(key, panels) for key in inner[:1]]
                label = " · ".join([variable.name or readable(id), *first, *inner[1:]])
                listed = variable.show != "none"
                views.append(
                    ChangeView(
                        variable=id,
                        path=inner,
                        label=label,
                        listed=listed,
                        old=old,
                        new=new,
                        names={thing: self.world.thing_name(thing, panels) for thing in things},
                        causes=causes,
                    )
                )
        return views


def _ids(value: Value) -> list[str]:
    parts = value if isinstance(value, list | dict) else [value]
    return [part for part in parts if isinstance(part, str)]
