"""The worlds that this server offers."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...runtime.library import named_worlds, world_id
from ...spec.loading import load_world
from ...spec.loading.files import Folder
from ...spec.package import Package
from ...spec.problems import LoadError, Problem
from .protocol.library import WorldCard


class Shelf:
    """Reads the files as they are now, so a world that is mended or added needs no restart."""

    def __init__(self, data_dir: Path, named: Sequence[Path]) -> None:
        self._data_dir = data_dir
        self._named: dict[str, Path] = {}
        for path in dict.fromkeys(path.resolve() for path in named):
            id = world_id(path)
            self._named[f"{id}-{len(self._named)}" if id in self._named else id] = path
        # A world may be large, so only its card is kept, with its cover and its files' stamps.
        self._cards: dict[str, tuple[WorldCard, str, object]] = {}

    def paths(self) -> dict[str, Path]:
        # Those named on the command line come first, and win over a namesake.
        return self._named | named_worlds(self._data_dir) | self._named

    def path(self, id: str) -> Path:
        if path := self.paths().get(id):
            return path
        raise LoadError([Problem("no-such-world", "There is no such world.", file=id)])

    def id_of(self, path: Path) -> str:
        """A world that has just been imported is offered even if its name was taken."""
        found = (id for id, each in self.paths().items() if each.resolve() == path.resolve())
        if (id := next(found, None)) is None:
            self._named[id := f"{world_id(path)}-{len(self._named)}"] = path
        return id

    def load(self, id: str) -> Package:
        return load_world(self.path(id))

    def cards(self) -> list[WorldCard]:
        return [self._card(id, path) for id, path in self.paths().items()]

    def card(self, id: str) -> WorldCard:
        return self._card(id, self.path(id))

    def _card(self, id: str, path: Path) -> WorldCard:
        card, cover, stamps = self._cards.get(id, (None, "", None))
        now = _stamps(path, cover)
        if card and stamps == now:
            return card
        try:
            package = load_world(path)
        except LoadError as error:
            return WorldCard(id=id, name=id, problems=[str(problem) for problem in error.problems])
        card = _card_of(id, package)
        cover = package.world.cover
        # The world's own stamps are those from before it was read, in case it changed meanwhile.
        self._cards[id] = card, cover, (now[0], _stamps(path, cover)[1])
        return card


def _stamps(path: Path, cover: str) -> tuple[object, bool]:
    """What changes when a world's files do. A lone file's cover lies among other people's files."""
    files = [path / name for name in Folder(path).walk("")] if path.is_dir() else [path]
    try:
        stats = [(file, file.stat()) for file in files]
    except OSError:
        return object(), False
    stamps = [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats]
    return stamps, bool(cover) and os.path.lexists(path.parent / cover)


def _card_of(id: str, package: Package) -> WorldCard:
    world = package.world
    return WorldCard(
        id=id,
        name=world.name,
        description=world.description.strip(),
        author=world.author,
        tags=list(world.tags),
        accent=world.theme.accent,
        has_cover=world.cover in package.media,
        player=world.player,
    )
