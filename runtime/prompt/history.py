"""The story so far, as messages, and how much of it a prompt holds."""

from collections.abc import Iterable, Sequence

from ...rules import Notice
from ..line import Line
from ..models.model import Message
from ..steps import Step, Window
from .tokens import count_messages

# When the history passes its budget, it is cut down to this share. Cutting far and seldom keeps
# the prompt's front the same for many turns, which is what lets a server reuse its work.
KEPT_AFTER_A_CUT = 0.5


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}


def merged(messages: Iterable[Message]) -> list[Message]:
    """Without empty messages, and with neighbours of one role joined, as templates demand."""
    result: list[Message] = []
    for message in messages:
        if not message["content"]:
            continue
        if result and result[-1]["role"] == message["role"]:
            content = f"{result[-1]['content']}\n\n{message['content']}"
            result[-1] = {"role": message["role"], "content": content}
        else:
            result.append(message)
    return result


def passages(notices: Sequence[Notice], early: bool) -> list[str]:
    return [n.text for n in notices if n.style == "story" and n.early == early]


class History:
    def __init__(self) -> None:
        # The steps that the last prompt looked at; the next will look at nearly the same.
        self._known: dict[str, tuple[list[Message], int]] = {}

    def recent(self, line: Line, count: int) -> list[Message]:
        """At least the last `count` messages, if the story has that many."""
        found: list[Message] = []
        for shorter in line.back():
            found = merged([*self._read(shorter.head)[0], *found])
            if len(found) > count:
                break
        return found

    def fit(self, line: Line, budget: int, room: int) -> tuple[list[Message], Window]:
        """The history that fits the budget, starting where the last prompt's did if it can."""
        last = line.window()
        first = last.first if last and room <= last.room else 0
        newest_first, spent, after_a_cut = [], 0, 0
        for shorter in line.back():
            if shorter.head.depth < first:
                break
            read = self._read(shorter.head)
            spent += read[1]
            if spent > budget:
                del newest_first[after_a_cut:]
                break
            newest_first.append((shorter.head.id, read))
            # The last exchange is worth more than a cache.
            if spent <= budget * KEPT_AFTER_A_CUT or not after_a_cut:
                after_a_cut = len(newest_first)
        self._known = dict(newest_first)
        messages = [message for _, (said, _) in reversed(newest_first) for message in said]
        return messages, Window(len(line) - len(newest_first), room)

    def _read(self, step: Step) -> tuple[list[Message], int]:
        if step.id in self._known:
            return self._known[step.id]
        asked = f"(Action taken: {step.label})" if step.kind == "action" else step.said
        told = [*passages(step.notices, True), step.text, *passages(step.notices, False)]
        messages = merged([user(asked), *map(assistant, told)])
        return messages, count_messages(messages)
