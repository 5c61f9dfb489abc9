"""Where everything goes in a window of a given size."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

import pygame
from pygame import Rect, Surface

from .composer import Composer
from .desk import Desk, Tab
from .fonts import Fonts
from .frame import Frame, Pane
from .inspector import Inspector
from .kit import Kit
from .palette import palette
from .panels import Glides, Panels
from .pictures import Pictures
from .sheet import Sheet, apart, row
from .transcript import Transcript
from .workbench import problems, workbench

_BAR = 52
_MARGIN = 24
_NARROW = 860


class Screen:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.dark = self.muted = False
        self.glides = Glides()
        self._size = 18
        self._fonts: dict[str, Fonts] = {}
        self.composer: Composer
        self.composer_at = Rect()
        self.dress()

    def dress(self) -> None:
        """Take on the world's looks and the chosen ones."""
        world = self._desk.reading.world
        if world.language not in self._fonts:
            self._fonts[world.language] = Fonts(world.language)
        colors, pictures = palette(self.dark, world.accent), Pictures(self._desk.session.media)
        self.kit = Kit(self._fonts[world.language], colors, pictures, world.font, self._size)
        self._transcript = Transcript(self.kit, self._desk, 0)
        self._backdrop: tuple[object, Surface] | None = None
        self.forget()

    def forget(self) -> None:
        """Something has changed that the story or the tab shows."""
        self._story: tuple[Sheet, int] | None = None
        self._side: Sheet | None = None

    def switch_theme(self) -> None:
        self.dark = not self.dark
        self.dress()

    def switch_sound(self) -> None:
        self.muted = not self.muted

    def zoom(self, by: int) -> None:
        self._size = min(max(self._size + by, 14), 28)
        self.dress()

    def paint(self, surface: Surface, typing: bool) -> Frame:
        desk, (width, height) = self._desk, surface.size
        frame = Frame(surface, self.kit.colors, self._backdrop_for(surface))
        wide = width >= _NARROW
        side_width = self._side_width(width) if wide else 0
        if side_width and not self._tab(side_width).height:
            side_width = 0
        room = width - (side_width and side_width + _MARGIN)
        column = min(room - 2 * _MARGIN - 8, self._size * 37)
        # In a large window the tab stays beside the story.
        gutter = min((room - column) // 2, 56)
        left, top = (room - column - gutter) // 2 if side_width else (room - column) // 2, _BAR
        left = max(left, gutter)
        room = left + column + gutter if side_width else room
        frame.put(self._bar(width - 2 * _MARGIN + 8, wide), _MARGIN, 10)

        self.composer = Composer(self.kit, desk, column + 24, typing)
        foot = Sheet(column + 24)
        for part in self._messages(column + 24, height // 3):
            foot.add(part, 8)
        foot.add(self.composer.sheet, 8)
        bottom = height - 18 - foot.height
        self.composer_at = self.composer.sheet.rect.move(left - 12, 0)
        self.composer_at.bottom = height - 18

        if not wide and desk.tab_in_front:
            pane = Pane(Rect(0, top, width, bottom - top - 8), desk.side_scroll)
            frame.scrolled(self._tab(column), left, pane)
        else:
            if not wide and (strip := Panels(self.kit, desk, self.glides, column).strip()).height:
                frame.put(strip, left, top)
                top += strip.height + 12
            pane = Pane(Rect(0, top, room, bottom - top - 6), desk.story_scroll)
            story, goal = self._column(column)
            frame.scrolled(story, left, pane, goal)
        frame.put(foot, left - 12, bottom)
        if side_width:
            pane = Pane(Rect(room, _BAR, side_width + 18, height - _BAR), desk.side_scroll)
            frame.scrolled(self._tab(side_width), room + 4, pane)
        return frame

    def _side_width(self, width: int) -> int:
        widths = {"State": self._size * 16, "Create": self._size * 20, "Inspect": 680}
        return min(widths[self._desk.tab], round(width * 0.44))

    def _column(self, width: int) -> tuple[Sheet, int]:
        if self._transcript.width != width:
            self._transcript, self._story = Transcript(self.kit, self._desk, width), None
        self._story = self._story or self._transcript.sheet()
        return self._story

    def _tab(self, width: int) -> Sheet:
        if self._side is None or self._side.width != width:
            kit, desk, inner = self.kit, self._desk, width - 40
            match desk.tab:
                case "State":
                    content = Panels(kit, desk, self.glides, inner).sheet()
                case "Create":
                    content = workbench(kit, desk, inner)
                case "Inspect":
                    content = Inspector(kit, desk, inner).sheet()
            if not content.height and desk.tab_in_front:
                content.add(kit.text("This world shows no state.", kit.quiet, inner))
            card = content.padded(20, 18).box(kit.colors.paper, kit.colors.line, 14)
            self._side = Sheet(width, card.height + 26).put(card, 0, 8)
            self._side.height *= bool(content.height)
        return self._side

    def _bar(self, width: int, wide: bool) -> Sheet:
        kit, desk = self.kit, self._desk
        shown = desk.tab if wide or desk.tab_in_front else None
        tools = [kit.tool(tab, partial(desk.show, tab), on=tab == shown) for tab in get_args(Tab)]
        tools.append(kit.tool("", self.switch_sound, "muted" if self.muted else "sound", "Sound"))
        tools.append(kit.tool("", self.switch_theme, "theme", "Theme"))
        right = row(tools, 2)
        style = kit.value._replace(color=kit.colors.soft)
        return apart(
            kit.label(desk.reading.world.name, style, width - right.width - 12), right, width
        )

    def _messages(self, width: int, room: int) -> Iterator[Sheet]:
        kit, desk, inner = self.kit, self._desk, width - 28
        if errors := desk.errors:
            told = "The world did not load. The last good version plays on."
            content = Sheet(inner).add(kit.text(told, kit.plain._replace(bold=True), inner))
            for number, error in enumerate(errors):
                if content.height + (shown := problems(kit, [error], inner)).height > room:
                    content.add(
                        kit.text(f"Create lists {len(errors) - number} more.", kit.quiet, inner), 4
                    )
                    break
                content.add(shown, 4)
            yield kit.card(content, width, kit.colors.danger)
        if desk.model.state == "preparing" and (progress := desk.model.progress):
            content = Sheet(inner).add(kit.text(progress.label, kit.quiet, inner))
            if progress.total:
                content.add(kit.meter(progress.done / progress.total, kit.colors.accent, inner), 6)
            yield kit.card(content, width)
        if (failure := desk.model.failure) and not (desk.by_hand or desk.reading.status.failure):
            told = kit.text(f"{failure.message} {failure.hint}", kit.plain, inner)
            yield kit.card(told, width, kit.colors.danger)
        if desk.told:
            words = kit.text(desk.told.text[:600], kit.plain, inner - 28)
            card = kit.card(
                apart(words, kit.icon("close"), inner), width, kit.colors.tone(desk.told.style)
            )
            yield card.clickable("Dismiss", desk.dismiss)

    def _backdrop_for(self, surface: Surface) -> Surface:
        background = self._desk.reading.status.background
        if not self._backdrop or self._backdrop[0] != (background, surface.size):
            backdrop = Surface(surface.size)
            backdrop.fill(self.kit.colors.paper)
            if background and self.kit.pictures.size(background.source):
                picture = self.kit.pictures.covering(
                    background.source, (480, 480 * surface.height // surface.width), 0
                )
                picture = pygame.transform.gaussian_blur(picture, 3)
                picture = pygame.transform.smoothscale(picture, surface.size)
                # Faint, so that the text over it stays legible.
                picture.set_alpha(round((24 if self.dark else 44) * background.opacity))
                backdrop.blit(picture)
            self._backdrop = (background, surface.size), backdrop
        return self._backdrop[1]
