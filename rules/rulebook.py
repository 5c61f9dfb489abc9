"""A world's rules, indexed by what they watch, so that a turn never looks at the others."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from operator import itemgetter
from typing import NamedTuple

from ..spec import triggers
from ..spec.expressions import Expression
from ..spec.keywords import Keyword, Matcher, OnSlow
from ..spec.paths import Path, get
from ..spec.rule import Rule
from ..spec.state import Cause
from ..spec.values import Number, Value, is_number, same
from ..spec.world import World
from .happenings import Called, Changed, Happening, Said, Shown, Started, TurnEnded

# The name of the timer behind `every N seconds`.
BEAT = re.compile(r"every \d+ seconds")

_threshold = _rank = itemgetter(0)


class Woken(NamedTuple):
    # Rules woken together run in this order: by priority, then as written.
    rank: int
    rule: str
    # The condition that must just have become true, if that is the trigger.
    becomes: Expression | None = None


@dataclass(slots=True)
class _Watch:
    """The rules on one path. Crossings are sorted by their thresholds."""

    changes: list[Woken] = field(default_factory=list)
    rises: list[tuple[Number, Woken]] = field(default_factory=list)
    drops: list[tuple[Number, Woken]] = field(default_factory=list)

    def woken(self, old: Value, new: Value) -> list[Woken]:
        if same(old, new):
            return []
        if not ((self.rises or self.drops) and is_number(old) and is_number(new)):
            return self.changes
        # Strict: landing on a threshold crosses nothing, and leaving it does.
        line, find = (self.rises, bisect_left) if new > old else (self.drops, bisect_right)
        first = find(line, min(old, new), key=_threshold)
        last = find(line, max(old, new), key=_threshold)
        return self.changes + [woken for _, woken in line[first:last]]


class Rulebook:
    def __init__(self, world: World) -> None:
        self.world = world
        self.formulas = _formulas(world)
        self.causes = {id: Cause("rule", id) for id in world.rules}
        # The repeating timers that `every N seconds` needs, by name.
        self.beats: dict[str, float] = {}
        self._exact: dict[Hashable, list[Woken]] = defaultdict(list)
        self._prefixes: list[tuple[triggers.Named, Woken]] = []
        self._periodic: dict[int, list[Woken]] = defaultdict(list)
        self._watches: dict[str, dict[Path, _Watch]] = defaultdict(lambda: defaultdict(_Watch))
        self._keywords: dict[Hashable, list[tuple[Keyword, Woken]]] = defaultdict(list)
        ranked = sorted(world.rules.items(), key=lambda pair: -pair[1].priority)
        for rank, (id, rule) in enumerate(ranked):
            for form in rule.forms:
                self._index(form, rule, Woken(rank, id))
        self._listeners = {when: Matcher(heard) for when, heard in self._keywords.items()}
        # Finds (book, whether to open it) in a player's message.
        self.book_keywords = Matcher(
            (Keyword.read(word, book.whole_words), (id, opens))
            for id, book in world.books.items()
            for opens, words in ((True, book.keywords), (False, book.leave))
            for word in words
        )

    def _index(self, form: triggers.Form, rule: Rule, woken: Woken) -> None:
        match form:
            case triggers.StoryStarts():
                self._exact[Started(rule.after_reply)].append(woken)
            case triggers.AtTurn(turn):
                self._exact[TurnEnded(turn)].append(woken)
            case triggers.EveryTurns(count):
                self._periodic[count].append(woken)
            case triggers.EverySeconds(seconds):
                self.beats[name := f"every {seconds:.0f} seconds"] = seconds
                self._exact["timer", name].append(woken)
            case triggers.Named(name=name) if name.endswith("*"):
                self._prefixes.append((form, woken))
            case triggers.Named(signal, name):
                self._exact[signal, name].append(woken)
            case triggers.Says(speaker, words):
                when = speaker, rule.after_reply or speaker == "narrator"
                self._keywords[when] += [(Keyword.read(w, rule.whole_words), woken) for w in words]
                self._exact[when] += [] if words else [woken]
            case triggers.Shows(statements):
                for statement in statements:
                    self._exact[Shown(statement)].append(woken)
            case triggers.Changes(()):
                self._exact[Changed].append(woken)
            case triggers.Changes(path):
                self._watch(path).changes.append(woken)
            case triggers.Crosses(path, rising, threshold):
                watch = self._watch(path)
                insort(watch.rises if rising else watch.drops, (threshold, woken), key=_threshold)
            case triggers.Becomes(condition):
                woken = woken._replace(becomes=condition)
                self._exact[Started(after_reply=False)].append(woken)
                for variable in condition.reads:
                    self._watch((variable,)).changes.append(woken)

    def _watch(self, path: Path) -> _Watch:
        return self._watches[path[0]][path[1:]]

    def woken_by(self, happening: Happening, on_slow: OnSlow | None = None) -> list[Woken]:
        if isinstance(happening, Changed):
            woken = self._by_change(happening)
        elif isinstance(happening, Called):
            woken = self._by_call(happening)
        elif isinstance(happening, Said):
            woken = self._by_words(happening, on_slow) if happening.text else []
        else:
            woken = [*self._exact.get(happening, ())]
            for count, periodic in self._periodic.items():
                if isinstance(happening, TurnEnded) and happening.turn % count == 0:
                    woken += periodic
        woken.sort(key=_rank)
        return woken

    def _by_change(self, change: Changed) -> list[Woken]:
        any_change = self._exact.get(Changed)
        woken = [*any_change] if any_change and change.variable in self.world.variables else []
        if watches := self._watches.get(change.variable):
            for inner, watch in watches.items():
                woken += watch.woken(get(change.old, inner), get(change.new, inner))
        return woken

    def _by_call(self, call: Called) -> list[Woken]:
        woken = [*self._exact.get((call.signal, call.name), ())]
        for form, each in self._prefixes:
            if form.signal == call.signal and call.name.startswith(form.name[:-1]):
                woken.append(each)
        return woken

    def _by_words(self, said: Said, on_slow: OnSlow | None) -> list[Woken]:
        when = said.speaker, said.after_reply
        listener = self._listeners.get(when)
        return [
            *self._exact.get(when, ()),
            *(listener.find(said.text, on_slow) if listener else ()),
        ]


def _formulas(world: World) -> list[tuple[str, Expression, frozenset[str]]]:
    """Each after those that it reads; as written, if they read one another in a circle."""
    formulas = {
        id: variable.formula for id, variable in world.variables.items() if variable.formula
    }
    reads = {id: formula.reads for id, formula in formulas.items()}
    try:
        order = list(TopologicalSorter(reads).static_order())
    except CycleError:
        order = list(formulas)
    return [(id, formulas[id], reads[id]) for id in order if id in formulas]
