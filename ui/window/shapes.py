"""Smooth boxes and icons. pygame's own have jagged edges, so these are drawn large and shrunk."""

from functools import lru_cache

import pygame
from PIL import Image, ImageDraw
from pygame import Rect, Surface

from .fonts import Rgb

_FINE = 4
# Strokes on a grid of 16 by 16, each a run of x and y.
_ICONS = {
    "send": [(8, 13, 8, 3), (3.5, 7.5, 8, 3, 12.5, 7.5)],
    "stop": [(4, 4, 12, 4, 12, 12, 4, 12, 4, 4)],
    "left": [(10, 4, 6, 8, 10, 12)],
    "right": [(6, 4, 10, 8, 6, 12)],
    "down": [(4, 6, 8, 10, 12, 6)],
    "close": [(4, 4, 12, 12), (12, 4, 4, 12)],
    "said": [(3, 3, 3, 8, 3.6, 9.4, 5, 10, 13, 10), (10, 7, 13, 10, 10, 13)],
    "more": [(4, 4.5, 7.5, 8, 4, 11.5), (9, 4.5, 12.5, 8, 9, 11.5)],
    "undo": [(3, 6, 10, 6, 12, 6.9, 13, 9, 12, 11.6, 10, 12.5, 7, 12.5), (6, 3, 3, 6, 6, 9)],
    "again": [
        (13, 6, 11, 3.8, 8, 3, 4.6, 4.4, 3, 8, 4.6, 11.6, 8, 13, 11, 12.1, 12.6, 10),
        (13, 2.5, 13, 6, 9.5, 6),
    ],
    "yes": [(3.5, 8.5, 6.5, 11.5, 12.5, 4.5)],
    "no": [(5, 8, 11, 8)],
    "sound": [(2, 6, 5, 6, 8, 3, 8, 13, 5, 10, 2, 10, 2, 6), (11.4, 5, 12.8, 7, 12.8, 9, 11.4, 11)],
    "muted": [(2, 6, 5, 6, 8, 3, 8, 13, 5, 10, 2, 10, 2, 6), (11, 6, 15, 10), (15, 6, 11, 10)],
    "theme": [
        (7, 2.5, 4, 4, 2.5, 7, 3, 10.5, 5.5, 13, 9, 13.5, 12, 12, 13.5, 9),
        (7, 2.5, 6.4, 5.4, 7.6, 8.4, 10.6, 9.6, 13.5, 9),
    ],
}


def _surface(image: Image.Image) -> Surface:
    small = image.reduce(_FINE)
    return pygame.image.frombytes(small.tobytes(), small.size, "RGBA")


@lru_cache(256)
def icon(name: str, size: int, color: Rgb) -> Surface:
    image, unit = Image.new("RGBA", (size * _FINE, size * _FINE)), size * _FINE / 16
    draw = ImageDraw.Draw(image)
    for stroke in _ICONS[name]:
        points = [(x * unit, y * unit) for x, y in zip(stroke[::2], stroke[1::2], strict=True)]
        draw.line(points, color, round(1.4 * unit))
        for point in points:
            draw.circle(point, 0.62 * unit, color)
    return _surface(image)


@lru_cache(256)
def _disc(radius: int, fill: Rgb | None, edge: Rgb | None) -> Surface:
    side = 2 * radius * _FINE
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), fill, edge, _FINE)
    return _surface(image)


def box(surface: Surface, rect: Rect, fill: Rgb | None, edge: Rgb | None, radius: int) -> None:
    r = min(radius, rect.w // 2, rect.h // 2)
    if r < 0:
        return
    tall, wide = rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r)
    strips = [(fill, tall), (fill, wide)]
    strips += [(edge, Rect(tall.x, y, tall.w, 1)) for y in (rect.top, rect.bottom - 1)]
    strips += [(edge, Rect(x, wide.y, 1, wide.h)) for x in (rect.left, rect.right - 1)]
    for color, strip in strips:
        if color:
            surface.fill(color, strip.clip(surface.get_clip()))
    if r and (fill or edge):
        for x, left in ((rect.left, 0), (rect.right - r, r)):
            for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(_disc(r, fill, edge), (x, y), (left, top, r, r))


def rounded(picture: Surface, radius: int) -> Surface:
    mask = Surface(picture.size, pygame.SRCALPHA)
    box(mask, mask.get_rect(), (255, 255, 255), None, radius)
    mask.blit(picture, special_flags=pygame.BLEND_RGBA_MULT)
    return mask
