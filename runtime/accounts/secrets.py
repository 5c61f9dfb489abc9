"""Tokens and passwords, and the hashes that are kept of them."""

import secrets
import unicodedata
from hashlib import sha256

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from .errors import AccountError

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 1000

_HASHER = PasswordHasher()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def checked_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        limits = f"from {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters"
        raise AccountError("bad-password", f"A password must have {limits}.")
    return password


def hash_password(password: str) -> str:
    return _HASHER.hash(_encoded(checked_password(password)))


def is_password(password: str, hashed: str | None) -> bool:
    """It takes as long with no hash, or the time would tell whether a name exists."""
    if hashed is None:
        _HASHER.hash(_encoded(password))
        return False
    try:
        return _HASHER.verify(hashed, _encoded(password))
    except VerificationError:
        return False


def _encoded(password: str) -> bytes:
    # Two keyboards may spell one accent or kana differently.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
