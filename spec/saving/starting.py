"""The files that a new world starts from."""

import re
from pathlib import Path

from .contents import WORLD_FILE
from .yamltext import flow

_TEMPLATE = Path(__file__).parents[1] / "template"


def template(name: str) -> dict[str, str]:
    """A small, commented world with a playtest."""
    texts = {
        path.relative_to(_TEMPLATE).as_posix(): path.read_text(encoding="utf-8")
        for path in _TEMPLATE.rglob("*.yaml")
    }
    named = re.sub("(?m)^name: .*", lambda _: f"name: {flow(name)}", texts[WORLD_FILE], count=1)
    return texts | {WORLD_FILE: named}
