"""The grammar of a request in plain English: its clauses, conditions, lists and numbers."""

import re
from typing import NamedTuple

from ....runtime.canon.prose import SPEECH

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS = {word: n for n, word in enumerate(_COUNTS)} | {"twenty": 20, "fifty": 50}
NUMBER = rf"(?:-?\b\d{{1,9}}|\b(?:{'|'.join(_NUMBERS)}))\b(?!\.\d)"
_LEVEL = rf"(?P<level>{NUMBER}|full|max(?:imum)?|empty|nothing)%?"
_WHEN = r"\b(?:when(?:ever)?|if|once|as soon as)"
_SUBJECT = r"(?P<subject>[\w'’ -]{1,60}?)"
_SIGNS = {
    "<": "below|under|less than",
    ">": "above|over|past|more than|exceeds|passes",
    "<=": "at most|drops?|falls?|sinks?|down|out|gone|ends|expires|empty|nothing",
    ">=": "at least|rises?|climbs?|up|full|max|maximum",
}
_MOVES = (
    r"(?:is|are|reach(?:es)?|hits?|drops?|falls?|sinks?|go(?:es)?|gets?|rises?|climbs?"
    r"|passes|exceeds)"
)
_TOWARDS = r"(?: down| up)?(?: (?:to|at least|at most|at|below|under|above|over|past|\w+ than))?"
_QUOTED = r"""["“'‘](?P<words>[^"”]{1,400}?)["”'’](?!\w)"""
_CONDITIONS = (
    rf"{_WHEN} (?:the player|I|you) (?:says?|mentions?|types?) (?:{_QUOTED}|(?P<word>\w+))",
    rf"{_WHEN} {_SUBJECT} {_MOVES}{_TOWARDS} {_LEVEL}",
    rf"{_WHEN} {_SUBJECT} (?:runs? out|is gone|expires|fills up)\b",
    r"(?<!starts )(?<!start )(?<!starting )"
    rf"\b(?:at|below|above) {_LEVEL} (?!turns?\b)(?P<subject>\w+)",
    rf"\b(?:every|each|per) (?:(?P<every>{NUMBER}) )?turns?\b",
    rf"\b(?:(?:on|at) turn (?P<turn>{NUMBER})|after (?P<after>{NUMBER}) turns?\b)",
    rf"{_WHEN} (?P<shows>[^,\"]{{5,120}})(?=,|$)",
)
_BREAK = re.compile(
    rf"[;\n]|(?<=[.!?])\s+|,? (?:where|so that) "
    rf"|, (?:and|but) (?={_WHEN}\b|at {NUMBER})| and (?=(?:add|remove|delete|rename|track) )",
    re.I,
)
_POLITE = re.compile(
    r"^(?:(?:please|also|and|then|now|(?:can|could|would) you|I(?: would|'d) like to|I want to"
    r"|(?:add|make|create|write) a rule(?: that| so)?:?),?(?: |$))+",
    re.I,
)
_OWNER = re.compile(r"^(?:(?:the|an?|some|my|your|his|her|their|its|\w+['’]s)\s+)+", re.I)


class Level(NamedTuple):
    """A number's value is compared. With no `sign`, the request says only "at"."""

    subject: str
    sign: str
    # None for the end of its range that the sign points to.
    value: int | None


class Clause(NamedTuple):
    text: str
    # What it asks for apart from its rule.
    head: str
    # A level, or a trigger as a world spells it.
    when: Level | str | None = None
    then: str = ""


def clauses(request: str) -> list[Clause]:
    # No sentence ends within quotation marks.
    masked = SPEECH.sub(lambda speech: re.sub("[.!?]", "x", speech[0]), request)
    edges = [0, *(at for found in _BREAK.finditer(masked) for at in found.span()), len(request)]
    parts = (request[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    pieces = (_POLITE.sub("", " ".join(part.split())) for part in parts)
    return [_clause(text) for piece in pieces if (text := piece.strip(" .!?,"))]


def number(written: str) -> int:
    return _NUMBERS[written.lower()] if written.lower() in _NUMBERS else int(written)


def numbers(text: str) -> list[int]:
    return [number(each) for each in re.findall(NUMBER, text, re.I)]


def bare(phrase: str) -> str:
    """Without its article or owner."""
    return _OWNER.sub("", phrase.strip(" ,:\"“”'")).strip()


def listed(text: str) -> list[str]:
    return [item for each in re.split(r",|\band\b|&", text) if (item := each.strip())]


def quoted(text: str) -> str:
    found = re.search(rf"(?<!\w){_QUOTED}", text)
    return found["words"] if found else ""


def like(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.I)


def sentence(words: str) -> str:
    words = words.strip()
    return words[:1].upper() + words[1:] + "." * (words[-1:] not in '.!?"”')


def _clause(text: str) -> Clause:
    found = next(filter(None, (like(pattern, text) for pattern in _CONDITIONS)), None)
    if not found:
        return Clause(text, text)
    before = text[: found.start()].strip(" ,:")
    after = re.sub(r"^then ", "", text[found.end() :].strip(" ,:"))
    head, then = (before, after) if after else ("", before)
    # In "add hunger that rises by 5 every turn", the thing is named along with its rule.
    if not after and (named := like(r"^((?:add|track) (.+?)),? (?:that|which) (.+)", before)):
        head, then = named[1], f"{named[2]} {named[3]}"
    return Clause(text, re.sub(r",? and$", "", head), _when(found), then)


def _when(found: re.Match[str]) -> Level | str:
    got = {key: value for key, value in found.groupdict().items() if value}
    if words := got.get("words") or got.get("word"):
        return f'player says "{words}"'
    if "shows" in got:
        return f'story shows "{got["shows"].strip()}"'
    if turn := got.get("turn") or got.get("after"):
        return f"turn {number(turn)}"
    if "subject" not in got:
        return f"every {number(got['every'])} turns" if "every" in got else "every turn"
    rest = found[0].replace(got["subject"], "", 1)
    sign = next((sign for sign, cue in _SIGNS.items() if like(rf"\b(?:{cue})\b", rest)), "")
    return Level(bare(got["subject"]), sign, next(iter(numbers(got.get("level", ""))), None))
