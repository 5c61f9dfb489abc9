"""Skill packs: instructions and references that join an agent's context. Nothing in one runs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ConfigDict

from ...runtime.canon.terms import query_of, terms_of
from ...runtime.prompt.budget import fitting
from ...runtime.prompt.tokens import count_tokens
from ...spec.base import Part, Text
from ...spec.keywords import fold, matcher_for
from ...spec.loading.files import Folder
from ...spec.problems import LoadError, Problem
from .markdown import read_markdown, read_text

_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_MOST_REFERENCES, _MOST_CHOSEN, _PASSAGE_TOKENS = 100, 2, 150
# A word of the pack's name, or two of its description.
_RELEVANT = 2
_MENTION = re.compile(r"(?<![A-Za-z0-9_.])@(\w[\w-]*)")
_BREAKS = r"\n\s*\n", r"\n", r"(?<=[.!?])\s+|(?<=[。！？])"


class _Head(Part):
    # Packs are shared between programs, which have keys of their own.
    model_config = ConfigDict(extra="ignore")

    name: Text = ""
    description: Text

    @classmethod
    def prepare(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """`Name` would pass for another program's key."""
        return {key.lower(): value for key, value in keys.items()}


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    instructions: str
    references: tuple[str, ...] = ()

    def relevance(self, request: str) -> float:
        named, described = set(terms_of(self.name)), set(terms_of(self.description))
        asked = query_of(request).items()
        return sum(worth * (2 if term in named else term in described) for term, worth in asked)

    def passages(self, request: str) -> Iterator[str]:
        """Its instructions in order, then its references, those nearest the request first."""
        yield from _passages(self.instructions)
        asked = set(terms_of(request))
        ranked = sorted(self._references, key=lambda each: -len(each[1] & asked))
        yield from (passage for passage, _ in ranked)

    @cached_property
    def _references(self) -> list[tuple[str, set[str]]]:
        return [(each, set(terms_of(each))) for text in self.references for each in _passages(text)]


def read_skill(path: Path) -> tuple[Skill | None, list[Problem]]:
    if path.is_symlink():
        message, hint = "This is a link that leads out of its folder.", "Copy the pack itself in."
        return None, [Problem("outside-folder", message, hint, file=str(path))]
    folder = Folder(path)
    main = next((name for name in folder.names("") if fold(name) == "skill.md"), "SKILL.md")
    references, problems = [], []
    try:
        if _leads_to_script(path, main):
            message = "This is a link to a file that is not a pack's text."
            return None, [Problem("unreadable", message, file=folder.label(main))]
        head, instructions, _ = read_markdown(folder, main, _Head)
    except LoadError as error:
        return None, list(error.problems)
    names = [name for name in folder.walk("") if name != main and _is_reference(name)]
    for name in names[:_MOST_REFERENCES]:
        try:
            references += [] if _leads_to_script(path, name) else [read_text(folder, name)]
        except LoadError as error:
            problems += [replace(problem, severity="warning") for problem in error.problems]
    if len(names) > _MOST_REFERENCES:
        message = f"Only the first {_MOST_REFERENCES} of the pack's references are read."
        problems.append(Problem("too-large", message, "", "warning", file=folder.label(main)))
    name = fold(head.name.strip() or path.name).replace(" ", "-")
    return Skill(name, head.description.strip(), instructions, tuple(references)), problems


def chosen(skills: Iterable[Skill], request: str) -> list[Skill]:
    """Every one forced with `@name`, then the few most relevant."""
    skills = list(skills)
    forced = [skill for skill in skills if _is_forced(skill.name, request)]
    scored = ((skill.relevance(request), skill) for skill in skills if skill not in forced)
    ranked = sorted((each for each in scored if each[0] >= _RELEVANT), key=lambda each: -each[0])
    return forced + [skill for _, skill in ranked[:_MOST_CHOSEN]]


def unknown(skills: Iterable[Skill], request: str) -> list[str]:
    names = [skill.name for skill in skills]
    mentions = dict.fromkeys(_MENTION.findall(request))
    return [each for each in mentions if not any(_is_forced(name, f"@{each}") for name in names)]


def without_mentions(request: str) -> str:
    return re.sub(f" *{_MENTION.pattern}", "", request).strip()


def within_budget(skills: Sequence[Skill], request: str, budget: int) -> list[str]:
    """Each has an equal share, and passes on what it does not use."""
    texts: list[str] = []
    for index, skill in enumerate(skills):
        kept, spent = fitting(skill.passages(request), str, budget // (len(skills) - index))
        texts += kept
        budget -= spent
    return texts


def _is_forced(name: str, request: str) -> bool:
    # With hyphens as letters, `@sea-law` does not call on `sea`.
    mention = f"@{name}".replace("-", "_")
    mentions = " ".join(f"@{each}" for each in _MENTION.findall(request)).replace("-", "_")
    return bool(matcher_for((mention,), True).find(mentions))


def _is_reference(name: str) -> bool:
    path = PurePosixPath(name.lower())
    legal = path.stem in ("license", "licence", "readme", "changelog", "requirements")
    return path.suffix.lower() in _TEXT_SUFFIXES and "scripts" not in path.parts and not legal


def _leads_to_script(pack: Path, name: str) -> bool:
    """A link may give a script the name of a text."""
    try:
        return not _is_reference((pack / name).resolve().relative_to(pack.resolve()).as_posix())
    except (OSError, ValueError, RuntimeError):
        return False  # Reading it tells why it cannot be read.


def _passages(text: str, breaks: Sequence[str] = _BREAKS) -> Iterator[str]:
    """Its paragraphs, with a long one cut at its lines, and then at its sentences."""
    for piece in filter(None, map(str.strip, re.split(breaks[0], text))):
        if count_tokens(piece) > _PASSAGE_TOKENS and breaks[1:]:
            yield from _passages(piece, breaks[1:])
        else:
            yield piece
