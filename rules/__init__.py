"""Effects and events to new state. Nothing here waits, reads a file or calls a model."""

from .moments import act, begin, carry_over, finish_turn, pass_time, start_turn, write_for_player
from .outcome import Notice, Outcome
from .rulebook import Rulebook

__all__ = [
    "Notice",
    "Outcome",
    "Rulebook",
    "act",
    "begin",
    "carry_over",
    "finish_turn",
    "pass_time",
    "start_turn",
    "write_for_player",
]
