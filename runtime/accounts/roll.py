"""Adding, resetting and removing users."""

import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path

from ..paths import member_folder
from ..steps import new_id
from ..store import Store, User
from .attempts import attempt, for_link, forgive
from .errors import AccountError
from .names import checked_name, login_of
from .secrets import digest_of, hash_password, new_token

LINK_SECONDS = 7 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Link:
    """It lets its holder choose this user's password, once."""

    user: User
    token: str
    expires_at: float

    def url(self, base: str) -> str:
        # A browser sends no fragment, so the token is in no log.
        return f"{base}/#/link={self.token}"


class Roll:
    def __init__(self, store: Store) -> None:
        self._users, self._credentials = store.users, store.credentials
        self._allowances = store.allowances

    def named(self, name: str) -> User:
        if user := self._users.find(login_of(name)):
            return user
        raise _no_such_user()

    def with_id(self, id: str) -> User:
        if user := next((user for user, _ in self._users.all() if user.id == id), None):
            return user
        raise _no_such_user()

    def invite(self, name: str) -> Link:
        user = User(new_id(), checked_name(name), "member")
        if not self._users.add(user, login_of(user.name)):
            raise _taken(user.name)
        return self._link(user)

    def add_guest(self, name: str) -> User:
        """Guests may share a name, since none signs in by it."""
        self._users.add(user := User(new_id(), checked_name(name), "guest"), None)
        return user

    def first_link(self) -> Link | None:
        """The owner's, while they have no password. Those that other processes printed hold."""
        owner = self._users.owner()
        return None if self._credentials.password_of(owner.id) else self._link(owner)

    def reset(self, user: User) -> Link:
        """Their password, sign-ins and earlier links end at once."""
        self._credentials.revoke(user.id)
        return self._link(user)

    def linked(self, token: str, address: str) -> User:
        with attempt(self._credentials, for_link(address)):
            if user := self._credentials.linked(digest_of(token)):
                return user
            raise _bad_link()

    def redeem(self, token: str, user: User, password: str, name: str = "") -> tuple[User, str]:
        """`user` is the link's. Returns them, and their password's hash."""
        if name and (name := checked_name(name)) != user.name:
            if user.role != "owner":
                raise AccountError("bad-name", "Your name is the one that the owner gave you.")
            if self._users.find(login_of(name)) not in (None, user):
                raise _taken(name)
            user = replace(user, name=name)
        hashed = hash_password(password)
        if not self._credentials.use_link(digest_of(token), user, login_of(user.name), hashed):
            raise _bad_link()
        forgive(self._credentials, user.name)
        return user, hashed

    def allow(self, user: User, tokens: int | None) -> None:
        """So many a month. None is unlimited."""
        if user.role == "owner":
            raise AccountError("is-owner", "The owner has no allowance.")
        self._allowances.set(user.id, tokens)

    def remove(self, user: User, data_dir: Path) -> None:
        """With all that they have. It can be asked for again if their folder resists."""
        require_member(user)
        self._credentials.revoke(user.id)
        if (folder := member_folder(data_dir, user.id)).exists():
            try:
                shutil.rmtree(folder)
            except OSError as error:
                cause = error.strerror or "the system refused"
                message = f"{user.name} is locked out, but {folder} cannot be erased: {cause}."
                raise AccountError("not-erased", message) from None
        self._users.erase(user.id)

    def _link(self, user: User) -> Link:
        link = Link(user, new_token(), time.time() + LINK_SECONDS)
        self._credentials.add_link(user.id, digest_of(link.token), link.expires_at)
        return link


def require_member(user: User) -> None:
    if user.role == "owner":
        raise AccountError("is-owner", "The owner cannot be removed.")


def _no_such_user() -> AccountError:
    return AccountError("no-such-user", "There is no such user.")


def _taken(name: str) -> AccountError:
    return AccountError("name-taken", f"There is a user called {name} already.")


def _bad_link() -> AccountError:
    return AccountError("bad-link", "This link has been used or has expired. Ask for a new one.")
