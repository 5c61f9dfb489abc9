"""Whether a value can go where a rule or a greeting puts it."""

from ..evaluate import BUILT_IN_NAMES
from ..expressions import Assignment
from ..keywords import fold
from ..values import Kind, a_kind, as_text, fits
from .inference import Inference, refuse_option
from .names import Site
from .shapes import ANY, Shape

_SIGNS = {"add": "+=", "subtract": "-=", "multiply": "*="}
_WORKS_ON: dict[str, tuple[Kind, ...]] = {
    "add": ("number", "text", "list", "object"),
    "subtract": ("number", "list", "object"),
    "multiply": ("number",),
}


def is_writable(site: Site, name: str) -> bool:
    variable = site.findings.world.variables.get(name)
    if variable is None and name in BUILT_IN_NAMES:
        message, hint = (
            f"Only the engine sets `{name}`.",
            "Keep the value in a variable of your own.",
        )
    elif variable and variable.formula:
        message, hint = f"Only its formula sets '{name}'.", "Change what the formula reads."
    else:
        return True
    site.error("read-only", message, hint)
    return False


def check_assignment(site: Site, assignment: Assignment) -> None:
    if not is_writable(site, assignment.target.name):
        return
    inference, operation = Inference(site), assignment.operation
    target = inference.reference(assignment.target)
    value = inference.shape(assignment.value, target)
    written = ".".join(assignment.target.path)
    if operation == "set":
        check_write(site, written, target, value)
    elif target.kind is None:
        return
    elif target.kind not in _WORKS_ON[operation]:
        message = (
            f"`{_SIGNS[operation]}` does not work on '{written}', which is {a_kind(target.kind)}."
        )
        site.error("type-error", message, "Give it a new value with `=`.")
    elif target.kind == "list":
        _check_options(site, target.item, value.item or value)
    elif not (target.kind == "object" and operation == "subtract"):
        check_write(site, written, Shape(target.kind), value)


def check_write(site: Site, written: str, target: Shape, value: Shape) -> None:
    if target.kind and value.kind and not _converts(value, target.kind):
        message = f"'{written}' holds {a_kind(target.kind)}, and this is {a_kind(value.kind)}."
        hint = f"Give it {a_kind(target.kind)}, or change the variable's type."
        if target.kind == "list":
            hint = 'Write a list such as `["rope"]`, or add one item with `+=`.'
        # Text may turn out to spell a number, and a number to be 0 or 1.
        might = value.kind == "text" or (value.kind, target.kind) == ("number", "flag")
        might = might and value.values is None and target.kind in ("number", "flag")
        site.error("type-error", message, hint, sure=not might)
    elif target.kind == "list":
        _check_options(site, target.item, value.item or ANY)
    else:
        _check_options(site, target, value)


def _converts(value: Shape, kind: Kind) -> bool:
    if value.kind == kind or (kind == "text" and value.kind in ("number", "flag")):
        return True
    return bool(value.values) and all(fits(one, kind) for one in value.values or ())


def _check_options(site: Site, listed: Shape | None, value: Shape) -> None:
    """A write forgives case, which a comparison does not."""
    if listed and listed.owner and value.values:
        options = {fold(as_text(option)) for option in listed.values or ()} - {""}
        refused = [as_text(one) for one in value.values if fold(as_text(one)) not in options]
        if refused:
            refuse_option(site, refused[0], listed, sure=len(refused) == len(value.values))
