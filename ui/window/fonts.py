"""Finding a font for each character, and drawing with it.

Pillow draws, because SDL can neither pick a face from a collection (one file holds both the
Japanese and the Chinese forms of Noto) nor say which characters a font lacks.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import count, groupby
from pathlib import Path
from typing import Literal, NamedTuple

import pygame
import regex
from PIL import Image, ImageDraw, ImageFont

from .wrapping import graphemes

Family = Literal["serif", "sans", "mono"]
Rgb = tuple[int, int, int]

_LATIN: dict[Family, str] = {
    "serif": "literata georgia notoserif dejavuserif liberationserif",
    "sans": "",
    "mono": "sfmono menlo consolas dejavusansmono liberationmono",
}
_HAN_SERIF = {
    "ja": "hiraginominchopron notoserifcjkjp notoserifjp bizudpmincho yumincho",
    "zh": "songtisc notoserifcjksc notoserifsc",
    "zh-hant": "songtitc notoserifcjktc notoseriftc",
}
_HAN_SANS = {
    "ja": "hiraginosans notosanscjkjp notosansjp yugothicui yugothic meiryo ipagothic",
    "zh": "pingfangsc notosanscjksc notosanssc microsoftyahei wenquanyimicrohei",
    "zh-hant": "pingfangtc notosanscjktc notosanstc microsoftjhenghei",
}
_OTHERS = "dejavusans segoeui segoeuisymbol applesymbols arialunicodems malgungothic"
_EMOJI = "notocoloremoji applecoloremoji segoeuiemoji"
# The sizes at which the two bitmap emoji fonts come.
_STRIKES = (109, 96)
# Text is drawn larger and shrunk, or letters would snap to whole pixels and space unevenly.
_FINE = 3
_PICTORIAL = regex.compile(r"\p{Emoji_Presentation}|.\ufe0f|[\U0001f300-\U0001faff]")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{M}]")
_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]")
_WEB_ASSETS = Path(__file__).parent.parent / "web" / "dist" / "assets"


class Style(NamedTuple):
    family: Family
    size: int
    color: Rgb
    bold: bool = False
    italic: bool = False


class _Face(NamedTuple):
    path: str
    number: int = 0
    # For a variable font.
    weight: int | None = None
    # For an emoji font: it is drawn at this size, and scaled.
    strike: int | None = None


class Fonts:
    def __init__(self, language: str) -> None:
        parts = language.lower().split("-")
        traditional = parts[0] == "zh" and {"hant", "tw", "hk"} & set(parts)
        self._han = "zh-hant" if traditional else "ja" if parts[0] == "ja" else "zh"
        self._unspaced = parts[0] in ("ja", "zh")
        # The characters met so far that no font has.
        self.missing: set[str] = set()
        self.width = lru_cache(50_000)(self._width)
        self.render = lru_cache(1_000)(self._render)
        self._face = lru_cache(50_000)(self._find)

    def _width(self, text: str, style: Style) -> float:
        return sum(_advance(face, style.size, run) for face, run in self._runs(text, style))

    def _render(self, text: str, style: Style) -> pygame.Surface:
        """It is two sizes high, with a margin of half a size at each end for overhanging ink."""
        size = style.size
        canvas = (math.ceil(self.width(text, style)) + size, 2 * size)
        image = Image.new("RGBA", canvas, (*style.color, 0))
        x, baseline = size // 2, round(size * 1.36)
        for face, run in self._runs(text, style):
            if face.strike:
                image.alpha_composite(_emoji(face, run, size), (round(x), round(size * 0.4)))
            else:
                mask = Image.new("L", (canvas[0] * _FINE, canvas[1] * _FINE))
                font = _font(face, size * _FINE)
                ImageDraw.Draw(mask).text(
                    (round(x * _FINE), baseline * _FINE), run, 255, font, "ls"
                )
                if style.italic and _SCRIPT.search(run):
                    slant = (1, 0.16, -0.16 * size * _FINE, 0, 1, 0)
                    mask = mask.transform(mask.size, Image.Transform.AFFINE, slant)
                image.paste((*style.color, 255), mask=mask.reduce(_FINE))
            x += _advance(face, size, run)
        return pygame.image.frombytes(image.tobytes(), canvas, "RGBA")

    def _runs(self, text: str, style: Style) -> Iterator[tuple[_Face, str]]:
        def face(grapheme: str) -> _Face:
            return self._face(grapheme, style.family, style.bold, style.italic)

        text = regex.sub(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]", " ", text)
        return ((key, "".join(run)) for key, run in groupby(graphemes(text), face))

    def _find(self, grapheme: str, family: Family, bold: bool, italic: bool) -> _Face:
        char = grapheme[0]
        if _PICTORIAL.match(grapheme) and (emoji := _emoji_face()) and _has(emoji, char):
            return emoji
        # Dashes, dots and quotes fill a whole square in these languages.
        wide = _SCRIPT.match(char) or (self._unspaced and char in "…‥―—“”‘’")
        for face in self._faces(family, bold, italic, han_first=bool(wide)):
            if _has(face, char):
                return face
        if not _INVISIBLE.match(char):
            self.missing.add(char)
        return next(self._faces(family, bold, italic, han_first=False))

    def _faces(self, family: Family, bold: bool, italic: bool, han_first: bool) -> Iterator[_Face]:
        weight = "Bold" if bold else "Regular"
        serif = _HAN_SERIF[self._han] if family == "serif" else ""
        han = " ".join([serif, _HAN_SANS[self._han], *_HAN_SANS.values()])
        if han_first:
            yield from _installed(han, bold, False)
            for region in ("JP", "SC") if self._han == "ja" else ("SC", "JP"):
                yield from _shipped(f"NotoSans{region}-{weight}.otf")
        if family == "serif":
            yield from _literata(bold, italic)
        yield from _installed(_LATIN[family], bold, italic)
        yield from _shipped(f"NotoSans-{'Bold' * bold + 'Italic' * italic or 'Regular'}.ttf")
        yield from _installed(f"{_OTHERS} {han}", bold, False)
        yield from _shipped(f"NotoSans*-{weight}.?tf")


@cache
def _installed(names: str, bold: bool, italic: bool) -> list[_Face]:
    style = "bold " * bold + "italic" * italic
    return [
        face for path, name in _files(names, bold, italic) for face in _named(path, name, style)
    ]


def _files(names: str, bold: bool, italic: bool) -> Iterator[tuple[str, str]]:
    # Asking for a font that is not there makes pygame warn.
    for name in filter(set(pygame.font.get_fonts()).__contains__, names.split()):
        if path := pygame.font.match_font(name, bold, italic):
            yield path, name


def _named(path: str, name: str, style: str) -> list[_Face]:
    """The face of a collection that is closest to what was asked for."""
    ranked = []
    with suppress(OSError):
        for number in count():
            family, kind = ImageFont.truetype(path, 16, number).getname()
            same = (family or "").lower().replace(" ", "") == name
            ranked.append((not same, (kind or "").lower() != (style.strip() or "regular"), number))
    return [_Face(path, min(ranked)[2])] if ranked else []


@cache
def _shipped(pattern: str) -> list[_Face]:
    """pygame_gui comes with Noto Sans in several scripts."""
    package = find_spec("pygame_gui")
    assert package and package.origin
    return [
        _Face(str(path)) for path in sorted(Path(package.origin).parent.glob(f"data/{pattern}"))
    ]


@cache
def _literata(bold: bool, italic: bool) -> list[_Face]:
    """The browser app's serif."""
    found = []
    for path in sorted(_WEB_ASSETS.glob(f"literata-*-{'italic' if italic else 'normal'}-*.woff2")):
        with suppress(OSError):
            _font(face := _Face(str(path), weight=620 if bold else 400), 16)
            found.append(face)
    # The plain Latin subset has the space and the punctuation.
    return sorted(found, key=lambda face: not _has(face, "e"))


@cache
def _emoji_face() -> _Face | None:
    for path, _ in _files(_EMOJI, False, False):
        for strike in _STRIKES:
            with suppress(OSError):
                _font(face := _Face(path, strike=strike), strike)
                return face
    return None


@lru_cache(128)
def _font(face: _Face, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(face.path, face.strike or size, face.number)
    if face.weight:
        axes = font.get_variation_axes()
        font.set_variation_by_axes(
            [face.weight if a.get("name") == b"Weight" else 12 for a in axes]
        )
    return font


@lru_cache(1_000)
def _shape(face: _Face, char: str) -> tuple[float, bytes]:
    font = _font(face, 16)
    if face.strike:
        return font.getbbox(char)[3] - font.getbbox(char)[1], b""
    ImageDraw.Draw(image := Image.new("L", (32, 32))).text((8, 4), char, 255, font)
    return font.getlength(char), image.tobytes()


def _has(face: _Face, char: str) -> bool:
    """A font draws everything that it lacks alike."""
    return _shape(face, char) != _shape(face, "\U0010ffff")


def _advance(face: _Face, size: int, run: str) -> float:
    if face.strike:
        return _font(face, size).getlength(run) * size / face.strike
    return _font(face, size * _FINE).getlength(run) / _FINE


def _emoji(face: _Face, run: str, size: int) -> Image.Image:
    assert face.strike
    font, scale = _font(face, size), size / face.strike
    image = Image.new("RGBA", (math.ceil(font.getlength(run)) + 1, round(face.strike * 1.25)))
    ImageDraw.Draw(image).text(
        (0, face.strike * 0.95), run, "gray", font, "ls", embedded_color=True
    )
    scaled = (math.ceil(image.width * scale), math.ceil(image.height * scale))
    return image.resize(scaled, Image.Resampling.LANCZOS)
