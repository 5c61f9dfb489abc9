"""Allowances of tokens, for each calendar month in UTC.

GET /api/account/allowance                    -> Allowance, one's own. Null for the owner
GET /api/allowances                           -> Allowances. This and the next two are the owner's
PUT /api/allowances/default    NewAllowance   -> Allowances. It is for those who join from now on
PUT /api/users/{id}/allowance  NewAllowance   -> Allowances, or `no-such-user` or `is-owner`

Whatever calls a model fails with `allowance-spent` once `used` has reached `tokens`.
"""

from typing import Annotated

from pydantic import Field

from ....runtime.allowances import MOST_TOKENS
from ....runtime.shown import Shown
from .base import Asked


class Allowance(Shown):
    """`tokens` is null if it is unlimited. `used` may be a little above it."""

    tokens: int | None
    used: int
    # When `used` goes back to 0, in seconds since 1970.
    renews_at: float


class Allowances(Shown):
    """`members` goes by each user's id. A `default` of null is unlimited."""

    default: int | None
    members: dict[str, Allowance]


class NewAllowance(Asked):
    """Null is unlimited."""

    tokens: Annotated[int, Field(ge=0, le=MOST_TOKENS, strict=True)] | None
