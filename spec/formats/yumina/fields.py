"""Reading objects that nobody has validated, and remembering what was left unread."""

from __future__ import annotations

import json
import math
from collections.abc import Collection, Container
from typing import Any

from ...patterns import as_pattern
from ...problems import Place
from ...values import (
    MAX_NESTING,
    BadValueError,
    Kind,
    Number,
    a_kind,
    convert,
    is_number,
    kind_of,
    resolve,
    tidy,
    whole,
)
from .report import Finding, Report

Json = dict[str, Any]

# Leaves room for the keys that lead to a value in the native file.
_DEEPEST = MAX_NESTING - 8
_LARGEST = 999_999_999


def plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON that can be stored. What cannot be becomes null."""
    if type(value) is str:
        return whole(value)
    if value is None or type(value) is bool:
        return value
    if isinstance(value, str):
        text = resolve(value)
        return whole(text) if isinstance(text, str) else text
    if isinstance(value, dict | list) and depth >= _DEEPEST:
        return None
    if isinstance(value, dict):
        return {whole(str(key)): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item, depth + 1) for item in value]
    try:
        return tidy(value) if is_number(value) else value
    except BadValueError:
        return None


def decoded(value: Any) -> Any:
    """The list or object that a text spells in JSON; anything else as it is."""
    if isinstance(value, str) and value.lstrip("\ufeff \t\r\n").startswith(("[", "{")):
        try:
            return plain(json.loads(value.lstrip("\ufeff")))
        except (ValueError, RecursionError):
            pass
    return value


def written(keys: Json, **defaults: Any) -> Json:
    """The keys that are worth writing: neither empty nor at their native default."""
    return {
        key: value
        for key, value in keys.items()
        if value not in (None, "", [], {}) and value != defaults.get(key)
    }


class Fields:
    """One object of the file. Null is absent, and a field of the wrong type is its default."""

    def __init__(self, data: Json, report: Report, at: Place = (), about: str = "") -> None:
        self.data = data
        self.at = at
        # How a report names the part that this is, or is in.
        self.about = about
        self._report = report
        self._unread = {key for key, value in data.items() if value not in (None, "", [], {})}
        self._inner: dict[str, Fields | list[Fields]] = {}
        # The items of its lists that are not objects.
        self._odd: dict[str, list[Any]] = {}
        self._kept_whole = False

    def repaired(self, message: str, *keys: str) -> None:
        self._report.add(Finding(message, runs=True), self.about, (*self.at, *keys))

    def will_not_run(self, message: str, *keys: str, hint: str = "") -> None:
        self._report.add(Finding(message, runs=False, hint=hint), self.about, (*self.at, *keys))

    def value(self, key: str) -> Any:
        self._unread.discard(key)
        return self.data.get(key)

    def text(self, key: str, default: str = "") -> str:
        return self._as("text", key) or default

    def flag(self, key: str, default: bool = False) -> bool:
        found = self._as("flag", key)
        return default if found is None else found

    def number(self, key: str, low: float = -math.inf, high: float = math.inf) -> Number | None:
        found = self._as("number", key)
        if found is None or low <= found <= high:
            return found
        nearest = tidy(min(max(found, low), high))
        self.repaired(f"`{key}` is out of range, and is read as {nearest}.", key)
        return nearest

    def count(self, key: str, low: int = 0, high: int = _LARGEST) -> int | None:
        found = self.number(key, low, high)
        return None if found is None else math.ceil(found)

    def choice(self, key: str, options: Collection[str], default: str = "") -> str:
        found = self.text(key, default)
        if found == default or found in options:
            return found
        if near := next((one for one in options if one.lower() == found.strip().lower()), None):
            self.repaired(f"`{key}` is read as `{near}`.", key)
            return near
        self.refuse(key, f"one of {', '.join(options)}")
        return default

    def texts(self, key: str) -> list[str]:
        found = self.value(key)
        listed = found if isinstance(found, list) else [found]
        usable = [item for item in listed if isinstance(item, str) or is_number(item)]
        if len(usable) + listed.count(None) < len(listed):
            self.refuse(key, "a list of texts")
        elif found and not isinstance(found, list):
            self.repaired(f"`{key}` is one text, and is read as a list of one.", key)
        return [str(item) for item in usable if str(item).strip()]

    def keywords(self, key: str) -> list[str]:
        """Yumina's patterns always ignore case, and ours do with the `i` flag."""
        patterns = ((word, as_pattern(word)) for word in self.texts(key))
        return [f"{p.source}i" if p and "i" not in p.flags else word for word, p in patterns]

    def part(self, key: str) -> Fields:
        """The object under a key. What it leaves unread stays with this one."""
        if not isinstance(inner := self._inner.get(key), Fields):
            found = decoded(self.value(key))
            if found and not isinstance(found, dict):
                self.refuse(key, "an object")
            data = found if isinstance(found, dict) else {}
            inner = self._inner[key] = Fields(data, self._report, (*self.at, key), self.about)
        return inner

    def parts(self, key: str, noun: str = "") -> list[Fields]:
        """The objects listed under a key. With a noun, reports name each one by it."""
        if isinstance(inner := self._inner.get(key), list):
            return inner
        found = decoded(self.value(key)) or []
        if isinstance(found, dict):
            self.repaired(f"`{key}` is an object, and is read as a list.", key)
            by_id = all(isinstance(item, dict) for item in found.values())
            found = [{"id": id, **item} for id, item in found.items()] if by_id else [found]
        listed = found if isinstance(found, list) else [found]
        if odd := [item for item in listed if not isinstance(item, dict | None)]:
            self.repaired(f"What `{key}` holds besides objects is set aside.", key)
            self._odd[key] = odd
        inner = self._inner[key] = [
            Fields(item, self._report, (*self.at, key, n), _called(noun, item, n) or self.about)
            for n, item in enumerate(listed)
            if isinstance(item, dict)
        ]
        return inner

    def id(self, taken: Container[str], fallback: str) -> str:
        """Its own id, unless it has none or another part came first."""
        own = self.text("id").strip() and self.text("id")
        id = free(own or fallback, taken)
        if own and id != own:
            self.repaired("An id is used twice, so the later use has a number added.", "id")
        elif not own:
            self.repaired("A missing id is made up.")
        return id

    def refuse(self, key: str, wanted: str) -> None:
        self.repaired(f"`{key}` is not {wanted}, so what cannot be read is set aside.", key)
        self.keep(key)

    def meant(self, value: Any, kind: Kind) -> Any:
        """A number or a flag that was typed as text, as what it spells. Anything else as it is."""
        if not isinstance(value, str):
            return value
        try:
            converted = convert(value, kind)
        except BadValueError:
            return value
        self.repaired(f"A value that is written as text is read as {a_kind(kind)}.")
        return converted

    def keep(self, *keys: str) -> None:
        """Have these fields go to `extras` as they are, though they have been read."""
        self._unread.update(key for key in keys if self.data.get(key) is not None)

    def keep_all(self) -> None:
        self._kept_whole = True

    def extras(self) -> Json:
        """All that is unread, for the native part's `extras`. It is given out only once."""
        rest = self._rest()
        self._unread, self._inner, self._kept_whole = set(), {}, False
        return {"yumina": rest} if rest else {}

    def _rest(self) -> Json:
        if self._kept_whole:
            return self.data
        rest = {key: value for key, value in self.data.items() if key in self._unread}
        for key, inner in self._inner.items():
            if isinstance(inner, Fields):
                left = inner._rest()
            else:
                left = [found for item in inner if (found := item._rest())]
                left += self._odd.get(key, [])
            if left:
                rest.setdefault(key, left)
        return rest

    def _as(self, kind: Kind, key: str) -> Any:
        found = self.value(key)
        if found is None or found == "":
            return None
        if kind_of(found) == kind:
            return found
        try:
            converted = convert(found, kind)
        except BadValueError:
            return self.refuse(key, a_kind(kind))
        if kind != "text":
            self.repaired(f"`{key}` has the wrong type, and is read as {a_kind(kind)}.", key)
        return converted


def free(id: str, taken: Container[str]) -> str:
    """The id, or the like with a number. Doubling finds one quickly among many twins."""
    if id not in taken:
        return id
    used, unused = 1, 2
    while f"{id}-{unused}" in taken:
        used, unused = unused, unused * 2
    while unused - used > 1:
        middle = (used + unused) // 2
        used, unused = (middle, unused) if f"{id}-{middle}" in taken else (used, middle)
    return f"{id}-{unused}"


def _called(noun: str, item: Json, index: int) -> str:
    name = item.get("name") or item.get("id")
    if noun and isinstance(name, str):
        return f"the {noun} '{' '.join(name.split())[:60]}'"
    return noun and f"{noun} {index + 1}"
