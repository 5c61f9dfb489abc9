"""A world's `captures`: parts of the clean prose that set variables, or go to rules and panels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from ..spec.effects import Effect, Operation, Refusal, Signal, Write
from ..spec.paths import Path, format_path
from ..spec.patterns import SlowPatternError
from ..spec.replies import Capture
from ..spec.values import BadValueError, Plain, Value, check_size
from ..spec.world import World
from .clauses import kind_at
from .data import load
from .prose import GAP
from .stream import Stream, Waiting

_OPENER = re.compile(r"[<\[【]")
_PAIR_BREAK = re.compile(r"[\n|｜;；]")
_PAIR = re.compile(r"([^:：=]*+)[:：=](?:\*\*(?= ))?(.*)")
# `45/100`, `80%`, `12 coins`; but not `12:30` or `3-5`.
_MEASURE = re.compile(r"([-+−]?\d++(?:,\d{3})*+(?:\.\d++)?)\s*+(?:[/(（].*|\D*)")


class _Found(NamedTuple):
    start: int
    end: int
    # None where the reply ended inside it.
    text: str | None


def captured_tags(world: World) -> set[str]:
    return {one.tag.lower() for one in world.captures.values() if one.enabled and one.tag}


def run_captures(world: World, text: str) -> tuple[list[Effect], str]:
    """What the captures ask for, and the text with a `GAP` for each character that they hide."""
    effects: list[Effect] = []
    gapped = list(text)
    for id, capture in world.captures.items():
        try:
            finds = list(_finds(capture, text)) if capture.enabled else []
        except SlowPatternError as error:
            effects.append(Refusal(f"The capture {id}", "slow-pattern", str(error)))
            continue
        for found in finds:
            if capture.hide:
                gapped[found.start : found.end] = GAP * (found.end - found.start)
            if found.text is not None:
                effects += _route(world, capture, found.text.strip())
            elif capture.hide:
                effects.append(Refusal(f"<{capture.tag}>", "cut-off", "the reply ended inside it"))
    return effects, "".join(gapped)


class Veil(Stream):
    """While a reply streams, passes its prose on with a `GAP` for each tag that will be hidden."""

    def __init__(self, tags: list[str]) -> None:
        super().__init__()
        self._opener = regex.compile(_tag_pattern(tags, ""))

    def _scan(self) -> Waiting[None]:
        at = 0
        while True:
            at = yield from self._pass_until(_OPENER, at)
            if opener := (yield from self._match(self._opener, at)):
                self._pass(GAP)
                closer = re.compile(_tag_pattern([opener[0][1:-1]], "/"))
                at = yield from self._find(closer, opener.end(), len(opener[0]) + 1)
                at += len(opener[0]) + 1
            else:
                self._pass(self._text[at])
                at += 1


def _tag_pattern(tags: list[str], slash: str) -> str:
    name = f"{slash}(?:{'|'.join(map(re.escape, tags))})"
    return rf"(?i)<{name}>|\[{name}\]|【{name}】"


def _finds(capture: Capture, text: str) -> Iterator[_Found]:
    if capture.pattern:
        for match in capture.pattern.matches(text):
            if match[0]:
                yield _Found(match.start(), match.end(), match[1 if match.re.groups else 0] or "")
        return
    opener = None
    for tag in re.finditer(_tag_pattern([capture.tag], "/?"), text):
        if tag[0][1] != "/":
            opener = opener or tag
        elif opener:
            yield _Found(opener.start(), tag.end(), text[opener.end() : tag.start()])
            opener = None
    # With more paragraphs after it, the model only forgot to close it, and those are the story.
    if opener and "\n\n" not in text[opener.end() :]:
        yield _Found(opener.start(), len(text), None)


def _route(world: World, capture: Capture, text: str) -> Iterator[Effect]:
    for pair in map(_PAIR.match, _PAIR_BREAK.split(text) if capture.fields else ()):
        # A status block often holds more than the world keeps count of.
        if pair and (path := world.path_to(pair[1].strip(" \t*-•#")))[0] in world.variables:
            yield from _write(world, path, "set", pair[2].strip())
    routes: dict[Operation, tuple[str, ...]] = {
        "set": capture.set,
        "append": capture.append,
        "push": capture.push,
    }
    for operation, targets in routes.items():
        for target in targets:
            yield from _write(world, world.path_to(target), operation, text)
    yield from (Signal("event", name, text) for name in capture.emit)
    yield from (Signal("channel", name, text) for name in capture.channels)


def _write(world: World, path: Path, operation: Operation, text: str) -> Iterator[Effect]:
    source = f"[{format_path(path)}: {operation} {text}]"
    kind = kind_at(world, path) if path[0] in world.variables else None
    value: Value = Plain(text)
    if kind == "number" and (measure := _MEASURE.fullmatch(text)):
        value = Plain(measure[1])
    elif kind in ("list", "object") and text.startswith(("[", "{")):
        value = parsed if isinstance(parsed := load(text), list | dict) else value
    try:
        check_size(value)
    except BadValueError as error:
        yield Refusal(source, "bad-value", str(error))
    else:
        yield from [Write(path, operation, value, source)] if text else []
