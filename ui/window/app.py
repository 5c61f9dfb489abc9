"""The window's loop: input and news come in, and a frame is painted only when it would differ."""

import os
import queue
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import pygame
from pygame.event import Event

from ...runtime.events import Snapshot, Update
from ...runtime.models.chosen import ChosenModels
from .composer import COMMAND
from .desk import Desk
from .frame import Frame, Pane
from .opening import Opening
from .palette import palette
from .screen import Screen
from .session import Crashed, Heard, News, Session
from .shapes import icon
from .sheet import Do
from .sound import Speakers

_SIZE, _LEAST_SIZE = (1180, 800), (440, 420)
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
# Seconds between frames: in use, while a model wants the processor, and at rest.
_BRISK, _STREAMING, _RESTING = 1 / 80, 1 / 30, 1 / 20


class NoDisplayError(Exception):
    pass


@contextmanager
def open_window(opening: Opening, models: ChosenModels) -> Iterator["Window"]:
    # The input method's own list of candidates, and compositions of any length.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_IME_SUPPORT_EXTENDED_TEXT", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        _open_display(opening.package.world.name)
        session = Session(opening, models)
        stack.callback(session.close)
        window = Window(_first_news(session))
        stack.callback(window.close)
        yield window


def _open_display(title: str) -> None:
    try:
        pygame.display.init()
        # With no display, SDL draws a window that nobody can see.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplayError("there is no display")
        pygame.font.init()
        width, height = pygame.display.get_desktop_sizes()[0]
        _entitle(title)
        pygame.display.set_icon(icon("said", 64, palette(False, None).accent))
        pygame.display.set_mode(
            (min(_SIZE[0], width), min(_SIZE[1], height - 80)), pygame.RESIZABLE
        )
    except pygame.error as error:
        raise NoDisplayError(str(error)) from None
    pygame.display.set_allow_screensaver(True)
    pygame.key.set_repeat(400, 30)
    pygame.key.start_text_input()


def _entitle(name: str) -> None:
    pygame.display.set_caption(" ".join(name.replace("\0", "").split()))


def _first_news(session: Session) -> Desk:
    early: list[News] = []
    snapshots: dict[str, Snapshot] = {}
    while len(snapshots) < 2:
        match news := session.news.get():
            case Crashed(error):
                raise error
            case Heard(role, Snapshot() as snapshot):
                snapshots[role] = snapshot
            case _:
                early.append(news)
    desk = Desk(session, snapshots["player"], snapshots["creator"])
    for news in early:
        desk.hear(news)
    return desk


class Window:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.screen = desk, Screen(desk)
        self.frame: Frame
        self._open = self._stale = True
        self._used_at = 0.0
        # None is the text box.
        self._focus: str | None = None
        self._hovered: str | None = None
        self._dragged: Pane | None = None
        self._selecting = False
        self._told_of_fonts = False
        # An input method may end a composition and pass on its Enter, in either order.
        self._composed = False
        # A space that has pressed a button is not also typed.
        self._pressed = False
        self._held: int | None = None
        self._speakers = Speakers(desk.reading.world, desk.session.media)
        self._speakers.follow(desk.reading.status.mix)
        self.paint()

    def run(self) -> None:
        while self._open:
            self.tick()

    def tick(self) -> None:
        self._listen()
        self._composed = False
        for event in pygame.event.get():
            self._handle(event)
        now, glides = time.monotonic(), self.screen.glides
        if now > self.desk.told_until:
            self._do(self.desk.dismiss)
        if glides.until:
            glides.until = glides.until if now < glides.until else 0
            self._changed()
        if self._stale:
            self.paint()
        self._speakers.mute(self.screen.muted)
        self._speakers.tick()

    def close(self) -> None:
        # The window goes at once, though a sound or a model may take a moment to end.
        pygame.display.quit()
        self._speakers.close()

    def paint(self) -> None:
        shown = pygame.display.get_surface()
        assert shown
        # A window that is made too small shows the corner of one that is not.
        size = max(shown.width, _LEAST_SIZE[0]), max(shown.height, _LEAST_SIZE[1])
        surface = shown if size == shown.size else pygame.Surface(size)
        screen, self._stale = self.screen, False
        self.frame = screen.paint(surface, typing=self._focus is None)
        if self._focus and self._focus not in self.frame.controls:
            self._focus, self._stale = None, True
        self._hover(pygame.mouse.get_pos())
        self.frame.point_out(self._hovered, self._focus)
        if surface is not shown:
            shown.blit(surface)
        pygame.display.flip()
        pygame.key.set_text_input_rect(screen.composer.caret.move(screen.composer_at.topleft))
        self.desk.fetch()
        if (missing := screen.kit.fonts.missing) and not self._told_of_fonts:
            self._told_of_fonts = True
            codes = ", ".join(f"U+{ord(char):04X}" for char in sorted(missing)[:3])
            told = (
                f"No font on this computer has some of these characters ({codes}). Install one, "
                "such as Noto Sans CJK or Noto Color Emoji, and start again."
            )
            self._do(partial(self.desk.tell, told, "warning"))

    def _changed(self) -> None:
        self.screen.forget()
        self._stale = True

    def _do(self, do: Do) -> None:
        question = self.desk.question
        do()
        if self.desk.question is not question:
            self._focus = None
        self._changed()

    def _listen(self) -> None:
        """Rest, and then take all the news that there is. A fast model gets no more frames."""
        writing = self.desk.busy and not self.desk.waiting
        lively = self.screen.glides.until or time.monotonic() - self._used_at < 2
        time.sleep(_BRISK if lively else _STREAMING if writing else _RESTING)
        with suppress(queue.Empty):
            while True:
                self._hear(self.desk.session.news.get_nowait())

    def _hear(self, news: News) -> None:
        if isinstance(news, Crashed):
            raise news.error
        last = self.desk.reading.steps[-1].id
        self._do(partial(self.desk.hear, news))
        match news:
            case Heard("player", Snapshot(world=world, status=status)):
                self.screen.dress()
                _entitle(world.name)
                self._speakers.change_world(world)
                self._speakers.follow(status.mix)
            case Heard("player", Update(status=status, cues=cues)):
                if all(step.id != last for step in self.desk.reading.steps):
                    self._speakers.hush()
                self._speakers.follow(status.mix, cues)

    def _handle(self, event: Event) -> None:
        editor, self._used_at = self.desk.question.editor, time.monotonic()
        match event.type:
            case pygame.QUIT:
                self._open = False
            case pygame.TEXTEDITING:
                self._composed |= bool(editor.composing)
                editor.compose(event.text, event.start)
            case pygame.TEXTINPUT if not (self._pressed and event.text == " "):
                self._composed |= bool(editor.composing)
                self._focus = None
                editor.insert(event.text)
            case pygame.KEYDOWN if not (editor.composing or self._composed):
                # Other keys act on what is drawn. A frame for each letter would lag behind typing.
                is_letter = pygame.K_SPACE <= event.key <= pygame.K_z and not event.mod & COMMAND
                if self._stale and (self._focus or not is_letter):
                    self.paint()
                self._press(event.key, event.mod)
                self._held = event.key
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(event.pos)
            case pygame.MOUSEBUTTONUP:
                self._dragged, self._selecting = None, False
            case pygame.MOUSEMOTION if self._dragged or self._selecting:
                self._drag(event.pos)
            case pygame.MOUSEMOTION if self.frame.control_at(event.pos) == self._hovered:
                return
            case pygame.MOUSEWHEEL:
                self._pane_at(pygame.mouse.get_pos()).scroll.by(-64 * event.precise_y)
            case pygame.KEYUP:
                self._held = None if event.key == self._held else self._held
                return
        self._stale = True

    def _press(self, key: int, mod: int) -> None:
        desk, screen, shift = self.desk, self.screen, bool(mod & pygame.KMOD_SHIFT)
        alone: dict[int, Do] = {
            pygame.K_F1: partial(desk.show, "State"),
            pygame.K_F2: partial(desk.show, "Create"),
            pygame.K_F3: partial(desk.show, "Inspect"),
            pygame.K_ESCAPE: desk.escape,
        }
        commands: dict[int, Do] = {
            pygame.K_r: desk.regenerate,
            pygame.K_u: desk.undo,
            pygame.K_COMMA: partial(desk.swipe, -1),
            pygame.K_PERIOD: partial(desk.swipe, 1),
            pygame.K_MINUS: partial(screen.zoom, -1),
            pygame.K_EQUALS: partial(screen.zoom, 1),
            pygame.K_PLUS: partial(screen.zoom, 1),
            pygame.K_q: partial(pygame.event.post, Event(pygame.QUIT)),
        }
        self._pressed = bool(self._focus) and key == pygame.K_SPACE
        command = mod & COMMAND and not mod & pygame.KMOD_ALT
        if key == pygame.K_TAB:
            self._tab(-1 if shift else 1)
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            scroll = self.frame.panes[-1 if shift else 0].scroll
            scroll.by(scroll.page * (0.85 if key == pygame.K_PAGEDOWN else -0.85))
        elif self._focus and key == pygame.K_ESCAPE:
            self._focus = None
        elif do := (commands if command else alone).get(key):
            # Keys repeat for the sake of typing. Undo, held a moment too long, must not.
            if key != self._held:
                self._do(do)
        elif control := self.frame.controls.get(self._focus or ""):
            if key in (*_ENTER, pygame.K_SPACE) and key != self._held:
                self._do(control.do)
        elif key in _ENTER and not shift:
            self._do(desk.submit)
        else:
            screen.composer.press(key, mod)

    def _tab(self, by: int) -> None:
        order = [None, *self.frame.controls]
        at = order.index(self._focus) if self._focus in order else 0
        self._focus = order[(at + by) % len(order)]
        if (control := self.frame.controls.get(self._focus or "")) and (pane := control.pane):
            view = pane.rect.inflate(0, -16)
            if pixels := control.rect.y - control.rect.clamp(view).y:
                pane.scroll.by(pixels)

    def _click(self, point: tuple[int, int]) -> None:
        self._focus = None
        if name := self.frame.control_at(point):
            self._do(self.frame.controls[name].do)
        elif self.screen.composer_at.collidepoint(point):
            self._selecting = True
            self._drag(point, select=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        elif (pane := self._pane_at(point)).track.collidepoint(point):
            self._dragged = pane
            self._drag(point)

    def _drag(self, point: tuple[int, int], select: bool = True) -> None:
        if self._dragged:
            rect, scroll = self._dragged
            share = (point[1] - rect.y) / rect.h
            scroll.by(share * (scroll.most + rect.h) - rect.h / 2 - scroll.offset)
        elif not self.desk.question.editor.composing:
            left, top = self.screen.composer_at.topleft
            self.screen.composer.click(point[0] - left, point[1] - top, select)

    def _pane_at(self, point: tuple[int, int]) -> Pane:
        panes = self.frame.panes
        return next((pane for pane in panes if pane.rect.collidepoint(point)), panes[0])

    def _hover(self, point: tuple[int, int]) -> None:
        hovered = self.frame.control_at(point) if pygame.mouse.get_focused() else None
        if bool(hovered) != bool(self._hovered):
            with suppress(pygame.error):
                hand, arrow = pygame.SYSTEM_CURSOR_HAND, pygame.SYSTEM_CURSOR_ARROW
                pygame.mouse.set_cursor(hand if hovered else arrow)
        self._hovered = hovered
