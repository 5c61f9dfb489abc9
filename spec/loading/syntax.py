"""Parsing YAML, forgiving what can only mean one thing and explaining the rest."""

import re
from dataclasses import replace

import yaml

from ..problems import LoadError, Problem
from .builder import Builder
from .limits import refusal, too_deep
from .prose import Parser, mend

_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
HARD_SPACE = "\xa0\u2007\u202f"
_PASTED = re.compile(rf"^ ?[{HARD_SPACE}]|^ *(?:-|(?:- )?[\w-]+:)[{HARD_SPACE}]", re.M)
_STRUCTURE = re.compile(
    rf"^[ {HARD_SPACE}]*(?:-[ {HARD_SPACE}]+)*(?:[\w-]+:[ {HARD_SPACE}]+(?:[\[{{].*)?)?", re.M
)
_ODD_BREAK = re.compile("[\x85\u2028\u2029]")
_TABBED = re.compile(r"^ *\t[ \t]*(?=\S)", re.M)


def parse_yaml(text: str, file: str) -> tuple[Builder, list[str]]:
    """The data with the problems that did not stop the reading, and the lines it came from."""
    if control := _CONTROL.search(text):
        message = f"This line holds the invisible control character U+{ord(control[0]):04X}."
        hint = "Delete it, and save the file as plain UTF-8 text."
        raise refusal(
            "bad-character", message, hint, file, text.count("\n", 0, control.start()) + 1
        )
    if any(space in text for space in HARD_SPACE) and _PASTED.search(text):
        # Web pages and word processors turn the spaces that YAML counts into non-breaking ones.
        text = _STRUCTURE.sub(lambda found: re.sub(f"[{HARD_SPACE}]", " ", found[0]), text)
    try:
        lines = re.split("[\n\x85\u2028\u2029]", text) if _has_odd_breaks(text) else None
        lines = lines or text.split("\n")
        return _build(text, lines, file), lines
    except yaml.YAMLError:
        lines = _untabbed(_ODD_BREAK.sub(" ", text)).split("\n")
    problems = list(mend(lines))
    try:
        built = _build("\n".join(lines), lines, file)
    except yaml.YAMLError as error:
        problems.append(_explain(error, lines))
        problems.sort(key=lambda problem: problem.line)
        raise LoadError(replace(problem, file=file) for problem in problems) from None
    built.problems += problems
    return built, lines


def _has_odd_breaks(text: str) -> bool:
    return not text.isascii() and bool(_ODD_BREAK.search(text))


def _build(text: str, lines: list[str], file: str) -> Builder:
    try:
        return Builder(lines, file).build(yaml.parse(text, Parser))
    except yaml.MarkedYAMLError as error:
        if "Unicode character escape" not in str(error.problem):
            raise
        # libyaml refuses an emoji written as JSON writes it, in two halves.
        try:
            return Builder(lines, file).build(yaml.parse(text, yaml.BaseLoader))
        except (ValueError, OverflowError):
            raise error from None


def _untabbed(text: str) -> str:
    """Tabs have one meaning where every indent starts with one; beside spaces they have several."""
    text = re.sub(r"^[ \t]+$", "", text, flags=re.M)
    if re.search(r"^ +[^\s#]", text, re.M):
        return text
    text = re.sub(r"^(\t*)-\t", r"\1- ", text, flags=re.M)
    return re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), text, flags=re.M)


def _explain(error: yaml.YAMLError, lines: list[str]) -> Problem:
    said = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    found = getattr(error, "problem_mark", None)
    began = getattr(error, "context_mark", None) or found
    at, opened = (min(mark.line, len(lines) - 1) if mark else 0 for mark in (found, began))

    def problem(code: str, line: int, message: str, hint: str) -> Problem:
        return Problem(code, message, hint, line=line + 1)

    if "nesting" in said:
        # Some builds of libyaml give up while looking ahead, before our own limit is reached.
        return too_deep("", at + 1).problems[0]
    if _TABBED.match(lines[at]):
        tabbed = [str(number) for number, line in enumerate(lines, 1) if _TABBED.match(line)]
        others = f" Lines with such tabs: {', '.join(tabbed[:20])}." if len(tabbed) > 1 else ""
        message = "This line is indented with a tab, in a file that is indented with spaces."
        return problem("bad-indent", at, message, f"Replace each tab with spaces.{others}")
    if "escape" in said or "hexdecimal" in said:
        hint = "Write `\\\\` for a backslash, or use single quotes."
        return problem(
            "bad-yaml", at, "Inside double quotes, this '\\' starts no known escape.", hint
        )
    if "quoted scalar" in said:
        return problem("bad-yaml", opened, "The quote opened here is never closed.", "Close it.")
    if "flow" in said:
        hint = "Close it, put commas between its parts, and quote text that holds , : # [ or {."
        return problem(
            "bad-yaml", opened, f"The bracket opened here goes wrong by line {at + 1}.", hint
        )
    if "simple key" in said:
        hint = "Write `key: value`. If it continues a text, indent it under a line ending in `|`."
        return problem(
            "bad-yaml", opened, f"`{lines[opened].strip()[:60]}` has no key before it.", hint
        )
    if "block" in said or "mapping values" in said or "document start" in said:
        hint = (
            "Line it up with the keys or `-` items beside it, and look at the line above. "
            "For several lines of text, end the key's line with `|`."
        )
        message = f"`{lines[at].strip()[:60]}` does not fit at this indent."
        return problem("bad-indent", at, message, hint)
    hint = "If it is text, put it in quotes after a key."
    return problem("bad-yaml", at, f"`{lines[at].strip()[:60]}` cannot be read as YAML.", hint)
