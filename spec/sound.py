"""A world's sound: its tracks, its playlist, and music that follows the state."""

from typing import Literal

from pydantic import Field

from .base import Extras, Part, Seconds, Text, Texts, Volume
from .expressions import Expression

BUILTIN = "builtin:"
# The synthesised library, as `builtin:NAME`. The first group is made to loop.
BUILTIN_LOOPS = (
    "river", "rain", "wind", "sea", "fire", "night", "cave", "heartbeat", "clock",
    "drone", "dirge", "lullaby", "calm", "tension",
)  # fmt: skip
BUILTIN_EFFECTS = (
    "thunder",
    "bell",
    "chime",
    "knock",
    "creak",
    "footsteps",
    "hit",
    "sting",
    "coin",
)
BUILTIN_SOUNDS = BUILTIN_LOOPS + BUILTIN_EFFECTS

TrackType = Literal["bgm", "ambient", "sfx"]


class Track(Part):
    name: Text = ""
    type: TrackType
    # `builtin:NAME`, a file in the world's folder, or an https address. Empty is silence.
    sound: Text
    loop: bool | None = None
    volume: Volume = 1
    fade_in: Seconds = 0
    fade_out: Seconds = 0
    # It stops after so long.
    max_duration: Seconds | None = None
    # Whether the narrator may cue it, and when it should.
    ai: bool = True
    guide: Text = ""
    extras: Extras = {}

    @property
    def loops(self) -> bool:
        return self.type != "sfx" if self.loop is None else self.loop


class Playlist(Part):
    """Music for when nothing else asks for any."""

    shorthand = "tracks"

    tracks: Texts = ()
    shuffle: bool = False
    gap: Seconds = 0
    condition: Expression | None = Field(default=None, alias="if")


class Music(Part):
    """A track that plays while its condition holds. Of the music, the highest priority wins."""

    track: Text
    condition: Expression | None = Field(default=None, alias="if")
    priority: int = 0
    fade: Seconds = 1
    # False lets cued music play on beside it.
    alone: bool = True


class Audio(Part):
    tracks: dict[str, Track] = {}
    playlist: Playlist | None = None
    music: tuple[Music, ...] = ()
