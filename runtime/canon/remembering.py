"""What a prompt is given from beyond its history: summaries, pins, old messages and facts."""

import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...spec.state import State
from ..line import Line
from ..memory import Memory, Recollection
from ..models.aids import Aids
from ..models.model import ModelError
from .annotations import Pin
from .canon import Canon
from .summaries import cover, span_of

# They load numpy, which a short story with no facts never needs.
if TYPE_CHECKING:
    from .recall import Retriever, VectorCache
    from .reminders import Reminders

_MOST_RECALLED = 6
# With no prompt to go by, so many of the last messages are taken to be in the next.
_SURELY_SENT = 20
# "Yes" and "go on" say nothing of what they are about, and the narration before them does.
_SHORTEST_QUESTION = 16
_NARRATION_ASKED = 300
_EMBEDDED_AT_ONCE = 32


class Occasion(NamedTuple):
    """The turn for which the story is remembered."""

    state: State
    cast: Mapping[str, str]
    said: str
    # What rules have told the player on it.
    happened: Sequence[str]


def is_cut(line: Line) -> bool:
    """Whether the next prompt will, or may, leave out the start of the story."""
    window = line.window()
    return bool(window.first) if window else len(line) > _SURELY_SENT


class Rememberer:
    """It holds the indexes, which follow whichever line was given last. Its methods block."""

    def __init__(self, vectors: "VectorCache") -> None:
        self._vectors = vectors
        # Between syncing and searching, no other thread may sync to another branch.
        self._lock = threading.Lock()
        self._retriever: tuple[object, Retriever] | None = None
        self._reminders: Reminders | None = None

    @property
    def has_indexed(self) -> bool:
        return self._retriever is not None

    def start_over(self) -> None:
        """An encoder that could not be fetched is then tried again."""
        self._retriever = self._reminders = None

    def remember(self, canon: Canon, aids: Aids, occasion: Occasion) -> Memory:
        with self._lock:
            index = self._index(canon, aids) if aids.recall and is_cut(canon.line) else None
            memory = Memory(
                tuple(Recollection(s.body.text, span_of(s)[0], s.id) for s in cover(canon)),
                tuple(Recollection(pin.body.text, 0, pin.id) for pin in canon.having(Pin)),
                messages=_recalled(canon, occasion.said, index) if index else (),
            )
            reminders = self._reminders_for(canon, aids)
        return reminders.added_to(memory, canon, aids, *occasion) if reminders else memory

    def index_some(self, canon: Canon, aids: Aids) -> tuple[bool, ModelError | None]:
        """Whether all is indexed now, and why meaning cannot be, if it cannot."""
        with self._lock:
            retriever, reminders = self._index(canon, aids), self._reminders_for(canon, aids)
            retriever.sync(canon.chronicle.passages, of_a_line=True)
        facts = not reminders or reminders.catch_up(canon, _EMBEDDED_AT_ONCE)
        return retriever.catch_up(_EMBEDDED_AT_ONCE) and facts, retriever.trouble

    def _index(self, canon: Canon, aids: Aids) -> "Retriever":
        from .recall import Retriever

        kept, wanted = self._retriever, (aids.meaning, canon.chronicle.world.language)
        if kept is None or kept[0] != wanted:
            self._retriever = kept = wanted, Retriever(*wanted, cache=self._vectors)
        return kept[1]

    def _reminders_for(self, canon: Canon, aids: Aids) -> "Reminders | None":
        """None while there is nothing to be reminded of."""
        ledger, world, kept = canon.ledger, canon.chronicle.world, self._reminders
        if not (ledger.truth.claims or ledger.beliefs or ledger.threads or world.secrets):
            return None
        if kept is None or kept.world is not world or kept.meaning != aids.meaning:
            from .reminders import Reminders

            self._reminders = kept = Reminders(world, aids.meaning, self._vectors)
        return kept


def _recalled(canon: Canon, said: str, retriever: "Retriever") -> tuple[Recollection, ...]:
    chronicle, window = canon.chronicle, canon.line.window()
    passages = chronicle.passages
    before = chronicle.index(window.first) if window else max(len(passages) - _SURELY_SENT, 0)
    if len(said.encode()) < _SHORTEST_QUESTION and passages:
        said = f"{passages[-1].text[-_NARRATION_ASKED:]} {said}"
    retriever.sync(passages, of_a_line=True)
    hits = retriever.search(said, _MOST_RECALLED, before=before, relevant_only=True)
    found = ((passages[hit.index], " ".join(hit.excerpt.split())) for hit in hits)
    return tuple(Recollection(f"Turn {p.turn}, {p.speaker}: {text}", p.depth) for p, text in found)
