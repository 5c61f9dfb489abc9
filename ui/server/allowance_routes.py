"""Seeing and setting allowances. `protocol/allowances.py` lists the routes."""

import asyncio

from fastapi import APIRouter, Depends

from ...runtime.accounts import Roll
from ...runtime.allowances import renewal, this_month
from ...runtime.store.allowances import Balance
from .access import Member, owner
from .protocol.allowances import Allowance, Allowances, NewAllowance
from .spaces import AllSpaces

router = APIRouter(prefix="/api")
_OWNER = [Depends(owner)]


@router.get("/account/allowance")
async def own_allowance(user: Member, spaces: AllSpaces) -> Allowance | None:
    if user.role == "owner":
        return None
    await spaces.purse(user).settled()
    month = this_month()
    return _view(await asyncio.to_thread(spaces.store.allowances.balance, user.id, month), month)


@router.get("/allowances", dependencies=_OWNER)
def list_allowances(spaces: AllSpaces) -> Allowances:
    kept, month = spaces.store.allowances, this_month()
    members = {id: _view(balance, month) for id, balance in kept.balances(month).items()}
    return Allowances(default=kept.default(), members=members)


@router.put("/allowances/default", dependencies=_OWNER)
def set_default(spaces: AllSpaces, new: NewAllowance) -> Allowances:
    spaces.store.allowances.set_default(new.tokens)
    return list_allowances(spaces)


@router.put("/users/{id}/allowance", dependencies=_OWNER)
def allow(spaces: AllSpaces, id: str, new: NewAllowance) -> Allowances:
    roll = Roll(spaces.store)
    roll.allow(user := roll.with_id(id), new.tokens)
    spaces.purse(user).forget()
    return list_allowances(spaces)


def _view(balance: Balance, month: str) -> Allowance:
    renews_at = renewal(month).timestamp()
    return Allowance(tokens=balance.tokens, used=balance.used, renews_at=renews_at)
