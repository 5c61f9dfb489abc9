"""From a setting's concepts to the files of a world that passes `check` and plays."""

from .making import Made, make_world
from .setting import Setting

__all__ = ["Made", "Setting", "make_world"]
