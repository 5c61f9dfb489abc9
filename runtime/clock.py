"""Real time, counted only while the story is waiting for someone who watches it."""

import asyncio
from collections.abc import Callable


class Clock:
    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._since = 0.0
        self._alarm: asyncio.TimerHandle | None = None

    def start(self, alarm_in: float) -> None:
        if self._alarm is None:
            loop = asyncio.get_running_loop()
            self._since = loop.time()
            # A little late, so that the time counted is never just short of the timer's.
            self._alarm = loop.call_later(alarm_in + 0.02, self._ring)

    def stop(self) -> float:
        """The seconds since it was started; 0 if it was not running."""
        alarm, self._alarm = self._alarm, None
        if alarm is None:
            return 0
        alarm.cancel()
        return round(asyncio.get_running_loop().time() - self._since, 3)
