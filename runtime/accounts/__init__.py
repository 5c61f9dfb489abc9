"""Users, their passwords, and how they come to be signed in. Every method blocks."""

from .errors import AccountError
from .roll import Link, Roll
from .sign_ins import SIGN_IN_SECONDS, SignIns

__all__ = ["SIGN_IN_SECONDS", "AccountError", "Link", "Roll", "SignIns"]
