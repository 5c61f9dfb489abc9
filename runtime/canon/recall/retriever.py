"""An index that follows a changing list of texts."""

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...models.model import ModelError
from .pieces import pieces_of
from .terms import terms_of
from .vectors import VectorCache
from .words import WordIndex


class Document(Protocol):
    @property
    def speaker(self) -> str: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Hit:
    index: int
    score: float
    excerpt: str


class Retriever:
    def __init__(
        self,
        meaning: bool = False,
        language: str = "",
        *,
        neighbours: bool = True,
        cache: VectorCache | None = None,
    ) -> None:
        self.trouble: ModelError | None = None
        self._lock = threading.Lock()
        self._documents: list[Document] = []
        self._pieces: list[str] = []
        self._starts = array("i", [0])
        self._owners = array("i")
        self._words = WordIndex()

    def sync(self, passages: Sequence[Document]) -> None:
        with self._lock:
            documents = list(passages)
            kept = _shared(self._documents, documents)
            while len(self._pieces) > self._starts[kept]:
                self._words.pop(terms_of(self._pieces.pop()))
                self._owners.pop()
            del self._starts[kept + 1 :]
            for index in range(kept, len(documents)):
                for piece in pieces_of(documents[index].text):
                    self._pieces.append(piece)
                    self._owners.append(index)
                    self._words.append(terms_of(piece))
                self._starts.append(len(self._pieces))
            self._documents = documents

    def catch_up(self, most: int) -> bool:
        return True

    def search(
        self, query: str, top: int, *, before: int | None = None, relevant_only: bool = False
    ) -> list[Hit]:
        with self._lock:
            count = len(self._documents)
            end = self._starts[count if before is None else max(0, min(before, count))]
            scores = self._words.scores(terms_of(query), end)
            found = np.flatnonzero(scores > (0.7 if relevant_only else 0))
            hits: dict[int, Hit] = {}
            for piece in found[np.argsort(-scores[found])]:
                if len(hits) >= top:
                    break
                index = self._owners[piece]
                hits.setdefault(index, Hit(index, float(scores[piece]), self._pieces[piece]))
            return list(hits.values())


def _shared(old: list[Document], new: list[Document]) -> int:
    """How many at the start are the same."""
    count, most = 0, min(len(old), len(new))
    # Lists compare at memory speed where they hold the very same objects.
    for stride in (1024, 32):
        while count + stride <= most and old[count : count + stride] == new[count : count + stride]:
            count += stride
    while count < most and (
        old[count].text == new[count].text and old[count].speaker == new[count].speaker
    ):
        count += 1
    return count
