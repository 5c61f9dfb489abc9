"""From a story's annotations to the canon of any of its lines."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..engine import Engine
from ..line import Line
from ..steps import Revise
from ..store import Store
from .annotations import Addition, Annotation, Audit, Correction, Observation
from .canon import Canon, Flag
from .chronicle import Chronicle
from .continuity import contradictions
from .declared import WORLD, declared
from .findings import Finding
from .ledger import Delta, Ledger, Mention, Source
from .sight import Annotations, Lookout, Sight, place_of

# A swipe goes back to the ledger before the last turn, and an undo to the one before that.
_FOLDS_KEPT = 6
# In steps. Older replies are past repair, and checking is most of the cost of folding anew.
_FLAGGED = 200


class _Fold(NamedTuple):
    """The ledger after these corrections and then these deltas."""

    corrections: Annotations
    deltas: Annotations
    ledger: Ledger
    flags: list[Flag]


class CanonReader:
    """Every method blocks. Work is reused from one line to the next."""

    def __init__(self, store: Store, story: str) -> None:
        self._store = store
        self._story = story
        self._lock = threading.Lock()
        self._lookout: Lookout | None = None
        self._chronicle: Chronicle | None = None
        self._folds: deque[_Fold] = deque(maxlen=_FOLDS_KEPT)

    def add(self, annotations: Sequence[Annotation[Any]]) -> None:
        with self._lock:
            self._store.annotations.add(self._story, annotations)
            if self._lookout is not None:
                self._lookout.add(annotations)

    def read(self, engine: Engine, line: Line, revised: Sequence[Revise] = ()) -> Canon:
        with self._lock:
            if self._lookout is None:
                self._lookout = Lookout(self._store.annotations.of(self._story))
            known, fresh = self._chronicle, Chronicle.empty(engine.world, engine.setup)
            if not known or known.world is not fresh.world or known.player != fresh.player:
                known = fresh
                self._folds.clear()
            self._chronicle = chronicle = known.moved_to(line, revised)
            if known.steps[:1] != chronicle.steps[:1]:  # Another greeting opens another ledger.
                self._folds.clear()
            sight = self._lookout.sight(chronicle)
            fold = self._fold(engine, line, chronicle, sight)
        return Canon(line, chronicle, sight, fold.ledger, _standing_flags(fold, chronicle, sight))

    def _fold(self, engine: Engine, line: Line, chronicle: Chronicle, sight: Sight) -> _Fold:
        corrections, deltas = sight.made.get(Correction, []), sight.deltas
        usable = (
            fold
            for fold in self._folds
            if fold.corrections == corrections and fold.deltas == deltas[: len(fold.deltas)]
        )
        start = max(usable, key=lambda fold: len(fold.deltas), default=None)
        if start and len(start.deltas) == len(deltas):
            return start
        if start is None:
            ledger = Ledger.amended_by(each.body.amendment for each in corrections)
            *_, opening = line.back()
            ledger.apply(declared(engine.world, engine.cast, opening.state), WORLD, Source("", 0))
            start = _Fold(corrections, [], ledger, [])
        ledger, flags = start.ledger.copy(), list(start.flags)
        for each in deltas[len(start.deltas) :]:
            step, depth = chronicle.steps[place_of(each)], place_of(each)
            delta = for_player(each.body, chronicle.player)
            # With some to spare, for a line that goes back.
            if isinstance(each.body, Observation) and depth >= len(line) - 2 * _FLAGGED:
                found = contradictions(ledger, ledger.amended(delta, each.id)[0])
                flags += [Flag(f"{each.id}:{f.check}:{f.quote}", step, depth, f) for f in found]
            ledger.apply(delta, each.id, Source(step, depth))
        self._folds.append(fold := _Fold(corrections, deltas, ledger, flags))
        return fold


def for_player(noted: Observation | Addition, player: str) -> Delta:
    """What was noted of the player under an earlier name is still theirs."""
    if noted.player in ("", player):
        return noted.delta
    renamed = Mention(name=player, aliases=(noted.player,), shown=False)
    return noted.delta.model_copy(update={"entities": (renamed, *noted.delta.entities)})


def _is_founded(finding: Finding, ledger: Ledger) -> bool:
    """Its fact may have been corrected or deleted since, and a repair would bring that back."""
    claim = ledger.truth.claims.get(finding.claim)
    return claim is not None and finding.repair.endswith(ledger.sentence(claim))


def _standing_flags(fold: _Fold, chronicle: Chronicle, sight: Sight) -> list[Flag]:
    audited = [
        Flag(f"{each.id}:{number}", chronicle.steps[place_of(each)], place_of(each), finding)
        for each in sight.since(len(chronicle.steps) - _FLAGGED)
        if isinstance(each.body, Audit)
        for number, finding in enumerate(each.body.findings)
        if _is_founded(finding, fold.ledger)
    ]
    recent = (f for f in (*fold.flags, *audited) if f.depth >= len(chronicle.steps) - _FLAGGED)
    flags = [flag for flag in recent if flag.id not in fold.ledger.amendments]
    return [_linked(flag, chronicle) for flag in sorted(flags, key=lambda flag: flag.depth)]


def _linked(flag: Flag, chronicle: Chronicle) -> Flag:
    """A stored finding names its step by depth, since a copy of the story has other ids."""
    against = flag.finding.against
    if not (against and against.node and 0 <= against.at < len(chronicle.steps)):
        return flag
    against = replace(against, node=chronicle.steps[against.at])
    return replace(flag, finding=replace(flag.finding, against=against))
