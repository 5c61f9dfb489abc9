"""The story so far, as messages, and how much of it a prompt holds."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...rules import Notice
from ...spec.world import World
from ..line import Line
from ..steps import Revise, Step, Window
from .sections import Section, joined
from .tokens import count_texts
from .wording import Wording

# When the history passes its budget, it is cut down to this share. Cutting far and seldom keeps
# the prompt's front the same for many turns, which is what lets a server reuse its work.
KEPT_AFTER_A_CUT = 0.5
# At this share a summary is begun, of all but the newest fifth. That is ready before the cut, and
# reaches a little past it.
_NEARLY_FULL, _LEFT_UNSUMMARISED = 0.8, 0.2
# Replies that follow one another are one message, and a story may be nothing else.
_LONGEST_RUN = 20


def user(text: str) -> Section:
    return Section("history", "user", text)


def assistant(text: str) -> Section:
    return Section("history", "assistant", text)


def passages(notices: Sequence[Notice], early: bool) -> list[str]:
    return [n.text for n in notices if n.style == "story" and n.early == early]


class Past(NamedTuple):
    line: Line
    # Edits of its messages that are not among its steps.
    revised: Sequence[Revise]
    # How many messages of the turn under way come after it.
    after: int


def among_passages(step: Step, text: str) -> list[str]:
    """The narration between what rules told before and after it, without what is empty."""
    parts = *passages(step.notices, early=True), text, *passages(step.notices, early=False)
    return list(filter(None, parts))


class _Read(NamedTuple):
    messages: list[Section]
    tokens: int
    # How many messages it had before any was rewritten to nothing.
    written: int


# A step's id, its revised `said` and `text`, and how deep it lies for rewrites.
_Key = tuple[str, str | None, str | None, int]


class History:
    def __init__(self, world: World) -> None:
        self._limit = world.settings.history_limit
        rewrites = [r for r in world.rewrites.values() if r.enabled and r.where != "screen"]
        # Rewrites treat all messages from this depth on alike.
        self._deep = max((max(r.min_depth, (r.max_depth or 0) + 1) for r in rewrites), default=0)
        self._lasting = not any("{{" in rewrite.replace for rewrite in rewrites)
        # The steps that the last prompt looked at; the next will look at nearly the same.
        self._known: dict[_Key, _Read] = {}

    def recent(self, past: Past, count: int, wording: Wording) -> list[Section]:
        """At least the last `count` messages, if the story has that many."""
        if not self._lasting:
            self._known = {}
        found: list[Section] = []
        speakers = 0
        for _, _, read in self._back(past, wording):
            for message in reversed(read.messages):
                speakers += not found or found[-1].role != message.role
                found.append(message)
            if speakers > count or len(found) > count * _LONGEST_RUN:
                break
        return joined(reversed(found))

    def fit(
        self, past: Past, budget: int, room: int, wording: Wording
    ) -> tuple[list[Section], Window]:
        """The history that fits the budget, starting where the last prompt's did if it can."""
        last = past.line.window()
        # A limit moves the start on every turn, and back again when a message is deleted.
        first = last.first if last and room <= last.room and not self._limit else 0
        wanted = self._limit - past.after if self._limit else None
        newest_first: list[tuple[_Key, _Read]] = []
        spent = count = after_a_cut = 0
        for step, key, read in self._back(past, wording):
            if step.depth < first or (wanted is not None and count >= wanted):
                break
            spent += read.tokens
            if spent > budget:
                del newest_first[after_a_cut:]
                break
            newest_first.append((key, read))
            # The last exchange is worth more than a cache.
            if spent <= budget * KEPT_AFTER_A_CUT or not count:
                after_a_cut = len(newest_first)
            count += len(read.messages)
        self._known = dict(newest_first)
        told = [section for _, read in reversed(newest_first) for section in read.messages]
        if wanted is not None:
            told = told[max(len(told) - wanted, 0) :]
        totals, leaving = list(accumulate([read.tokens for _, read in newest_first])), 0
        if totals and totals[-1] > budget * _NEARLY_FULL:
            leaving = len(past.line) - bisect_right(totals, budget * _LEFT_UNSUMMARISED)
        return told, Window(len(past.line) - len(newest_first), room, leaving=leaving)

    def _back(self, past: Past, wording: Wording) -> Iterator[tuple[Step, _Key, _Read]]:
        """Newest first, so a revision is met before the message that it changes."""
        revised, after = {(each.step, each.part): each.text for each in past.revised}, past.after
        said = text = None
        for shorter in past.line.back():
            step = shorter.head
            if revised:
                said, text = revised.get((step.id, "said")), revised.get((step.id, "text"))
            key = step.id, said, text, min(after, self._deep)
            read = self._known.get(key) or _read(step, said, text, after, wording)
            yield step, key, read
            after += read.written
            for input in step.inputs:
                if isinstance(input, Revise):
                    revised.setdefault((input.step, input.part), input.text)


def _read(step: Step, said: str | None, text: str | None, after: int, wording: Wording) -> _Read:
    if step.aside:
        return _Read([], 0, 0)
    said, text = step.said if said is None else said, step.text if text is None else text
    told = "\n\n".join(among_passages(step, text))
    if step.kind == "action":
        by = f" by {step.inputs[0].speaker}" if step.inputs[0].speaker else ""
        asked = f"(Action taken{by}: {step.label})"
    else:
        asked = wording.rewrite(said, "player", after + bool(told))
    messages = joined([user(asked), assistant(wording.rewrite(told, "narrator", after))])
    return _Read(messages, count_texts(each.text for each in messages), bool(said) + bool(told))
