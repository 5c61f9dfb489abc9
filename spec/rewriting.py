"""A world's `rewrites`, applied to a text on its way to the screen or the prompt."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakKeyDictionary

from .patterns import Pattern, SlowPatternError
from .replies import Rewrite
from .values import BadValueError
from .world import World

Of = Literal["narrator", "player", "entries"]
Where = Literal["screen", "prompt"]
Expand = Callable[[str], str]
OnSlow = Callable[[BadValueError], object]

# What a character is: the story's, the author's HTML, or text that was put inside that HTML.
PROSE, HTML, INSIDE = "p", "h", "i"

_MOST_GROWTH = 1_000_000
# One odd message must not turn a pattern off for the others, so it gets a few chances.
_CHANCES = 3
_too_slow: WeakKeyDictionary[Pattern, set[int]] = WeakKeyDictionary()

_REFERENCE = re.compile(r"(\$(?:[$&`']|[0-9]{1,2}|<\w*>))")
_MACRO = re.compile(r"(\{\{(?:[^{}]|\{\{[^{}]*+\}\})*+\}\})")
_FENCE = re.compile(r"\A\s*```+[\w-]*\s*|```+\s*\Z|^[ \t]*```+[\w-]*[ \t]*\r?\n", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Marked:
    """A text, the kind of each of its characters, and places in it that move as it changes."""

    text: str
    kinds: str
    places: tuple[int, ...] = ()


def rewrite(
    world: World,
    text: str,
    of: Of,
    where: Where,
    depth: int = 0,
    expand: Expand | None = None,
    on_slow: OnSlow | None = None,
) -> str:
    """The text after each rewrite in turn. `depth` counts the messages that come after it."""
    marked = Marked(text, PROSE * len(text))
    return rewrite_marked(world, marked, of, where, depth, expand, on_slow).text


def rewrite_marked(
    world: World,
    marked: Marked,
    of: Of,
    where: Where,
    depth: int = 0,
    expand: Expand | None = None,
    on_slow: OnSlow | None = None,
) -> Marked:
    for rule in world.rewrites.values():
        in_reach = rule.min_depth <= depth and (rule.max_depth is None or depth <= rule.max_depth)
        if rule.enabled and in_reach and of in rule.of and rule.where in (where, "both"):
            try:
                marked = _apply(rule, marked, rule.html and where == "screen", expand or str)
            except BadValueError as error:
                if on_slow:
                    on_slow(error)
    return marked


def _apply(rule: Rewrite, old: Marked, as_html: bool, expand: Expand) -> Marked:
    matches = _matches(rule.find, old.text)
    if not matches:
        return old
    template = list(_template(rule.replace, as_html, expand))
    texts: list[str] = []
    kinds: list[str] = []
    places, at, growth = list(old.places), 0, 0
    for match in matches:
        start, end = match.span()
        texts.append(old.text[at:start])
        kinds.append(old.kinds[at:start])
        growth -= end - start
        for written, kind in template:
            text, its_kinds = (
                (written, kind * len(written)) if kind else _found(written, match, old)
            )
            for unwanted in () if kind else filter(None, rule.trim):
                text, its_kinds = _without(unwanted, text, its_kinds)
            texts.append(text)
            kinds.append(its_kinds.replace(PROSE, INSIDE) if as_html else its_kinds)
            growth += len(text)
            if len(old.text) + growth > max(len(old.text), _MOST_GROWTH):
                most = f"too long, past {_MOST_GROWTH:,} characters"
                raise BadValueError(f"the pattern {rule.find.source[:80]} made the text {most}")
        for number, place in enumerate(old.places):
            if place > start:
                places[number] = max(place, end) + growth
        at = end
    return Marked("".join(texts) + old.text[at:], "".join(kinds) + old.kinds[at:], tuple(places))


def _matches(pattern: Pattern, text: str) -> list[Any]:
    failures = _too_slow.setdefault(pattern, set())
    if len(failures) >= _CHANCES or hash(text) in failures:
        raise SlowPatternError(pattern)
    try:
        return (
            pattern.matches(text)
            if "g" in pattern.flags
            else [*filter(None, [pattern.search(text)])]
        )
    except SlowPatternError:
        failures.add(hash(text))
        raise


def _template(replace: str, as_html: bool, expand: Expand) -> Iterator[tuple[str, str]]:
    """Its parts with their kinds. A reference to what was found has none."""
    written = _FENCE.sub("", replace) if as_html else replace
    for number, part in enumerate(_MACRO.split(written)):
        # A macro may give a player's words, which are neither HTML nor references.
        is_macro = number % 2 == 1
        kind = HTML if as_html and not is_macro else PROSE
        references = set(_REFERENCE.findall(part))
        for piece in _REFERENCE.split(expand(part) if is_macro else part):
            yield piece, "" if piece in references else kind


def _found(reference: str, match: Any, old: Marked) -> tuple[str, str]:
    """What a reference stands for, as in JavaScript. One to no group stands for itself."""
    name, after = reference[1:], ""
    if len(name) == 2 and name.isdigit() and int(name) > match.re.groups:
        name, after = name
    if name == "&":
        start, end = match.span()
    elif name in ("`", "'"):
        start, end = (0, match.start()) if name == "`" else (match.end(), len(old.text))
    elif name.isdigit() and 0 < int(name) <= match.re.groups:
        start, end = match.span(int(name))
    elif name[0] == "<" and match.re.groupindex:
        start, end = match.span(name[1:-1]) if name[1:-1] in match.re.groupindex else (0, 0)
    else:
        start, end, after = 0, 0, "$" if name == "$" else reference
    return old.text[start:end] + after, old.kinds[start:end] + PROSE * len(after)


def _without(unwanted: str, text: str, kinds: str) -> tuple[str, str]:
    parts, kept, at = text.split(unwanted), [], 0
    for part in parts:
        kept.append(kinds[at : at + len(part)])
        at += len(part) + len(unwanted)
    return "".join(parts), "".join(kept)
