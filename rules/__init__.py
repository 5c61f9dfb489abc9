"""Effects and events to new state. Nothing here waits, reads a file or calls a model."""

from .adapting import adapt
from .log import Log
from .moments import act, begin, carry_over, finish_turn, pass_time, start_turn, write_for_player
from .outcome import Notice, Outcome
from .rulebook import Rulebook
from .rulings import Findings, awaited_statements

__all__ = [
    "Findings",
    "Log",
    "Notice",
    "Outcome",
    "Rulebook",
    "act",
    "adapt",
    "awaited_statements",
    "begin",
    "carry_over",
    "finish_turn",
    "pass_time",
    "start_turn",
    "write_for_player",
]
