"""Panels, and the displays that a variable asks for with `show`."""

from ..keywords import fold
from ..panels import MAX_PLACES, Panel, is_source
from ..values import Kind, Value, a_kind, as_text, fits, is_number
from ..variables import Variable
from .findings import Findings
from .inference import Inference, check_condition
from .names import Site

_SHOWS: dict[str, tuple[Kind, ...]] = {
    "bar": ("number",),
    "counter": ("number",),
    "grid": ("list", "object", "text"),
    "image": ("text", "object"),
    "relationships": ("object", "list"),
    "map": ("text",),
}
_OWN_KEYS = {
    "bar": ("max", "show_value", "tiers"),
    "text": ("format",),
    "image": ("source", "shape"),
    "grid": ("columns", "slots", "items"),
    "relationships": ("field", "people", "tiers", "show_value"),
    "map": ("places", "known", "travel"),
    "web": ("html", "css", "js", "height"),
}


def check_panels(findings: Findings) -> None:
    for id, variable in findings.world.variables.items():
        if findings.whole(("variables", id)):
            _check_show(Site(findings, ("variables", id, "show")), id, variable)
    for number, panel in enumerate(findings.world.shown_panels):
        _check_panel(Site(findings, ("panels", number)), panel)


def _check_show(site: Site, id: str, variable: Variable) -> None:
    kinds = _SHOWS.get(variable.show or "")
    if kinds and variable.type not in kinds:
        needs, has = a_kind(kinds[0]), a_kind(variable.type)
        message = f"`show: {variable.show}` needs {needs}, and '{id}' is {has}."
        site.warn("unused-setting", message, "Choose another `show`.")
    elif variable.show == "bar" and variable.max is None:
        site.warn("bar-without-max", f"The bar of '{id}' has no full length.", "Add `max`.")
    elif variable.show == "map" and not variable.options:
        site.warn("empty-panel", "This map has no places.", "List them under `options`.")


def _check_panel(site: Site, panel: Panel) -> None:
    world = site.findings.world
    if panel.variable:
        _check_shown(site.within("variable"), panel.variable, _SHOWS.get(panel.type, ()))
    if panel.max:
        _check_shown(site.within("max"), panel.max, _SHOWS["bar"])
    if not site.findings.whole(site.at):
        return
    for key in Panel.model_fields:
        types = [type for type, keys in _OWN_KEYS.items() if key in keys]
        if types and panel.type not in types and key in panel.model_fields_set:
            message = f"`{key}` does not apply to a panel of type `{panel.type}`."
            hint = f"Remove it, or write `type: {types[0]}`."
            site.within(key).warn("unused-setting", message, hint)
    for number, id in enumerate(panel.actions):
        site.within("actions", number).expect("unknown-action", "action", id, world.actions)
    for at, icon in panel.icons():
        if icon.isascii() and len(icon) > 2 and not is_source(icon):
            site.within(*at).expect("unknown-image", "image", icon, world.images, sure=False)
    if panel.type in ("bar", "grid", "relationships", "map") and not panel.variable:
        site.warn("empty-panel", "This panel has nothing to show.", "Add `variable`.")
    variable = world.variables.get(panel.variable)
    if variable and site.findings.whole(("variables", panel.variable)):
        _check_tiers(site, panel, variable)
        if panel.type == "map":
            _check_map(site, panel, variable)
        elif panel.type == "relationships":
            _check_people(site, panel, variable)
        elif variable.options and variable.type == "list":
            _check_options(site, "items", panel, variable)


def _check_shown(site: Site, id: str, kinds: tuple[Kind, ...]) -> None:
    variables = site.findings.world.variables
    if not site.expect("unknown-variable", "variable", id, variables):
        return
    if not site.findings.whole(("variables", id)):
        return
    variable = variables[id]
    spells_number = "number" in kinds and fits(variable.start, "number")
    if kinds and variable.type not in kinds and not spells_number:
        message = f"This panel needs {a_kind(kinds[0])}, and '{id}' is {a_kind(variable.type)}."
        site.error("type-error", message, "Name another variable, or write `type: text`.")
    elif variable.player == "hidden":
        message = f"'{id}' is hidden from the player, so this panel cannot show it."
        site.warn("empty-panel", message, "To show it only here, give it `show: none` instead.")


def _check_tiers(site: Site, panel: Panel, variable: Variable) -> None:
    inner = () if panel.type == "bar" else ("*", panel.field) if panel.field else ("*",)
    most, starts = variable.settings_at(inner).max, dict[float, str]()
    for name, start in panel.tiers.items():
        if most is not None and start > most:
            message = f"The tier '{name}' starts at {start}, beyond the `max` of {most}."
            site.within("tiers", name).warn("bad-tier", message, "Start it lower.")
        elif (first := starts.setdefault(start, name)) != name:
            message = f"The tiers '{first}' and '{name}' both start at {start}."
            site.within("tiers", name).warn("bad-tier", message, "Give each its own start.")


def _check_people(site: Site, panel: Panel, variable: Variable) -> None:
    start = variable.start
    people: list[Value] = list(start.values()) if isinstance(start, dict) else []
    people += start if isinstance(start, list) else []
    numbers = {
        key
        for person in people
        if isinstance(person, dict)
        for key, part in person.items()
        if is_number(part)
    }
    if not panel.field:
        return
    declared = any(pattern.endswith(f".{panel.field}") for pattern in variable.fields)
    if people and panel.field not in numbers and not declared:
        message = f"Nobody in '{panel.variable}' starts with a number called '{panel.field}'."
        hint = site.findings.suggest(panel.field, numbers) or "Add it to each, or remove `field`."
        site.within("field").warn("unknown-field", message, hint)
    elif variable.access("player", ("*", panel.field)) == "hidden" != variable.player:
        message = f"'{panel.field}' is hidden from the player, so this panel cannot show it."
        hint = "To hide only the numbers, write `show_value: false` here instead."
        site.within("field").warn("empty-panel", message, hint)


def _check_options(site: Site, group: str, panel: Panel, variable: Variable) -> None:
    options = set(map(fold, variable.options))
    for id in getattr(panel, group):
        if fold(id) not in options:
            message = f"'{id[:80]}' is not among the options of '{panel.variable}'."
            hint = site.findings.suggest(id, variable.options) or "Add it to them."
            site.within(group, id).warn("not-an-option", message, hint)


def _check_map(site: Site, panel: Panel, variable: Variable) -> None:
    if not panel.places:
        site.warn("empty-panel", "This map has no places.", "Add `places`.")
        return
    if len(panel.places) > MAX_PLACES:
        message = f"A map holds {MAX_PLACES} places at most, and this has {len(panel.places):,}."
        site.within("places").error("too-large", message, "Divide it into several maps.")
    taken: dict[object, str] = {}
    for id, place in panel.places.items():
        at = site.within("places", id)
        check_condition(at.within("if"), place.condition, "the place shows only while visited")
        for number, link in enumerate(place.links):
            at.within("links", number).expect("unknown-place", "place", link, panel.places)
        if place.at and (first := taken.setdefault(place.at, id)) != id:
            message = f"'{first}' and '{id}' are at the same spot."
            at.within("at").warn("same-spot", message, "Move one, or leave its `at` out.")
    if variable.options:
        _check_options(site, "places", panel, variable)
    elif variable.start and panel.place_id(variable.start) is None:
        start = as_text(variable.start)
        message = f"'{panel.variable}' starts as '{start[:80]}', which is not on this map."
        hint = site.findings.suggest(start, panel.places) or "Add it under `places`."
        site.within("variable").warn("unknown-place", message, hint)
    if panel.known:
        kind = Inference(site.within("known")).shape(panel.known.tree).kind
        if kind not in (None, "list", "object"):
            message = f"`known` needs a list of places, and this is {a_kind(kind)}."
            site.within("known").error("type-error", message, "Name a list variable.")
    if panel.travel:
        actions = site.findings.world.actions
        site.within("travel").expect("unknown-action", "action", panel.travel, actions)
