"""Variables. They are declared first, because nearly every other part reads them."""

from typing import Any

from ...values import EMPTY, BadValueError, Kind, a_kind, check_size, convert, is_number, kind_of
from .conditions import activation
from .draft import Draft, note_hosted
from .fields import Fields, Json, decoded, written
from .formulas import formula
from .macros import prose

_KINDS: dict[str, Kind | None] = {"number": "number", "string": "text", "boolean": "flag"}
_ACCESS = {"write": None, "read": "read", "none": "hidden"}


def declare_variables(draft: Draft, world: Fields) -> dict[str, Fields]:
    """Give each its id, starting value and bounds."""
    declared: dict[str, Fields] = {}
    pushed = _pushed_onto(world.data)
    for variable in world.parts("variables", "variable"):
        name = variable.text("name")
        id = variable.id(declared, name.strip() or "variable")
        start = _start(variable, a_list=id in pushed or name in pushed)
        draft.variables[id] = written({"name": name}, name=id) | _bounded(variable, start)
        declared[id] = variable
        if name:
            draft.named[name] = id
    return declared


def finish_variables(draft: Draft, declared: dict[str, Fields], tracking: bool) -> None:
    for id, variable in declared.items():
        draft.variables[id] |= _settings(draft, variable, draft.variables[id]["start"], tracking)


def _start(variable: Fields, a_list: bool) -> Any:
    type = variable.choice("type", (*_KINDS, "json"))
    start, kind = variable.value("defaultValue"), _KINDS.get(type)
    note_hosted(variable, start)
    start = decoded(start) if type == "json" else start
    if type == "json" and (start in (None, "") or str(start).startswith(("[", "{"))):
        as_list = a_list or str(start).startswith("[")
        kind = "list" if as_list and not isinstance(start, dict) else "object"
    kind = kind or kind_of(start) or "text"
    if start is None or start == "":
        return _empty(kind)
    try:
        check_size(start)
        converted = convert(start, kind)
    except BadValueError:
        variable.refuse("defaultValue", f"{a_kind(kind)} that a variable can hold")
        return _empty(kind)
    if kind_of(start) != kind:
        variable.repaired("A starting value is converted to its variable's type.", "defaultValue")
    return converted


def _empty(kind: Kind) -> Any:
    """A new one each time: YAML would write a shared one as an alias."""
    return type(EMPTY[kind])()


def _bounded(variable: Fields, start: Any) -> Json:
    if not is_number(start):
        return {"start": start}
    low, high = variable.number("min"), variable.number("max")
    if low is not None and high is not None and low > high:
        variable.repaired("`min` is above `max`, so they are swapped.", "min")
        low, high = high, low
    within = start if low is None else max(start, low)
    within = within if high is None else min(within, high)
    if within != start:
        variable.repaired("A starting value is brought within its bounds.", "defaultValue")
    return written({"start": within, "min": low, "max": high})


def _settings(draft: Draft, variable: Fields, start: Any, tracking: bool) -> Json:
    internal, computed = variable.flag("internal"), formula(draft, variable)
    access = _ACCESS[variable.choice("aiAccess", _ACCESS, "write")]
    if variable.data.get("formula") and not computed:
        access = access or "read"
    if variable.data.get("precise") and tracking:
        message = "No second model tracks precise variables: the narrator writes them itself."
        variable.will_not_run(message, "precise")
    guide = variable.text("behaviorRules") or variable.text("updateHints")
    setup = variable.choice("scope", ("narrative", "setup")) == "setup"
    keys = {
        "formula": computed,
        "guide": prose(draft, variable, guide),
        "ai": "hidden" if internal else access,
        "player": None if computed else "write",
        "show": "none" if internal else None,
        "once_true": variable.flag("onceTrue") and isinstance(start, bool),
        "keep": variable.choice("persist", ("player",)) or ("setup" if setup else None),
        "enabled": variable.flag("enabled", True),
        "if": activation(draft, variable, ())[1],
        "book": draft.book(variable),
        "extras": variable.extras(),
    }
    return written(keys, once_true=False, enabled=True)


def _pushed_onto(world: Json) -> set[str]:
    """What rules use as lists. A json variable that starts empty does not say which it is."""
    found: set[str] = set()
    level: list[Any] = [world.get(key) for key in ("rules", "reactions", "replyRules")]
    while level:
        parts = [part for part in level if isinstance(part, dict)]
        for part in parts:
            pushes = "push" in (part.get("operation"), part.get("op"))
            keys = ("historyVar", "candidatesVar", "collect", *(("variableId", "path") * pushes))
            found.update(part[key] for key in keys if isinstance(part.get(key), str))
        lists = [*(p for p in level if isinstance(p, list)), *(part.values() for part in parts)]
        level = [item for items in lists for item in items]
    return found
