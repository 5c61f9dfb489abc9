"""Why the engine did what it did in one step. Only a creator may be shown this."""

from .model import Trace
from .tracer import trace

__all__ = ["Trace", "trace"]
