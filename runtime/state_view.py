"""The part of the view that shows variables: their values, changes and panels."""

from dataclasses import dataclass
from typing import Literal

from ..spec.panels import PanelType
from ..spec.paths import Path
from ..spec.state import State
from ..spec.values import Value, same
from ..spec.variables import Show, Variable
from ..spec.world import World
from .shown import Role, Shown
from .steps import Step

_SHOWN_AS = {"number": "counter", "flag": "flag", "list": "list"}


class PanelView(Shown):
    """See `spec.panels.Panel`. The values are in the status."""

    type: PanelType
    name: str
    variable: str
    icon: str
    color: str | None
    size: Literal["sm", "md", "lg", "full"]
    show_name: bool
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


class VariableView(Shown):
    id: str
    name: str
    icon: str
    color: str | None
    show: Show
    value: Value
    min: float | None
    max: float | None


@dataclass(frozen=True, slots=True)
class StateView:
    world: World
    role: Role

    def panels(self, state: State) -> list[PanelView]:
        seen = {variable.id for variable in self.variables(state)} | {""}
        return [
            PanelView.model_validate(panel, from_attributes=True)
            for panel in self.world.panels
            if panel.variable in seen
        ]

    def _seen(self, variable: Variable, value: Value, inner: Path = ()) -> Value:
        return value if self.role == "creator" else variable.seen_by("player", value, inner)

    def variables(self, state: State) -> list[VariableView]:
        return [
            VariableView.model_validate(
                {
                    **{key: getattr(variable, key) for key in ("icon", "color", "min", "max")},
                    "id": id,
                    "name": _name(id, variable),
                    "show": self._show(id, state),
                    "value": value,
                }
            )
            for id, variable in self.world.variables.items()
            if (value := self._seen(variable, state.variables.get(id))) is not None
        ]

    def _show(self, id: str, state: State) -> str:
        world = self.world
        variable = world.variables[id]
        if not world.is_active(id, state):
            return "none"
        return variable.show or _SHOWN_AS.get(variable.type or "", "text")

    def changes(self, step: Step) -> list[ChangeView]:
        net: dict[Path, tuple[Value, Value]] = {}
        for change in step.changes:
            if change.part == "variables":
                net[change.path] = (net.get(change.path, (change.old,))[0], change.new)
        views = []
        for (id, *inner), values in net.items():
            variable = self.world.variables[id]
            old, new = (self._seen(variable, value, tuple(inner)) for value in values)
            if not same(old, new):
                label, listed = " · ".join([_name(id, variable), *inner]), variable.show != "none"
                view = ChangeView(
                    variable=id, path=inner, label=label, listed=listed, old=old, new=new
                )
                views.append(view)
        return views


def _name(id: str, variable: Variable) -> str:
    return variable.name or id[:1].upper() + id[1:].replace("_", " ")
