"""Playtests: scripts that play a world through the real engine, and check what happens."""

from .casting import RealModels
from .coverage import Coverage
from .player import Played, StepError, play
from .recording import record, script_of
from .script import Script, read_script

__all__ = [
    "Coverage",
    "Played",
    "RealModels",
    "Script",
    "StepError",
    "play",
    "read_script",
    "record",
    "script_of",
]
