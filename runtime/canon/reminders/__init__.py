"""What the narrator is reminded of on one turn: the facts that matter, and the secrets in play."""

from .reminders import Reminders

__all__ = ["Reminders"]
