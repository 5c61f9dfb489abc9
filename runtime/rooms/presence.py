"""Who is in a room just now. Nothing of it is stored."""

import time
from collections import Counter

# A reload, a change of network or a move to another process takes less.
GRACE_SECONDS = 15.0
# A tab says again that its user is typing before this has passed.
_TYPING_SECONDS = 6.0


class Presence:
    def __init__(self) -> None:
        self._tabs: Counter[str] = Counter()
        # Any of them may have been here until the story was opened in this process.
        self._opened = time.time()
        self._left: dict[str, float] = {}
        self._typing: dict[str, float] = {}

    def arrive(self, user: str) -> None:
        self._tabs[user] += 1

    def leave(self, user: str) -> None:
        self._tabs[user] -= 1
        self.expect(user)

    def expect(self, user: str) -> None:
        self._left[user] = time.time()

    def set_typing(self, user: str, typing: bool) -> None:
        self._typing[user] = time.time() + _TYPING_SECONDS if typing else 0

    def is_connected(self, user: str) -> bool:
        return self._tabs[user] > 0

    def is_typing(self, user: str) -> bool:
        return self.is_connected(user) and self._typing.get(user, 0) > time.time()

    def is_present(self, user: str) -> bool:
        return self.is_connected(user) or self._gone_at(user) > time.time()

    def changes_at(self, user: str) -> float:
        """When an answer above changes by itself."""
        return self._typing.get(user, 0) if self.is_connected(user) else self._gone_at(user)

    def _gone_at(self, user: str) -> float:
        return self._left.get(user, self._opened) + GRACE_SECONDS
