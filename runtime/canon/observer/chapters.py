"""Observing a book's chapter: all of it, in pieces, with a viewpoint and no player."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....spec.world import World
from ...prompt.tokens import count_tokens
from ..annotations import Observation
from ..ledger import Delta, Ledger, Source
from ..proposing import Proposer
from ..prose import SPEECH
from .interview import interview, most_read
from .narrow import read_closely
from .observing import entails
from .scene import Scene

# An answer's lists are bounded, and so are the questions put to the encoder.
_LONGEST_PIECE, _LONGEST_SMALL_PIECE = 3000, 200
_YOU = "you"
_NOTE = """

This turn is a chapter of a book, or a part of one, and there is no player. The narration \
is headed \
by the name of its viewpoint character, who is "I" outside speech. Note every death, \
every loss and \
find, and everyone who acts."""
_NAMES = "name", "subject", "value", "speaker", "known_by", "listeners", "actors"
_I = re.compile(rf"{SPEECH.pattern}|\b(?P<own>[Mm]y)\b|\b(?P<self>I|me)\b(?!['’])")


def scene_of(ledger: Ledger, text: str, viewpoint: str, number: int) -> Scene:
    """`ledger` is one `for_chapter`. Whatever it holds of this chapter counts as earlier."""
    return Scene(ledger, World.model_construct(), _YOU, "", text, viewpoint, number + 1)


def in_third_person(text: str, viewpoint: str) -> str:
    """Speech is left as it is."""
    return _I.sub(
        lambda m: f"{viewpoint}'s" if m["own"] else viewpoint if m["self"] else m[0], text
    )


async def observe_chapter(proposer: Proposer, chapter: Scene) -> Observation:
    """Raises `ModelError`."""
    most = min(most_read(await proposer.context(), _NOTE), _LONGEST_PIECE)
    ledger, before, dropped = chapter.ledger.copy(), 0, []
    parts: dict[str, list[Any]] = {key: [] for key in Delta.model_fields}
    for text in _pieces(chapter, _LONGEST_SMALL_PIECE if proposer.small else most):
        scene, quotes = replace(chapter, ledger=ledger, text=text), {}
        if proposer.small:
            named = replace(scene, text=in_third_person(text, scene.voice), voice="")
            quotes = {in_third_person(each, scene.voice): each for each in scene.sentences}
            found = await asyncio.to_thread(read_closely, named, entails)
        else:
            found = await interview(proposer, scene, _NOTE)
        placed = {
            key: [_placed(part, chapter.voice, before, quotes) for part in listed]
            for key, listed in found.delta.model_dump().items()
        }
        ledger.apply(
            Delta.model_validate(placed), f"piece:{before}", Source("piece", scene.depth - 1)
        )
        for key, listed in placed.items():
            parts[key] += listed
        before += len(scene.spans)
        dropped += found.dropped
    return Observation(Delta.model_validate(parts), tuple(dropped))


def _pieces(chapter: Scene, most: int) -> Iterator[str]:
    """Each ends with a paragraph if it can, so that no speech is cut from its speaker."""
    text, start, paragraph, spent = chapter.text, 0, 0, 0
    for begins, ends in chapter.spans:
        if text[begins - 1 : begins] == "\n":
            paragraph = begins
        spent += count_tokens(text[begins:ends]) + 1
        for cut in (paragraph, begins):
            if spent > most and cut > start:
                yield text[start:cut].strip()
                start, spent = cut, count_tokens(text[cut:ends]) + 1
    yield text[start:].strip()


def _placed(
    part: dict[str, Any], viewpoint: str, before: int, quotes: dict[str, str]
) -> dict[str, Any]:
    """With the chapter's own words and sentence numbers, and the viewpoint for "you"."""
    for key in (key for key in _NAMES if key in part):
        if isinstance(part[key], tuple):
            part[key] = tuple(dict.fromkeys(viewpoint if n == _YOU else n for n in part[key]))
        elif part[key] == _YOU:
            part[key] = viewpoint
    if "order" in part:
        part["order"] += before
    if "quote" in part:
        part["quote"] = quotes.get(part["quote"], part["quote"])
    return part
