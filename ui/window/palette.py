"""The browser app's paper and dark themes."""

import colorsys
from contextlib import suppress
from dataclasses import dataclass, replace

from PIL import ImageColor

from .fonts import Rgb


def blend(under: Rgb, over: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


def _rgb(color: str) -> Rgb:
    red, green, blue, *_ = ImageColor.getrgb(color)
    return red, green, blue


@dataclass(frozen=True, slots=True)
class Palette:
    dark: bool
    paper: Rgb
    raised: Rgb
    ink: Rgb
    soft: Rgb
    line: Rgb
    edge: Rgb
    danger: Rgb
    warning: Rgb
    success: Rgb
    accent: Rgb

    @property
    def wash(self) -> Rgb:
        return blend(self.paper, self.ink, 0.06)

    def tint(self, color: str | None) -> Rgb:
        """A world gives the hue. The lightness is held to where text in it stays legible."""
        with suppress(ValueError):
            hue, light, strength = colorsys.rgb_to_hls(*(c / 255 for c in _rgb(color or "")))
            low, high = (0.66, 0.8) if self.dark else (0.24, 0.36)
            parts = colorsys.hls_to_rgb(hue, min(max(light, low), high), min(strength, 0.68))
            red, green, blue = (round(255 * part) for part in parts)
            return red, green, blue
        return self.accent

    def tone(self, style: str) -> Rgb:
        tones = {"danger": self.danger, "warning": self.warning, "success": self.success}
        return tones.get(style, self.accent)


_PAPER = "#f6f1e7 #fdfaf4 #2a241d #6b6154 #e0d7c6 #c9bea9 #a52f26 #845608 #38683a #9a4527"
_DARK = "#171513 #211e1b #e4dccf #a3998b #35302b #4d463e #f0968a #e2b768 #9ccb95 #e8a184"


def palette(dark: bool, accent: str | None) -> Palette:
    plain = Palette(dark, *map(_rgb, (_DARK if dark else _PAPER).split()))
    return replace(plain, accent=plain.tint(accent))
