"""How many tokens each member may use in a month, and how many they have used."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, Integer, and_, bindparam, delete, insert, literal, select, update

from .database import Database
from .tables import allowances, settings, token_use, users

# Until the owner chooses another: some hundreds of turns of a long story.
FIRST_DEFAULT = 5_000_000
_DEFAULT = "default_allowance"


@dataclass(frozen=True, slots=True)
class Balance:
    # None if it is unlimited.
    tokens: int | None
    used: int

    @property
    def left(self) -> float:
        return float("inf") if self.tokens is None else self.tokens - self.used


_IS_MEMBER = users.c.role == "member"
_IN_MONTH = and_(token_use.c.owner == users.c.id, token_use.c.month == bindparam("in_month"))
_DEFAULT_VALUE = select(settings.c.value).where(settings.c.name == _DEFAULT)
_BALANCES = (
    select(users.c.id, allowances.c.owner, allowances.c.tokens, token_use.c.tokens)
    .add_columns(_DEFAULT_VALUE.scalar_subquery())
    .select_from(users.outerjoin(allowances).outerjoin(token_use, _IN_MONTH))
    .where(_IS_MEMBER)
)
# These run for every call to a model.
_BALANCE = _BALANCES.where(users.c.id == bindparam("user"))
_ADD_USE = (
    update(token_use)
    .where(token_use.c.owner == bindparam("user"), token_use.c.month == bindparam("in_month"))
    .values(tokens=token_use.c.tokens + bindparam("more"))
)
# Of anyone who is not, or is no longer, a member.
_NOTHING = Balance(0, 0)


class Allowances:
    def __init__(self, database: Database) -> None:
        self._database = database

    def default(self) -> int | None:
        with self._database.transaction() as connection:
            return _default(connection.scalar(_DEFAULT_VALUE))

    def set_default(self, tokens: int | None) -> None:
        """For those who join from now on. The others keep the one that they were given."""
        with self._database.transaction(writes=True) as connection:
            old = literal(_default(connection.scalar(_DEFAULT_VALUE)), Integer)
            unset = users.c.id.not_in(select(allowances.c.owner))
            given = select(users.c.id, old).where(_IS_MEMBER, unset)
            connection.execute(insert(allowances).from_select(["owner", "tokens"], given))
            connection.execute(delete(settings).where(settings.c.name == _DEFAULT))
            connection.execute(insert(settings), {"name": _DEFAULT, "value": json.dumps(tokens)})

    def set(self, user: str, tokens: int | None) -> None:
        with self._database.transaction(writes=True, about=user) as connection:
            connection.execute(delete(allowances).where(allowances.c.owner == user))
            given = select(users.c.id, literal(tokens, Integer)).where(users.c.id == user)
            connection.execute(insert(allowances).from_select(["owner", "tokens"], given))

    def balances(self, month: str) -> dict[str, Balance]:
        """Every member's, by their id."""
        with self._database.transaction() as connection:
            rows = connection.execute(_BALANCES.order_by(users.c.login), {"in_month": month})
            return {id: _balance(*row) for id, *row in rows}

    def balance(self, user: str, month: str) -> Balance:
        with self._database.transaction() as connection:
            return _find(connection, user, month) or _NOTHING

    def charge(self, user: str, month: str, tokens: int) -> Balance:
        """Returns the balance after it."""
        with self._database.transaction(writes=True, about=user) as connection:
            if (before := _find(connection, user, month)) is None:
                return _NOTHING
            more = {"user": user, "in_month": month, "more": tokens}
            if not connection.execute(_ADD_USE, more).rowcount:
                row = {"owner": user, "month": month, "tokens": tokens}
                connection.execute(insert(token_use), row)
        return Balance(before.tokens, before.used + tokens)


def _find(connection: Connection, user: str, month: str) -> Balance | None:
    row = connection.execute(_BALANCE, {"user": user, "in_month": month}).first()
    return _balance(*row[1:]) if row else None


def _balance(
    has_own: str | None, own: int | None, used: int | None, default: str | None
) -> Balance:
    return Balance(own if has_own else _default(default), used or 0)


def _default(stored: str | None) -> int | None:
    return FIRST_DEFAULT if stored is None else json.loads(stored)
