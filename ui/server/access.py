"""Who may call a route. One that declares nothing here or in `seats.py` needs a member."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException
from fastapi.dependencies.models import Dependant
from fastapi.requests import HTTPConnection

from ...runtime.discretion import DISCREET
from ...runtime.store import User

F = TypeVar("F", bound=Callable[..., Any])

_GATES: set[object] = set()


class DeniedError(HTTPException):
    """The request is answered with this status, and a `Failure`."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, message)
        self.code = code


def forbidden(message: str) -> DeniedError:
    return DeniedError(403, "not-allowed", message)


def gate(dependency: F) -> F:
    """Marks a dependency that decides for itself who gets in."""
    _GATES.add(dependency)
    return dependency


@gate
async def anyone(connection: HTTPConnection) -> User | None:
    return connection.scope["user"]


@gate
async def signed_in(connection: HTTPConnection) -> User:
    if (user := connection.scope["user"]) is None:
        raise DeniedError(401, "signed-out", "Sign in to go on.")
    return user


async def member(connection: HTTPConnection) -> User:
    if (user := await signed_in(connection)).role == "guest":
        raise forbidden("A guest can only take part in the story that they were invited to.")
    return user


async def owner(connection: HTTPConnection) -> User:
    if (user := await member(connection)).role != "owner":
        raise forbidden("Only the owner of this server can do that.")
    return user


async def closed_by_default(connection: HTTPConnection) -> None:
    """Every route depends on it."""
    user = connection.scope["user"]
    DISCREET.set(user is None or user.role != "owner")
    if not _has_gate(connection.scope["route"].dependant):
        await member(connection)


def _has_gate(dependant: Dependant) -> bool:
    return any(each.call in _GATES or _has_gate(each) for each in dependant.dependencies)


# A route's arguments. `Anyone` is None for a stranger, and `SignedIn` may be a guest.
Anyone = Annotated[User | None, Depends(anyone)]
SignedIn = Annotated[User, Depends(signed_in)]
Member = Annotated[User, Depends(member)]
