"""From a recording to a file: even loudness, safe peaks and clean ends."""

import io
import wave

import numpy as np

from .tape import RATE, Sound, band, filtered, shaped

# In LUFS. A loop sits under the reading, and an effect's loudest moment stands out above it.
_LOOP_LOUDNESS = -24
_EFFECT_LOUDNESS = -17
_CEILING = 0.85


def master_loop(sound: Sound) -> Sound:
    sound = filtered(sound, band(25, 11_000, 4))
    sound = _levelled(sound, _power(sound).mean(), _LOOP_LOUDNESS)
    sound -= sound.mean(axis=1, keepdims=True)
    # A browser resamples a file as if silence lay on both sides of it, which makes a click
    # unless the ends are near zero. So the loop is cut at the quietest instant of its last beat.
    tail = np.abs(sound[:, -RATE // 4 :]).sum(axis=0)
    quietest = int(np.convolve(tail, np.hanning(9), "valid").argmin()) + 4
    return np.roll(sound, len(tail) - quietest, axis=1)


def master_effect(sound: Sound) -> Sound:
    sound = filtered(sound, band(25, 11_000, 4))
    energy, moment = _power(sound).cumsum(), round(0.4 * RATE)
    loudest = (energy[moment:] - energy[:-moment]).max() / moment
    return shaped(_levelled(sound, loudest, _EFFECT_LOUDNESS), 0.008, 0.4)


def _power(sound: Sound) -> Sound:
    """The power of each sample as an ear weighs it, close to the K curve of ITU-R BS.1770."""

    def ear(hz: Sound) -> Sound:
        return hz**2 / (hz**2 + 38**2) * (1 + 0.585 / (1 + (1600 / hz) ** 3))

    return (filtered(sound, ear) ** 2).sum(axis=0)


def _levelled(sound: Sound, power: float, loudness: float) -> Sound:
    sound = sound * np.sqrt(10 ** ((loudness + 0.691) / 10) / power)
    # Leaves all but the highest peaks alone, and rounds those off under the ceiling.
    return sound / (1 + ((sound / _CEILING) ** 2) ** 2) ** 0.25


def as_wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setnchannels(2)
        wav.setsampwidth(2)
        wav.setframerate(RATE)
        wav.writeframes(np.round(sound.T * 32767).astype(np.int16).tobytes())
    return file.getvalue()
