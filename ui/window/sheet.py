"""Things laid out and ready to paint: marks, places to click, and other sheets."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pygame import Rect, Surface

from . import shapes
from .fonts import Rgb

Paint = Callable[[Surface, Rect], object]
Do = Callable[[], object]


class Mark(NamedTuple):
    rect: Rect
    paint: Paint
    text: str = ""


class Spot(NamedTuple):
    """A control. Its name says what it does, and keeps the focus on it from frame to frame."""

    rect: Rect
    name: str
    do: Do


@dataclass(slots=True)
class Sheet:
    width: int
    height: int = 0
    marks: list[Mark] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    # They are painted over the marks.
    children: list[tuple[int, int, "Sheet"]] = field(default_factory=list)

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def put(self, sheet: "Sheet", x: float, y: float) -> Self:
        self.children.append((round(x), round(y), sheet))
        self.height = max(self.height, round(y) + sheet.height)
        return self

    def add(self, sheet: "Sheet", gap: int = 0, x: float = 0) -> Self:
        """Below all that it has."""
        return (
            self.put(sheet, x, self.height + (gap if self.height else 0)) if sheet.height else self
        )

    def box(
        self, fill: Rgb | None, edge: Rgb | None = None, radius: int = 8, at: Rect | None = None
    ) -> Self:
        def paint(surface: Surface, rect: Rect) -> None:
            shapes.box(surface, rect, fill, edge, radius)

        self.marks.append(Mark(self.rect if at is None else at, paint))
        return self

    def clickable(self, name: str, do: Do) -> Self:
        self.spots.append(Spot(self.rect, name, do))
        return self

    def padded(self, x: int, y: int) -> "Sheet":
        return Sheet(self.width + 2 * x, self.height + 2 * y).put(self, x, y)

    def walk(self, x: int, y: int, within: Rect | None) -> Iterator[tuple[int, int, "Sheet"]]:
        if within is None or (y < within.bottom and y + self.height > within.top):
            yield x, y, self
            for left, top, child in self.children:
                yield from child.walk(x + left, y + top, within)


def row(sheets: Iterable[Sheet], gap: int = 6) -> Sheet:
    """Side by side, with their middles level."""
    parts = [sheet for sheet in sheets if sheet.width]
    whole = Sheet(0, max((part.height for part in parts), default=0))
    for part in parts:
        x = whole.width + gap if whole.width else 0
        whole.put(part, x, (whole.height - part.height) // 2).width = x + part.width
    return whole


def flow(sheets: Iterable[Sheet], width: int, gap: int = 6, down: int = 6) -> Sheet:
    """As many rows as it takes."""
    whole, line, used = Sheet(width), list[Sheet](), 0
    for sheet in sheets:
        if line and used + sheet.width > width:
            whole.add(row(line, gap), down)
            line, used = [], 0
        line.append(sheet)
        used += sheet.width + gap
    return whole.add(row(line, gap), down)


def apart(left: Sheet, right: Sheet, width: int) -> Sheet:
    """One at each end of a row, or where they do not fit, one over the other."""
    if left.width + right.width + 8 > width:
        return Sheet(width).add(left).add(right, 2)
    return row([left, right], width - left.width - right.width)


def centred(sheet: Sheet, width: int) -> Sheet:
    return Sheet(width).put(sheet, (width - sheet.width) // 2, 0)
