import io
import subprocess
import sys
import wave
from hashlib import sha256

import numpy as np
import pytest

from taleloom.audio import builtin_sound
from taleloom.spec.sound import BUILTIN_EFFECTS, BUILTIN_LOOPS, BUILTIN_SOUNDS

RATE = 24_000
MUSIC = ["drone", "dirge", "lullaby", "calm", "tension"]


def samples(name):
    with wave.open(io.BytesIO(builtin_sound(name))) as wav:
        assert (wav.getnchannels(), wav.getsampwidth(), wav.getframerate()) == (2, 2, RATE)
        return np.frombuffer(wav.readframes(wav.getnframes()), np.int16).reshape(-1, 2).T / 32768


def decibels(sound):
    return 10 * np.log10(np.mean(sound**2) + 1e-20)


def spectrum(sound):
    return np.fft.rfftfreq(sound.shape[1], 1 / RATE), (np.abs(np.fft.rfft(sound)) ** 2).sum(axis=0)


def click_at_seam(sound):
    """The sharpest corner where the ends meet, over the sharpest in the moments around it."""
    joined = np.hstack([sound[:, -1200:], sound[:, :1200]])
    corners = np.abs(np.diff(joined, 4)).max(axis=0)
    seam = np.s_[1195:1201]
    return corners[seam].max() / np.delete(corners, seam).max()


@pytest.mark.parametrize("name", BUILTIN_SOUNDS)
def test_a_sound_is_clean_and_modest(name):
    sound = samples(name)
    assert len(builtin_sound(name)) < 3_500_000
    assert 0.1 < np.abs(sound).max() < 0.9
    assert np.abs(sound.mean(axis=1)).max() < 0.001
    assert abs(decibels(sound[0]) - decibels(sound[1])) < 3


@pytest.mark.parametrize("name", BUILTIN_SOUNDS)
def test_a_sound_survives_one_small_speaker(name):
    sound = samples(name)
    mono = sound.mean(axis=0, keepdims=True)
    assert decibels(mono) > decibels(sound) - 4
    hz, power = spectrum(mono)
    assert power[hz > 200].sum() > 0.1 * power.sum()


@pytest.mark.parametrize("name", BUILTIN_LOOPS)
def test_a_loop_has_no_seam(name):
    sound = samples(name)
    assert click_at_seam(sound) < 1.5
    # A browser that resamples the file blends its ends with silence.
    assert np.abs(sound[:, [0, -1]]).max() < 0.015


@pytest.mark.parametrize("name", MUSIC)
def test_the_seam_test_hears_a_bad_cut(name):
    assert click_at_seam(samples(name)[:, : 5 * RATE]) > 1.5


@pytest.mark.parametrize("name", ["drone", "dirge", "tension", "cave"])
def test_a_smooth_loop_clicks_nowhere(name):
    sound = samples(name)
    assert np.abs(np.diff(np.hstack([sound, sound]), 8)).max() < 0.3


@pytest.mark.parametrize("name", [*MUSIC, "river", "rain", "wind", "sea", "fire", "night", "cave"])
def test_a_loop_does_not_dip_where_it_joins(name):
    sound = samples(name)
    join = np.hstack([sound[:, -RATE // 10 :], sound[:, : RATE // 10]])
    assert decibels(join) > decibels(sound) - 10


def test_loops_are_about_equally_loud():
    levels = [decibels(samples(name)) for name in BUILTIN_LOOPS]
    assert min(levels) > -30
    assert max(levels) < -24


@pytest.mark.parametrize("name", BUILTIN_EFFECTS)
def test_an_effect_comes_at_once_from_silence_and_dies_away(name):
    sound = samples(name)
    assert not sound[:, [0, -1]].any()
    assert np.abs(sound[:, : RATE // 5]).max() > 0.1
    assert decibels(sound[:, -RATE // 2 :]) < -65
    moments = [sound[:, at : at + 9600] for at in range(0, sound.shape[1] - 9600, 1200)]
    assert -24 < max(map(decibels, moments)) < -16


@pytest.mark.parametrize(
    ("name", "scale"),
    [("dirge", "D E F G A Bb C C#"), ("lullaby", "A B C D E F G#"), ("calm", "C D E F G A B")],
)
def test_music_is_in_its_key(name, scale):
    notes = ["A", "Bb", "B", "C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#"]
    hz, power = spectrum(samples(name))
    heard = np.bincount(np.round(12 * np.log2(hz[1:] / 440)).astype(int) % 12, power[1:])
    assert sum(heard[notes.index(note)] for note in scale.split()) > 0.9 * heard.sum()


def test_every_sound_is_its_own():
    assert len({builtin_sound(name) for name in BUILTIN_SOUNDS}) == len(BUILTIN_SOUNDS)


def test_numpy_waits_for_the_first_sound_which_is_the_same_in_every_process():
    program = (
        "import hashlib, sys; from taleloom.audio import builtin_sound;"
        "print('numpy' in sys.modules, hashlib.sha256(builtin_sound('fire')).hexdigest())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["False", sha256(builtin_sound("fire")).hexdigest()]


def test_an_unknown_name_is_named():
    with pytest.raises(KeyError, match="kazoo"):
        builtin_sound("kazoo")
