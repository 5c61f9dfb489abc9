"""A sign-in is one browser's token, from when a password or a link is given until it ends."""

import hmac
import time

from ..store import SignIn, Store, User
from .attempts import attempt, for_browser, for_name
from .errors import AccountError
from .names import login_of
from .secrets import digest_of, hash_password, is_password, new_token

SIGN_IN_SECONDS = 30 * 24 * 60 * 60


class SignIns:
    def __init__(self, store: Store) -> None:
        self._users, self._credentials = store.users, store.credentials

    def by_password(self, name: str, password: str, address: str, mark: str) -> tuple[User, str]:
        """Who it is, and their token. A name that does not exist fails as a password does."""
        user = self._users.find(login_of(name))
        hashed = self._credentials.password_of(user.id if user else "")
        browser = mark.partition(".")[0]
        is_known = _is_same(_signed(browser, hashed or "", browser), mark) and hashed
        limits = for_browser(browser) if is_known else for_name(address, name)
        with attempt(self._credentials, limits):
            if not (is_password(password, hashed) and user):
                raise _wrong()
            return user, self.begin(user, hashed)

    def begin(self, user: User, hashed: str | None) -> str:
        """A token, as long as the hash of their password is still this one. A guest has none."""
        token, expires_at = new_token(), time.time() + SIGN_IN_SECONDS
        if not self._credentials.add_sign_in(user.id, hashed, digest_of(token), expires_at):
            raise _wrong()
        return token

    def mark(self, user: User) -> str:
        """A browser keeps it past signing out, and is known by it until the password changes."""
        browser = new_token()
        return _signed(browser, self._credentials.password_of(user.id) or "", browser)

    def find(self, token: str) -> SignIn | None:
        return self._credentials.sign_in_by_digest(digest_of(token))

    def change_password(self, sign_in: SignIn, old: str, new: str) -> None:
        """The user's other sign-ins end."""
        wrong = AccountError("wrong-password", "That is not your present password.")
        with attempt(self._credentials, for_browser(sign_in.id)):
            hashed = self._credentials.password_of(sign_in.user.id)
            if not (is_password(old, hashed) and hashed):
                raise wrong
        if not self._credentials.change_password(sign_in, hashed, hash_password(new)):
            raise wrong

    @staticmethod
    def ticket(sign_in: SignIn, subject: str) -> str:
        """It goes where no cookie does. It holds for one subject, while the sign-in lasts."""
        return _signed(sign_in.id, sign_in.digest, subject)

    def by_ticket(self, ticket: str, subject: str) -> SignIn | None:
        sign_in = self._credentials.sign_in_by_id(ticket.partition(".")[0])
        return sign_in if sign_in and _is_same(self.ticket(sign_in, subject), ticket) else None


def _signed(id: str, key: str, subject: str) -> str:
    return f"{id}.{hmac.new(key.encode(), subject.encode(), 'sha256').hexdigest()}"


def _is_same(right: str, given: str) -> bool:
    return hmac.compare_digest(right.encode(), given.encode())


def _wrong() -> AccountError:
    return AccountError("wrong-password", "The name or the password is wrong.")
