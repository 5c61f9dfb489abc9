"""Pictures and a world's own interface."""

from .findings import Findings
from .inference import check_condition
from .names import Site


def check_looks(findings: Findings) -> None:
    world = findings.world
    for group, pictures in (("images", world.images), ("backgrounds", world.backgrounds)):
        for id, picture in pictures.items():
            site = Site(findings, (group, id, "if"))
            check_condition(site, picture.condition, "this picture never shows")
    if (ui := world.ui) and ui.entry not in ui.files and findings.whole(("ui",)):
        hint = findings.suggest(ui.entry, ui.files) or "Add it to the world's `ui/` folder."
        message = f"The interface starts from '{ui.entry[:80]}', which is not one of its files."
        findings.warn("no-interface", message, hint, ("ui", "entry"))
