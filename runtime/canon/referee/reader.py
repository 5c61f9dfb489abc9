"""One turn in front of the entailment model, which says how far it bears out a statement."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import lru_cache
from threading import Event

import numpy as np

from ...models.encoders import ENTAILMENT, MEANING, Loaded, is_fetched, open_encoder
from .case import Case
from .cues import MUSING, SUPPOSING, TRYING, WATCHING
from .english import about_you, as_told, capital, sentences, without_speech

# The model is slower on a longer text, and also less sure.
_MOST_WORDS = 70
_MOST_SAID_WORDS = 30
_MOST_SENTENCES = 80


@dataclass(frozen=True, slots=True)
class Encoders:
    entailment: Loaded
    meaning: Loaded

    @staticmethod
    def megabytes_to_fetch() -> int:
        return sum(each.megabytes for each in (ENTAILMENT, MEANING) if not is_fetched(each))

    @classmethod
    def open(cls) -> "Encoders":
        """It blocks, and may download. Raises `ModelError`."""
        return cls(open_encoder(ENTAILMENT), open_encoder(MEANING))


@lru_cache(4096)
def _vector(meaning: Loaded, text: str) -> np.ndarray:
    return meaning.embed([text])[0]


class Reader:
    def __init__(self, encoders: Encoders, case: Case, stop: Event) -> None:
        self._stop = stop
        self._encoders = encoders
        self._odds: dict[tuple[str, str], float] = {}
        said = " ".join(as_told(case.said).split()[-_MOST_SAID_WORDS:])
        self.said = f"{said}." if said[-1:].isalnum() else said
        self.watching = bool(WATCHING.search(self.said))
        self.musing = bool(MUSING.search(self.said))
        if TRYING.search(self.said):
            self.said = ""
        told = sentences(case.text)[:_MOST_SENTENCES]
        self.told = [capital(about_you(each, case.player)) for each in told]
        # What people only say, such as offers, threats and tales, moves no coin and no body.
        deeds = filter(None, map(without_speech, self.told))
        self.deeds = [each for each in deeds if not SUPPOSING.search(each)]

    def odds(self, statement: str, topic: str = "", *, speech: bool = False) -> float:
        """The log of the odds that it is so, going by the sentences nearest to the topic."""
        return self.entails(self._passage(topic or statement, speech), statement)

    def entails(self, premise: str, statement: str) -> float:
        if self._stop.is_set():
            raise CancelledError
        model, pair = self._encoders.entailment, (premise, statement)
        if pair not in self._odds:
            logits = model.logits([pair])[0]
            self._odds[pair] = float(2 * logits[model.labels.index("entailment")] - logits.sum())
        return self._odds[pair]

    @property
    def asked(self) -> int:
        return len(self._odds)

    def _passage(self, topic: str, speech: bool) -> str:
        lines = self.told if speech or not self.deeds else self.deeds
        lengths = [len(line.split()) for line in lines]
        kept, words = set(range(len(lines))), sum(lengths)
        if words > _MOST_WORDS:
            nearness = self._vectors(lines) @ self._vectors([topic])[0]
            # A reply opens with what came of the player's move.
            nearness[:2] += (0.2, 0.1)[: len(lines)]
            for index in np.argsort(nearness)[:-1]:
                if words > _MOST_WORDS:
                    kept.remove(int(index))
                    words -= lengths[index]
        return " ".join([self.said, *(lines[index] for index in sorted(kept))]).strip()

    def nearest(self, texts: Sequence[str], most: int, least: float = -2) -> list[str]:
        """Those nearest in meaning to the turn, and to any one part of it. The nearest first."""
        if not texts:
            return []
        parts = [self.said or ".", *(self.deeds or self.told)]
        alike = self._vectors(texts) @ self._vectors(parts).T
        nearness = alike.max(axis=1) + alike.mean(axis=1)
        order: list[int] = np.argsort(-nearness)[:most].tolist()
        return [texts[at] for at in order if nearness[at] >= least]

    def _vectors(self, texts: Sequence[str]) -> np.ndarray:
        return np.stack([_vector(self._encoders.meaning, text) for text in texts])
