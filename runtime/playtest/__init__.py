"""Playtests: scripts that play a world through the real engine, and check what happens."""

from .player import Played, StepError, play
from .recording import record, script_of
from .script import Script, read_script

__all__ = ["Played", "Script", "StepError", "play", "read_script", "record", "script_of"]
