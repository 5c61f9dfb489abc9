"""A loop of tape. All that is done to it wraps round its end, so a recording has no seam."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 24_000

# Samples along the last axis: one row for mono, two for stereo.
Sound = NDArray[Any]
# The gain at each frequency, in hertz.
Tone = Callable[[Sound], Sound]


def band(low: float, high: float, slope: float = 2) -> Tone:
    """Passes from `low` to `high`. Outside them it falls by `slope` times 6 dB an octave."""
    return lambda hz: ((1 + (low / hz) ** (2 * slope)) * (1 + (hz / high) ** (2 * slope))) ** -0.5


def filtered(sound: Sound, tone: Tone) -> Sound:
    length = sound.shape[-1]
    hz = np.fft.rfftfreq(length, 1 / RATE).clip(1e-3)
    return np.fft.irfft(np.fft.rfft(sound) * tone(hz), length)


def times(seconds: float) -> Sound:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(sound: Sound, attack: float, release: float) -> Sound:
    """The sound, rising from silence and returning to it."""
    sound = sound.copy()
    rise, fall = (np.sin(np.pi / 2 * times(s) / s) ** 2 for s in (attack, release))
    sound[..., : len(rise)] *= rise
    sound[..., -len(fall) :] *= fall[::-1]
    return sound


def phase(hz: Sound) -> Sound:
    """The angle of a tone whose pitch moves."""
    return 2 * np.pi * np.cumsum(hz) / RATE


class Tape:
    def __init__(self, seconds: float, seed: int) -> None:
        self.seconds = seconds
        self.time = times(seconds)
        self.sound = np.zeros((2, len(self.time)))
        self.chance = np.random.default_rng(seed)

    def between(self, low: float, high: float) -> float:
        return self.chance.uniform(low, high)

    def moments(self, count: int) -> list[float]:
        return self.chance.uniform(0, self.seconds, count).tolist()

    def add(self, sound: Sound, at: float = 0, gain: float = 1, pan: float = 0) -> None:
        """Mix in a sound no longer than the tape. `pan` runs from -1 (left) to 1 (right)."""
        sound = sound * gain * np.sqrt([[1 - pan], [1 + pan]])
        start = round(at * RATE) % len(self.time)
        fits = min(sound.shape[-1], len(self.time) - start)
        self.sound[:, start : start + fits] += sound[:, :fits]
        self.sound[:, : sound.shape[-1] - fits] += sound[:, fits:]

    def noise(self, tone: Tone) -> Sound:
        """Stereo noise all round the tape, with a power of 1."""
        noise = filtered(self.chance.standard_normal(self.sound.shape), tone)
        return noise / noise.std()

    def burst(self, tone: Tone, decay: float, attack: float = 0.001) -> Sound:
        """A puff of noise that dies away."""
        time = times(attack + decay * 7)
        noise = filtered(self.chance.standard_normal(len(time)), tone)
        return shaped(noise / noise.std() * np.exp(-(time - attack) / decay), attack, decay)

    def wander(self, hz: float) -> Sound:
        """A level that drifts between 0 and 1, at most about `hz` times a second."""
        turns = max(2, round(hz * self.seconds))
        angles = self.chance.uniform(0, 2 * np.pi, turns)
        spectrum = np.r_[0, np.exp(1j * angles) * self.chance.uniform(0.3, 1, turns)]
        drift = np.fft.irfft(spectrum, len(self.time))
        return (drift - drift.min()) / np.ptp(drift)

    def tone(self, hz: float | Sound) -> Sound:
        """A sine all round the tape, retuned a hair so that its ends meet."""
        angle = phase(np.broadcast_to(hz, self.time.shape))
        return np.sin(angle * (2 * np.pi * round(angle[-1] / (2 * np.pi)) / angle[-1]))

    def reverb(self, decay: float, wet: float) -> None:
        """A room whose echo falls 60 dB in `decay` seconds, the treble first."""
        time = times(decay)
        noise = self.chance.standard_normal((2, len(time)))
        room = sum(
            filtered(noise, band(low, high)) * np.exp(-6.9 * time / (decay * lasts))
            for low, high, lasts in ((90, 900, 1), (900, 3000, 0.7), (3000, 7000, 0.35))
        )
        room = shaped(np.asarray(room), 0.03, decay / 10)
        # Scaled by its middle register, where most sounds lie, so `wet` is about the echo's level.
        echo = np.fft.rfft(room, len(self.time))
        middle = echo[:, round(200 * self.seconds) : round(2000 * self.seconds)]
        echo *= wet / np.sqrt(np.mean(np.abs(middle) ** 2))
        self.sound += np.fft.irfft(np.fft.rfft(self.sound) * echo, len(self.time))
