"""Which threads a chapter moves: those planned and proved, and a few that the observer saw."""

from collections.abc import Sequence
from typing import Any

from ....runtime.canon.ledger import ThreadMove
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.observer.scene import terms
from ....runtime.canon.quotes import is_quoted
from ..plans import Contract, changed
from ..reviews import Proof
from ..standing import Standing
from ..threads import promised

_MOVES: dict[str, Any] = {"plant": "open", "advance": "advance", "pay_off": "close"}
# An observer sees a goal or a mystery on every page, and nobody has planned to settle those.
_MOST_UNPLANNED = 4


def thread_moves(
    standing: Standing, contract: Contract, observed: Sequence[ThreadMove], proofs: Sequence[Proof]
) -> tuple[ThreadMove, ...]:
    """A planned thread moves only as proved, and under its planned title."""
    steps = ((contract.threads[p.index], p.quote) for p in proofs if p.of == "thread" and p.quote)
    proved = [ThreadMove(title=s.title, move=_MOVES[s.move], quote=quote) for s, quote in steps]
    known, owed = {name_key(t.title): t for t in standing.threads()}, promised(standing.chapters)
    unplanned = sum(t.open and t.planted_in > 0 and key not in owed for key, t in known.items())
    planned, open = [s.title for s in contract.threads], [t.title for t in known.values() if t.open]
    has_room, others = unplanned < _MOST_UNPLANNED, dict[str, ThreadMove]()
    for move in (each for each in observed if not _rewords(each.title, planned)):
        if (thread := known.get(key := name_key(move.title))) is None:
            same = (
                is_quoted(move.quote, p.quote) or is_quoted(p.quote, move.quote) for p in proved
            )
            if has_room and not (any(same) or _rewords(move.title, open)):
                others[key], has_room = move, False
        elif thread.open:
            # What is kept for the end is settled only on purpose.
            others[key] = changed(move, move="advance") if thread.timing == "endgame" else move
    return tuple((others | {name_key(move.title): move for move in proved}).values())


def _rewords(title: str, titles: Sequence[str]) -> bool:
    words = terms(title)
    return any(len(words & each) * 2 > min(len(words), len(each)) for each in map(terms, titles))
