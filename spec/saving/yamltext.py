"""Plain data as the YAML that a person would write, which reads back exactly."""

import re
from decimal import Decimal
from typing import Any

import yaml

from ..loading.syntax import HARD_SPACE
from ..values import Plain, resolve

_WIDTH = 100
# Only between double quotes do these survive: controls, YAML's other line breaks, and a BOM.
_UNSEEN = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff"
_ESCAPED = re.compile(rf'[{_UNSEEN}{HARD_SPACE}\t\n"\\]')
_ESCAPES = {"\t": r"\t", "\n": r"\n", "\r": r"\r", '"': r"\"", "\\": r"\\"}
# The reader takes a non-breaking space in these places for an indent pasted from a web page.
_NO_BLOCK = re.compile(rf"[{_UNSEEN}]|^ *(?:-|(?:- )?[\w-]+:)?[{HARD_SPACE}]", re.MULTILINE)
_NOT_PLAIN = re.compile(
    rf"""[{_UNSEEN}{HARD_SPACE}\t\n]|^[-?:,\[\]{{}}#&*!|>'"“‘„%@`\s]|^\.\.\.|:(\s|$)|\s#|\s$|^$"""
)
_RESOLVER: Any = yaml.resolver.Resolver()


class Line(str):
    """An expression or the like, which stays on its key's line however long it is."""

    __slots__ = ()


def to_yaml(data: dict[str, Any]) -> str:
    """A whole file, with a blank line around each section and each of its longer parts."""
    return spaced([pair(key, value, "", top=True) for key, value in data.items()], "")


def spaced(parts: list[str], last: str) -> str:
    """The parts, to follow `last`. A blank line after `|+` would become part of its text."""
    joined: list[str] = []
    for part in parts:
        roomy = part.count("\n") > 1 or last.count("\n") > 1
        joined.append("\n" * bool(last and roomy and not last.endswith("\n\n")) + part)
        last = part
    return "".join(joined)


def pair(key: str, value: Any, indent: str, *, top: bool = False) -> str:
    name = _scalar(key)
    # YAML looks only so far for a key's colon.
    lead = f"{indent}{name}:" if len(name) < 200 else f"{indent}? {name}\n{indent}:"
    if short := _short(value, len(lead), braces=not top):
        return f"{lead} {short}\n"
    if isinstance(value, str):
        return f"{lead} {block_text(value, indent + '  ')}"
    return f"{lead}\n" + (spaced if top else _close)(members(value, indent + "  "), "")


def members(value: dict[str, Any] | list[Any], indent: str) -> list[str]:
    if isinstance(value, dict):
        return [pair(key, item, indent) for key, item in value.items()]
    return [_item(item, indent) for item in value]


def _close(parts: list[str], _last: str) -> str:
    return "".join(parts)


def _item(value: Any, indent: str) -> str:
    if short := _short(value, len(indent) + 1, braces=False):
        return f"{indent}- {short}\n"
    if isinstance(value, str):
        return f"{indent}- {block_text(value, indent + '  ')}"
    return f"{indent}- " + "".join(members(value, indent + "  "))[len(indent) + 2 :]


def _short(value: Any, column: int, *, braces: bool) -> str:
    """The value on one line, if it reads well so."""
    if isinstance(value, str):
        is_prose = " " in value or not value.isascii()
        fits = len(value) < _WIDTH - column or isinstance(value, Line) or not is_prose
        return _scalar(value) if (fits and "\n" not in value) or not value.strip() else ""
    if not isinstance(value, dict | list) or not value:
        return flow(value)
    items = list(value.values()) if isinstance(value, dict) else value
    if (isinstance(value, dict) and not braces) or not all(map(_is_word, items)):
        return ""
    return text if len(text := flow(value)) < _WIDTH - column else ""


def _is_word(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= 30 and "\n" not in value and not isinstance(value, Line)
    return not isinstance(value, dict | list) or not value


def flow(value: Any) -> str:
    match value:
        case dict():
            pairs = (f"{flow(key)}: {flow(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        case list():
            return "[" + ", ".join(map(flow, value)) + "]"
        case str():
            return _quoted(value) if re.search(r"[,\[\]{}?:]", value) else _scalar(value)
        case bool() | None:
            return {True: "true", False: "false", None: "null"}[value]
    return _number(value)


def _number(value: float) -> str:
    digits = format(Decimal(repr(value)), "f").removesuffix(".0")
    if resolve(Plain(digits)) == value:
        return digits
    return f"!!{type(value).__name__} {value!r}"


def _scalar(text: str) -> str:
    """Quoted where any reader of YAML would take it for something else: `007`, `no`, `12:30`."""
    if _NOT_PLAIN.search(text) or not isinstance(resolve(Plain(text)), str):
        return _quoted(text)
    is_text = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).endswith(":str")
    return text if is_text else _quoted(text)


def _quoted(text: str) -> str:
    found = set(_ESCAPED.findall(text))
    if found and found <= {'"', "\\"} and "'" not in text:
        return f"'{text}'"
    return double_quoted(text)


def double_quoted(text: str) -> str:
    return f'"{_escaped(text)}"'


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04x}", text)


def block_text(text: str, indent: str) -> str:
    if _NO_BLOCK.search(text):
        lines = [re.sub("^ ", r"\\ ", _escaped(line)) for line in re.split("(?<=\n)(?=.)", text)]
        return '"' + f"\\\n{indent}".join(lines) + '"\n'
    depth = "2" if text.lstrip("\n")[0] in " \t" else ""
    ending = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    lines = text.removesuffix("\n").split("\n")
    return f"|{depth}{ending}\n" + "".join(f"{indent}{line}\n" if line else "\n" for line in lines)
