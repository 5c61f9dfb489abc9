"""Where captures put what they find."""

from ..values import Kind, a_kind
from .findings import Findings
from .names import Site, check_spelling, look_up
from .rules import check_heard
from .wiring import Wiring

_NEEDS: dict[str, tuple[Kind, ...]] = {
    "set": ("text", "number", "flag", "list", "object"),
    "append": ("text", "list"),
    "push": ("list",),
}


def check_captures(findings: Findings, wiring: Wiring) -> None:
    for id, capture in findings.world.captures.items():
        site = Site(findings, ("captures", id))
        for key in _NEEDS:
            for number, written in enumerate(getattr(capture, key)):
                _check_target(site.within(key, number), key, written)
        for number, name in enumerate(capture.emit):
            check_heard(site.within("emit", number), "event", name, wiring)


def _check_target(site: Site, key: str, written: str) -> None:
    world = site.findings.world
    path = world.path_to(written)
    if not site.expect("unknown-variable", "variable", path[0], world.variables):
        return
    variable, kind = world.variables[path[0]], look_up(site, path).kind
    check_spelling(site, path)
    if kind not in (None, *_NEEDS[key]):
        message = f"`{key}` does not work on '{written}', which is {a_kind(kind)}."
        site.error("type-error", message, "Use `set`, or change the variable's type.")
    elif variable.access("ai", path[1:]) != "write":
        message = f"A capture writes as the narrator does, who may not change '{written}'."
        hint = "Use `emit`, and a rule that sets it from `event.text`."
        site.warn("read-only", message, "Name another variable." if variable.formula else hint)
