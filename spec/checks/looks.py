"""Pictures, panels and a world's own interface."""

from ..looks import Panel
from ..values import Kind, a_kind
from .findings import Findings
from .inference import check_condition
from .names import Site
from .writes import fits

_SHOWS: dict[str, tuple[Kind, ...]] = {
    "bar": ("number",),
    "grid": ("list", "object", "text"),
    "image": ("text", "object"),
}


def check_looks(findings: Findings) -> None:
    world = findings.world
    for group, pictures in (("images", world.images), ("backgrounds", world.backgrounds)):
        for id, picture in pictures.items():
            site = Site(findings, (group, id, "if"))
            check_condition(site, picture.condition, "this picture never shows")
    for number, panel in enumerate(world.panels):
        _check_panel(Site(findings, ("panels", number)), panel)
    if (ui := world.ui) and ui.entry not in ui.files and findings.whole(("ui",)):
        hint = findings.suggest(ui.entry, ui.files) or "Add it to the world's `ui/` folder."
        message = f"The interface starts from '{ui.entry[:80]}', which is not one of its files."
        findings.warn("no-interface", message, hint, ("ui", "entry"))


def _check_panel(site: Site, panel: Panel) -> None:
    if panel.variable:
        _check_shown(site.within("variable"), panel.variable, _SHOWS.get(panel.type, ()))
    if panel.max:
        _check_shown(site.within("max"), panel.max, _SHOWS["bar"])
    if not site.findings.whole(site.at):
        return
    if panel.type in ("bar", "grid") and not panel.variable:
        site.warn("empty-panel", f"This {panel.type} has nothing to show.", "Add `variable`.")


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
