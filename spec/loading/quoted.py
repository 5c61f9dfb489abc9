"""Starting values that quotes have turned into text."""

from collections.abc import Iterator
from typing import Any

from ..problems import Problem
from ..values import Plain, resolve
from ..world import World


def quoted_starts(data: dict[str, Any], world: World) -> Iterator[Problem]:
    """Only a variable's type can be settled by quotes: everything else has a type to convert to."""
    variables = data.get("variables")
    for id, written in variables.items() if isinstance(variables, dict) else ():
        keys = written if isinstance(written, dict) else {"start": written}
        variable = world.variables.get(id)
        if keys.get("type") or keys.get("options") or not variable or variable.type == "number":
            continue
        if text := quoted_in(keys.get("start")):
            message = f"'{text[:40]}' is in quotes, so '{id[:60]}' holds it as text."
            hint = f"Remove the quotes, or add `type: {variable.type}` if text is meant."
            yield Problem("quoted-value", message, hint, "warning", ("variables", id, "start"))


def quoted_in(value: Any) -> str:
    """The first text in it that would be a number or a flag without its quotes."""
    if isinstance(value, dict):
        return next(filter(None, map(quoted_in, value.values())), "")
    return value if type(value) is str and not isinstance(resolve(Plain(value)), str) else ""
