"""The figures, as they are stored."""

import regex
from pydantic import BaseModel, ConfigDict

_UNIT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[^\W\p{Han}\p{Hiragana}\p{Katakana}]+")


class Fingerprint(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def length_of(text: str) -> int:
    """In words, and in characters where a script has no spaces."""
    return len(_UNIT.findall(text))
