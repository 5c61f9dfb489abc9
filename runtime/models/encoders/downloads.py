"""How far the encoders' downloads are, for an interface that did not start them."""

from collections.abc import Callable
from pathlib import Path

from ..model import OnProgress, Progress
from .catalog import Encoder

_under_way: dict[Encoder, Progress] = {}


def download_progress() -> Progress | None:
    """Of whichever encoder is being fetched."""
    return next(iter(_under_way.copy().values()), None)


def watched(
    fetch: Callable[[Encoder, OnProgress], Path], encoder: Encoder, tell: OnProgress | None
) -> Path:
    def note(progress: Progress) -> None:
        _under_way[encoder] = progress
        if tell:
            tell(progress)

    try:
        return fetch(encoder, note)
    finally:
        _under_way.pop(encoder, None)
