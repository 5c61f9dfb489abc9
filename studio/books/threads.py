"""Threads and reader questions, from planted to paid off."""

from collections.abc import Sequence
from typing import Literal

from ...runtime.canon.ledger import Ledger
from ...runtime.canon.ledger.ledger import name_key
from .plans import Part, ThreadStep, Timing
from .records import Chapter

# In chapters: how long one may lie untouched, and how long it may stay open.
_PATIENCE: dict[Timing, tuple[int, int | None]] = {
    "immediate": (1, 3),
    "near": (2, 5),
    "arc": (4, 8),
    "slow": (6, 16),
    "endgame": (12, None),
}


class BookThread(Part):
    title: str
    kind: Literal["thread", "question"]
    payoff: str
    timing: Timing
    # Chapters. 0 is before the book.
    planted_in: int
    advanced_in: int
    paid_off_in: int | None
    status: Literal["planted", "advancing", "stale", "overdue", "paid_off"]

    @property
    def open(self) -> bool:
        return self.paid_off_in is None


def promised(chapters: Sequence[Chapter]) -> dict[str, ThreadStep]:
    """The steps that planted a thread on purpose, by its title's key."""
    steps = (step for chapter in chapters for step in chapter.threads if step.move == "plant")
    return {name_key(step.title): step for step in steps}


def threads_of(ledger: Ledger, chapters: Sequence[Chapter]) -> list[BookThread]:
    """As the next chapter finds them: the overdue first, then the stale, then the oldest."""
    planted, now, found = promised(chapters), len(chapters) + 1, []
    for thread in ledger.threads.values():
        step = planted.get(name_key(thread.title))
        # One that the observer found, and no plan promised, is owed nothing soon.
        timing = step.timing if step else "slow"
        idle, life = _PATIENCE[timing]
        if thread.closed:
            status = "paid_off"
        elif life and now - thread.source.at >= life:
            status = "overdue"
        elif now - thread.advanced.at > idle:
            status = "stale"
        else:
            status = "advancing" if thread.advanced.at > thread.source.at else "planted"
        found.append(
            BookThread(
                title=thread.title,
                kind=step.kind if step else "thread",
                payoff=step.payoff if step else "",
                timing=timing,
                planted_in=thread.source.at,
                advanced_in=thread.advanced.at,
                paid_off_in=thread.closed.at if thread.closed else None,
                status=status,
            )
        )
    return sorted(found, key=lambda each: {"overdue": 0, "stale": 1}.get(each.status, 2))
