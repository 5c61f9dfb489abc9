"""The text box: its looks, and its keys."""

from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

import pygame
from pygame import Rect

from .desk import Desk
from .editor import Editor
from .fonts import Fonts, Style
from .kit import Kit
from .palette import blend
from .sheet import Sheet, apart
from .wrapping import graphemes, wrap

_MOST_LINES = 6
_LEFT = 16
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Composer:
    """It is laid out anew for every frame, and knows where each character then is."""

    def __init__(self, kit: Kit, desk: Desk, width: int, focused: bool) -> None:
        colors, question = kit.colors, desk.question
        self._editor, self._kit, self._style = question.editor, kit, kit.prose
        self._text, caret, marked = self._editor.shown()
        self._lines = _lines(kit.fonts, self._style, self._text, width - _LEFT - 56)
        self._leading = round(kit.size * 1.5)
        self._row = max(n for n, (start, _) in enumerate(self._lines) if start <= caret)
        self._first = max(self._row + 1 - _MOST_LINES, 0)
        self.sheet = sheet = Sheet(width)
        self._top = 13
        if question.title:
            style = kit.quiet._replace(color=colors.accent, bold=True)
            title = kit.label(question.title, style, width - 120)
            cancel = kit.tool("Cancel", desk.escape)
            sheet.put(apart(title, cancel, width - _LEFT - 8), _LEFT, 5)
            self._top = sheet.height + 4
        shown = self._lines[self._first : self._first + _MOST_LINES]
        sheet.height = self._top + len(shown) * self._leading + 13
        sheet.box(colors.raised, colors.accent if question.title else colors.edge, 14)
        for number, line in enumerate(shown):
            self._line(line, marked, self._top + number * self._leading)
        if not self._text:
            hint = kit.label(question.hint, self._style._replace(color=colors.soft), width - 72)
            sheet.put(hint, _LEFT + 2, self._top)
        top = self._top + (self._row - self._first) * self._leading
        x = min(self._x(self._lines[self._row][0], caret), width - 50)
        self.caret = Rect(x, top + 3, 2, self._leading - 6)
        if focused:
            sheet.box(colors.accent, radius=0, at=self.caret)
        sheet.put(self._button(desk), width - 46, sheet.height - 45)

    def click(self, x: int, y: int, select: bool) -> None:
        row = self._first + (y - self._top) // self._leading
        self._editor.move(self._nearest(min(max(row, 0), len(self._lines) - 1), x), select=select)

    def press(self, key: int, mod: int) -> None:
        editor, select = self._editor, bool(mod & pygame.KMOD_SHIFT)
        command, word = bool(mod & COMMAND), bool(mod & (COMMAND | pygame.KMOD_ALT))
        match key:
            case pygame.K_LEFT | pygame.K_RIGHT:
                editor.step(key == pygame.K_RIGHT, word=word, select=select)
            case pygame.K_BACKSPACE | pygame.K_DELETE:
                editor.erase(key == pygame.K_DELETE, word=word)
            case pygame.K_HOME | pygame.K_END:
                ends = (0, len(self._text)) if command else self._lines[self._row]
                editor.move(ends[key == pygame.K_END], select=select)
            case pygame.K_UP | pygame.K_DOWN:
                row = self._row + (1 if key == pygame.K_DOWN else -1)
                if 0 <= row < len(self._lines):
                    editor.move(self._nearest(row, self.caret.x), select=select)
                elif not select:
                    editor.recall(older=key == pygame.K_UP)
            case pygame.K_RETURN | pygame.K_KP_ENTER:
                editor.insert("\n")
            case pygame.K_INSERT if select:
                _command(editor, pygame.K_v)
            # AltGr, which types letters, comes as Ctrl and Alt.
            case _ if command and not mod & pygame.KMOD_ALT:
                _command(editor, key)

    def _line(self, line: tuple[int, int], marked: tuple[int, int], y: int) -> None:
        kit, (start, end) = self._kit, line
        if (left := max(marked[0], start)) < (right := min(marked[1], end)):
            at = Rect(x := self._x(start, left), y, self._x(start, right) - x, self._leading)
            if self._editor.composing:
                self.sheet.box(kit.colors.accent, radius=0, at=Rect(x, at.bottom - 2, at.w, 2))
            else:
                self.sheet.box(blend(kit.colors.raised, kit.colors.accent, 0.25), radius=3, at=at)
        words = self._text[start:end].rstrip(" ")
        self.sheet.marks.append(kit.words(words, self._style, _LEFT, y, self._leading))

    def _button(self, desk: Desk) -> Sheet:
        colors, stops = self._kit.colors, desk.busy and not desk.question.title
        lit = stops or bool(self._text.strip())
        icon = self._kit.icon("stop" if stops else "send", colors.raised if lit else None, 18)
        button = icon.padded(10, 10).box(colors.accent if lit else colors.wash, radius=10)
        return button.clickable(*(("Stop", desk.session.stop) if stops else ("Send", desk.submit)))

    def _x(self, start: int, index: int) -> int:
        return _LEFT + round(self._kit.fonts.width(self._text[start:index], self._style))

    def _nearest(self, row: int, x: int) -> int:
        start, end = self._lines[row]
        places = accumulate(map(len, graphemes(self._text[start:end])), initial=start)
        return min(places, key=lambda index: abs(self._x(start, index) - x))


@lru_cache(4)
def _lines(fonts: Fonts, style: Style, text: str, width: int) -> list[tuple[int, int]]:
    return wrap(text, lambda start, end: fonts.width(text[start:end], style), width)


def _command(editor: Editor, key: int) -> None:
    # A system may have no clipboard, or one that holds something other than text.
    with suppress(pygame.error, UnicodeError):
        match key:
            case pygame.K_a:
                editor.select_all()
            case pygame.K_z:
                editor.undo()
            case pygame.K_v if text := pygame.scrap.get_text():
                editor.insert(text)
            case pygame.K_c | pygame.K_x if editor.selected:
                pygame.scrap.put_text(editor.selected)
                if key == pygame.K_x:
                    editor.insert("")
