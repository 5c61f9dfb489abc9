"""Why something was not done to an account."""

from typing import Literal

Cause = Literal[
    "bad-link",
    "bad-name",
    "bad-password",
    "is-owner",
    "name-taken",
    "no-such-user",
    "not-erased",
    "too-many-attempts",
    "wrong-password",
]


class AccountError(Exception):
    def __init__(self, code: Cause, message: str) -> None:
        super().__init__(message)
        self.code = code
