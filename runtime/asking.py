"""Checking what an interface asks for, and saying why not."""

from dataclasses import replace

from ..spec.effects import Refusal
from ..spec.values import BadValueError, check_size, whole
from .errors import RefusedError
from .steps import Act, Asked, PlayOn, Revise, Set

MAX_MESSAGE_LENGTH = 100_000


def refused(what: str, reason: str) -> RefusedError:
    return RefusedError(Refusal(what, "not-possible", reason))


def require_index(what: str, index: int, count: int) -> None:
    if not 0 <= index < count:
        raise refused(f"Choosing {what} {index}", f"they run from 0 to {count - 1}")


def checked_text(typed: str, *, may_be_empty: bool = False) -> str:
    if len(typed) > MAX_MESSAGE_LENGTH:
        raise refused("The message", f"it may have {MAX_MESSAGE_LENGTH:,} characters at most")
    text = whole(typed).strip()
    if not (text or may_be_empty):
        raise refused("The message", "it is empty")
    return text


def checked(input: Asked) -> Asked:
    if isinstance(input, PlayOn):
        return input
    if not isinstance(input, Act | Set):
        return replace(input, text=checked_text(input.text, may_be_empty=isinstance(input, Revise)))
    try:
        check_size(input.values if isinstance(input, Set) else [input.action, input.choice])
    except BadValueError as error:
        raise refused("The value", str(error)) from None
    return input
