"""An index that follows a changing list of texts."""

import threading
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...models.encoders import MEANING, MEANING_MULTILINGUAL, Encoder, is_fetched, open_encoder
from ...models.model import ModelError, OnProgress
from ..terms import query_of, terms_of
from .language import names_another_language, plainly_not_english
from .pieces import ends_asking, pieces_of
from .ranking import RELEVANT_WORDS, Evidence, rank
from .speakers import Speakers
from .vectors import Embedder, VectorCache, Vectors
from .words import Scores, WordIndex

# The latest pieces, by which the language is told.
_SAMPLE = 24
# The last pieces in its range, which a search embeds itself if it must: about one turn's.
_EMBEDDED_BY_SEARCH = 4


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
    """Every method blocks, and any thread may call it.

    `neighbours` says that the texts are a conversation, in which each sheds light on the next.
    """

    def __init__(
        self,
        meaning: bool = False,
        language: str = "",
        *,
        neighbours: bool = True,
        cache: VectorCache | None = None,
    ) -> None:
        # Why it searches by words alone, though meaning was asked for. It does not try again.
        self.trouble: ModelError | None = None
        self._meaning, self._neighbours, self._cache = meaning, neighbours, cache
        self._multilingual = names_another_language(language)
        self._lock = threading.Lock()
        self._documents: list[Document] = []
        self._pieces: list[str] = []
        # Each document's first piece, and then the number of pieces.
        self._starts = array("i", [0])
        self._asking = bytearray()
        self._words = WordIndex()
        self._speakers = Speakers()
        self._vectors: Vectors | None = None

    def sync(self, passages: Sequence[Document], *, of_a_line: bool = False) -> None:
        """Holds exactly these from now on. A document must not change once it is given.

        On a story's line each always follows the same ones, so those need not be compared.
        """
        with self._lock:
            held, kept = self._documents, len(self._documents)
            if not (of_a_line and 0 < kept <= len(passages) and passages[kept - 1] is held[-1]):
                kept = _shared(held, list(passages))
                held[:kept] = passages[:kept]
            start = self._starts[kept]
            while len(self._pieces) > start:
                self._words.pop(terms_of(self._pieces.pop()))
                self._speakers.pop()
            del self._starts[kept + 1 :], self._asking[start:]
            for document in passages[kept:]:
                for piece in pieces_of(document.text):
                    self._pieces.append(piece)
                    self._asking.append(ends_asking(piece))
                    self._words.append(terms_of(piece))
                    self._speakers.append(document.speaker)
                self._starts.append(len(self._pieces))
            held[kept:] = passages[kept:]
            if self._meaning and not self._multilingual:
                self._multilingual = plainly_not_english(self._pieces[-_SAMPLE:])
            if self._vectors and self._vectors.embedder.model.encoder != self._encoder:
                self._vectors = None
            if self._vectors:
                self._vectors.replace_from(start, self._pieces[start:])

    def catch_up(self, most: int, progress: OnProgress | None = None) -> bool:
        """Embeds up to `most` pieces, newest first, and says whether none is left.

        Only this downloads the encoder or uses the cache, and it keeps no other call waiting.
        """
        if not (vectors := self._open(progress)):
            return not self._wants_vectors
        embedder = vectors.embedder
        with self._lock:
            unasked = vectors.take_unasked()
        cached = embedder.cached(unasked)
        with self._lock:
            vectors.fill(cached)
            pending = vectors.newest_pending(most)
        made = embedder.embed(pending)
        with self._lock:
            vectors.fill(made, new=True)
            unsaved = vectors.take_unsaved()
            done = vectors is self._vectors and not vectors.newest_pending(1)
        embedder.keep(unsaved)
        return done

    def search(
        self, query: str, top: int, *, before: int | None = None, relevant_only: bool = False
    ) -> list[Hit]:
        """The best of the documents before that index, best first."""
        if self._wants_vectors and is_fetched(self._encoder):
            self._open(None)
        with self._lock:
            count = len(self._documents)
            end = self._starts[count if before is None else max(0, min(before, count))]
            if top < 1 or not end or not query.strip():
                return []
            subject, likeness = self._speakers.subject_of(query), None
            terms = query_of(subject)
            # "I nod and look around" is like a hundred other messages, and needs none of them.
            if relevant_only and 1 not in terms.values():
                return []
            if vectors := self._vectors:
                newest = vectors.pending_among(end - _EMBEDDED_BY_SEARCH, end)
                vectors.fill(vectors.embedder.embed(newest), new=True)
                likeness = vectors.likeness(subject, end)
            elif relevant_only and self._words.most_worth(terms, end) < RELEVANT_WORDS:
                return []
            evidence = Evidence(
                self._words.match(terms, end),
                self._words.lengths(end),
                self._speakers.named_in(query, end),
                np.frombuffer(self._asking[:end], np.bool_),
                likeness,
            )
            return self._best(*rank(evidence, self._neighbours, relevant_only), top)

    @property
    def _encoder(self) -> Encoder:
        return MEANING_MULTILINGUAL if self._multilingual else MEANING

    @property
    def _wants_vectors(self) -> bool:
        # With no text, there is no telling which encoder to fetch.
        return self._meaning and not self.trouble and bool(self._pieces)

    def _open(self, progress: OnProgress | None) -> Vectors | None:
        if self._wants_vectors and not self._vectors:
            try:
                embedder = Embedder(open_encoder(self._encoder, progress), self._cache)
            except ModelError as error:
                self.trouble = error
                return None
            with self._lock:
                if not self._vectors and embedder.model.encoder == self._encoder:
                    self._vectors = Vectors(embedder, self._pieces)
        return self._vectors

    def _best(self, pieces: NDArray[np.intp], scores: Scores, top: int) -> list[Hit]:
        """Each document once, by its best piece. Of equals, the later one comes first."""
        hits: dict[int, Hit] = {}
        # Sorting them all would cost more than the rest of the search.
        wanted, seen = 4 * top, 0
        while len(hits) < top and seen < len(pieces):
            least = np.partition(scores, -wanted)[-wanted] if wanted < len(scores) else -np.inf
            best = np.flatnonzero(scores >= least)
            for place in best[np.argsort(scores[best], kind="stable")[::-1]]:
                piece = int(pieces[place])
                index = bisect_right(self._starts, piece) - 1
                hits.setdefault(index, Hit(index, float(scores[place]), self._pieces[piece]))
                if len(hits) == top:
                    break
            wanted, seen = 4 * wanted, len(best)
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
