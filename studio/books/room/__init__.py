"""The writers' room: two plans for one goal, opinions on them, and a gate in code."""

from .gate import gate
from .room import hold_room

__all__ = ["gate", "hold_room"]
