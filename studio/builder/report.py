"""How a build went, so far as it has gone."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from ...runtime.shown import Shown
from .records import Attempt, Build, Outcome


class BuildRound(Shown):
    # From 1.
    round: int
    tried: int
    passed: int
    mean_score: float | None


class BuildReport(Shown):
    title: str
    premise: str
    wanted: int
    tasks: int
    # Tasks that ended in a concept, and those that did not.
    accepted: int
    skipped: int
    # None until the top share is chosen.
    kept: int | None
    rounds: list[BuildRound]
    # By class, and by auditor.
    conflicts: dict[str, int]
    rejections: dict[str, int]
    # Means over the proposals: the context sent, and the same with every concept known by then.
    context_tokens: int
    everything_tokens: int
    calls: int
    prompt_tokens: int
    reply_tokens: int
    cost: float | None
    notes: list[str]


def report_of(
    build: Build, outcomes: Sequence[Outcome], kept: int | None, notes: list[str]
) -> BuildReport:
    attempts = [attempt for outcome in outcomes for attempt in outcome.attempts]
    rounds = range(max((len(outcome.attempts) for outcome in outcomes), default=0))
    accepted = sum(outcome.concept is not None for outcome in outcomes)
    return BuildReport(
        title=build.title,
        premise=build.order.premise,
        wanted=build.order.concepts,
        tasks=build.tasks,
        accepted=accepted,
        skipped=len(outcomes) - accepted,
        kept=kept,
        rounds=[
            _round(n + 1, [each.attempts[n] for each in outcomes if each.attempts[n:]])
            for n in rounds
        ],
        conflicts=Counter(name for each in attempts for name in each.conflicts),
        rejections=Counter(name for each in attempts for name in each.rejected_by),
        context_tokens=round(fmean([each.context_tokens for each in attempts] or [0])),
        everything_tokens=round(fmean([each.everything_tokens for each in attempts] or [0])),
        **build.spent.model_dump(),
        cost=build.spent.cost(build.cap.prices),
        notes=notes,
    )


def _round(number: int, attempts: list[Attempt]) -> BuildRound:
    scores = [each.score for each in attempts if each.score is not None]
    return BuildRound(
        round=number,
        tried=len(attempts),
        passed=sum(each.passed for each in attempts),
        mean_score=round(fmean(scores), 2) if scores else None,
    )
