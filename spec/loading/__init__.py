"""Reading worlds and scripts from files, with every problem told at once."""

from .document import Document, read_yaml
from .validation import load_model
from .worlds import Loaded, load_file, load_world

__all__ = ["Document", "Loaded", "load_file", "load_model", "load_world", "read_yaml"]
