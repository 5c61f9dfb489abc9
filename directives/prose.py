"""Closing up the prose where something was taken out, without ever taking back what was shown.

Whatever might have to go with a directive (spaces, emphasis, a bullet, a fence, a label) is held
until the next word shows whether it stays.
"""

import re
from dataclasses import dataclass
from typing import Literal

# Stands where a directive or a hidden block was.
GAP = "\0"

_SPACES = " \t\u00a0\u3000"
_EMPHASIS = "*_~`"
_BEFORE_GAP = _SPACES + _EMPHASIS + "([（\\"
_AFTER_GAP = re.compile(f'[{re.escape(_BEFORE_GAP + GAP)})\\]）,;|."，、。]*')
_MIRROR = str.maketrans("([（", ")]）")

_NEIGHBOURS = re.compile(rf"\0(?:[{_SPACES},;|，、]*+\0)+")
_PADDED = re.compile(r"(?<=[(\[（]) ?\0 ?(?=[)\]）])|(?<=\s\*\*) \0 (?=\*\*(?!\S))")
_WRAPPED = re.compile(r"([*_~`(\[（]{1,8})\0([*_~`)\]）]{1,8})")
_LEFT_OPEN = re.compile(r"(?<!\S)[*_~`(\[（]{1,8}\0[*_~`]*\s*\Z")
_SECOND_STOP = re.compile(r"(?<=[.!?。！？]) ?\0[.,;。，](?!\.)")
_SPACED = re.compile(rf"(?<![{_SPACES}])([{_SPACES}]*+)\0([{_SPACES}]*+)")
_OPENS = re.compile(r"(?:\A|\s)[*_~`(（“\"]+\Z")
_CLOSES = re.compile(r"[,;:!?)\]）”，、。！？]|[.*_~`\"]++(?!\w)")

_LABELS = {
    f"{subject}{noun}{plural}"
    for subject in ("", "state ", "game state ", "status ", "stat ", "variable ")
    for noun in ("directive", "change", "update", "effect")
    for plural in ("", "s")
} | {"state", "game state", "status", "stats", "variables", "指令", "状态", "状态更新", "状态变化"}
_LABEL_BEGINNINGS = {label[:length] for label in _LABELS for length in range(len(label) + 1)}
_MARKS = _BEFORE_GAP + GAP + ")]）,;|.，、。:：#>+•=-"
_NUMBERED = re.compile(r"\A[ \t]*[0-9]{1,3}(?:[.)]|\Z)")
_EMPTY_LIST = re.compile(r"(?i)(?:directives?|changes?|updates?|指令|更新|变化)\**[:：]")
_HEADED = re.compile(r"[:：#*]")
_FENCE = re.compile(r"[ \t]*(?:`{3,}|~{3,})[\w+-]{0,20}[ \t]*")
_RULE = re.compile(r"[ \t]*[-*_]{3,}[ \t]*")


@dataclass(slots=True)
class _Frame:
    """A line that goes if all it introduces goes, and the line breaks that came before it."""

    kind: Literal["label", "fence", "rule"]
    breaks: str
    text: str


class Prose:
    """Text with gaps comes in; the prose so far goes out."""

    def __init__(self) -> None:
        self._shown = ""
        self._fresh: list[str] = []
        self._frames: list[_Frame] = []
        self._fenced = False
        # Line breaks since the last line, and the widest such run before lines that went.
        self._breaks = self._widest = ""
        self._line_went = False
        # The current line while all of it may still go; None once it is known to stay.
        self._line: str | None = ""
        # In a line that stays: its last sure character, and the held text after it.
        self._last = self._tail = ""
        self._tail_has_gap = False

    def feed(self, text: str) -> str:
        *lines, rest = text.split("\n")
        for line in lines:
            self._extend_line(line)
            self._end_line()
        self._extend_line(rest)
        if self._fresh:
            self._shown += "".join(self._fresh)
            self._fresh.clear()
        return self._shown

    @property
    def is_passing(self) -> bool:
        """Whether it is in the middle of a line that stays."""
        return self._line is None and not self._tail_has_gap

    def preview(self, words: str) -> str:
        """While it is passing, what `feed` would give for more of the same line, with no gap."""
        return self._shown + (self._tail + words).rstrip(_BEFORE_GAP)

    def finish(self) -> str:
        self._end_line()
        if self._frames and not self._fenced and _EMPTY_LIST.search(self._frames[-1].text):
            self._drop_line()
        if not self._line_went:
            self._show_frames()
        return self.feed("")

    def _extend_line(self, text: str) -> None:
        if self._line is not None:
            self._line += text
            # More marks settle nothing, so a long run of them is not read again for each chunk.
            if (len(self._line) > 100 and not text.strip(_MARKS)) or _may_go(self._line):
                return
            text = self._keep_line()
        self._write(text)

    def _end_line(self) -> None:
        if self._line is not None and not self._set_aside(self._line):
            self._write(self._keep_line())
        if self._line is None:
            tail = _close_up(self._last, self._tail, "") if self._tail_has_gap else self._tail
            marks = tail.rstrip(_SPACES)
            self._fresh.append(marks)
            self._breaks = tail[len(marks) :] + "\n"
        self._line, self._last, self._tail, self._tail_has_gap = "", "", "", False

    def _set_aside(self, line: str) -> bool:
        """Drop or hold a whole line that has no words of the story. False if it must be shown."""
        above = self._frames[-1].kind if self._frames and self._line_went else None
        if not line.strip():
            if self._fenced or self._breaks.count("\n") < 2:
                self._breaks += line + "\n"
        elif GAP in line:
            if _words(line) and not _is_label(line):
                return False
            self._drop_line()
        elif _FENCE.fullmatch(line):
            self._fenced = not self._fenced
            if self._fenced:
                self._hold("fence", line)
            elif above == "fence":
                self._widest = self._frames.pop().breaks
                self._breaks = ""
                self._drop_line()
            else:
                return False
        elif _RULE.fullmatch(line):
            if above == "rule":
                self._drop_line()
            else:
                self._hold("rule", line)
        elif _is_label(line):
            self._hold("label", line)
        else:
            return False
        return True

    def _drop_line(self) -> None:
        self._widest = self._take_breaks()
        if self._frames and self._frames[-1].kind == "label":
            self._widest = self._frames.pop().breaks
        self._breaks, self._line_went = "\n", True

    def _hold(self, kind: Literal["label", "fence", "rule"], line: str) -> None:
        # Only the nearest few can belong to a directive: a rule, a label and a fence.
        if len(self._frames) == 3:
            self._show_frame(self._frames.pop(0))
        text = line.rstrip()
        self._frames.append(_Frame(kind, self._take_breaks(), text))
        self._breaks = line[len(text) :] + "\n"

    def _keep_line(self) -> str:
        """Show what was held above the current line, and hand back the line so far."""
        self._show_frames()
        self._show_breaks(self._take_breaks())
        line, self._line = self._line or "", None
        return line

    def _take_breaks(self) -> str:
        breaks = max(self._widest, self._breaks, key=lambda run: (run.count("\n"), len(run)))
        self._breaks, self._widest, self._line_went = "", "", False
        return breaks

    def _show_frames(self) -> None:
        while self._frames:
            self._show_frame(self._frames.pop(0))

    def _show_frame(self, frame: _Frame) -> None:
        self._show_breaks(frame.breaks)
        self._fresh.append(frame.text)

    def _show_breaks(self, breaks: str) -> None:
        if self._shown or any(self._fresh):
            self._fresh.append(breaks)

    def _write(self, text: str) -> None:
        """Add to a line that stays."""
        at = 0
        while at < len(text):
            if self._tail_has_gap:
                end = found.end() if (found := _AFTER_GAP.match(text, at)) else at
                self._tail += text[at:end]
                if end < len(text):
                    self._fresh.append(_close_up(self._last, self._tail, text[end]))
                    self._tail, self._tail_has_gap = "", False
            else:
                end = text.find(GAP, at)
                self._tail_has_gap = end >= 0
                end = end if end >= 0 else len(text)
                if sure := text[at:end].rstrip(_BEFORE_GAP):
                    self._fresh.append(self._tail + sure)
                    self._last, self._tail = sure[-1], ""
                self._tail += text[at + len(sure) : end]
            at = end


def _words(line: str) -> str:
    """The line without the marks around it. A full stop after a word stays: no label has one."""
    text = _NUMBERED.sub("", line).lstrip(_MARKS).lower()
    words = text.rstrip(_MARKS)
    return words + "." if text.startswith(".", len(words)) else words


def _is_label(line: str) -> bool:
    return _words(line) in _LABELS and bool(_HEADED.search(line))


def _may_go(line: str) -> bool:
    """Whether a line that begins so may yet hold nothing but directives or their frame."""
    return _words(line) in _LABEL_BEGINNINGS or bool(_FENCE.fullmatch(line))


def _close_up(before: str, joint: str, after: str) -> str:
    """What stays of the spaces and marks around gaps, between two characters ("" at an edge)."""
    # A backslash there escaped the directive's bracket.
    text = _NEIGHBOURS.sub(GAP, before + joint.replace("\\" + GAP, GAP) + after)
    for _ in range(2):
        text = _NEIGHBOURS.sub(GAP, _WRAPPED.sub(_unwrap, _PADDED.sub(GAP, text)))
    text = _SPACED.sub(_one_space, _SECOND_STOP.sub(GAP, _LEFT_OPEN.sub(GAP, text)))
    return text[len(before) : len(text) - len(after)].replace(GAP, "")


def _unwrap(found: re.Match[str]) -> str:
    left, right = found.groups()
    while left and right and left[-1].translate(_MIRROR) == right[0]:
        left, right = left[:-1], right[1:]
    return left + GAP + right


def _one_space(found: re.Match[str]) -> str:
    text, (left, right) = found.string, found.groups()
    if found.end() == len(text) or (not right and _CLOSES.match(text, found.end())):
        return ""
    if found.start() == 0 or _OPENS.search(text[max(0, found.start() - 8) : found.start()]):
        return left
    return left or right
