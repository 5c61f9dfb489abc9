"""A story's pictures, at the sizes wanted. An address is never fetched."""

import io
from collections.abc import Callable
from functools import lru_cache

import pygame
from PIL import Image, ImageOps
from pygame import Surface

from ...runtime.errors import StoreError
from .shapes import rounded

_LARGEST = 1600


class Pictures:
    def __init__(self, read_media: Callable[[str], bytes | None]) -> None:
        self._read = read_media
        self._whole = lru_cache(24)(self._load)
        self.size = lru_cache(1024)(self._size)
        self.covering = lru_cache(96)(self._covering)

    def _size(self, source: str) -> tuple[int, int] | None:
        """None if it cannot be shown."""
        whole = self._whole(source)
        return whole.size if whole else None

    def _covering(self, source: str, size: tuple[int, int], radius: int) -> Surface:
        """Cropped to fill the size."""
        whole = self._whole(source)
        if whole is None or min(size) < 1:
            return Surface((0, 0))
        crop = pygame.Rect((0, 0), size).fit(whole.get_rect())
        crop.size = max(crop.w, 1), max(crop.h, 1)
        part = whole.subsurface(crop.clamp(whole.get_rect()))
        return rounded(pygame.transform.smoothscale(part, size), radius)

    def _load(self, source: str) -> Surface | None:
        try:
            if not source or "://" in source or not (content := self._read(source)):
                return None
            if source.lower().endswith(".svg"):
                drawn = pygame.image.load_sized_svg(io.BytesIO(content), (1100, 1100))
                return drawn if min(drawn.size) else None
            with Image.open(io.BytesIO(content)) as image:
                image.thumbnail((_LARGEST, _LARGEST))
                upright = ImageOps.exif_transpose(image).convert("RGBA")
            return pygame.image.frombytes(upright.tobytes(), upright.size, "RGBA")
        except (OSError, ValueError, StoreError, pygame.error, Image.DecompressionBombError):
            return None
