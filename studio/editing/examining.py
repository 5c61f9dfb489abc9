"""What a draft's texts come to: problems, data for forms, costs and names."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...runtime.playtest import read_script
from ...runtime.prompt.briefing import Briefing
from ...runtime.prompt.tokens import count_tokens
from ...spec.loading.containers import Opened
from ...spec.loading.document import Document, read_document
from ...spec.loading.files import Carried, Files, Folder, Reader, inside
from ...spec.loading.limits import MAX_ARCHIVE_BYTES
from ...spec.loading.worlds import read_native
from ...spec.package import Package
from ...spec.paths import Path, format_path
from ...spec.problems import LoadError, Problem
from ...spec.rule import Emit, StartTimer
from ...spec.saving import holding
from ...spec.saving.contents import WORLD_FILE
from ...spec.sound import BUILTIN, BUILTIN_SOUNDS
from ...spec.state import State
from ...spec.world import FORMAT, World
from .edits import Texts
from .errors import refused
from .home import Home, is_playtest, is_text_file
from .media import media_names
from .shorthands import expanded
from .views import DraftProblem, Examined, PartLine, TokenCosts

_GROUPS = ("variables", "entries", "books", "rules", "actions", "images", "backgrounds", "speakers")
_MOST_PATHS = 2000


def examine(files: Texts, home: Home | None = None) -> Examined:
    """With no home, there is no media."""
    document, package, problems = read_draft(files, home)
    playable = not _has_errors(problems)
    for name in filter(is_playtest, files):
        problems += playtest_problems(name, files[name])
    written = document.data if document else None
    data = expanded(written, [World]) if isinstance(written, dict) else None
    world = package.world if package else _no_world()
    return Examined(
        playable=playable,
        problems=list(map(shown, problems)),
        report="\n".join(map(str, problems)),
        data={} if document and written is None else _plain(data),
        outline=list(_outline(document, data)) if document and data else [],
        tokens=_costs(world),
        names=_names(world) | {"media": media_names(home, world) if home else []},
    )


def package_of(files: Texts, home: Home | None = None) -> Package:
    """The draft, ready to play. Raises `RefusedError` if the world has an error."""
    _, package, problems = read_draft(files, home)
    if package is None or _has_errors(problems):
        first = next(problem for problem in problems if problem.severity == "error")
        reason = f"line {first.line} has an error. {first.message.removesuffix('.')}"
        raise refused("has-errors", "Playing the draft", reason)
    return package


def world_in(files: Texts, home: Home) -> World:
    """What can be kept of it, if it has errors."""
    package = read_draft(files, home)[1]
    return package.world if package else _no_world()


def _no_world() -> World:
    return World(format=FORMAT, name="?")


def read_draft(
    files: Texts, home: Home | None
) -> tuple[Document | None, Package | None, list[Problem]]:
    """As much as can be made out of the world's own file, and its problems."""
    document = None
    try:
        document = read_document(files[WORLD_FILE].encode(), WORLD_FILE)
        around = _Overlay(files, Folder(home.folder) if home else Carried({}))
        package = read_native(Opened(document, "", around, at_home=not (home and home.lone)))
    except LoadError as error:
        return document, None, list(error.problems)
    return document, package, list(package.warnings)


@lru_cache(maxsize=256)
def playtest_problems(name: str, text: str) -> tuple[Problem, ...]:
    try:
        read_script(text.encode(), name)
    except LoadError as error:
        return tuple(replace(problem, file=name) for problem in error.problems)
    return ()


def shown(problem: Problem) -> DraftProblem:
    return DraftProblem.model_validate(problem, from_attributes=True)


class _Overlay:
    """The folder as it would be with the draft saved."""

    def __init__(self, texts: Texts, disk: Files) -> None:
        self._own = Carried({name: holding(text) for name, text in texts.items()})
        self._disk = disk

    def names(self, folder: str) -> list[str]:
        return self._joined(self._own.names(folder), self._disk.names(folder))

    def walk(self, folder: str) -> list[str]:
        return self._joined(self._own.walk(folder), self._disk.walk(folder))

    def reader(self, name: str, limit: int = MAX_ARCHIVE_BYTES) -> Reader | None:
        return (self._own if is_text_file(inside(name)) else self._disk).reader(name, limit)

    def label(self, name: str) -> str:
        return name

    def _joined(self, own: list[str], others: list[str]) -> list[str]:
        return sorted({*own, *(name for name in others if not is_text_file(name))})


def _has_errors(problems: list[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value


def _outline(document: Document, data: Any, at: tuple[Any, ...] = ()) -> Iterator[PartLine]:
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            place = (*at, key)
            yield PartLine(at=list(place), line=document.line(place))
            if not at or place == ("audio", "tracks"):
                yield from _outline(document, data[key], place)


def _costs(world: World) -> TokenCosts:
    entries = {id: count_tokens(entry.text) for id, entry in world.entries.items()}
    start = State("", {id: variable.start for id, variable in world.variables.items()})
    always = [
        id
        for id, entry in world.entries.items()
        if entry.enabled and not entry.triggered and world.is_open(entry.book, start)
    ]
    briefing = sum(map(count_tokens, filter(None, Briefing(world).at(start)[:2])))
    front = sum(entries[id] for id in always) + briefing
    return TokenCosts(entries=entries, always=always, front=front)


def _names(world: World) -> dict[str, list[str]]:
    thens = [then for rule in world.rules.values() for then in rule.then + rule.otherwise]
    paths = [path for id, each in world.variables.items() for path in _paths((id,), each.start)]
    return {group: list(getattr(world, group)) for group in _GROUPS} | {
        "paths": list(map(format_path, paths[:_MOST_PATHS])),
        "tracks": list(world.audio.tracks),
        "timers": sorted({then.start_timer for then in thens if isinstance(then, StartTimer)}),
        "events": sorted({then.emit for then in thens if isinstance(then, Emit)}),
        "sounds": [BUILTIN + name for name in BUILTIN_SOUNDS],
    }


def _paths(path: Path, value: Any) -> Iterator[Path]:
    yield path
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _paths((*path, key), item)
