"""Text being typed: the caret, the selection, what an input method is composing, and history."""

import regex

from ...spec.values import whole
from .wrapping import graphemes

_CHARACTER = regex.compile(r"\X")
_WORD_AHEAD, _WORD_BEHIND = regex.compile(r"\W*\w*"), regex.compile(r"(?r)\w*\W*")
_CONTROL = regex.compile(r"[^\P{Cc}\n]")
_UNDO_DEPTH = 200


class Editor:
    def __init__(self, text: str = "", history: list[str] | None = None) -> None:
        self.text = text
        # The selection lies between these two.
        self.caret = self.anchor = len(text)
        self.composing = ""
        self._composing_caret = 0
        self.history = [] if history is None else history
        # How far back in the history it is, and what had been typed before going there.
        self._back = 0
        self._unsent = ""
        self._before: list[tuple[str, int]] = []

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.selection)]

    def shown(self) -> tuple[str, int, tuple[int, int]]:
        """The text with the composition in it, the caret, and the stretch to mark."""
        if not self.composing:
            return self.text, self.caret, self.selection
        start, end = self.selection
        text = self.text[:start] + self.composing + self.text[end:]
        return text, start + self._composing_caret, (start, start + len(self.composing))

    def compose(self, text: str, caret: int) -> None:
        self.composing, self._composing_caret = text, min(max(caret, 0), len(text))

    def insert(self, text: str) -> None:
        text = _CONTROL.sub("", regex.sub(r"\r\n?", "\n", whole(text)).replace("\t", " "))
        start, end = self.selection
        # A word is taken back at once.
        if not (len(text) == 1 and start == end and self.text[start - 1 : start].isalnum()):
            self._remember()
        self.text = self.text[:start] + text + self.text[end:]
        self.composing = ""
        self.move(start + len(text))

    def move(self, to: int, *, select: bool = False) -> None:
        self.caret = min(max(to, 0), len(self.text))
        if not select:
            self.anchor = self.caret

    def step(self, forward: bool, *, word: bool = False, select: bool = False) -> None:
        if self.selected and not select:
            self.move(self.selection[forward])
        elif forward:
            found = (_WORD_AHEAD if word else _CHARACTER).match(self.text, self.caret)
            self.move(found.end() if found else self.caret, select=select)
        elif word:
            found = _WORD_BEHIND.match(self.text, 0, self.caret)
            self.move(found.start() if found else 0, select=select)
        else:
            # Joined emoji are only told apart when they are read forwards.
            last = graphemes(self.text[: self.caret])[-1:]
            self.move(self.caret - sum(map(len, last)), select=select)

    def erase(self, forward: bool, *, word: bool = False) -> None:
        if not self.selected:
            self.step(forward, word=word, select=True)
        if self.selected:
            self.insert("")

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def undo(self) -> None:
        if self._before:
            self.text, caret = self._before.pop()
            self.move(caret)

    def recall(self, older: bool) -> None:
        back = self._back + (1 if older else -1)
        if 0 <= back <= len(self.history):
            if not self._back:
                self._unsent = self.text
            self._back = back
            self.select_all()
            self.insert(self.history[-back] if back else self._unsent)

    def sent(self) -> None:
        if self.text.strip() and self.history[-1:] != [self.text]:
            self.history.append(self.text)
        self._back = 0
        self.select_all()
        self.insert("")

    def _remember(self) -> None:
        self._before = [*self._before[-_UNDO_DEPTH:], (self.text, self.caret)]
