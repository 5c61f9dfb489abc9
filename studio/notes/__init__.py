"""From a creator's own notes to a ledger that they have confirmed, a wiki and a world."""

from .importing import MAX_FILE_BYTES, Encoding, read_source
from .notebooks import Notebooks
from .reading import Reading
from .world import install_world, world_of

__all__ = [
    "MAX_FILE_BYTES",
    "Encoding",
    "Notebooks",
    "Reading",
    "install_world",
    "read_source",
    "world_of",
]
