"""What should be playing."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Loop:
    track: str
    volume: float
    fade_in: float
    fade_out: float


@dataclass(frozen=True, slots=True)
class Mix:
    """The lasting sound of one moment in a story. It follows from the state alone."""

    loops: tuple[Loop, ...]
    # Played in turn and again from the top, `gap` seconds apart. Empty while other music holds.
    playlist: tuple[str, ...]
    gap: float
