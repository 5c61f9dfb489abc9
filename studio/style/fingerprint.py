"""The figures, as they are stored."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from .passage import Unit

Habit = Literal[
    "similes", "questions", "exclamations", "dashes", "ellipses", "semicolons", "echoes"
]
_Amount = Annotated[float, Field(ge=0, le=1e9)]
_Share = Annotated[float, Field(ge=0, le=1)]


class _Figures(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Lengths(_Figures):
    mean: _Amount = 0
    # The standard deviation.
    spread: _Amount = 0
    # Four in five lie between these.
    short: _Amount = 0
    long: _Amount = 0


class Opening(_Figures):
    words: Annotated[str, StringConstraints(max_length=40)]
    # Of all sentences.
    share: _Share


class Fingerprint(_Figures):
    # "en", "zh" or "ja". Empty for any other.
    language: Literal["en", "zh", "ja", ""] = ""
    # What every length is counted in.
    unit: Unit = "words"
    length: int = Field(default=0, ge=0)
    sentences: Lengths = Lengths()
    paragraphs: Lengths = Lengths()
    # The share of different words in a run of 50, averaged over every such run.
    vocabulary: _Share = 0
    # The share of the text that is speech.
    dialogue: _Share = 0
    openings: tuple[Opening, ...] = Field(default=(), max_length=5)
    # Times in 1,000 words or characters, of those seen at least twice.
    habits: dict[Habit, _Amount] = {}
