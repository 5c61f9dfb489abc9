"""Reading fields of any type, so that a malformed one costs nothing but itself."""

import re
from collections.abc import Iterator
from typing import Any

from ...keywords import fold
from ...problems import Place
from ...values import BadValueError, Kind, Number, as_text, convert, whole
from ..translation import Translation
from .shapes import Json

# Counts are held to this, and it stands for "for ever".
MOST = 1_000_000
_LISTED = re.compile(r"\s*(/(?:\\.|[^/\\\n])+/[a-z]*(?=\s*(?:,|$))|(?:\{\{[^{}]*\}\}|[^,])+)")


class Fields:
    """One object of a foreign file. Null and "" mean absent."""

    def __init__(self, data: Any, at: Place, out: Translation) -> None:
        self.data: Json = data if isinstance(data, dict) else {}
        self.at = at
        self.out = out
        if data and not isinstance(data, dict):
            out.repaired(f"`{_label(at)}` is not an object, and was not read.", at)

    def has(self, key: str) -> bool:
        return self.data.get(key) not in (None, "")

    def within(self, key: str) -> "Fields":
        return Fields(self.data.get(key), (*self.at, key), self.out)

    def items(self, key: str) -> list[Any]:
        value = self.data.get(key)
        if isinstance(value, list):
            return value
        if not value:
            return []
        self.repaired(key, "is not a list, and was read as a list of one")
        return [value]

    def each(self, key: str) -> Iterator["Fields"]:
        for number, item in enumerate(self.items(key)):
            if (fields := Fields(item, (*self.at, key, number), self.out)).data:
                yield fields

    def text(self, key: str) -> str:
        value = self.data.get(key)
        if value and isinstance(value, list) and all(isinstance(line, str) for line in value):
            self.repaired(key, "is a list, and was read as lines of text")
            return clean("\n".join(value))
        return clean(self._as(key, "text", "text") or "")

    def texts(self, key: str) -> list[str]:
        items = [item for item in self.items(key) if item is not None]
        texts = [clean(as_text(item)) for item in items if not isinstance(item, list | dict)]
        if len(texts) < len(items):
            self.repaired(key, "holds something that is not text, which was not read")
        return texts

    def words(self, key: str) -> list[str]:
        """A list, or text with commas."""
        value = self.data.get(key)
        words = split_words(clean(value)) if isinstance(value, str) else self.texts(key)
        return list(dict.fromkeys(filter(None, map(str.strip, words))))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._as(key, "flag", "true or false")
        return default if value is None else value

    def number(self, key: str, least: int = 0, most: int = MOST) -> Number | None:
        value = self._as(key, "number", "a number")
        if value is not None and not least <= value <= most:
            value = min(max(value, least), most)
            self.repaired(key, f"is out of range, and was read as {value}")
        return value

    def count(self, key: str, default: Any = None, least: int = 0, most: int = MOST) -> Any:
        value = self.number(key, least, most)
        return default if value is None else int(value)

    def choice(self, key: str, words: tuple[str, ...], default: int = 0) -> int:
        """One of several, given by its number or its word."""
        written = as_text(self.data.get(key)).strip().lower()
        for number, word in enumerate(words):
            if written in (word, str(number), f"{number}.0"):
                return number
        if written:
            self.repaired(key, f"has an unknown value, and was read as `{words[default]}`")
        return default

    def repaired(self, key: str, what: str) -> None:
        at = (*self.at, key)
        self.out.repaired(f"`{_label(at)}` {what}.", at)

    def _as(self, key: str, kind: Kind, wanted: str) -> Any:
        if self.data.get(key) in (None, "", [], {}):
            return None
        try:
            return convert(self.data[key], kind)
        except BadValueError:
            self.repaired(key, f"is not {wanted}, and was not read")
            return None


def clean(text: str) -> str:
    return whole(text).replace("\r\n", "\n").replace("\r", "\n")


def split_words(text: str) -> list[str]:
    """A comma inside a /pattern/ or a macro parts nothing."""
    return [word.strip() for word in _LISTED.findall(text) if word.strip()]


class Ids:
    """Readable ids, each given once."""

    def __init__(self, *reserved: str) -> None:
        self._uses = dict.fromkeys(reserved, 1)

    def new(self, name: str, fallback: str) -> str:
        stem = "_".join(re.findall(r"[^\W_]+", fold(name))[:5])[:40].strip("_") or fallback
        id = stem = f"{fallback}_{stem}" if stem[0].isdigit() else stem
        while id in self._uses:
            self._uses[stem] += 1
            id = f"{stem}_{self._uses[stem]}"
        self._uses[id] = 1
        return id


def filled(**keys: Any) -> Json:
    """The keys that say something: every default here is empty, zero or false."""
    return {key: value for key, value in keys.items() if value}


def _label(at: Place) -> str:
    return ".".join(map(str, at))
