"""Lines of ordinary prose that YAML would misread, and how each should be written."""

import json
import re
from collections.abc import Iterator

import yaml

from ..problems import Problem

Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

CURLY = {"“": "”", "‘": "’", "„": "“"}

_PROSE_KEYS = ("text", "label", "notify", "tell", "instruct", "end", "say", "reply")
_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:''|[^'])*'"""
_KEY = rf"""(?:{_QUOTED}|[^\s"'\[{{#*&!|>](?:[^:#]|:(?=\S)|(?<=\S)#){{0,200}}?) *:"""
_LINE = re.compile(rf"(?P<lead> *(?:- +)*)(?:(?P<key>{_KEY})(?:[ \t]+|$))?(?P<value>.*)")
_PROPERTIES = re.compile(r"(?:(?:&[\w-]+|!!\w+)(?: +|$))*")
_BLOCK = re.compile(r"[|>][-+\d]{0,2}(?:\s+#.*)?\s*")
_COMMENT = re.compile(r"(?<!\s)(?:\s{2,}+#|\s#\s(?!\d))[^\"]{0,500}$")
_RISKY = re.compile(r"""^[-?:,\[\]{}*&!|>'"%@`=]|:(\s|$)""")
_SETTING = re.compile(r"\s*(- |[a-z_]+:(\s|$))")
_CRAMPED = re.compile(r"(\s*(?:- +)*[\w-]+)(?::(?![\s/]|$)|：\s*)(.*)")
_FLOW_PIECE = re.compile(rf"(?:(?<=[\s\[{{,:])|^)(?:{_QUOTED})|.")


def quote(text: str) -> str:
    """Text in the quotes that need the fewest escapes."""
    if ('"' in text or "\\" in text) and "'" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)


def end_of_text(line: str, start: int) -> int:
    """Where the author's text ends: before a comment that is plainly one."""
    comment = _COMMENT.search(line, start + 1)
    return comment.start() if comment else len(line.rstrip())


def misread(why: str, corrected: str, line: int, *, sure: bool = True) -> Problem:
    hint = f"Write: {corrected.strip()}"
    if not sure:
        hint = f"If it is a comment, put a space after the '#'. If not, write: {corrected.strip()}"
    return Problem("needs-quotes", why, hint, "error" if sure else "warning", line=line)


def why_misread(value: str) -> str:
    meanings = {
        "{{": "a mapping",
        "{": "a mapping",
        "[": "a list",
        "*": "an alias",
        "&": "an anchor",
        "!": "a tag",
        "- ": "a list",
    }
    for start, meaning in meanings.items():
        if value.startswith(start):
            return f"YAML reads a leading '{start.strip()}' as the start of {meaning}, not as text."
    if value.startswith(("'", '"')):
        if re.fullmatch(r'"[^"]*\\[^"]*"', value):
            return "Inside double quotes, YAML reads '\\' as the start of an escape."
        return "Text that starts with a quote must end with it, and hold no other like it."
    if re.search(r":(\s|$)", value):
        return "YAML reads a colon before a space as the end of a key, not as text."
    return f"YAML does not allow unquoted text to start with '{value[:1]}'."


def in_curly_quotes(key: str, text: str, in_brackets: bool) -> bool:
    """Whether the quotes that were typed for YAML have been curled. Speech has its own."""
    closing = CURLY.get(text[:1])
    if closing is None or key in _PROSE_KEYS:
        return False
    if closing not in text:
        return in_brackets  # A comma has cut it.
    return text.index(closing) == len(text) - 1 and text[-2] not in ".,!?…—。，！？"


def straightened(line: str, number: int) -> Problem:
    why = "YAML reads curly quotes as text. To keep them, put straight ones around them."
    return misread(why, re.sub(r"(?<!\w)‘|’(?!\w)|[“”„]", '"', line), number)


def cut_by_comment(key: str, value: str, rest: str) -> bool | None:
    """Whether the `#` in `rest` belongs to the text: True if surely, False if perhaps, or None."""
    if not value:
        if re.fullmatch(r"\s*#([0-9a-fA-F]{3}){1,2}(\s+#.*)?\s*| #\d.*", rest):
            return True
        is_text = re.match(r" #[^\s#]", rest) and (key in _PROSE_KEYS or " " not in rest.strip())
        return key in _PROSE_KEYS if is_text else None
    if value.count('"') % 2 and rest.count('"') % 2:
        return True
    is_setting = re.fullmatch(r"[-+\d.%]+|(?i:true|false)|.*[=<>].*", value)
    if is_setting or key in ("when", "if", "choose") or re.match(r" #(TODO|FIXME|NOTE)", rest):
        return None
    if re.match(r" #\d", rest):
        return True
    if re.match(r" # \d+(\W*$|[,.])", rest) or re.search(r"\b(the|an?)$", value):
        return False if rest.startswith(" #") else None
    is_id = re.fullmatch(r"[a-z_][\w:./-]*", value) and key not in _PROSE_KEYS
    return False if re.match(r" #[^\s#]", rest) and not is_id else None


def mend(lines: list[str]) -> Iterator[Problem]:
    """Correct, in place, each line that YAML cannot read, so that the rest can be checked."""
    number = 0
    while number < len(lines):
        first, line = number, lines[number]
        number += 1
        if not line.strip() or line.lstrip().startswith("#") or line.startswith(("---", "%")):
            continue
        parts = _LINE.fullmatch(line)
        assert parts
        lead, key, value = parts["lead"], parts["key"], parts["value"].rstrip()
        if not key and "-" not in lead:
            if cramped := _CRAMPED.fullmatch(line):
                lines[first] = f"{cramped[1]}: {cramped[2]}"
                message = "A key must be followed by a plain colon and a space."
                yield Problem("bad-yaml", message, f"Write: {lines[first].strip()}", line=number)
                number = first
            continue
        # `- Day 1: dawn: cold` is one text, where `- notify: Clue: a vial` has a key.
        if key and "-" in lead and not re.fullmatch(rf"([a-z_]\w*|<<|{_QUOTED}) *:", key):
            if _reads(value) or not value:
                continue
            key, value = None, line[len(lead) :].rstrip()
        bare = _PROPERTIES.sub("", value, count=1)
        if not bare or bare.startswith("#"):
            continue
        number = _end_of_value(lines, number, len(lead) if key else lead.rindex("-"), bare)
        more = lines[first + 1 : number]
        if _BLOCK.fullmatch(bare) or _reads("\n ".join([value, *more])):
            continue
        if value.endswith((",", "[", "{")) and value.startswith(("[", "{")) and "{{" not in value:
            continue
        if more and _SETTING.match(more[0]):
            # The lines below are keys at the wrong depth, and no part of this text.
            number, more = first + 1, []
            if _reads(value):
                continue
        start = len(line.rstrip()) - len(value)
        end = end_of_text(line, start)
        text = " ".join([line[start:end], *(part.strip() for part in more if part.strip())])
        closed = text + {"[": "]", "{": "}"}.get(text[0], "")
        unclosed = closed != text and not text.startswith("{{") and _reads(closed)
        mended = closed if unclosed else _mend_value(text)
        if re.match(r"\{\s*\w+: ", text) and not mended.startswith("{"):
            continue  # A broken mapping, and no prose.
        lines[first:number] = [line[:start] + mended + line[end:], *[""] * len(more)]
        if unclosed:
            message = f"The '{text[0]}' on this line is never closed."
            yield Problem("bad-yaml", message, f"Write: {lines[first].strip()}", line=first + 1)
            continue
        inside = not mended.startswith(("'", '"'))
        why = "Text inside brackets needs quotes when it holds any of , : # * [ ] { }."
        yield misread(why if inside else why_misread(text), lines[first], first + 1)


def _end_of_value(lines: list[str], number: int, indent: int, value: str) -> int:
    """The index just past the last line of the value that began on the line before `number`."""
    end = number
    for index in range(number, len(lines)):
        text = lines[index].lstrip(" ")
        if not text.strip() or (text.startswith("#") and value[0] not in "|>\"'"):
            continue
        closes = value[0] in "[{" and text[0] in "]}"
        if len(lines[index]) - len(text) <= indent and not closes:
            break
        end = index + 1
    return end


def _reads(value: str, template: str = "key: {}") -> bool:
    if template == "key: {}" and not _RISKY.search(value):
        return True
    # Only the slower parser takes JSON's escapes for emoji.
    value = re.sub(r"\\u[dD][89a-fA-F]\w\w", "x", value)
    try:
        for _ in zip(range(10_000), yaml.parse(template.format(value), Parser), strict=False):
            pass
    except yaml.YAMLError:
        return False
    return True


def _mend_value(text: str, depth: int = 0) -> str:
    """Quote the text, or only the parts that need it where it is a list or a mapping."""
    is_flow = text[:1] + text[-1:] in ("[]", "{}") and not text.startswith("{{") and depth < 8
    if is_flow and (items := _flow_items(text[1:-1])) is not None:
        if text[0] == "[":
            return "[" + ", ".join(_mend_item(item.strip(), depth) for item in items) + "]"
        pairs: list[list[str]] = []
        for item in items:
            if pair := re.fullmatch(rf"\s*([\w.*-]+|{_QUOTED}):\s+(.*)", item):
                pairs.append([pair[1], pair[2]])
            elif pairs:
                pairs[-1][1] += f",{item}"
        if pairs and items[0].lstrip().startswith(pairs[0][0]):
            inner = (f"{key}: {_mend_item(value.strip(), depth)}" for key, value in pairs)
            return "{" + ", ".join(inner) + "}"
    if re.fullmatch(r'"[^"]*\\[^"]*"|\'(?=.*\w\'\w).*\'|"[^"]*|"[^"]* "[^"]*".*"', text):
        # These quotes were meant for YAML, and are no part of the text.
        return quote(text[1:].removesuffix(text[0]))
    return quote(text)


def _mend_item(item: str, depth: int) -> str:
    if re.fullmatch(rf"{_QUOTED}|\*[\w-]+|", item) and _reads(item, "[{}]"):
        return item
    if _RISKY.search(item.lstrip("-")) or re.search(r"[,\[\]{}]|(^|\s)#", item):
        return _mend_value(item, depth + 1)
    return item


def _flow_items(inside: str) -> list[str] | None:
    """The parts between the outermost commas, or None if the brackets do not pair up."""
    items, depth = [""], 0
    for piece in _FLOW_PIECE.findall(inside):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if depth < 0:
            return None
        if piece == "," and not depth:
            items.append("")
        else:
            items[-1] += piece
    return None if depth else items
