"""Why a draft was left as it was."""

from ...runtime.errors import RefusedError
from ...spec.effects import Refusal
from ...spec.values import whole


def refused(code: str, what: str, reason: str) -> RefusedError:
    # They may quote what was sent, and half a character cannot be sent back.
    return RefusedError(Refusal(whole(what), code, whole(reason)))
