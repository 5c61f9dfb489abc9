"""One playing of one track. Times are in seconds."""

import math
import time
from concurrent.futures import Future
from typing import Literal

from pygame.mixer import Channel, Sound, find_channel

from ...runtime.events import TrackView
from .decoding import loaded

# Even a cut takes a moment, or it clicks.
_SHORTEST_FADE = 0.03


class Voice:
    """It can be turned down or stopped while it is still loading."""

    def __init__(
        self,
        id: str,
        track: TrackView,
        load: Future[Sound | None],
        level: float,
        fade: float,
        loop: bool,
    ) -> None:
        self.id, self.track, self.loop, self.level = id, track, loop, level
        self.outcome: Literal["ended", "stopped", "failed"] | None = None
        self.load = load
        self._fade_in = fade
        self._channel: Channel | None = None
        self._began = 0.0
        # From which level, since when, and over how long.
        self._ramp = (level, 0.0, _SHORTEST_FADE)

    @property
    def loading(self) -> bool:
        return self.outcome is None and self._channel is None

    @property
    def sounding(self) -> bool:
        return self._channel is not None

    def turn_to(self, level: float, fade: float) -> None:
        if level != self.level and self.outcome is None:
            self._ramp = (self._level_now(), time.monotonic(), max(fade, _SHORTEST_FADE))
            self.level = level

    def stop(self, fade: float, outcome: Literal["ended", "stopped"] = "stopped") -> None:
        self.turn_to(0, fade)
        self.outcome = self.outcome or outcome

    def cut(self) -> None:
        self.outcome = self.outcome or "stopped"
        if self._channel:
            self._channel.stop()
        self._channel = None

    def notice_end(self) -> None:
        """For every voice before any ticks, so that none mistakes a channel taken over."""
        if self._channel and not self._channel.get_busy():
            self._channel, self.outcome = None, self.outcome or "ended"

    def tick(self, gain: float) -> None:
        if self.loading and self.load.done():
            self._begin(gain)
        if self._channel is None:
            return
        limit = self.track.max_duration
        if limit and time.monotonic() - self._began >= limit:
            self.stop(self.track.fade_out, "ended")
        level = self._level_now()
        self._channel.set_volume(level * gain)
        if self.outcome and not level:
            self.cut()

    def _begin(self, gain: float) -> None:
        sound, channel = loaded(self.load), find_channel()
        if sound is None or channel is None:
            self.outcome = "failed"
            return
        self._channel, self._began = channel, time.monotonic()
        # An effect keeps its attack.
        eased = self.loop or self._fade_in > 0
        self._ramp = (0 if eased else self.level, self._began, max(self._fade_in, _SHORTEST_FADE))
        channel.set_volume(self._level_now() * gain)
        channel.play(sound, -1 if self.loop else 0)

    def _level_now(self) -> float:
        """Two sounds that cross this way keep their power, with no dip."""
        start, since, seconds = self._ramp
        part = (time.monotonic() - since) / seconds
        if part >= 1:
            return self.level
        angle = part * math.pi / 2
        return math.hypot(start * math.cos(angle), self.level * math.sin(angle))
