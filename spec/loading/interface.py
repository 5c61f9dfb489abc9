"""A world's own interface, from its `ui/` folder."""

from ..looks import Interface
from ..problems import FormatError, Problem
from ..world import World
from .files import Files
from .limits import MAX_ARCHIVE_FILES, MAX_TEXT_BYTES, refusal, too_much_text
from .media import ENDINGS
from .text import characters

UI = "ui"
SOURCE_ENDINGS = (".tsx", ".ts", ".jsx", ".js", ".css", ".json")


def with_interface(world: World, files: Files) -> tuple[World, list[Problem]]:
    """A file that `ui.files` spells out wins over its namesake in the folder."""
    names = files.walk(UI)
    if len(names) > MAX_ARCHIVE_FILES:
        message = f"The folder passes the limit of {MAX_ARCHIVE_FILES:,} files."
        raise refusal("too-large", message, "Keep only what the interface uses.", files.label(UI))
    sources, problems = _sources(names, files)
    ui = world.ui or Interface()
    sources |= ui.files
    entry = ui.entry
    if entry == Interface().entry and entry not in sources and "index.jsx" in sources:
        entry = "index.jsx"
    if entry not in sources:
        if sources and not ui.files:
            message = f"The interface is not used, since there is no `{UI}/{entry[:80]}`."
            hint = "Add it, or name the first file as `entry` under `ui`."
            problems.append(Problem("no-interface", message, hint, "warning", (UI,)))
        if not ui.files:
            return world, problems
    changes = {"files": sources} | ({"entry": entry} if entry != ui.entry else {})
    update: dict[str, object] = {UI: ui.model_copy(update=changes)}
    named = set(world.assets)
    if media := [n for n in names if n.lower().endswith(ENDINGS["any"]) and n not in named]:
        update["assets"] = (*world.assets, *media)
    return world.model_copy(update=update), problems


def _sources(names: list[str], files: Files) -> tuple[dict[str, str], list[Problem]]:
    sources: dict[str, str] = {}
    problems: list[Problem] = []
    room = MAX_TEXT_BYTES
    for name in names:
        try:
            if name.lower().endswith(SOURCE_ENDINGS) and (
                read := files.reader(name, MAX_TEXT_BYTES)
            ):
                data = read()
                if (room := room - len(data)) < 0:
                    raise too_much_text(files.label(UI))
                sources[name.removeprefix(f"{UI}/")] = characters(data, files.label(name))
        except FormatError as error:
            problems.append(Problem(error.code, error.message, error.hint))
    return sources, problems
