"""A world together with the files that came with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .chat import Chat
from .problems import Problem
from .world import World


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Package:
    world: World
    # A reader for each file that the world names, and each playtest, by relative name.
    media: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    tests: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    # A conversation that came in place of a world; a story of this one begins with it.
    chat: Chat | None = None
