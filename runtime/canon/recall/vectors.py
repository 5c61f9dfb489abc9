"""What pieces mean, as vectors that are filled in when there is time."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...models.encoders import Loaded
from .words import Scores

# Half the size in a cache, and no difference to a ranking.
_STORED = np.dtype("<f2")
# Few enough for the parameters of one query to a database.
_ASKED_AT_ONCE = 500


class VectorCache(Protocol):
    """Keeps vectors across restarts. A digest is 32 hex digits, for one encoder and one text."""

    def get(self, digests: Sequence[str], /) -> Mapping[str, bytes]:
        """Those that it has."""
        ...

    def put(self, vectors: Mapping[str, bytes], /) -> None: ...


class Embedder:
    """Texts to vectors, each as the bytes that a cache keeps."""

    def __init__(self, model: Loaded, cache: VectorCache | None) -> None:
        self.model = model
        self.width = model.embed([]).shape[1]
        self._cache = cache

    def embed(self, texts: Sequence[str]) -> dict[str, bytes]:
        rows = self.model.embed(texts).astype(_STORED)
        return {text: row.tobytes() for text, row in zip(texts, rows, strict=True)}

    def cached(self, texts: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        for start in range(0, len(texts), _ASKED_AT_ONCE):
            if self._cache is not None:
                asked = {self._digest(text): text for text in texts[start : start + _ASKED_AT_ONCE]}
                for digest, vector in self._cache.get(list(asked)).items():
                    if len(vector) == self.width * _STORED.itemsize:
                        found[asked[digest]] = vector
        return found

    def keep(self, vectors: Mapping[str, bytes]) -> None:
        if self._cache is not None and vectors:
            self._cache.put({self._digest(text): vector for text, vector in vectors.items()})

    def _digest(self, text: str) -> str:
        key = f"{self.model.encoder.name}\0{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(key, digest_size=16).hexdigest()


class Vectors:
    """A row for each piece. Rows are filled by text, so a late one cannot land on another piece."""

    def __init__(self, embedder: Embedder, pieces: Sequence[str]) -> None:
        self.embedder = embedder
        # The texts that have no vector yet, oldest first, with their rows.
        self._pending: dict[str, list[int]] = {}
        self._unasked: set[str] = set()
        self._unsaved: dict[str, bytes] = {}
        self._pieces: list[str] = []
        self._rows = np.zeros((0, embedder.width), np.float32)
        self._filled = np.zeros(0, np.bool_)
        self.replace_from(0, pieces)

    def replace_from(self, start: int, pieces: Sequence[str]) -> None:
        """Pieces that only move, as after an edit further up, keep their vectors."""
        staying, moved = set(pieces), dict[str, bytes]()
        for row in reversed(range(start, len(self._pieces))):
            text = self._pieces.pop()
            if self._filled[row]:
                if text in staying:
                    moved[text] = self._rows[row].astype(_STORED).tobytes()
                continue
            self._pending[text].pop()
            if not self._pending[text]:
                del self._pending[text]
        self._pieces += pieces
        if (lacking := len(self._pieces) - len(self._rows)) > 0:
            spare = lacking + len(self._pieces) // 4
            self._rows = np.pad(self._rows, ((0, spare), (0, 0)))
            self._filled = np.pad(self._filled, (0, spare))
        self._filled[start : len(self._pieces)] = False
        for row, text in enumerate(pieces, start):
            self._pending.setdefault(text, []).append(row)
        self._unasked |= staying
        self.fill(moved)

    def newest_pending(self, most: int) -> list[str]:
        return [text for _, text in zip(range(most), reversed(self._pending), strict=False)]

    def pending_among(self, start: int, end: int) -> list[str]:
        return [self._pieces[row] for row in range(max(start, 0), end) if not self._filled[row]]

    def take_unasked(self) -> list[str]:
        """The pending texts that have not been looked for in the cache."""
        unasked, self._unasked = self._unasked, set()
        return [text for text in unasked if text in self._pending]

    def take_unsaved(self) -> dict[str, bytes]:
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def fill(self, vectors: Mapping[str, bytes], *, new: bool = False) -> None:
        for text, vector in vectors.items():
            if rows := self._pending.pop(text, None):
                self._rows[rows] = np.frombuffer(vector, _STORED)
                self._filled[rows] = True
        if new:
            self._unsaved |= vectors

    def likeness(self, query: str, end: int) -> tuple[Scores, NDArray[np.bool_]]:
        """The cosine of each piece before `end`, and which of them have a vector to give one."""
        [asked] = self.embedder.model.embed([query], query=True)
        filled = self._filled[:end]
        # A matrix product would wake threads that then spin on the narrator's cores.
        cosines = np.einsum("ij,j->i", self._rows[:end], asked)
        return np.where(filled, cosines, 0).astype(np.float64), filled
