"""The worlds that this server offers."""

import asyncio
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from ...runtime import installed
from ...runtime.greetings import greetings_offered
from ...runtime.library import BUNDLED, named_worlds, world_id
from ...runtime.turn_taking import turn_in
from ...runtime.watching import stamps
from ...spec.loading import load_file, load_world
from ...spec.loading.files import Folder, Reader
from ...spec.package import Package
from ...spec.problems import LoadError, Problem
from ...spec.world import World
from .access import DeniedError
from .protocol.library import WorldCard

P = ParamSpec("P")
T = TypeVar("T")

# How the id of another's world begins. No world that a member makes has a colon in its own.
SHARED = "shared:"


def may_read_source(world: str) -> bool:
    """Whether the user whose shelf or story has this world may see all of it: theirs, or bundled.

    A story keeps its world's id, so the answer holds whatever becomes of the world.
    """
    return not world.startswith(SHARED)


def play_only() -> DeniedError:
    return DeniedError(403, "play-only", "Only this world's creator can look inside it.")


def no_such_world() -> LoadError:
    return LoadError([Problem("no-such-world", "There is no such world.")])


def unplaced(error: LoadError) -> LoadError:
    """With the names of its files, and not where the server keeps them."""
    return LoadError(replace(each, file=Path(each.file).name) for each in error.problems)


class _Kept(NamedTuple):
    """A world may be large, so only this much of it stays in memory."""

    card: WorldCard
    cover: str
    # Only from a folder. Another reader may hold all of its file.
    read_cover: Reader | None
    stamps: object


class Shelf:
    """Reads the files as they are now, so a world that is mended or added needs no restart."""

    def __init__(self, data_dir: Path, named: Sequence[Path]) -> None:
        self._data_dir = data_dir
        self._named: dict[str, Path] = {}
        for path in dict.fromkeys(path.resolve() for path in named):
            id = world_id(path)
            self._named[f"{id}-{len(self._named)}" if id in self._named else id] = path
        self._kept: dict[tuple[str, Path], _Kept] = {}
        self._turn = asyncio.Lock()
        self._is_members = False
        self._shared: dict[str, Path] = {}
        self._lent = {
            SHARED + id: path
            for id, path in self._named.items()
            if not path.is_relative_to(BUNDLED)
        }
        self._kept_for_members: dict[tuple[str, Path], _Kept] = {}

    def for_member(self, folder: Path) -> "Shelf":
        """A shelf that also offers, for play only, the worlds named on the command line."""
        shelf = Shelf(folder, ())
        shelf._is_members = True
        # One world is read once for all of them.
        shelf._shared, shelf._kept = self._lent, self._kept_for_members
        return shelf

    async def in_turn(self, change: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """One at a time, so that two changes neither take the same name nor edit the same world."""

        def alone() -> T:
            with turn_in(self._data_dir):
                return change(*args, **kwargs)

        # Those of this process wait here, where they take up no thread.
        async with self._turn:
            return await asyncio.to_thread(alone)

    def paths(self) -> dict[str, Path]:
        """The worlds whose source the user may read."""
        # Those named on the command line come first, and win over a namesake.
        named = {id: path for id, path in self._named.copy().items() if not self._is_deleted(path)}
        return named | named_worlds(self._data_dir) | named

    def publishable(self) -> dict[str, Path]:
        """The user's own, which nobody else is offered."""
        return {
            id: path
            for id, path in self.paths().items()
            if not (path.is_relative_to(BUNDLED) or SHARED + id in self._lent)
        }

    def _is_deleted(self, path: Path) -> bool:
        return not path.exists() and installed.is_installed(path, self._data_dir)

    def path(self, id: str) -> Path:
        """For reading or changing its source, so one that is for play only is refused."""
        if not may_read_source(id):
            raise play_only()
        return self.playable(id)

    def playable(self, id: str) -> Path:
        if path := self._offered().get(id):
            return path
        raise no_such_world()

    def _offered(self) -> dict[str, Path]:
        return {id: path for id, path in self._shared.items() if path.exists()} | self.paths()

    def id_of(self, path: Path) -> str:
        """A world that has just been imported is offered even if its name was taken."""
        found = (id for id, each in self.paths().items() if each.resolve() == path.resolve())
        if (id := next(found, None)) is None:
            self._named[id := f"{world_id(path)}-{len(self._named)}"] = path
        return id

    def load(self, id: str) -> Package:
        return load_world(self.path(id))

    def load_for_play(self, id: str) -> Package:
        with _discreetly(id):
            return load_world(self.playable(id))

    def rename(self, id: str, name: str) -> WorldCard:
        installed.rename_world(self.path(id), name, self._data_dir)
        return self.card(id)

    def copy(self, id: str, name: str) -> WorldCard:
        return self.card(self.id_of(installed.copy_world(self.path(id), name, self._data_dir)))

    def delete(self, id: str) -> installed.DeletedWorld:
        return installed.delete_world(self.path(id), self._data_dir)

    def cards(self) -> list[WorldCard]:
        return [self._card(id, path) for id, path in self._offered().items()]

    def card(self, id: str) -> WorldCard:
        return self._card(id, self.playable(id))

    def card_at(self, path: Path) -> WorldCard:
        return self._card(path.name, path)

    def version(self, id: str) -> str:
        """Changes when any of the world's files does."""
        path = self.playable(id)
        self._card(id, path)
        kept = self._kept.get((id, path))
        return sha256(ascii(stamps(path, [kept.cover] if kept else [])).encode()).hexdigest()

    def cover(self, id: str) -> tuple[str, bytes | None]:
        """Its file's name, and its content if the world has it."""
        path = self.playable(id)
        kept = self._kept.get((id, path))
        if kept and kept.read_cover and kept.stamps == stamps(path, [kept.cover]):
            return kept.cover, kept.read_cover()
        package = self.load_for_play(id)
        read = package.media.get(package.world.cover)
        return package.world.cover, read() if read else None

    def _card(self, id: str, path: Path) -> WorldCard:
        kept = self._kept.get((id, path))
        now = stamps(path, [kept.cover] if kept else [])
        if kept and kept.stamps == now:
            return kept.card
        when = self._installed_at(path)
        try:
            with _discreetly(id):
                loaded = load_file(path)
        except LoadError as error:
            problems = list(map(str, (unplaced(error) if self._is_members else error).problems))
            return WorldCard(
                id=id,
                name=id,
                installed_at=when,
                play_only=not may_read_source(id),
                problems=problems,
            )
        card = card_of(id, loaded.package, when, installed.can_rename(loaded, self._data_dir))
        cover = loaded.package.world.cover
        read = loaded.package.media.get(cover) if isinstance(loaded.home, Folder) else None
        # The world's own stamps are those from before it was read, in case it changed meanwhile.
        self._kept[id, path] = _Kept(card, cover, read, (now[0], stamps(path, [cover])[1]))
        return card

    def _installed_at(self, path: Path) -> float | None:
        try:
            return path.lstat().st_mtime if installed.is_installed(path, self._data_dir) else None
        except OSError:
            return None


@contextmanager
def _discreetly(world: str) -> Iterator[None]:
    """A world's problems quote its source."""
    try:
        yield
    except LoadError as error:
        if may_read_source(world) or error.problems[0].code == "no-such-world":
            raise
        message = "This world cannot be played until its creator mends it."
        raise LoadError([Problem("unreadable", message)]) from None


def card_of(
    id: str, package: Package, installed_at: float | None = None, can_rename: bool = False
) -> WorldCard:
    world = package.world
    return WorldCard(
        id=id,
        name=world.name,
        description=_blurb(world),
        author=world.author,
        tags=list(world.tags),
        accent=world.theme.accent,
        has_cover=world.cover in package.media,
        player=world.player,
        greetings=greetings_offered(package),
        installed_at=installed_at,
        can_rename=can_rename,
        play_only=not may_read_source(id),
    )


def _blurb(world: World) -> str:
    """A card's notes often name its two parts by macro. No other can be answered with no story."""
    names = {"char": world.character, "user": world.player}
    macro = re.compile(r"\{\{\s*(char|user)\s*\}\}", re.IGNORECASE | re.ASCII)
    return macro.sub(lambda found: names[found[1].lower()], world.description).strip()
