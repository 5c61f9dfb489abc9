"""The parts that every view is made of, in the colours and type of the moment."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pygame import Rect, Surface

from . import shapes
from .fonts import Family, Fonts, Rgb, Style
from .palette import Palette, blend
from .pictures import Pictures
from .sheet import Do, Mark, Sheet, row
from .wrapping import graphemes, wrap

Span = tuple[str, Style]


@dataclass(frozen=True, slots=True)
class Kit:
    fonts: Fonts
    colors: Palette
    pictures: Pictures
    family: Family
    size: int

    @property
    def prose(self) -> Style:
        return Style(self.family, self.size, self.colors.ink)

    @property
    def value(self) -> Style:
        return Style(self.family, self.size - 3, self.colors.ink)

    @property
    def plain(self) -> Style:
        return Style("sans", self.size - 4, self.colors.ink)

    @property
    def quiet(self) -> Style:
        return Style("sans", self.size - 5, self.colors.soft)

    @property
    def code(self) -> Style:
        return Style("mono", self.size - 5, self.colors.ink)

    def words(self, text: str, style: Style, x: float, y: int, height: int) -> Mark:
        def paint(surface: Surface, rect: Rect) -> None:
            corner = rect.x - style.size // 2, rect.centery - style.size
            surface.blit(self.fonts.render(text, style), corner)

        width = math.ceil(self.fonts.width(text, style))
        return Mark(Rect(round(x), y, width, height), paint, text)

    def text(self, text: str, style: Style, width: int) -> Sheet:
        return self.rich([(text, style)], width)

    def rich(self, spans: Sequence[Span], width: int, leading: float = 1.5) -> Sheet:
        """Wrapped. The sheet is as wide as its longest line."""
        text = "".join(part for part, _ in spans)
        if not text:
            return Sheet(0)
        ends = list(accumulate(len(part) for part, _ in spans))

        def between(start: int, end: int) -> Iterator[Span]:
            while start < end:
                index = bisect_right(ends, start)
                yield text[start : (start := min(end, ends[index]))], spans[index][1]

        def measure(start: int, end: int) -> float:
            return sum(self.fonts.width(*span) for span in between(start, end))

        sheet, height = Sheet(0), round(max(style.size for _, style in spans) * leading)
        for start, end in wrap(text, measure, width):
            x = 0.0
            for part, style in between(start, start + len(text[start:end].rstrip(" "))):
                sheet.marks.append(self.words(part, style, x, sheet.height, height))
                x += self.fonts.width(part, style)
            sheet.width = max(sheet.width, min(math.ceil(x), width))
            sheet.height += height
        return sheet

    def label(self, text: str, style: Style, width: int) -> Sheet:
        """One line, cut short if it must be."""
        kept = graphemes(" ".join(text.split())[:300])
        shown = "".join(kept)
        if self.fonts.width(shown, style) > width:
            ends = accumulate(self.fonts.width(each, style) for each in ["…", *kept])
            shown = "".join(kept[: max(bisect_right(list(ends), width) - 1, 0)]).rstrip() + "…"
        mark = self.words(shown, style, 0, 0, round(style.size * 1.5))
        return Sheet(mark.rect.w, mark.rect.h, [mark])

    def heading(self, text: str, width: int) -> Sheet:
        return self.label(text, self.plain._replace(bold=True), width)

    def icon(self, name: str, color: Rgb | None = None, size: int = 16) -> Sheet:
        drawn = shapes.icon(name, size, color or self.colors.soft)
        return Sheet(size, size, [Mark(drawn.get_rect(), lambda on, at: on.blit(drawn, at))])

    def picture(self, source: str, width: int, height: int, radius: int = 10) -> Sheet:
        """Empty if it cannot be shown."""
        if not self.pictures.size(source):
            return Sheet(0)

        def paint(surface: Surface, rect: Rect) -> None:
            surface.blit(self.pictures.covering(source, rect.size, radius), rect)

        return Sheet(width, height, [Mark(Rect(0, 0, width, height), paint)])

    def figure(self, source: str, width: int, height: int) -> Sheet:
        """The whole picture, as large as fits."""
        size = self.pictures.size(source) or (1, 1)
        scale = min(width / size[0], height / size[1], 2)
        return self.picture(source, round(size[0] * scale), round(size[1] * scale))

    def button(self, text: str, do: Do, width: int, name: str = "") -> Sheet:
        edge = blend(self.colors.paper, self.colors.accent, 0.45)
        face = self.text(text, self.value, width - 28).padded(14, 7)
        return face.box(self.colors.raised, edge).clickable(name or text, do)

    def tool(self, text: str, do: Do, icon: str = "", name: str = "", on: bool = False) -> Sheet:
        """A quiet button."""
        style = self.quiet._replace(color=self.colors.accent) if on else self.quiet
        parts = [self.icon(icon)] if icon else []
        face = row([*parts, self.label(text, style, 300)], 5).padded(8, 6)
        if on:
            face.box(blend(self.colors.paper, self.colors.accent, 0.12))
        return face.clickable(name or text, do)

    def arrow(self, way: str, do: Do, name: str, leads_on: bool) -> Sheet:
        """At the end of its row it is faint, but keeps the keyboard's focus."""
        color = None if leads_on else blend(self.colors.paper, self.colors.soft, 0.3)
        return self.icon(way, color).padded(8, 8).clickable(name, do)

    def reason(self, text: str, style: Style, width: int) -> Sheet:
        """What stands between backticks is code."""
        code = self.code if style == self.quiet else self.code._replace(color=style.color)
        return self.rich(
            [(s, code if n % 2 else style) for n, s in enumerate(text.split("`"))], width
        )

    def chip(self, text: str, width: int) -> Sheet:
        style = self.value._replace(size=self.size - 4)
        return self.text(text, style, width - 18).padded(9, 3).box(self.colors.wash, radius=7)

    def rule(self, width: int) -> Sheet:
        return Sheet(width, 1).box(self.colors.line, radius=0)

    def card(self, content: Sheet, width: int, tone: Rgb | None = None) -> Sheet:
        """The content should be 28 narrower."""
        colors = self.colors
        card = Sheet(width, content.height + 20).put(content, 14, 10)
        if tone is None:
            return card.box(colors.raised, colors.line, 10)
        return card.box(blend(colors.paper, tone, 0.08), blend(colors.paper, tone, 0.3), 10)

    def meter(self, share: float, color: Rgb, width: int) -> Sheet:
        filled = Rect(0, 0, round(width * min(max(share, 0), 1)), 7)
        return Sheet(width, 7).box(self.colors.line).box(color, at=filled)
