"""One member's allowance, as one process spends it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ..errors import StoreError
from ..models.model import AllowanceSpentError
from ..store.allowances import Allowances, Balance
from .months import renewal, this_month

# Long enough to read a reply and answer it, so that a turn does not wait for the database.
REMEMBERED_SECONDS = 120
_log = logging.getLogger(__name__)


class Purse:
    """A call may begin while anything is left once those under way have cost all that they can.

    So a process goes over by one call at most, beyond what others spent since it last charged.
    """

    def __init__(self, allowances: Allowances, user: str) -> None:
        self._allowances, self._user = allowances, user
        self._left, self._good_until = 0.0, 0.0
        # The most that the calls under way can cost, until each has been charged.
        self._held = 0
        # What the database could not be told. It goes with the next charge.
        self._owed = 0
        # One visit to the database at a time, so that an older balance never replaces a newer.
        self._visit = asyncio.Lock()
        self._released = asyncio.Event()
        self._charges: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def paying(self, most: int, cost: Callable[[], int]) -> AsyncIterator[None]:
        """Around one call, however it ends. Raises `AllowanceSpentError` before it begins."""
        await self._admit()
        self._held += most
        try:
            yield
        finally:
            # A task of its own, which neither holds up the reply nor is stopped with it.
            task = asyncio.create_task(self._charge(cost(), most))
            self._charges.add(task)
            task.add_done_callback(self._charges.discard)

    def forget(self) -> None:
        """The allowance has been changed."""
        self._good_until = 0

    async def settled(self) -> None:
        """Waits until the calls that have ended are charged."""
        if self._charges:
            await asyncio.wait(self._charges)

    async def _admit(self) -> None:
        # A refusal never rests on memory, so a raised allowance or a new month counts at once.
        while self._left - self._owed <= self._held or time.monotonic() > self._good_until:
            async with self._visit:
                month = this_month()
                balance = await asyncio.to_thread(self._allowances.balance, self._user, month)
                self._remember(balance)
            if self._left <= self._owed:
                raise _spent(balance, month)
            if self._left - self._owed > self._held:
                return
            # Those under way may cost less than is held for them.
            self._released.clear()
            await self._released.wait()

    async def _charge(self, cost: int, held: int) -> None:
        async with self._visit:
            due, charge = self._owed + cost, self._allowances.charge
            try:
                self._remember(await asyncio.to_thread(charge, self._user, this_month(), due))
                due = 0
            except StoreError as error:
                _log.warning("Tokens will be counted later: %s", error)
            finally:
                self._owed = due
                self._held -= held
                self._released.set()

    def _remember(self, balance: Balance) -> None:
        self._left, self._good_until = balance.left, time.monotonic() + REMEMBERED_SECONDS


def _spent(balance: Balance, month: str) -> AllowanceSpentError:
    if not balance.tokens:
        return AllowanceSpentError(
            "This account has no allowance of tokens.", "Ask the server's owner for one."
        )
    return AllowanceSpentError(
        f"This month's allowance of {balance.tokens:,} tokens is used up.",
        f"It begins anew on {renewal(month):%Y-%m-%d} (UTC), or the server's owner can raise it.",
    )
