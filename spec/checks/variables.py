"""Settings that contradict each other, the type or the starting value."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from ..paths import Path, format_path, parse_path
from ..values import Kind, Value, a_kind, as_text, fits, is_number, kind_of
from ..variables import Settings, Variable
from .findings import Findings
from .inference import Inference, check_condition, refuse_option
from .lore import check_book
from .macros import check_macros
from .names import Site
from .shapes import Shape, kind_at, shape_at
from .writes import check_write

_SUITS: dict[str, tuple[Kind, ...]] = {
    "min": ("number",),
    "max": ("number",),
    "max_change": ("number",),
    "options": ("text", "list"),
    "unique": ("list",),
    "once_true": ("flag",),
    "fields": ("object", "list"),
}
_MOST_CIRCLES = 20


def check_variables(findings: Findings) -> None:
    for id, variable in findings.world.variables.items():
        site = Site(findings, ("variables", id))
        if not findings.whole(site.at):
            continue
        _check_settings(site, variable)
        check_book(site, variable.book)
        check_condition(site.within("if"), variable.condition, "the narrator never sees it")
        if variable.formula:
            at, target = site.within("formula"), shape_at(variable, (id,))
            check_write(at, id, target, Inference(at).shape(variable.formula.tree, target))
        for pattern, settings in variable.fields.items():
            _check_settings(site.within("fields", pattern), settings)
            if not all(parse_path(pattern)):
                hint = "Write keys with dots between them, as in `*.trust`."
                site.within("fields", pattern).error(
                    "bad-path", f"'{pattern}' is not a path.", hint
                )
        if isinstance(variable.start, str) and re.match(r"(start|min|max):\S", variable.start):
            message = f"'{id}' starts as the text '{variable.start[:60]}'."
            site.warn("bad-yaml", message, "If these are settings, put a space after each colon.")
        check_start(site.within("start"), variable, (id,), variable.start, conformed=False)
    _check_circles(findings)


def _check_circles(findings: Findings) -> None:
    variables = findings.world.variables
    reads = {id: sorted(each.formula.reads) for id, each in variables.items() if each.formula}
    for _ in range(_MOST_CIRCLES):
        try:
            TopologicalSorter(reads).prepare()
            return
        except CycleError as error:
            circle: list[str] = error.args[1][::-1]
            message = f"This formula depends on itself: {' reads '.join(circle)[:200]}."
            hint = "Have a rule set one of them."
            findings.error("formula-circle", message, hint, ("variables", circle[0], "formula"))
            del reads[circle[0]]


def _check_settings(site: Site, settings: Settings) -> None:
    check_macros(site.within("guide"), settings.guide)
    for key, kinds in _SUITS.items():
        value = getattr(settings, key, None)
        if settings.type not in (None, *kinds) and (value or is_number(value)):
            message = f"`{key}` does not apply to {a_kind(settings.type)}."
            site.within(key).warn("unused-setting", message, "Remove it, or change the type.")
    if _crossed(settings):
        message = f"`min` is {settings.min}, which is above the `max` of {settings.max}."
        site.within("min").error("bad-bounds", message, "Swap them.")


def _crossed(settings: Settings) -> bool:
    return settings.min is not None and settings.max is not None and settings.min > settings.max


def check_start(site: Site, variable: Variable, path: Path, start: Value, conformed: bool) -> None:
    """`conformed` values are clamped as they are written; a variable's own is taken as it is."""
    for where, value in _parts(path, start) if variable.fields else [(path, start)]:
        settings, name = variable.settings_at(where[1:]), format_path(where)
        kind = kind_at(settings, value)
        if value is not None and kind != kind_of(value) and not fits(value, kind):
            message = f"'{name}' holds {a_kind(kind)}, and starts as {a_kind(kind_of(value))}."
            site.error("type-error", message, "Change the value, or its settings.")
        elif is_number(value) and not _crossed(settings):
            for key, bound, beyond in (("min", settings.min, -1), ("max", settings.max, 1)):
                if bound is not None and (value - bound) * beyond > 0:
                    message = f"'{name}' starts at {value}, beyond its `{key}` of {bound}."
                    hint = f"Change the starting value or `{key}`."
                    site.error("out-of-range", message, hint, sure=not conformed)
        elif settings.options and kind in ("text", "list") and not conformed:
            for item in value if isinstance(value, list) else [value]:
                if item and as_text(item) not in settings.options:
                    refuse_option(site, as_text(item), Shape(values=settings.options, owner=name))


def _parts(path: Path, value: Value) -> Iterator[tuple[Path, Value]]:
    yield path, value
    if isinstance(value, list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts((*path, str(key)), part)
