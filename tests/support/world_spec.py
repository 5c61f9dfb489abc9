"""The examples and tables of `WORLD_SPEC.md`."""

import re

from support.world_files import HEAD
from taleloom.spec.reference import world_spec

SPEC = world_spec()
_BLOCKS = re.findall(r"```yaml\n(.*?)```", SPEC, re.S)
PLAYTESTS = {text.split()[1]: text for text in _BLOCKS if text.startswith("# tests/")}
# The first is the one that the playtests play.
WORLDS = [
    text if text.startswith("format:") else HEAD + text
    for text in _BLOCKS
    if text not in PLAYTESTS.values()
]


def section(heading):
    return SPEC.split(f"# {heading}\n")[1].partition("\n#")[0]


def column(heading, number=0):
    """All that is set as code in one column of a section's table."""
    rows = section(heading).partition("---|\n")[2].partition("\n\n")[0].splitlines()
    return [code for row in rows for code in re.findall("`(.+?)`", row.split("|")[number + 1])]
