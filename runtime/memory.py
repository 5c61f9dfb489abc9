"""What a prompt is told of the story beyond the history that it holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Recollection:
    text: str
    # Where what it tells begins. It is not needed while the history reaches back that far.
    depth: int = 0
    # The annotation whose text it is.
    annotation: str = ""


@dataclass(frozen=True, slots=True)
class Memory:
    # In story order.
    summaries: tuple[Recollection, ...] = ()
    # Always sent.
    pins: tuple[Recollection, ...] = ()
    # The most relevant first.
    secrets: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    messages: tuple[Recollection, ...] = ()

    def with_texts(self, texts: Mapping[str, str]) -> "Memory":
        """With these texts for its annotations. A step keeps none: they are stored already."""

        def filled(each: Recollection) -> Recollection:
            return replace(each, text=texts.get(each.annotation, ""))

        summaries, pins = map(filled, self.summaries), map(filled, self.pins)
        return replace(self, summaries=tuple(summaries), pins=tuple(pins))
