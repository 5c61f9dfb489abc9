"""Limits on guessing. They are in the database, so that they hold across processes."""

import ipaddress
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..store.credentials import Credentials
from .errors import AccountError
from .names import login_of
from .secrets import digest_of

MINUTES = 15
MOST_FROM_ONE_GUESSER = 10
MOST_FROM_AN_ADDRESS = 30
MOST_FOR_A_NAME = 100

# How many attempts each may have.
Limits = Mapping[str, int]


def for_link(address: str) -> Limits:
    return {f"address {_network(address)}": MOST_FROM_AN_ADDRESS}


def for_name(address: str, name: str) -> Limits:
    """It takes many addresses to keep a name from signing in at another."""
    here = f"name at {_network(address)} {login_of(name)}"
    return {**for_link(address), here: MOST_FROM_ONE_GUESSER, _of_name(name): MOST_FOR_A_NAME}


def for_browser(id: str) -> Limits:
    """One that has signed in as this user before. Nobody else can use up its attempts."""
    return {f"browser {id}": MOST_FROM_ONE_GUESSER}


@contextmanager
def attempt(credentials: Credentials, limits: Limits) -> Iterator[None]:
    """It counts from the start, and is forgotten if the block ends well."""
    # Hashed, since people type passwords where the name goes.
    hashed = {digest_of(key): most for key, most in limits.items()}
    if (id := credentials.add_attempt(hashed, MINUTES * 60)) is None:
        message = f"There have been too many attempts. Try again in {MINUTES} minutes."
        raise AccountError("too-many-attempts", message)
    yield
    credentials.forget_attempt(id)


def forgive(credentials: Credentials, name: str) -> None:
    credentials.forget_attempts_at(digest_of(_of_name(name)))


def _of_name(name: str) -> str:
    return f"name of {login_of(name)}"


def _network(address: str) -> str:
    """One household has a whole IPv6 network to pick addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
