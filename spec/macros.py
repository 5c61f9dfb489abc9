"""Macros in a world's own text: `{{user}}`, `{{crew.ada.trust}}`, `{{roll::2d6}}`."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime

from .evaluate import BUILT_IN_NAMES, Scope
from .paths import parse_path
from .values import BadValueError, as_text

# Who is in the story. These win over variables of the same id.
CAST_MACROS = ("user", "char", "persona")
# In a cast, an entry's text goes by this and its id.
ENTRY = "entry::"
CLOCK_MACROS: dict[str, Callable[[datetime], str]] = {
    "time": lambda now: f"{now:%H:%M}",
    "date": lambda now: f"{now:%B} {now.day}, {now.year}",
    "weekday": lambda now: f"{now:%A}",
    "isodate": lambda now: f"{now.astimezone(UTC):%Y-%m-%d}",
    "isotime": lambda now: f"{now.astimezone(UTC):%H:%M:%S}",
}

_MACRO = re.compile(r"\{\{([^{}]*)\}\}")


def macros_in(text: str) -> Iterator[str]:
    return (found[1].strip() for found in _MACRO.finditer(text))


def expand(text: str, scope: Scope, cast: Mapping[str, str]) -> str:
    """One pass, so that what a macro brings in stays text. Unknown macros stay as written."""

    def replace(found: re.Match[str]) -> str:
        value = meaning(found[1].strip(), scope, cast)
        return found[0] if value is None else value

    return _MACRO.sub(replace, text)


def meaning(macro: str, scope: Scope, cast: Mapping[str, str]) -> str | None:
    """What one macro stands for, or None if it is unknown."""
    name, *arguments = macro.split("::")
    name = name.lower()
    if name.startswith("//"):
        return ""
    if name == "random" and arguments:
        return scope.dice.pick(arguments)
    if name == "roll" and arguments:
        try:
            return str(scope.dice.roll(arguments[0]))
        except BadValueError:
            return None
    if macro.lower() in cast and (macro.lower() in CAST_MACROS or macro not in scope.variables):
        return cast[macro.lower()]
    path = (macro,) if macro in scope.variables else parse_path(macro)
    if path[0] in scope.variables or path[0] in BUILT_IN_NAMES:
        return as_text(scope.read(path))
    return None
