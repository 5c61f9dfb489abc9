"""Single notes and knocks. Each starts and ends at silence."""

from collections.abc import Iterable

import numpy as np

from .tape import RATE, Sound, Tape, Tone, phase, shaped, times


def pitch(note: str) -> float:
    """The frequency of a note such as `A4`, `Bb2` or `C#5`."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def struck(hz: float, modes: Iterable[tuple[float, float, float]], attack: float = 0.002) -> Sound:
    """A thing that rings. Each mode is a multiple of `hz`, a gain and a decay in seconds."""
    audible = [mode for mode in modes if hz * mode[0] < RATE * 0.45]
    time = times(6 * max(decay for _, _, decay in audible)).astype(np.float32)
    sound = np.zeros(len(time))
    for ratio, gain, decay in audible:
        rings = time[: round(9 * decay * RATE)]
        sound[: len(rings)] += (
            gain * np.sin(2 * np.pi * hz * ratio * rings) * np.exp(-rings / decay)
        )
    return shaped(sound, attack, len(time) / RATE / 4)


def piano(hz: float) -> Sound:
    """Two strings a little apart, with the sharp overtones of stiff wire."""
    lasts = min(1.3, 0.9 * (260 / hz) ** 0.5)
    modes = [
        (n * (1 + 0.0002 * n * n) * string, gain / n**1.6, lasts / n**0.6)
        for n in range(1, 10)
        for string, gain in ((1, 0.65), (1.0015, 0.35))
    ]
    return struck(hz, modes, 0.006)


def tine(hz: float) -> Sound:
    """A tooth of a music box's comb."""
    return struck(hz, [(1, 1, 0.6), (1.003, 0.3, 0.5), (2, 0.1, 0.3), (6.27, 0.2, 0.06)])


def church_bell(hz: float) -> Sound:
    """Hum, prime, minor third, fifth and nominal. Close pairs make the ring swell and fall."""
    modes = [
        (0.5, 0.5, 1.25), (0.503, 0.2, 1.25), (1, 0.7, 1.1), (1.005, 0.3, 1), (1.19, 0.8, 0.9),
        (1.5, 0.25, 0.6), (2, 1, 0.75), (2.007, 0.4, 0.7), (2.51, 0.3, 0.35), (2.66, 0.25, 0.3),
        (3.01, 0.55, 0.35), (4.15, 0.4, 0.22), (5.43, 0.25, 0.14), (6.8, 0.18, 0.09),
        (8.2, 0.12, 0.06), (11.3, 0.08, 0.03),
    ]  # fmt: skip
    return struck(hz, modes) / 3


def wood(hz: float, decay: float) -> Sound:
    ratios = (1, 1.58, 2.31, 3.17, 4.4, 5.9, 8.3)
    return struck(hz, [(ratio, ratio**-0.6, decay / ratio**0.6) for ratio in ratios], 0.0008) / 2


def drum(hz: float, decay: float) -> Sound:
    """A thud whose pitch drops. It is overdriven, so that small speakers have something to play."""
    time = times(decay * 7)
    skin = np.sin(phase(hz * (1 + 1.2 * np.exp(-time / 0.025)))) * np.exp(-time / decay)
    return shaped(np.tanh(2.2 * skin), 0.004, decay)


def bubble(hz: float, decay: float) -> Sound:
    """A bubble's pitch rises as it nears the surface."""
    time = times(decay * 6)
    ring = np.sin(phase(hz * (1 + 0.12 * time / decay))) * np.exp(-time / decay)
    return shaped(ring, 0.001, decay)


def strings(hz: Sound) -> Sound:
    return (1 + (hz / 1500) ** 4) ** -0.5 * (1 + 0.8 * _peak(hz, 450, 150))


def muted(hz: Sound) -> Sound:
    return (1 + (hz / 600) ** 4) ** -0.5


def voices(hz: Sound) -> Sound:
    """The vowel of "oh"."""
    return 0.25 * muted(hz) + _peak(hz, 430, 110) + _peak(hz, 800, 130) + _peak(hz, 2700, 250) / 4


def _peak(hz: Sound, centre: float, width: float) -> Sound:
    return np.exp(-(((hz - centre) / width) ** 2))


def ensemble(tape: Tape, hz: float, seconds: float, body: Tone, attack: float) -> Sound:
    """Three players hold a note, left, centre and right, never quite in tune with each other."""
    harmonics = np.arange(1, int(RATE * 0.4 / hz) + 1)
    size = 1 << 16
    cycle = np.fft.irfft(np.r_[0, -1j * body(harmonics * hz) / harmonics], size) * size / 2
    time = times(seconds)
    players = []
    for detune in (-0.003, 0, 0.0034):
        speed = 2 * np.pi * tape.between(4.3, 5.7)
        vibrato = np.sin((speed * time + tape.between(0, 7)).astype(np.float32)) * (0.003 / speed)
        turns = hz * (time * (1 + detune) + vibrato) + tape.between(0, 1)
        players.append(cycle[(turns * size).astype(np.int64) & (size - 1)])
    left, centre, right = players
    return shaped(np.stack([centre + 0.6 * left, centre + 0.6 * right]) / 2, attack, seconds / 3)
