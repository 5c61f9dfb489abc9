"""Patterns that cannot be read, or that could hold up a turn."""

import re
from collections.abc import Iterable, Iterator
from time import thread_time

from ..expressions import Call, Constant, walk
from ..patterns import TIME_LIMIT, Pattern, as_pattern, is_slashed
from ..problems import FormatError, Place
from ..triggers import Says
from ..world import World
from .findings import Findings

# Seconds for all the patterns of a world.
BUDGET = 1.5
# How long an awkward text is: a sentence, or for a repeat inside a repeat a paragraph.
_RUN, _LONG_RUN = 120, 700
_MOST_UNITS = 12

_PIECE = re.compile(
    r"(?P<syntax>\(\?(?:<\w+>|<?[:=!])|\{\d[\d,]*\}|\\[bB1-9]|[()|*+?^$])"
    r"|\[(?P<members>(?:\\.|[^\]\\])*)\]|\\[pP]\{\w*\}|\\u[0-9a-fA-F]{4}|\\?.",
    re.DOTALL,
)
_EXAMPLES = {
    **dict.fromkeys((".", r"\w", r"\S", r"\D"), "a"),
    **dict.fromkeys((r"\s", r"\W"), " "),
    **{r"\d": "1", r"\n": "\n", r"\r": "\r", r"\t": "\t"},
}
_REPEAT = re.compile(r"(?<!\\)(?:[*+{]|(?<![(*+?}])\?)")
_NESTED_REPEAT = re.compile(r"[*+?}][^()*+?}]*\)+[*+{]")
_REPEATED_GROUP = re.compile(r"\)[*+{]")


def check_patterns(findings: Findings) -> None:
    places: dict[str | Pattern, Place] = {}
    for at, written in _patterns(findings.world):
        places.setdefault(written, at)
    # The likeliest go first, in case time runs out.
    waiting = sorted(places, key=lambda written: not _REPEATED_GROUP.search(str(written)))
    deadline = thread_time() + BUDGET
    for done, written in enumerate(waiting):
        if thread_time() > deadline:
            message = f"There was time to try only {done:,} of the {len(waiting):,} patterns."
            hint = "Each is still held to its limit in play. Plain keywords cost far less."
            findings.warn("untried-patterns", message, hint, places[written])
            return
        _check_pattern(findings, written, places[written])


def _check_pattern(findings: Findings, written: str | Pattern, at: Place) -> None:
    try:
        pattern = written if isinstance(written, Pattern) else as_pattern(written)
        pattern = pattern or Pattern(str(written).strip())
    except FormatError as error:
        findings.warn("bad-pattern", f"{error.message} It counts as plain text.", error.hint, at)
        return
    if any(map(pattern.is_slow_on, _awkward_texts(pattern.source))):
        limit = f"{TIME_LIMIT * 1000:.0f} ms"
        message = (
            f"The pattern {pattern.source[:80]} passes the limit of {limit} on a short text."
            " Whenever it does so in play, it matches nothing."
        )
        hint = "Leave it one way to match: no repeat inside a repeat, no choices that overlap."
        findings.warn("slow-pattern", message, hint, at)


def _awkward_texts(source: str) -> Iterator[str]:
    """Each leads up to a part of the pattern, repeats it, and then spoils the match."""
    if not _REPEATED_GROUP.search(source) and len(_REPEAT.findall(source)) < 3:
        return
    body = source[1 : source.rindex("/")] if is_slashed(source) else source
    sample, leads, groups = "", dict[str, str](), list[int]()
    for piece in _PIECE.finditer(body[:1000]):
        start = len(sample)
        if not piece["syntax"]:
            sample += _example(piece)
        elif piece[0][0] == "(":
            groups.append(start)
        elif piece[0] == ")" and groups:
            start = groups.pop()
        if sample[start:] and (groups or body.startswith(tuple("*+{?"), piece.end())):
            leads.setdefault(sample[start:][:8], sample[: groups[0] if groups else start])
    run = _LONG_RUN if _NESTED_REPEAT.search(source) else _RUN
    for unit, lead in list(leads.items())[:_MOST_UNITS]:
        # An engine gives up at once on a text that lacks the pattern's plain words.
        yield f"{lead}{unit * max(run // len(unit), 40)}\0\n{sample}\0"


def _example(piece: re.Match[str]) -> str:
    """A character that this piece of a pattern is likely to match."""
    if (members := piece["members"]) is not None:
        if members.startswith("^"):
            return next((each for each in "a1 " if each not in members), "~")
        return _example(first) if (first := _PIECE.match(members)) else ""
    if piece[0].startswith(r"\u") and len(piece[0]) == 6:
        return chr(int(piece[0][2:], 16))
    return "a" if piece[0][:2].lower() == r"\p" else _EXAMPLES.get(piece[0], piece[0][-1])


def _patterns(world: World) -> Iterator[tuple[Place, str | Pattern]]:
    for id, capture in world.captures.items():
        if capture.enabled and capture.pattern:
            yield ("captures", id, "pattern"), capture.pattern
    for id, rewrite in world.rewrites.items():
        if rewrite.enabled:
            yield ("rewrites", id, "find"), rewrite.find
    for at, keywords in _keywords(world):
        # One with a macro is not whole until the story runs.
        yield from ((at, word) for word in keywords if is_slashed(word) and "{{" not in word)


def _keywords(world: World) -> Iterator[tuple[Place, Iterable[str]]]:
    for id, book in world.books.items():
        yield ("books", id, "keywords"), book.keywords
        yield ("books", id, "leave"), book.leave
    for id, entry in world.entries.items():
        for key in ("keywords", "also_any", "also_all", "unless_any", "unless_all"):
            if keywords := getattr(entry, key):
                yield ("entries", id, key), keywords
    for id, secret in world.secrets.items():
        yield ("secrets", id, "keywords"), secret.keywords
    for id, rule in world.rules.items():
        for form in rule.forms:
            if isinstance(form, Says):
                yield ("rules", id, "when"), form.keywords
        for call in walk(rule.condition.tree) if rule.condition else ():
            if isinstance(call, Call) and call.name == "mentions":
                words = walk(call.arguments[1])
                yield ("rules", id, "if"), [str(n.value) for n in words if isinstance(n, Constant)]
