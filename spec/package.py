"""A world together with the files that came with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .problems import Problem
from .world import World


@dataclass(frozen=True, slots=True)
class Package:
    world: World
    # A reader for each of `world.media`, and for each playtest under `tests/`, by relative name.
    media: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    tests: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
