"""Values as both database engines can keep them."""

import math
import re
from typing import Any

from ..errors import StoreError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(value: Any) -> Any:
    """PostgreSQL takes no NUL, and neither engine takes half a character or a 65-bit number."""
    if isinstance(value, str):
        plain = value.isascii() and "\0" not in value
        return value if plain else _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {name: storable(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(storable, value))
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise StoreError("A number is too large for the database.")
    if isinstance(value, float):
        # SQLite would keep a NaN as null, and drops the sign of a zero.
        if math.isnan(value):
            raise StoreError("The database takes no NaN for a number.")
        return value + 0.0
    return value
