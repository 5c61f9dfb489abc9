"""The library's routes.

GET    /api/worlds                    -> list[WorldCard]
GET    /api/worlds/{world}/cover      -> an image
GET    /api/worlds/{world}/greetings[?name=PLAYER]  -> list[GreetingCard]
PATCH  /api/worlds/{world}  WorldName -> WorldCard
POST   /api/worlds/{world}/copies  WorldName  -> WorldCard, of an installed copy
DELETE /api/worlds/{world}            -> Deleted
PUT    /api/worlds/{world}/publication  -> null. It publishes the world, or its newer version
DELETE /api/worlds/{world}/publication  -> null. It withdraws the world
GET    /api/stories                   -> list[StoryCard], the latest first
POST   /api/stories    NewStory       -> StoryCard
PATCH  /api/stories/{story}  StoryTitle       -> StoryCard
POST   /api/stories/{story}/copies  [StoryTitle]  -> StoryCard, of a copy with every branch
DELETE /api/stories/{story}           -> Deleted
GET    /api/deleted                   -> list[Deleted], the latest first
POST   /api/deleted/{id}/restore      -> null
DELETE /api/deleted/{id}              -> null, and it is gone for ever
GET    /api/personas                  -> list[PersonaCard], as do the next three
POST   /api/personas       PersonaDraft
PUT    /api/personas/{id}  PersonaDraft       which also brings back one that was deleted
DELETE /api/personas/{id}
POST   /api/imports?name=FILE[&into=WORLD]  the file's bytes -> Imported
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ....runtime.shown import Shown
from ....spec.values import whole
from .base import Asked

MAX_NAME_LENGTH = 200


def _one_line(text: object) -> object:
    return " ".join(whole(text).splitlines()).strip() if isinstance(text, str) else text


def _trimmed(text: object) -> object:
    return whole(text).strip() if isinstance(text, str) else text


Title = Annotated[str, Field(max_length=MAX_NAME_LENGTH), BeforeValidator(_one_line)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), BeforeValidator(_one_line)]
Description = Annotated[str, Field(max_length=4000), BeforeValidator(_trimmed)]


class PublicationView(Shown):
    publisher: str
    # Seconds since 1970.
    published_at: float
    can_withdraw: bool
    # For its publisher: their own world has been saved since.
    is_behind: bool = False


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
    # How many greetings a new story can be begun from. 0 if the choice is not the library's.
    greetings: int = 0
    # When it was put in the data folder, or last changed there. Null for a world that lies
    # elsewhere, which cannot be deleted.
    installed_at: float | None = None
    can_rename: bool = False
    # It is another's, or a published copy: it cannot be edited, copied or added to.
    play_only: bool = False
    can_publish: bool = False
    # Null unless it is in the server's library.
    publication: PublicationView | None = None
    # Why it cannot be played, as `file:line: …` lines. Empty for a sound world.
    problems: list[str] = []


class GreetingCard(Shown):
    name: str
    text: str


class StoryCard(Shown):
    id: str
    world: str
    # Its world's name, as it was when the story began.
    name: str
    # Empty until the player gives it one.
    title: str
    turn: int
    excerpt: str
    ended: bool
    # Seconds since 1970.
    played_at: float


class Deleted(Shown):
    id: str
    kind: Literal["world", "story"]
    name: str
    excerpt: str
    # When it will be gone for ever, in seconds since 1970.
    expires_at: float


class PersonaCard(Shown):
    id: str
    name: str
    description: str
    is_default: bool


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
    name: Title = ""
    description: Description = ""
    greeting: int = Field(default=0, ge=0)


class WorldName(Asked):
    name: Name


class StoryTitle(Asked):
    title: Title


class PersonaDraft(Asked):
    name: Name
    description: Description = ""
    is_default: bool = False
