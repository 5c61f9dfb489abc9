"""Effects and events to new state. Nothing here waits, reads a file or calls a model."""

from .adapting import adapt
from .log import Log
from .moments import act, begin, carry_over, finish_turn, pass_time, start_turn, write_for_player
from .outcome import Notice, Outcome
from .rulebook import Rulebook

__all__ = [
    "Log",
    "Notice",
    "Outcome",
    "Rulebook",
    "act",
    "adapt",
    "begin",
    "carry_over",
    "finish_turn",
    "pass_time",
    "start_turn",
    "write_for_player",
]
