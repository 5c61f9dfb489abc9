"""The sound of one story, through pygame's mixer."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import Future

import pygame

from ...audio import Mix
from ...runtime.events import WorldView
from ...spec.effects import Cue
from .conductor import Conductor
from .decoding import Decoder, ReadMedia, loaded
from .voice import Voice

# As loud as the browser is until its sliders are moved.
_MASTER = 0.64
_UNDER_EFFECT = 0.4
# Time constants, in seconds. Music gives way at once, and comes back unnoticed.
_EASE_DOWN, _EASE_UP = 0.06, 0.35
_CHANNELS = 64


class Speakers:
    """Call it from one thread, and `tick` on every frame. `read_media` is called from others.

    A silent world opens no device. With no device to open, nothing is read or played.
    """

    def __init__(self, world_view: WorldView, read_media: ReadMedia) -> None:
        self._read_media = read_media
        self._conductor = Conductor({}, self._start)
        self._decoder: Decoder | None = None
        self._opened_mixer = False
        self._voices: list[Voice] = []
        # Voices that were playing when the world changed, each with what its track is now.
        self._doubted: dict[Voice, Future[pygame.mixer.Sound | None]] = {}
        self._muted = False
        self._room = 1.0
        self._ticked = time.monotonic()
        self.change_world(world_view)

    def change_world(self, world_view: WorldView) -> None:
        """After a reload, and before its `follow`. What sounds the same plays on."""
        if world_view.tracks and self._decoder is None:
            self._open()
        if self._decoder is None:
            return
        tracks = self._conductor.tracks = world_view.tracks
        self._decoder.forget()
        self._doubted = {
            voice: self._decoder.load(tracks[voice.id].sound)
            for voice in self._conductor.lasting()
            if voice.id in tracks
        }

    def follow(self, mix: Mix, cues: Sequence[Cue] = ()) -> None:
        if self._decoder:
            self._conductor.follow(mix, cues)

    def hush(self) -> None:
        """End the sounds that play once, when the steps that cued them have left the line."""
        self._conductor.hush()

    def mute(self, muted: bool) -> None:
        self._muted = muted
        self.tick()

    def tick(self) -> None:
        if self._decoder is None or not pygame.mixer.get_init():
            return
        for voice in self._voices:
            voice.notice_end()
        for voice, load in list(self._doubted.items()):
            if load.done() and voice.load.done():
                del self._doubted[voice]
                if loaded(load) is not loaded(voice.load):
                    self._conductor.start_anew(voice)
        self._conductor.tick()
        self._make_room()
        master = 0 if self._muted else _MASTER
        for voice in self._voices:
            voice.tick(master * (self._room if voice.track.type == "bgm" else 1))
        self._voices = [voice for voice in self._voices if voice.loading or voice.sounding]

    def close(self) -> None:
        if self._decoder is None:
            return
        for voice in self._voices if pygame.mixer.get_init() else ():
            voice.cut()
        self._decoder.close()
        self._decoder, self._voices = None, []
        if self._opened_mixer:
            pygame.mixer.quit()

    def _open(self) -> None:
        try:
            self._opened_mixer = not pygame.mixer.get_init()
            pygame.mixer.init(buffer=1024)
            pygame.mixer.set_num_channels(_CHANNELS)
        except (pygame.error, NotImplementedError):
            return
        self._decoder = Decoder(self._read_media)

    def _start(self, id: str, level: float, fade: float, loop: bool) -> Voice:
        assert self._decoder
        track = self._conductor.tracks[id]
        self._voices.append(Voice(id, track, self._decoder.load(track.sound), level, fade, loop))
        return self._voices[-1]

    def _make_room(self) -> None:
        effect = any(
            voice.track.type == "sfx" and not voice.loop and voice.sounding and voice.level
            for voice in self._voices
        )
        room, pace = (_UNDER_EFFECT, _EASE_DOWN) if effect else (1, _EASE_UP)
        before, self._ticked = self._ticked, time.monotonic()
        self._room = room + (self._room - room) * math.exp((before - self._ticked) / pace)
