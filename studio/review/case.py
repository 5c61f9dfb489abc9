"""One concept under review, with what it is held against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...runtime.canon.terms import terms_of
from ..concepts import Concept
from ..network import Network


@dataclass(frozen=True)
class Case:
    concept: Concept
    premise: str
    # The setting with the batch in it.
    setting: Network
    # The name and definition of each concept that was there first.
    earlier: Sequence[tuple[str, str]]

    def reach(self, *relations: str) -> list[Concept]:
        return self._concepts(self.setting.reach(self.concept.name, *relations))

    def neighbours(self, *relations: str) -> list[Concept]:
        return self._concepts(self.setting.neighbours(self.concept.name, *relations))

    @cached_property
    def likest(self) -> tuple[float, str]:
        """The share of its words that it has in common with the likest earlier one, and which."""
        own = words_of(self.concept.definition)
        others = ((words_of(definition), name) for name, definition in self.earlier)
        return max(
            ((len(own & w) / (len(own | w) or 1), name) for w, name in others), default=(0, "")
        )

    def _concepts(self, names: Sequence[str]) -> list[Concept]:
        return [found for name in names if (found := self.setting.get(name))]


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    return frozenset(terms_of(text))
