"""The 37 dimensions, and which of them a book is held to."""

from dataclasses import dataclass
from pathlib import Path

from ...style.phrases import Phrases, data_in
from ..records import Steering

DATA = Path(__file__).with_name("data")
_EVERY_BOOK = {1, 2, 3, 6, 7, 8, 9, 10, 16, 17, 19, 20, 21, 22, 23, 24, 26, 27, 32, 33}
_BY_KINSHIP = {"original": (), "spin_off": (28, 29, 30, 31), "fan_fiction": (34, 35, 36, 37)}


@dataclass(frozen=True, slots=True)
class Dimension:
    number: int
    # A finding's `check`.
    name: str
    # For a model, to which yes means a fault. Empty if code counts it.
    question: str = ""


@dataclass(frozen=True, slots=True)
class Genre:
    name: str
    called: Phrases
    # The numbers of dimensions.
    adds: tuple[int, ...]
    # Words that it wears out.
    tired: tuple[str, ...]


DIMENSIONS = tuple(
    Dimension(int(each["number"]), each["name"], each.get("question", ""))
    for each in data_in(DATA / "dimensions.yaml")
)
GENRES = {
    name: Genre(
        name,
        Phrases(each.get("called", ())),
        tuple(map(int, each["adds"])),
        tuple(each.get("tired", ())),
    )
    for name, each in data_in(DATA / "genres.yaml").items()
}


def genres_of(written: str) -> list[Genre]:
    """All that it names, so that "gothic romance" is both."""
    words = written.replace("-", " ").replace("_", " ")
    return [each for each in GENRES.values() if each.called.find(words)] or [GENRES["general"]]


def chosen(steering: Steering) -> list[Dimension]:
    numbers = _EVERY_BOOK.union(
        _BY_KINSHIP[steering.kinship], *(genre.adds for genre in genres_of(steering.genre))
    )
    return [each for each in DIMENSIONS if each.number in numbers]


def judged(steering: Steering) -> list[Dimension]:
    """Those that a model must judge."""
    return [each for each in chosen(steering) if each.question]
