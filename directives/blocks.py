"""Blocks that are neither shown nor obeyed: reasoning, and parts of the prompt echoed back."""

import re

from .prose import GAP

_REASONING = (
    *("think", "thinking", "thought", "thoughts", "reasoning", "reflection", "rationale"),
    *("scratchpad", "inner-thought", "brainstorming", "seed:think"),
)
_ECHOES = (
    *("game-state", "behavior-rules", "directive-format", "world-lore", "narrator-notes"),
    *("state-reminder", "last-turn-changes", "fiction-mode"),
)
_NAMES = _REASONING + _ECHOES
_BEGINNINGS = {name[:length] for name in _NAMES for length in range(len(name) + 1)}

# Every beginning of a tag matches too, so a match that reaches the text's end may yet be one.
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[A-Za-z_:-]{0,20})(?P<rest>[ /][^<>\n]{0,100})?(?P<end>>?)"
)
_ATTRIBUTES = re.compile(r"[ /]*|.*=.*")


class Blocks:
    """Passes text on, with a `GAP` where each hidden block stood."""

    def __init__(self, spared: set[str]) -> None:
        # A world may have its own use for `<thought>`, but `<think>` is always the model's.
        self._names = {*_NAMES} - {tag.replace("_", "-") for tag in spared} | {"think", "thinking"}
        self._held = ""
        self._inside = ""
        self._reasoned = False

    @property
    def is_passing(self) -> bool:
        return not (self._held or self._inside)

    def feed(self, chunk: str) -> tuple[str, bool]:
        """The text that is now sure, and whether all that came before it was reasoning."""
        text, self._held = self._held + chunk, ""
        kept: list[str] = []
        start, end, begins_again = 0, len(text), False
        for tag in _TAG.finditer(text):
            name, rest = _name(tag), tag["rest"] or ""
            if not tag["end"]:
                if tag.end() == end and name in (_NAMES if rest else _BEGINNINGS):
                    self._held, end = tag[0], tag.start()
                continue
            if name not in self._names or not _ATTRIBUTES.fullmatch(rest):
                continue
            if self._inside:
                # Models open with `<thinking>` and close with `</think>`.
                if tag["closes"] and name[:5] == self._inside[:5]:
                    self._inside = ""
            else:
                kept += text[start : tag.start()], GAP
                if not tag["closes"]:
                    self._inside = "" if rest.endswith("/") else name
                elif name in _REASONING and not self._reasoned:
                    # The chat template supplied the opener, which it can do only once.
                    kept, begins_again = [GAP], True
                self._reasoned |= name in _REASONING
            start = tag.end()
        if not self._inside:
            kept.append(text[start:end])
        return "".join(kept), begins_again

    def finish(self) -> str:
        """What was held back, unless there is enough of it to be a tag that was cut off."""
        held, self._held = self._held, ""
        return GAP if held and (self._inside or len(held) > len("<th")) else held


def _name(tag: re.Match[str]) -> str:
    return tag["name"].lower().replace("_", "-")
