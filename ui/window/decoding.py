"""Turning a track's source into a sound, away from the window's thread."""

import io
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from weakref import WeakValueDictionary

import pygame
from pygame.mixer import Sound

from ...audio import builtin_sound
from ...spec.sound import BUILTIN

ReadMedia = Callable[[str], bytes | None]

# Decoded sound takes 10 MB a minute, so long tracks are not kept.
_LONGEST_KEPT_SECONDS = 60
_PATIENCE_SECONDS = 60
_DECODER = """
import io, sys, pygame
pygame.mixer.init(*map(int, sys.argv[1:]), allowedchanges=0)
sys.stdout.buffer.write(pygame.mixer.Sound(file=io.BytesIO(sys.stdin.buffer.read())).get_raw())
"""


class Decoder:
    """The mixer must be open for as long as this is."""

    def __init__(self, read_media: ReadMedia) -> None:
        self._read_media = read_media
        self._pool = ThreadPoolExecutor(3, "sound")
        self._loads: dict[str, Future[Sound | None]] = {}
        self._by_content: WeakValueDictionary[bytes, Sound] = WeakValueDictionary()
        self._children: set[subprocess.Popen[bytes]] = set()
        self._closed = threading.Event()

    def load(self, source: str) -> Future[Sound | None]:
        """None if it cannot be played. The same content, while it is in use, is the same sound."""
        self._loads = {name: load for name, load in self._loads.items() if _worth_keeping(load)}
        if source not in self._loads:
            self._loads[source] = self._pool.submit(self._load, source)
        return self._loads[source]

    def forget(self) -> None:
        self._loads = {}

    def close(self) -> None:
        self._closed.set()
        for child in self._children.copy():
            child.kill()
        self._pool.shutdown(cancel_futures=True)

    def _load(self, source: str) -> Sound | None:
        if not source or "://" in source:
            return None
        builtin = source.startswith(BUILTIN)
        content = builtin_sound(source[len(BUILTIN) :]) if builtin else self._read_media(source)
        if not content:
            return None
        digest = sha256(content).digest()
        sound = self._by_content.get(digest)
        if sound is None:
            wave = content.startswith(b"RIFF")
            sound = Sound(file=io.BytesIO(content)) if wave else self._decompress(content)
        if sound is None or not sound.get_length():
            return None
        self._by_content[digest] = sound
        return sound

    def _decompress(self, content: bytes) -> Sound | None:
        """In a process of its own: SDL locks the mixer, and all who call it, while it decodes."""
        if not (opened := pygame.mixer.get_init()):
            return None
        rate, size, channels = opened
        # Floating point is reported as -32, and asked for as 32.
        wanted = rate, 32 if size == -32 else size, channels
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _DECODER, *map(str, wanted)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        ) as child:
            self._children.add(child)
            try:
                patience = 0 if self._closed.is_set() else _PATIENCE_SECONDS
                samples = child.communicate(content, patience)[0]
            finally:
                child.kill()
                self._children.discard(child)
        return Sound(buffer=samples) if samples and child.returncode == 0 else None


def loaded(load: Future[Sound | None]) -> Sound | None:
    """What came of a load that is done. A sound that cannot be had is silence."""
    return None if load.exception() else load.result()


def _worth_keeping(load: Future[Sound | None]) -> bool:
    sound = loaded(load) if load.done() else None
    return sound is None or sound.get_length() <= _LONGEST_KEPT_SECONDS
