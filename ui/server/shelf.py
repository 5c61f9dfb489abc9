"""The worlds that this server offers."""

from collections.abc import Sequence
from pathlib import Path

from ...runtime.library import named_worlds
from ...spec.loading import load_world
from ...spec.package import Package
from ...spec.problems import LoadError, Problem
from .protocol import WorldCard


class Shelf:
    """Reads the files as they are now, so a world that is mended or added needs no restart."""

    def __init__(self, data_dir: Path, named: Sequence[Path]) -> None:
        self._data_dir = data_dir
        self._named: dict[str, Path] = {}
        for path in dict.fromkeys(path.resolve() for path in named):
            id = path.parent.name if path.stem == "world" and path.is_file() else path.stem
            self._named[f"{id}-{len(self._named)}" if id in self._named else id] = path

    def _paths(self) -> dict[str, Path]:
        # Those named on the command line come first, and win over a namesake.
        return self._named | named_worlds(self._data_dir) | self._named

    def load(self, id: str) -> Package:
        if path := self._paths().get(id):
            return load_world(path)
        raise LoadError([Problem("no-such-world", "There is no such world.", file=id)])

    def cards(self) -> list[WorldCard]:
        return [self._card(id) for id in self._paths()]

    def _card(self, id: str) -> WorldCard:
        try:
            package = self.load(id)
        except LoadError as error:
            return WorldCard(id=id, name=id, problems=[str(problem) for problem in error.problems])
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
