"""Making a YAML file say something else, without disturbing a line that need not change."""

import re
from functools import lru_cache
from typing import Any

import yaml

from ..loading.builder import Builder
from ..loading.syntax import parse_yaml
from ..loading.text import decode
from ..problems import LoadError
from ..values import resolve
from .lines import hunks, lines_of, text_of, written_like
from .merging import patched
from .nodes import root_of
from .restating import Restater, same
from .yamltext import to_yaml

# One round may leave work for the next, as when an alias must not follow its changed anchor.
_ROUNDS = 6


def edited(written: bytes, patch: dict[str, Any]) -> bytes | None:
    """The file with the patch in it, or None if that cannot be done so that it means the same."""
    try:
        text = text_of(written)
        new = revised(text, patched(data_of(text), patch))
    except LoadError:
        return None
    return None if new is None else written_like(written, new)


def data_of(text: str) -> Any:
    """As the loader reads it, slips forgiven; not to be changed in place. Raises `LoadError`."""
    return _read(text)[0].data


def revised(text: str, data: dict[str, Any]) -> str | None:
    """A text that reads back as `data`, or None. Raises `LoadError` if `text` cannot be read."""
    built, understood = _read(text)
    if same(built.data, data):
        return text
    try:
        new = _restated(understood, built, data)
    except (LoadError, yaml.YAMLError):
        return None
    if new is None:
        return None
    kept = new if understood == text else _with_own_lines(text, understood, new)
    is_open_ended = bool(text) and not text.endswith("\n")
    closest = (kept.removesuffix("\n"), kept) if is_open_ended else (kept,)
    return next((each for each in closest if each == new or _says(each, data)), new)


# Each edit of a run starts from the text that the last one read back.
@lru_cache(maxsize=2)
def _read(text: str) -> tuple[Builder, str]:
    """The text comes back as the parser took it: with no fence, and misread lines corrected."""
    decoded = decode(text.encode(), "")
    built, lines = parse_yaml(decoded, "")
    is_as_written = "".join(lines) == re.sub("[\n\x85\u2028\u2029]", "", decoded)
    return built, decoded if is_as_written else "\n".join(lines)


def _restated(text: str, built: Builder, data: dict[str, Any]) -> str | None:
    errors = _errors(built)
    for _ in range(_ROUNDS):
        if not text.endswith("\n") and text:
            text += "\n"
            built, text = _read(text)
        if root := root_of(text):
            text = Restater(text).whole(root, built.data, data)
        elif built.data is None:
            text += to_yaml(resolve(data))
        built, text = _read(text)
        if same(built.data or {}, data, ordered=False) and _errors(built) <= errors:
            return text
    return None


def _errors(built: Builder) -> int:
    return sum(problem.severity == "error" for problem in built.problems)


def _says(text: str, data: dict[str, Any]) -> bool:
    try:
        return same(data_of(text), data, ordered=False)
    except LoadError:
        return False


def _with_own_lines(text: str, understood: str, new: str) -> str:
    """The change alone, so that a slip elsewhere is left for its author to mend."""
    own = lines_of(text if text.endswith("\n") else text + "\n")
    before = lines_of(understood if understood.endswith("\n") else understood + "\n")
    for start, end, lines in [*hunks(before, lines_of(new))][::-1]:
        own[start:end] = lines
    return "".join(own)
