"""Signing in, and the owner's list of users.

GET    /api/account                          -> Account
POST   /api/account/sign-in   NameAndPassword -> Account, and a cookie
POST   /api/account/link      LinkToken       -> UserView, whose link it is. It stays unused
POST   /api/account/redeem    Redemption      -> Account, and a cookie
POST   /api/account/sign-out                 -> Account
PUT    /api/account/password  PasswordChange  -> Account. The user's other sign-ins end
GET    /api/users                            -> UserCard[], the owner first, and no guests
POST   /api/users             NewUser         -> UserLink
POST   /api/users/{id}/reset                 -> UserLink. Their password and sign-ins end at once
DELETE /api/users/{id}                       -> UserCard[], those left. All that they had is erased

A link is `/#/link=TOKEN`. These routes fail with `wrong-password` (403), `bad-link` (404),
`no-such-user` (404), `too-many-attempts` (429), `bad-name` and `bad-password` (422), and
`name-taken`, `is-owner` and `no-login` (409).

Any route may fail with `signed-out` (401), `not-allowed` (403: it is the owner's, a member's or the
host's) or `play-only` (403: it would show the inside of another's world).
"""

from typing import Literal

from ....runtime.shown import Shown
from .base import Asked

# The websocket's close code for someone who is not, or is no longer, signed in.
SIGNED_OUT = 4401


class UserView(Shown):
    id: str
    name: str
    role: Literal["owner", "member", "guest"]


class Account(Shown):
    """With no login, `user` is the owner. With one, it is null for a stranger."""

    has_login: bool
    user: UserView | None


class UserCard(Shown):
    user: UserView
    # False while an invitation or a reset waits.
    has_password: bool


class UserLink(Shown):
    user: UserView
    url: str
    # Seconds since 1970.
    expires_at: float


class NameAndPassword(Asked):
    name: str
    password: str


class LinkToken(Asked):
    token: str


class Redemption(Asked):
    """Only the owner chooses a name. Empty keeps the one that they have."""

    token: str
    password: str
    name: str = ""


class PasswordChange(Asked):
    old: str
    new: str


class NewUser(Asked):
    name: str
