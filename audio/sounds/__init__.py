"""The synthesiser. Each sound is a function of the same name that records it on a tape."""

from ...spec.sound import BUILTIN_LOOPS
from . import ambience, effects, music
from .master import as_wav, master_effect, master_loop

_RECIPES = ambience.RECIPES | music.RECIPES | effects.RECIPES


def render(name: str) -> bytes:
    master = master_loop if name in BUILTIN_LOOPS else master_effect
    return as_wav(master(_RECIPES[name]().sound))
