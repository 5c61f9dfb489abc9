"""What can be told of an interface without running it."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...spec.loading.interface import SOURCE_ENDINGS, UI
from ...spec.problems import Problem, did_you_mean
from ...spec.triggers import Named
from ...spec.world import World
from ..editing import Texts

_PACKAGES = ("react", "react-dom", "lucide-react")
_IMPORT = re.compile(
    r"""^[ \t]*(?:import|export|\})[^'"\n]*?(?:from|(?<=import))\s*['"](.+?)['"]""", re.M
)
_READ = re.compile(r"""\bvariables(?:\??\.(\w+)\b(?!\()|\[['"](.{1,200}?)['"]\])""")
_CALL = re.compile(
    r"""\b(executeAction|executeActionAndWait|setVariable)\(\s*(['"])(.{1,200}?)\2\s*[,)]"""
)
_SHUT_OUT = re.compile(r"(?<![\w.])(fetch|XMLHttpRequest|WebSocket|Worker|window\.open)\(")
_QUOTED_OR_COMMENT = re.compile(r"""(["'])[{}]\1|(?<![:\w])//.*""")


def interface_problems(files: Texts, world: World) -> Iterator[Problem]:
    entry = f"{UI}/{world.ui.entry}" if world.ui else ""
    for file, text in files.items():
        if file.startswith(f"{UI}/") and not file.endswith((".css", ".json")):
            faults = [*_of_code(file, text, files), *_of_names(text, world)]
            if file == entry and not re.search(r"\bexport\s+default\b|\bas\s+default\b", text):
                faults.append("It has no default export, which must be the screen's component.")
            yield from (
                Problem("no-interface", fault, file=file) for fault in dict.fromkeys(faults)
            )


def _of_code(file: str, text: str, files: Texts) -> Iterator[str]:
    bare = _QUOTED_OR_COMMENT.sub("", text)
    if bare.count("{") != bare.count("}"):
        yield "Its braces do not pair up: it may be cut off."
    for name in _IMPORT.findall(text):
        if not name.startswith("."):
            if name.partition("/")[0] not in _PACKAGES:
                yield f"'{name}' cannot be imported. Only {', '.join(_PACKAGES)} can."
        elif posixpath.splitext(name)[1] in ("", *SOURCE_ENDINGS):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
            ways = (stem + end for stem in (path, f"{path}/index") for end in ("", *SOURCE_ENDINGS))
            if not any(way in files for way in ways):
                yield f"It imports '{name}', and there is no such file."
    for name in _SHUT_OUT.findall(bare):
        yield f"`{name}` does not work in an interface's sandbox."


def _of_names(text: str, world: World) -> Iterator[str]:
    calls = [(call, name) for call, _, name in _CALL.findall(text)]
    for call, name in [*calls, *(("", plain or quoted) for plain, quoted in _READ.findall(text))]:
        if call.startswith("execute"):
            if name not in world.actions and not _is_awaited(name, world):
                yield f"No action is called '{name}'. {did_you_mean(name, world.actions)}".strip()
        elif not (id := world.variable_id(name) or world.variable_id(name.partition(".")[0])):
            yield f"No variable is called '{name}'. {did_you_mean(name, world.variables)}".strip()
        elif (access := world.variables[id].access("player")) == "hidden":
            yield f"'{name}' is hidden from the player, so an interface cannot see it."
        elif call and access != "write" and "." not in name:
            yield f"An interface can set '{name}' only if it has `player: write`. Use an action."


def _is_awaited(action: str, world: World) -> bool:
    """A rule may wait for an action that has no button."""
    forms = (form for rule in world.rules.values() for form in rule.forms)
    names = (form.name for form in forms if isinstance(form, Named) and form.signal == "action")
    return any(fnmatchcase(action, name) for name in names)
