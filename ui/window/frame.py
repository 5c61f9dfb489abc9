"""Painting sheets onto the window, and keeping track of what lies where."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from . import shapes
from .palette import Palette
from .sheet import Do, Sheet

_FADE = 20


@dataclass(slots=True)
class Scroll:
    offset: int = 0
    # It moves down as the sheet grows.
    following: bool = False
    most: int = 0
    page: int = 0
    _held: bool = False

    def by(self, pixels: float) -> None:
        self.offset = min(max(self.offset + round(pixels), 0), self.most)
        self.following = self.offset == self.most

    def hold(self) -> None:
        """The sheet is about to grow at the top, and what is being read must stay where it is."""
        self._held = True

    def fit(self, height: int, page: int, goal: int | None) -> None:
        """`goal` is how far down to follow."""
        most = max(height - page, 0)
        if self._held:
            self.offset += most - self.most
        if self.following and goal is not None:
            self.offset = max(self.offset, goal)
        self.offset, self.most, self.page = min(max(self.offset, 0), most), most, page
        self._held = False


class Pane(NamedTuple):
    rect: Rect
    scroll: Scroll

    @property
    def track(self) -> Rect:
        return Rect(self.rect.right - 12, self.rect.y, 12, self.rect.h)


class Control(NamedTuple):
    rect: Rect
    do: Do
    pane: Pane | None

    @property
    def seen(self) -> Rect:
        return self.rect.clip(self.pane.rect) if self.pane else self.rect


class Frame:
    def __init__(self, surface: Surface, colors: Palette, backdrop: Surface) -> None:
        surface.blit(backdrop)
        self._backdrop = backdrop
        self._surface = surface
        self._colors = colors
        self._names: Counter[str] = Counter()
        self.controls: dict[str, Control] = {}
        self.panes: list[Pane] = []
        # The text in view.
        self.words: list[str] = []

    def put(self, sheet: Sheet, x: int, y: int, pane: Pane | None = None) -> None:
        clip = pane.rect if pane else self._surface.get_rect()
        self._surface.set_clip(clip)
        # Controls that are a page out of view can still be reached by Tab.
        for left, top, part in sheet.walk(x, y, clip.inflate(0, 2 * clip.h)):
            for mark in part.marks:
                if clip.colliderect(rect := mark.rect.move(left, top)):
                    mark.paint(self._surface, rect)
                    self.words += filter(None, [mark.text])
            for rect, name, do in part.spots:
                self._names[name] += 1
                key = name if self._names[name] == 1 else f"{name} ({self._names[name]})"
                self.controls[key] = Control(rect.move(left, top), do, pane)
        self._surface.set_clip(None)

    def scrolled(self, sheet: Sheet, x: int, pane: Pane, goal: int | None = None) -> None:
        rect, scroll = pane
        scroll.fit(sheet.height, rect.h, goal)
        self.panes.append(pane)
        self.put(sheet, x, rect.y - scroll.offset, pane)
        self._fade(rect, rect.top, 1, scroll.offset)
        self._fade(rect, rect.bottom - 1, -1, scroll.most - scroll.offset)
        if scroll.most and rect.h > 0:
            length = max(rect.h * rect.h // sheet.height, 28)
            top = rect.y + (rect.h - length) * scroll.offset // scroll.most
            thumb = Rect(rect.right - 8, top, 4, length)
            shapes.box(self._surface, thumb, self._colors.edge, None, 2)

    def _fade(self, rect: Rect, edge: int, inwards: int, beyond: int) -> None:
        """What runs past an edge fades out there."""
        for depth in range(rows := min(beyond, _FADE)):
            line = Rect(rect.x, edge + inwards * depth, rect.w, 1)
            self._backdrop.set_alpha(255 - 255 * depth // rows)
            self._surface.blit(self._backdrop, line, line)
        self._backdrop.set_alpha(None)

    def control_at(self, point: tuple[int, int]) -> str | None:
        found = (key for key, it in reversed(self.controls.items()) if it.seen.collidepoint(point))
        return next(found, None)

    def point_out(self, hovered: str | None, focused: str | None) -> None:
        if (control := self.controls.get(hovered or "")) and control.seen:
            glow = Surface(control.seen.size, pygame.SRCALPHA)
            shapes.box(glow, glow.get_rect(), self._colors.accent, None, 8)
            glow.set_alpha(26)
            self._surface.blit(glow, control.seen)
        if (control := self.controls.get(focused or "")) and control.seen:
            for out in (1, 2):
                ring = control.seen.inflate(2 * out, 2 * out)
                shapes.box(self._surface, ring, None, self._colors.accent, 8 + out)
