"""What really comes out of the mixer, which SDL's disk driver writes to a file."""

import io
import threading
import time
import wave
from pathlib import Path

import numpy as np
import pygame
import pytest

from support.play import package
from taleloom.audio import Loop, Mix
from taleloom.runtime.engine import Engine
from taleloom.runtime.steps import Setup
from taleloom.runtime.view import View
from taleloom.spec.effects import Cue
from taleloom.ui.window.sound import Speakers

WORLD = """
    audio:
      tracks:
        low: {type: bgm, sound: 300.wav}
        high: {type: bgm, sound: 900.wav}
        ping: {type: sfx, sound: 2000.wav}
        brief: {type: sfx, sound: 3000.wav, max_duration: 0.3}
        rain: {type: ambient, sound: "builtin:rain"}
        packed: {type: ambient, sound: packed.ogg}
        broken: {type: bgm, sound: broken.mp3}
        torn: {type: bgm, sound: torn.wav}
        missing: {type: bgm, sound: missing.wav}
        far: {type: bgm, sound: "https://example.invalid/far.mp3"}
"""
RATE = 44100
SILENCE = Mix((), (), 0)


def tone(pitch, seconds=1):
    samples = 16384 * np.sin(2 * np.pi * pitch * np.arange(RATE * seconds) / RATE)
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return content.getvalue()


def world_view():
    engine = Engine(package(WORLD).world, Setup())
    return View(engine, "player").world("test", engine.greet(0).state)


def loops(*ids, volume=1, fade=0):
    return Mix(tuple(Loop(id, volume, fade, fade) for id in ids), (), 0)


class Room:
    def __init__(self, recording):
        self.recording = recording
        self.files = {f"{pitch}.wav": tone(pitch) for pitch in (300, 900, 2000, 3000)}
        self.files |= {"broken.mp3": b"not a sound", "torn.wav": tone(300)[:20]}
        self.asked = []
        self.disk_ready = threading.Event()
        self.disk_ready.set()
        self.speakers = Speakers(world_view(), self.read)

    def read(self, name):
        self.asked.append(name)
        self.disk_ready.wait()
        return self.files.get(name)

    def level(self, pitch=None):
        """Of the last moment, as a share of a tone's at full volume. With no pitch, the peak."""
        frames = np.fromfile(self.recording, "<i2")[::2][-2205:] / (16384 * 0.64)
        if len(frames) < 2205:
            return 0
        if pitch is None:
            return np.abs(frames).max()
        window = np.hanning(len(frames))
        turns = np.exp(2j * np.pi * pitch * np.arange(len(frames)) / RATE)
        return 2 * abs(np.sum(frames * window * turns)) / window.sum()

    def until(self, heard):
        deadline = time.monotonic() + 30
        while True:
            self.speakers.tick()
            if heard():
                return
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def hears(self, **levels):
        pitches = {"low": 300, "high": 900, "ping": 2000, "brief": 3000}
        self.until(lambda: all(abs(self.level(pitches[k]) - v) < 0.04 for k, v in levels.items()))


@pytest.fixture
def room(tmp_path, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    room = Room(tmp_path / "heard.raw")
    yield room
    room.disk_ready.set()
    room.speakers.close()


def test_loops_follow_the_mix_give_way_to_effects_and_mute(room):
    room.speakers.follow(loops("low", volume=0.5), [])
    room.hears(low=0.5)
    room.speakers.follow(loops("low"), [Cue("ping", "play", 0.5)])
    room.hears(low=0.4, ping=0.5)
    room.hears(low=1, ping=0)
    room.speakers.mute(True)
    room.until(lambda: room.level() == 0)
    room.speakers.mute(False)
    room.hears(low=1)
    room.speakers.follow(SILENCE, [Cue("all", "stop")])
    room.until(lambda: room.level() == 0)


def test_a_fade_in_starts_from_silence(room):
    room.speakers.follow(loops("low", fade=60), [])
    room.until(lambda: room.level() > 0)
    assert np.abs(np.fromfile(room.recording, "<i2")).max() < 3000


def test_old_music_plays_on_while_the_new_loads_and_they_cross_at_equal_power(room):
    room.speakers.follow(loops("low"), [])
    room.hears(low=1)
    room.disk_ready.clear()
    room.speakers.follow(loops("high"), [Cue("high", "crossfade", fade=1.5)])
    size = room.recording.stat().st_size
    room.until(lambda: room.recording.stat().st_size > size + RATE * 2)
    assert room.level(300) > 0.95
    room.disk_ready.set()
    room.until(lambda: room.level(900) > 0.6)
    assert room.level(300) > 0.1
    assert np.hypot(room.level(300), room.level(900)) == pytest.approx(1, abs=0.1)
    room.hears(low=0, high=1)


def test_chains_wait_for_the_sound_before_them(room):
    room.speakers.follow(loops("low"), [Cue("brief", "play", chain="low")])
    room.hears(brief=1, low=0)
    room.until(lambda: room.level(300) > 0.1)
    # The file lasts a second, and `max_duration` cuts it short.
    assert np.count_nonzero(np.fromfile(room.recording, "<i2")[::2]) < RATE
    room.hears(brief=0, low=1)
    room.speakers.follow(SILENCE, [Cue("brief", "play", chain="ping")])
    room.hears(brief=1, ping=0)
    room.hears(brief=0, ping=1)


def test_the_playlist_goes_round_and_passes_over_what_cannot_be_played(room):
    room.speakers.follow(Mix((), ("far", "torn", "low", "missing", "broken", "high"), 0.3), [])
    room.hears(low=1, high=0)
    room.hears(low=0, high=1)
    room.until(lambda: room.level() == 0)
    room.hears(low=1, high=0)
    assert not [name for name in room.asked if "://" in name]


@pytest.mark.parametrize("track", ["rain", "packed"])
def test_built_in_and_compressed_sounds_play(room, track):
    example = Path(pygame.__file__).parent / "examples" / "data" / "house_lo.ogg"
    room.files["packed.ogg"] = example.read_bytes()
    room.speakers.follow(loops(track), [])
    room.until(lambda: room.level() > 0.05)


def test_a_reload_replaces_a_sound_that_changed(room):
    room.speakers.follow(loops("low"), [])
    room.hears(low=1)
    room.files["300.wav"] = tone(900)
    room.speakers.change_world(world_view())
    room.speakers.follow(loops("low"), [])
    room.hears(low=0, high=1)


def test_with_no_device_nothing_is_read(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    room = Room(None)
    room.speakers.follow(loops("low"), [Cue("ping", "play")])
    room.speakers.tick()
    room.speakers.mute(True)
    room.speakers.close()
    assert room.asked == [] and not pygame.mixer.get_init()
