"""What a model is told of the format and of the draft, within a budget."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log
from pathlib import Path
from typing import Any

from ...runtime.canon.questions import tagged
from ...runtime.canon.terms import query_of, terms_of
from ...runtime.prompt.budget import ContextLayer, fitting, pack
from ...spec.problems import Problem
from ...spec.reference import world_spec
from ...spec.saving.contents import WORLD_FILE
from ..editing import Texts
from .checking import has_slip
from .proposal import GROUPS

INTERFACE, PLAYTESTS = "A world's own interface", "Part 3: Playtests"
# The sections that most changes need, which follow those that the request's own words call for.
_USUAL = (
    *("Variables", "Rules", "Triggers", "`rules.ID.then[]`, `rules.ID.else[]`", "Entries"),
    *("What makes a world good", "Changes", "Actions", "Expressions", "Top level"),
)
_CUES = {
    PLAYTESTS: re.compile(r"test|テスト|测试|測試", re.I),
    INTERFACE: re.compile(r"interface|screen|\bui\b|\bhud\b|react|画面|界面|インターフェ", re.I),
}
# Edits are JSON, and the pages above say more.
_NEVER = ("YAML traps", "An interface", "The Taleloom world format")
_LORE = ("entries", "facts", "secrets")
_APART = ("Triggers", "Changes", "Functions", "`rules.ID.then[]`, `rules.ID.else[]`")
_MOST_SECTIONS_BY_WORDS, _IDS_TO_A_LINE = 3, 40


class Ranking:
    """Texts by name, in the order of how many of a query's rarer words they hold."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._terms = {name: set(terms_of(text)) for name, text in texts.items()}
        self._named = {name: set(terms_of(name.replace("_", " "))) for name in texts}
        self._spread = Counter(term for terms in self._terms.values() for term in terms)

    def best(self, query: str) -> list[str]:
        worth = {
            term: weight * log(1 + len(self._terms) / (self._spread[term] or 1))
            for term, weight in query_of(query).items()
        }
        scores = {
            name: sum(worth[term] for term in terms & worth.keys()) / log(20 + len(terms))
            + sum(worth[term] for term in self._named[name] & worth.keys())
            for name, terms in self._terms.items()
        }
        return sorted(filter(scores.__getitem__, scores), key=lambda name: -scores[name])


class Context:
    """Making one blocks, as does `told`."""

    def __init__(self, files: Texts, data: Any, problems: Sequence[Problem]) -> None:
        self._parts = dict(_parts(files, None if has_slip(problems) else data))
        self._ranking = Ranking(self._parts)
        self._problems = problems
        self._shown: set[str] = set()

    def has_shown(self, part: str) -> bool:
        return self._parts.get(part) in self._shown

    def nearest(self, query: str, budget: int) -> dict[str, str]:
        """The few parts that have the query's words, by name."""
        names = fitting(self._ranking.best(query), self._parts.__getitem__, budget)[0]
        return {name: self._parts[name] for name in names[:4]}

    def told(self, query: str, wanted: Sequence[str], guidance: Sequence[str], budget: int) -> str:
        """`wanted` names the parts and sections that the model has asked to read."""
        sections = _sections()
        cued = [name for name, cue in _CUES.items() if cue.search(query)]
        near = _section_ranking().best(query)[:_MOST_SECTIONS_BY_WORDS]
        headings = dict.fromkeys([*wanted, *cued, *_USUAL[:4], *near, *_USUAL[4:]])
        parts = dict.fromkeys([*wanted, *self._ranking.best(query), *self._parts])
        ranked = [(name, self._parts[name]) for name in parts if name in self._parts]
        # However many entries have the request's words, they do not crowd out the workings.
        workings = (text for name, text in ranked if name.partition(".")[0] not in _LORE)
        first = dict.fromkeys(self._parts[name] for name in wanted if name in self._parts)
        first |= dict.fromkeys(fitting(workings, str, budget // 6)[0])
        layers = [
            ContextLayer("guidance", 0.1, guidance),
            ContextLayer("problems", 0.04, map(str, self._problems)),
            ContextLayer("format", 0.38, (sections[n] for n in headings if n in sections)),
            ContextLayer("index", 0.08, self._index()),
            ContextLayer("world", 0.4, first | dict.fromkeys(text for _, text in ranked)),
        ]
        packed = pack(layers, budget)
        self._shown = set(packed["world"])
        if hidden := len(self._parts) - len(packed["world"]):
            packed["world"].append(f"({hidden:,} more parts are not shown.)")
        return tagged({tag: "\n".join(texts) for tag, texts in packed.items()})

    def _index(self) -> Iterator[str]:
        yield f"Sections of the format: {'; '.join(_sections())}"
        groups: dict[str, list[str]] = {}
        for name in self._parts:
            group, _, id = name.partition(".")
            groups.setdefault(group if group in GROUPS else "others", []).append(
                id if group in GROUPS else name
            )
        # Each group's first line comes before any group's second.
        for start in range(0, max(map(len, groups.values()), default=0), _IDS_TO_A_LINE):
            for group, ids in groups.items():
                if some := ids[start : start + _IDS_TO_A_LINE]:
                    yield f"{group} ({len(ids):,} in all): {', '.join(some)}"


def _parts(files: Texts, data: Any) -> Iterator[tuple[str, str]]:
    """In the order in which they are shown where the request does not decide."""

    def part(name: str, value: Any) -> tuple[str, str]:
        return name, f"{name} = {json.dumps(value, ensure_ascii=False)}"

    keys = data if isinstance(data, dict) else {}
    groups = {key: keys[key] for key in GROUPS if isinstance(keys.get(key), dict)}
    yield from (part(key, value) for key, value in keys.items() if key not in groups)
    for group, members in groups.items():
        yield from (part(f"{group}.{id}", value) for id, value in members.items())
    for name, text in files.items():
        if name != WORLD_FILE or data is None:
            yield name, f"The file {name}:\n{text}"


@cache
def _sections() -> dict[str, str]:
    """By heading. A table of keys stays with the words that lead up to it."""
    guide = Path(__file__).with_name("interface.md").read_text(encoding="utf-8")
    found: dict[str, list[str]] = {}
    name, fenced = "", False
    for line in f"{world_spec()}\n{guide}".splitlines():
        fenced ^= line.startswith("```")
        marks, _, title = line.partition(" ")
        if not fenced and (marks in ("#", "##") or (marks == "###" and title in _APART)):
            name = title
        found.setdefault(name, []).append(line)
    texts = {name: "\n".join(lines) for name, lines in found.items() if len(lines) > 2}
    return {name: text for name, text in texts.items() if name not in _NEVER}


@cache
def _section_ranking() -> Ranking:
    return Ranking(_sections())
