"""Looking for entries' keywords: in the latest messages, and in other entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...spec.keywords import Keyword, Matcher
from ...spec.lore import Entry
from ...spec.patterns import is_slashed
from ...spec.world import World
from .sections import Section
from .wording import Wording

# For each entry, those of its keywords that were found, as its author wrote them.
Hits = dict[str, set[str]]


class _Reach(NamedTuple):
    """Where an entry looks. Entries that look in the same place share one search."""

    depth: int
    also: tuple[str, ...]


class _Search:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        listed = [(id, entry, word) for id, entry in entries.items() for word in _keywords(entry)]
        self._with_macros = [keyword for keyword in listed if "{{" in keyword[2]]
        self._matcher = Matcher(
            (Keyword.read(word, entry.whole_words, entry.case_sensitive), (id, word))
            for id, entry, word in listed
            if "{{" not in word
        )
        self._expanded = lru_cache(maxsize=1)(Matcher[tuple[str, str]])

    def find(self, text: str, wording: Wording) -> set[tuple[str, str]]:
        if not text:
            return set()
        found = self._matcher.find(text, wording.on_slow)
        if self._with_macros:
            keywords = tuple(
                (_expanded(word, entry, wording), (id, word))
                for id, entry, word in self._with_macros
            )
            found |= self._expanded(keywords).find(text, wording.on_slow)
        return found


class Scanner:
    def __init__(self, world: World) -> None:
        self._world = world
        by_reach: dict[_Reach, dict[str, Entry]] = {}
        for id, entry in world.entries.items():
            if entry.keywords:
                depth = world.settings.scan_depth if entry.scan_depth is None else entry.scan_depth
                by_reach.setdefault(_Reach(depth, entry.scan_also), {})[id] = entry
        self._searches = {reach: _Search(entries) for reach, entries in by_reach.items()}
        # The most messages that any entry looks at.
        self.depth = max((reach.depth for reach in by_reach), default=0)

    def in_messages(self, talk: list[Section], happened: list[str], wording: Wording) -> Hits:
        """`happened` is what rules have told since the newest message."""
        named = self._world.settings.scan_names
        speakers = {"user": "{{user}}", "assistant": "{{char}}"}
        names = {role: wording.expand("scan", who) for role, who in speakers.items() if named}
        found: list[tuple[str, str]] = []
        for (depth, also), search in self._searches.items():
            latest = talk[-depth:] if depth else []
            if named:
                text = "\n".join(f"\x01{names[m.role]}: {m.text}" for m in latest[::-1])
            else:
                text = " ".join(message.text for message in latest)
            more = [*(happened if depth else ()), *(self._also(name, wording) for name in also)]
            found += search.find("\n".join(filter(None, [text, *more])), wording)
        return _by_entry(found)

    def in_entries(self, text: str, wording: Wording) -> Hits:
        return _by_entry(
            hit for each in self._searches.values() for hit in each.find(text, wording)
        )

    def _also(self, name: str, wording: Wording) -> str:
        if name in self._world.entries:
            return wording.entry(name).text
        return wording.expand(name, "{{persona}}") if name == "persona" else ""


def score(entry: Entry, found: set[str]) -> int:
    """How many keywords speak for an entry; 0 if those that were found do not wake it."""
    wakes = (
        not found.isdisjoint(entry.keywords)
        and (not entry.also_any or not found.isdisjoint(entry.also_any))
        and found.issuperset(entry.also_all)
        and found.isdisjoint(entry.unless_any)
        and not (entry.unless_all and found.issuperset(entry.unless_all))
    )
    return len(found & {*entry.keywords, *entry.also_any, *entry.also_all}) if wakes else 0


def _keywords(entry: Entry) -> Iterator[str]:
    for listed in (entry.keywords, entry.also_any, entry.also_all):
        yield from listed
    yield from entry.unless_any + entry.unless_all


def _expanded(written: str, entry: Entry, wording: Wording) -> Keyword:
    """Only its author can make a keyword a pattern: a player's name is always plain text."""
    if is_slashed(written):
        return Keyword.read(wording.expand("keyword", written, quote=re.escape))
    return Keyword.plain(
        wording.expand("keyword", written), entry.whole_words, entry.case_sensitive
    )


def _by_entry(found: Iterable[tuple[str, str]]) -> Hits:
    hits: Hits = {}
    for id, word in found:
        hits.setdefault(id, set()).add(word)
    return hits
