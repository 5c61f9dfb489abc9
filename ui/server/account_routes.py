"""Signing in and out, and the owner's list of users. `protocol/accounts.py` lists the routes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from fastapi import APIRouter, Depends, Request, Response

from ...runtime.accounts import AccountError, Link, Roll, SignIns
from ...runtime.accounts.roll import require_member
from ...runtime.store import User
from .access import Anyone, Member, owner
from .protocol.accounts import (
    Account,
    LinkToken,
    NameAndPassword,
    NewUser,
    PasswordChange,
    Redemption,
    UserCard,
    UserLink,
    UserView,
)
from .signing_in import mark_browser, mark_of, require_login, set_cookie, site_of, store_of
from .spaces import AllSpaces

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

router = APIRouter(prefix="/api")
_LOGIN, _OWNER = [Depends(require_login)], [Depends(owner)]
# Each hash takes 64 MB and a tenth of a second, and must not take the threads that stories need.
_HASHERS = ThreadPoolExecutor(2, "passwords")


@router.get("/account")
async def who_am_i(request: Request, user: Anyone) -> Account:
    return _account(request, user)


@router.post("/account/sign-in", dependencies=_LOGIN)
async def sign_in(
    request: Request, response: Response, given: NameAndPassword, _user: Anyone
) -> Account:
    check = SignIns(store_of(request)).by_password
    asker = _address(request), mark_of(request)
    user, token = await _hashing(check, given.name, given.password, *asker)
    return await _become(request, response, user, token)


@router.post("/account/link", dependencies=_LOGIN)
def read_link(request: Request, link: LinkToken, _user: Anyone) -> UserView:
    return _view(Roll(store_of(request)).linked(link.token, _address(request)))


@router.post("/account/redeem", dependencies=_LOGIN)
async def redeem(request: Request, response: Response, given: Redemption, _user: Anyone) -> Account:
    roll = Roll(store := store_of(request))
    user = await asyncio.to_thread(roll.linked, given.token, _address(request))
    user, hashed = await _hashing(roll.redeem, given.token, user, given.password, given.name)
    token = await asyncio.to_thread(SignIns(store).begin, user, hashed)
    return await _become(request, response, user, token)


@router.post("/account/sign-out", dependencies=_LOGIN)
async def sign_out(request: Request, response: Response, _user: Anyone) -> Account:
    return await _become(request, response, None, "")


@router.put("/account/password", dependencies=_LOGIN)
async def change_password(
    request: Request, response: Response, given: PasswordChange, user: Member
) -> Account:
    change = SignIns(store_of(request)).change_password
    await _hashing(change, request.scope["sign_in"], given.old, given.new)
    await mark_browser(request, response, user)
    return _account(request, user)


@router.get("/users", dependencies=_OWNER)
def list_users(request: Request) -> list[UserCard]:
    found = store_of(request).users.all()
    return [UserCard(user=_view(user), has_password=has_password) for user, has_password in found]


@router.post("/users", dependencies=_OWNER + _LOGIN)
def invite(request: Request, new: NewUser) -> UserLink:
    return _link(request, Roll(store_of(request)).invite(new.name))


@router.post("/users/{id}/reset", dependencies=_OWNER + _LOGIN)
def reset(request: Request, id: str) -> UserLink:
    roll = Roll(store_of(request))
    if (user := roll.with_id(id)).role == "owner":
        message = "Change your password instead, or run `taleloom user reset` on the server."
        raise AccountError("is-owner", message)
    return _link(request, roll.reset(user))


@router.delete("/users/{id}", dependencies=_OWNER)
async def remove(request: Request, spaces: AllSpaces, id: str) -> list[UserCard]:
    roll = Roll(spaces.store)
    require_member(user := await asyncio.to_thread(roll.with_id, id))
    space = spaces.of(user)
    # This stops their replies, and tells those who are in their rooms.
    for story in await asyncio.to_thread(space.store.catalog.summaries):
        await space.stories.delete(space, story.id)
    await asyncio.to_thread(roll.remove, user, spaces.data_dir)
    return await asyncio.to_thread(list_users, request)


async def _hashing(work: Callable[[*Ts], T], *arguments: *Ts) -> T:
    return await asyncio.get_running_loop().run_in_executor(_HASHERS, work, *arguments)


async def _become(request: Request, response: Response, user: User | None, token: str) -> Account:
    """The browser's earlier sign-in ends."""
    if earlier := request.scope["sign_in"]:
        await asyncio.to_thread(store_of(request).credentials.end_sign_in, earlier.id)
    set_cookie(request, response, token)
    if user:
        await mark_browser(request, response, user)
    return _account(request, user)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _account(request: Request, user: User | None) -> Account:
    return Account(has_login=site_of(request).has_login, user=_view(user) if user else None)


def _view(user: User) -> UserView:
    return UserView.model_validate(user, from_attributes=True)


def _link(request: Request, link: Link) -> UserLink:
    # The owner may be at 127.0.0.1, which is of no use to anyone else.
    base = site_of(request).url(request.scope["server"][1])
    return UserLink(user=_view(link.user), url=link.url(base), expires_at=link.expires_at)
