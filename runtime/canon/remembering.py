"""What a prompt is given from beyond its history: summaries, pins and old messages."""

from typing import TYPE_CHECKING

from ..line import Line
from ..memory import Memory, Recollection
from .annotations import Pin
from .canon import Canon
from .summaries import cover, span_of

if TYPE_CHECKING:
    from .recall import Retriever

_MOST_RECALLED = 6
# With no prompt to go by, so many of the last messages are taken to be in the next.
_SURELY_SENT = 20
# "Yes" and "go on" say nothing of what they are about, and the narration before them does.
_SHORTEST_QUESTION = 16
_NARRATION_ASKED = 300


def is_cut(line: Line) -> bool:
    """Whether the next prompt will, or may, leave out the start of the story."""
    window = line.window()
    return bool(window.first) if window else len(line) > _SURELY_SENT


def remember(canon: Canon, said: str, messages: "Retriever | None") -> Memory:
    """It blocks."""
    return Memory(
        summaries=tuple(Recollection(s.body.text, span_of(s)[0], s.id) for s in cover(canon)),
        pins=tuple(Recollection(pin.body.text, 0, pin.id) for pin in canon.having(Pin)),
        messages=_recalled(canon, said, messages) if messages else (),
    )


def _recalled(canon: Canon, said: str, retriever: "Retriever") -> tuple[Recollection, ...]:
    chronicle, window = canon.chronicle, canon.line.window()
    passages = chronicle.passages
    before = chronicle.index(window.first) if window else max(len(passages) - _SURELY_SENT, 0)
    if len(said.encode()) < _SHORTEST_QUESTION and passages:
        said = f"{passages[-1].text[-_NARRATION_ASKED:]} {said}"
    retriever.sync(passages)
    hits = retriever.search(said, _MOST_RECALLED, before=before, relevant_only=True)
    found = ((passages[hit.index], " ".join(hit.excerpt.split())) for hit in hits)
    return tuple(Recollection(f"Turn {p.turn}, {p.speaker}: {text}", p.depth) for p, text in found)
