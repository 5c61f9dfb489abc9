"""Which chores may be tried just now, after those that have failed."""

from collections import Counter

from ..models.model import ModelError
from ..models.roles import ModelRole
from .chores import Chore

# A chore that has been run so often is let be, until the player asks for another try.
_TRIES = 2
# These come of what a chore asks. Any other failure before an answer is the server's.
_OF_THE_REQUEST = "context-full", "filtered"
# In replies. The observer can still catch up after it.
_LONGEST_REST = 8


class Failures:
    def __init__(self) -> None:
        self._tries: Counter[str] = Counter()
        # For how many more replies each role rests, or a dead server would get no peace.
        self._resting: Counter[ModelRole] = Counter()
        # How many of its chores in a row were paid for and came to nothing.
        self._wasted: Counter[ModelRole] = Counter()

    def allow(self, chore: Chore) -> bool:
        return not self._resting[chore.role] and self._tries[chore.key] < _TRIES

    def done(self, chore: Chore) -> None:
        # One that is due again in spite of its annotations must not run for ever.
        self._tries[chore.key] += 1
        del self._wasted[chore.role]

    def failed(self, chore: Chore, error: Exception, *, answered: bool, paid: bool) -> None:
        of_server = isinstance(error, ModelError) and error.code not in _OF_THE_REQUEST
        self._tries[chore.key] += answered or not of_server
        self._resting[chore.role] = min(2 ** self._wasted[chore.role], _LONGEST_REST)
        self._wasted[chore.role] += answered and paid

    def count_reply(self) -> None:
        self._resting -= Counter(self._resting.keys())

    def forget_tries(self) -> None:
        self._tries.clear()
