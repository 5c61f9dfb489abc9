"""The sounds that a world can use as `builtin:NAME`."""

from functools import cache

from ..spec.sound import BUILTIN_SOUNDS


@cache
def builtin_sound(name: str) -> bytes:
    """The sound as a WAV file. Raises `KeyError` for a name that is not in the library."""
    if name not in BUILTIN_SOUNDS:
        raise KeyError(f"No built-in sound is called '{name}'.")
    from .sounds import render  # It needs numpy, which is slow to import.

    return render(name)
