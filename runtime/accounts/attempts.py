"""Limits on guessing. They are in the database, so that they hold across processes."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager

from ..store.credentials import Credentials
from .errors import AccountError
from .names import login_of
from .secrets import digest_of

MINUTES = 15
MOST_FOR_A_NAME = 10
MOST_FROM_AN_ADDRESS = 30


@contextmanager
def attempt(credentials: Credentials, address: str, name: str | None = None) -> Iterator[None]:
    """It counts from the start, and is forgotten if the block ends well."""
    limits = {digest_of(f"address {_network(address)}"): MOST_FROM_AN_ADDRESS}
    if name is not None:
        limits[_of_name(name)] = MOST_FOR_A_NAME
    if (id := credentials.add_attempt(limits, MINUTES * 60)) is None:
        message = f"There have been too many attempts. Try again in {MINUTES} minutes."
        raise AccountError("too-many-attempts", message)
    yield
    credentials.forget_attempt(id)


def forgive(credentials: Credentials, name: str) -> None:
    credentials.forget_attempts_at(_of_name(name))


def _of_name(name: str) -> str:
    # Hashed, since people type passwords where the name goes.
    return digest_of(f"name {login_of(name)}")


def _network(address: str) -> str:
    """One household has a whole IPv6 network to pick addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
