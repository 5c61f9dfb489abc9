"""Writing a story's words to a terminal or a pipe."""

import os
import re
import shutil
from typing import Literal, TextIO

from rich.cells import cell_len

Style = Literal["", "bold", "dim", "notice", "trouble"]

_CODES = {"bold": "1", "dim": "2", "notice": "33", "trouble": "31"}
# Controls, but for a line feed; and overrides of direction, which can disguise a line.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60"
# A line may break after a space or a wide character, unless closing punctuation follows.
_WORD = re.compile(f"\n| +|[「『（“]*(?:[{_WIDE}]|[^ \n{_WIDE}]+)[、。，！？」』）ー…”]*")
_WIDEST = 88


def harmless(text: str) -> str:
    return _UNSAFE.sub("", text.replace("\t", "    "))


class Printer:
    """Every word passes through `harmless`, so the only escape sequences are its own."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self.is_terminal = out.isatty()
        plain = "NO_COLOR" in os.environ or os.environ.get("TERM") == "dumb"
        # The old Windows console prints the codes instead of obeying them.
        old_console = os.name == "nt" and "WT_SESSION" not in os.environ
        self._styled = self.is_terminal and not plain and not old_console
        self._column = 0
        # What may be only the start of a word.
        self._held = ""

    def stream(self, text: str) -> None:
        """More of a paragraph. On a terminal it is wrapped between words."""
        words = _WORD.findall(self._held + harmless(text))
        self._held = words.pop() if words and self.is_terminal else ""
        self._write(words)

    def line(self, text: str = "", style: Style = "") -> None:
        self.end_line()
        if styled := self._styled and style:
            self._out.write(f"\x1b[{_CODES[style]}m")
        self._write(_WORD.findall(harmless(text)))
        self._out.write("\x1b[0m\n" if styled else "\n")
        self._out.flush()
        self._column = 0

    def end_line(self) -> None:
        self._write([self._held])
        self._held = ""
        if self._column:
            self._write(["\n"])

    def clear_prompt(self) -> None:
        self._out.write("\r\x1b[K" if self._styled else "\n")

    def prompt(self, text: str) -> None:
        self._out.write(harmless(text))
        self._out.flush()

    def _write(self, words: list[str]) -> None:
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
        for word in words:
            length = cell_len(word)
            if self.is_terminal and self._column and self._column + length > width:
                if word.isspace():
                    self._column = width
                    continue
                self._out.write("\n")
                self._column = 0
            self._out.write(word)
            self._column = 0 if word == "\n" else self._column + length
        self._out.flush()
