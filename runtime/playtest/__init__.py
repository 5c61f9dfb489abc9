"""Playtests: scripts that play a world through the real engine, and check what happens."""

from .player import Played, StepError, play
from .script import Script, read_script

__all__ = ["Played", "Script", "StepError", "play", "read_script"]
