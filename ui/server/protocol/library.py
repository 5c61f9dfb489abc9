"""The library's routes.

GET    /api/worlds                    -> list[WorldCard]
GET    /api/worlds/{world}/cover      -> an image
GET    /api/stories                   -> list[StoryCard], the latest first
POST   /api/stories    NewStory       -> StoryCard
POST   /api/stories/{story}/copies    -> StoryCard, of a copy with every branch
POST   /api/imports?name=FILE[&into=WORLD]  the file's bytes -> Imported
"""

from typing import Literal

from pydantic import Field

from ....runtime.shown import Shown
from .base import Asked


class WorldCard(Shown):
    id: str
    name: str
    description: str = ""
    author: str = ""
    tags: list[str] = []
    accent: str | None = None
    has_cover: bool = False
    # What the player is called if they give no name.
    player: str = ""
    # Why it cannot be played, as `file:line: …` lines. Empty for a sound world.
    problems: list[str] = []


class StoryCard(Shown):
    id: str
    world: str
    name: str
    turn: int
    excerpt: str
    ended: bool
    # Seconds since 1970.
    played_at: float


class ImportNote(Shown):
    kind: Literal["repaired", "will-not-run", "warning"]
    text: str


class Imported(Shown):
    """With `into`, a lorebook or bundle is added to that world, and a chat is played in it."""

    kind: Literal["world", "lorebook", "chat", "story"]
    world: WorldCard
    # The story that a chat, or a story's own JSON, became.
    story: StoryCard | None
    notes: list[ImportNote]


class NewStory(Asked):
    world: str
    name: str = Field(default="", max_length=200)
    description: str = Field(default="", max_length=4000)
    greeting: int = Field(default=0, ge=0)
