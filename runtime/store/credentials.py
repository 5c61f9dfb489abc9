"""Passwords, links, sign-ins and attempts. Nothing here is a secret itself: all are hashes."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from ..steps import new_id
from .database import Database
from .tables import attempts, links, sign_ins, users
from .users import USERS, User


@dataclass(frozen=True, slots=True)
class SignIn:
    id: str
    digest: str
    user: User


_SIGN_INS = USERS.add_columns(sign_ins.c.id.label("sign_in"), sign_ins.c.digest).join(sign_ins)


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def password_of(self, user: str) -> str | None:
        with self._database.transaction() as connection:
            return connection.scalar(select(users.c.password).where(users.c.id == user))

    def change_password(self, sign_in: SignIn, old: str, new: str) -> bool:
        """It ends every other sign-in. False if the password is no longer `old`."""
        user = sign_in.user.id
        change = update(users).where(users.c.id == user, users.c.password == old)
        others = delete(sign_ins).where(sign_ins.c.owner == user, sign_ins.c.id != sign_in.id)
        with self._database.transaction(writes=True) as connection:
            if changed := bool(connection.execute(change.values(password=new)).rowcount):
                connection.execute(others)
        return changed

    def revoke(self, user: str) -> None:
        """Their password, links and sign-ins."""
        with self._database.transaction(writes=True) as connection:
            _start_over(connection, user, password=None)

    def add_link(self, user: str, digest: str, expires_at: float) -> None:
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(links).where(links.c.expires_at <= time.time()))
            row = {"digest": digest, "owner": user, "expires_at": expires_at}
            connection.execute(insert(links), row)

    def linked(self, digest: str) -> User | None:
        with self._database.transaction() as connection:
            row = connection.execute(USERS.join(links).where(_live_link(digest))).first()
        return User(*row) if row else None

    def use_link(self, digest: str, user: User, login: str, password: str) -> bool:
        """False if it has been used meanwhile."""
        with self._database.transaction(writes=True) as connection:
            if used := bool(connection.execute(delete(links).where(_live_link(digest))).rowcount):
                _start_over(connection, user.id, name=user.name, login=login, password=password)
        return used

    def add_sign_in(self, user: str, password: str | None, digest: str, expires_at: float) -> bool:
        """False if `password`, which was checked, has been changed or reset meanwhile."""
        # Writing the row makes a reset wait, so that it cannot miss this sign-in.
        same = update(users).where(users.c.id == user, users.c.password == password)
        row = {"id": new_id(), "owner": user, "digest": digest, "expires_at": expires_at}
        with self._database.transaction(writes=True) as connection:
            if added := bool(connection.execute(same.values(password=password)).rowcount):
                connection.execute(delete(sign_ins).where(sign_ins.c.expires_at <= time.time()))
                connection.execute(insert(sign_ins), row)
        return added

    def sign_in_by_digest(self, digest: str) -> SignIn | None:
        return self._sign_in(sign_ins.c.digest == digest)

    def sign_in_by_id(self, id: str) -> SignIn | None:
        return self._sign_in(sign_ins.c.id == id)

    def live_sign_ins(self, ids: Collection[str]) -> set[str]:
        query = select(sign_ins.c.id).where(sign_ins.c.id.in_(ids))
        with self._database.transaction() as connection:
            return set(connection.scalars(query.where(sign_ins.c.expires_at > time.time())))

    def end_sign_in(self, id: str) -> None:
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(sign_ins).where(sign_ins.c.id == id))

    def add_attempt(self, limits: Mapping[str, int], seconds: float) -> str | None:
        """Its id, or None if a digest has had its limit of attempts in so many seconds."""
        id, now = new_id(), time.time()
        recent = attempts.c.made_at > now - seconds
        # Past the limit nothing is written, so a flood cannot keep stories from being saved.
        if self._passes(limits, recent, more=1):
            return None
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(attempts).where(~recent))
            rows = [{"id": id, "digest": digest, "made_at": now} for digest in limits]
            connection.execute(insert(attempts), rows)
        # Counted again once it is committed, so that attempts made at once see one another.
        if self._passes(limits, recent):
            self.forget_attempt(id)
            return None
        return id

    def forget_attempt(self, id: str) -> None:
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(attempts).where(attempts.c.id == id))

    def forget_attempts_at(self, digest: str) -> None:
        """Nor do they count any longer under their other digests."""
        ids = select(attempts.c.id).where(attempts.c.digest == digest)
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(attempts).where(attempts.c.id.in_(ids)))

    def _passes(self, limits: Mapping[str, int], which: ColumnElement[bool], more: int = 0) -> bool:
        query = select(attempts.c.digest, func.count()).where(attempts.c.digest.in_(limits), which)
        with self._database.transaction() as connection:
            counts = connection.execute(query.group_by(attempts.c.digest)).all()
        return any(count + more > limits[digest] for digest, count in counts)

    def _sign_in(self, which: ColumnElement[bool]) -> SignIn | None:
        query = _SIGN_INS.where(which, sign_ins.c.expires_at > time.time())
        with self._database.transaction() as connection:
            row = connection.execute(query).first()
        return SignIn(row.sign_in, row.digest, User(row.id, row.name, row.role)) if row else None


def _live_link(digest: str) -> ColumnElement[bool]:
    return (links.c.digest == digest) & (links.c.expires_at > time.time())


def _start_over(connection: Connection, user: str, **values: str | None) -> None:
    connection.execute(update(users).where(users.c.id == user).values(values))
    for table in links, sign_ins:
        connection.execute(delete(table).where(table.c.owner == user))
