"""Reading JSON quickly. Lines are worked out only when somebody asks."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..problems import Place, Problem
from ..values import MAX_NESTING, whole
from .builder import duplicate
from .limits import MAX_VALUES, refusal, too_deep, too_many_values

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_TOKEN = re.compile(_STRING + r'|[\[\]{}]|[^\s,:\[\]{}"]+')
# All up to where the next value begins. An empty list or mapping counts as holding one.
_TO_A_VALUE = re.compile(rf'(?:[^",\[{{]++|{_STRING})*+(?:([,\[{{])|\Z)')
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.S)
# A line that opens a list, or starts with a key: its items may still have a line each.
_ONE_DOCUMENT = re.compile(r'\A\s*+(\[|\{.*\[[ \t]*$)|^[ \t]*"[^"\n]*"[ \t]*:', re.MULTILINE)
_UNSTORABLE = re.compile(r"\\u(0000|[dD][89a-fA-F])")


def parse_json(text: str, file: str) -> tuple[Any, list[Problem]]:
    """Raises `JSONDecodeError` if it is not JSON."""
    _limit_values(text, file)
    repeats = False

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        made = dict(pairs)
        repeats |= len(made) < len(pairs)
        return made

    try:
        data = json.loads(
            text, object_pairs_hook=mapping, parse_int=_integer, parse_float=_real, strict=False
        )
    except RecursionError:
        raise too_deep(file) from None
    level = [data]
    for _ in range(MAX_NESTING):
        inside = (part.values() if isinstance(part, dict) else part for part in level)
        if isinstance(data, dict | list):
            level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level and isinstance(data, dict | list):
        raise too_deep(file, next(line for at, line in places(text) if len(at) >= MAX_NESTING))
    data = _storable(data) if _UNSTORABLE.search(text) else data
    return data, list(_duplicates(text)) if repeats else []


def _limit_values(text: str, file: str) -> None:
    """Before any of them is built."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        beyond = next(islice(_TO_A_VALUE.finditer(text), MAX_VALUES, None), None)
        if beyond and beyond[1]:
            raise too_many_values(file, text.count("\n", 0, beyond.end()) + 1)


def strict_json(text: str) -> str:
    """Without the comments and last commas that people add. All else stays where it was."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    return text


def join_lines(text: str, file: str) -> tuple[str, list[int]]:
    """JSON lines as one list in which each keeps its line, and the numbers of the damaged ones.

    The text is empty unless half of the lines or more are objects.
    """
    if not re.search(r'^[ \t]*\{[ \t]*"', text, re.MULTILINE) or _ONE_DOCUMENT.search(text):
        return "", []
    _limit_values(text, file)
    lines, damaged, kept = text.split("\n"), list[int](), 0
    for number, line in enumerate(lines):
        line = line if _is_object(line) else strict_json(line).rstrip().removesuffix(",")
        if _is_object(line):
            lines[number], kept = "," * bool(kept) + line, kept + 1
        else:
            lines[number] = ""
            damaged += [number + 1] * bool(line.strip())
    if kept < len(damaged) or kept + len(damaged) < 2 or not kept:
        return "", []
    return "[" + "\n".join(lines) + "]", damaged


def _is_object(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and json.loads(line, strict=False) is not None
    except (ValueError, RecursionError):
        return False


def explain_json(error: json.JSONDecodeError, file: str) -> Exception:
    rest = error.doc[error.pos :].strip()
    # A cut may fall inside a word, a number or an escape.
    if re.fullmatch(r"[\w\\.+-]{0,12}", rest) or error.msg.startswith("Unterminated"):
        message, hint = "The JSON ends too soon.", "The file may be cut off: export it again."
    elif curly := re.search("[“”]", error.doc[max(error.pos - 1, 0) : error.pos + 1]):
        message = f"JSON does not read the curly quote {curly[0]} at column {error.colno}."
        hint = 'Replace the curly quotes around keys and texts with straight ones (").'
    else:
        message = f"The JSON goes wrong at column {error.colno}, at `{rest[:20].splitlines()[0]}`."
        hint = "Look for a missing or extra comma, quote or bracket."
    return refusal("bad-json", message, hint, file, error.lineno)


def places(text: str) -> Iterator[tuple[Place, int]]:
    """Every place in valid JSON, with the line of its key or item."""
    # The current index of each open list, and key of each open mapping (None before a key).
    path: list[Any] = []
    line, counted = 1, 0
    for found in _TOKEN.finditer(text):
        token = found[0]
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if token in ("]", "}"):
            path.pop()
        elif path and path[-1] is None:
            path[-1] = json.loads(token, strict=False) if "\\" in token else token[1:-1]
            yield tuple(path), line
            continue
        else:
            if path and isinstance(path[-1], int):
                path[-1] += 1
                yield tuple(path), line
            if token in ("[", "{"):
                path.append(-1 if token == "[" else None)
                continue
        if path and isinstance(path[-1], str):
            path[-1] = None


def _duplicates(text: str) -> Iterator[Problem]:
    seen: dict[Place, int] = {}
    repeated: Place | None = None
    for place, line in places(text):
        inside_repeat = repeated and place != repeated and place[: len(repeated)] == repeated
        if place in seen and not inside_repeat:
            repeated = place
            yield duplicate(str(place[-1]), seen[place], line)
        seen.setdefault(place, line)


def _integer(digits: str) -> int | float:
    """Python refuses to read an integer of thousands of digits."""
    return int(digits) if len(digits) < 300 else float(digits)


def _real(digits: str) -> int | float:
    """To the apps that write these files, `2.0` is `2`, as an id or a choice too."""
    real = float(digits)
    return int(real) if real.is_integer() and abs(real) <= 2**53 else real


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {whole(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return whole(value) if isinstance(value, str) else value
