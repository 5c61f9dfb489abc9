"""Which sounds should play, and a library of sounds that needs no files."""

from .library import builtin_sound
from .mix import Loop, Mix, follow, mix

__all__ = ["Loop", "Mix", "builtin_sound", "follow", "mix"]
