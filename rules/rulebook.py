"""A world's rules, indexed by what they watch, so that a turn never looks at the others."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

from ..spec.keywords import Keyword, Matcher
from ..spec.paths import Path, get
from ..spec.triggers import (
    AtTurn,
    Becomes,
    Changes,
    Crosses,
    EveryTurns,
    Named,
    Says,
    Speaker,
    StoryStarts,
)
from ..spec.values import Number, Value, is_number, same
from ..spec.world import World
from .happenings import Changed, Happening, Said, Started, TurnEnded

_threshold = itemgetter(0)


@dataclass(slots=True)
class _Watch:
    """The rules on one path. Crossings are sorted by their thresholds."""

    changes: list[str] = field(default_factory=list)
    rises: list[tuple[Number, str]] = field(default_factory=list)
    drops: list[tuple[Number, str]] = field(default_factory=list)

    def woken(self, old: Value, new: Value) -> list[str]:
        if same(old, new):
            return []
        if not (is_number(old) and is_number(new)):
            return self.changes
        # Strict: landing on a threshold crosses nothing, and leaving it does.
        line, find = (self.rises, bisect_left) if new > old else (self.drops, bisect_right)
        first, last = sorted(find(line, end, key=_threshold) for end in (old, new))
        return self.changes + [id for _, id in line[first:last]]


class Rulebook:
    def __init__(self, world: World) -> None:
        self.world = world
        ranked = sorted(world.rules, key=lambda id: -world.rules[id].priority)
        self._rank = {id: rank for rank, id in enumerate(ranked)}
        self._exact: dict[Happening, list[str]] = defaultdict(list)
        self._periodic: dict[int, list[str]] = defaultdict(list)
        self._watches: dict[str, dict[Path, _Watch]] = defaultdict(lambda: defaultdict(_Watch))
        keywords: dict[tuple[Speaker, bool], list[tuple[Keyword, str]]] = defaultdict(list)
        for id, rule in world.rules.items():
            match rule.forms[0]:
                case StoryStarts():
                    self._exact[Started(rule.after_reply)].append(id)
                case AtTurn(turn):
                    self._exact[TurnEnded(turn)].append(id)
                case Named() as named:
                    self._exact[named].append(id)
                case EveryTurns(count):
                    self._periodic[count].append(id)
                case Says(speaker, words):
                    heard = keywords[speaker, rule.after_reply or speaker == "narrator"]
                    heard += [(Keyword.read(word, rule.whole_words), id) for word in words]
                case Changes(path):
                    self._watch(path).changes.append(id)
                case Crosses(path, rising, threshold):
                    watch = self._watch(path)
                    insort(watch.rises if rising else watch.drops, (threshold, id))
                case Becomes(condition):
                    self._exact[Started(after_reply=False)].append(id)
                    for variable in condition.reads:
                        self._watch((variable,)).changes.append(id)
        self._listeners = {when: Matcher(heard) for when, heard in keywords.items()}

    def _watch(self, path: Path) -> _Watch:
        return self._watches[path[0]][path[1:]]

    def woken_by(self, happening: Happening) -> list[str]:
        """The ids of the rules that watch for this: by priority, then as written."""
        return sorted(self._watching(happening), key=self._rank.__getitem__)

    def _watching(self, happening: Happening) -> Iterable[str]:
        match happening:
            case Changed(variable, old, new):
                for inner, watch in self._watches.get(variable, {}).items():
                    yield from watch.woken(get(old, inner), get(new, inner))
            case Said(speaker, text, after_reply):
                if listener := self._listeners.get((speaker, after_reply)):
                    yield from listener.find(text)
            case TurnEnded(turn):
                yield from self._exact.get(happening, ())
                for count, ids in self._periodic.items():
                    yield from ids if turn % count == 0 else ()
            case _:
                yield from self._exact.get(happening, ())
