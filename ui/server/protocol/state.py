"""A value's past.

GET    /api/stories/{story}/history?path=VARIABLE[&path=KEY…]  -> History
"""

from ....runtime.value_history import History

__all__ = ["History"]
