"""What a world shows besides its story: pictures, speakers, and an interface of its own.

A `source` is a file in the world's folder, or an https address that the browser loads only
once the player agrees.
"""

from typing import Literal

from pydantic import Field

from .base import Color, Extras, Part, Text, Volume
from .expressions import Expression


class Theme(Part):
    accent: Color | None = None
    font: Literal["serif", "sans", "mono"] = "serif"
    # The style that pictures are asked for in.
    illustration: Text = ""


class Picture(Part):
    """The narrator shows it with `[image: ID]`, while its condition holds."""

    shorthand = "source"

    name: Text = ""
    source: Text
    guide: Text = ""
    condition: Expression | None = Field(default=None, alias="if")
    ai: bool = True
    extras: Extras = {}


class Background(Picture):
    """The narrator chooses it with `[bg: ID]`. Until then, the first `default` that holds shows."""

    default: bool = False
    blur: float = Field(default=0, ge=0, le=100)
    dim: Volume = 0
    opacity: Volume = 1
    # As in CSS: "center", "top", "20% 80%".
    position: Text = "center"


class Speaker(Part):
    """`[speaker: NAME]` shows the portrait, and `[face: NAME]` another one."""

    shorthand = "portrait"

    name: Text = ""
    portrait: Text = ""
    faces: dict[str, Text] = {}
    extras: Extras = {}


class Interface(Part):
    """A play screen in React. The loader fills `files` from the world's `ui/` folder."""

    entry: Text = "index.tsx"
    files: dict[str, Text] = {}
    extras: Extras = {}
