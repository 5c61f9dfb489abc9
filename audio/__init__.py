"""Which sounds should play, and a library of sounds that needs no files."""

from .mix import Loop, Mix, follow, mix

__all__ = ["Loop", "Mix", "follow", "mix"]
