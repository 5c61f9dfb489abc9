"""Why a draft was left as it was."""

from ...runtime.errors import RefusedError
from ...spec.effects import Refusal


def refused(code: str, what: str, reason: str) -> RefusedError:
    return RefusedError(Refusal(what, code, reason))
