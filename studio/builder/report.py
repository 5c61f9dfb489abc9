"""How a build went, so far as it has gone."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from ...runtime.shown import Shown
from .records import Attempt, Build, Objection, Outcome

_EXAMPLES = 3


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
    # The first few of each class and each auditor.
    examples: dict[str, list[Objection]]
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
        examples=_examples(attempts),
        context_tokens=round(fmean([each.context_tokens for each in attempts] or [0])),
        everything_tokens=round(fmean([each.everything_tokens for each in attempts] or [0])),
        **build.spent.model_dump(),
        cost=build.spent.cost(build.cap.prices),
        notes=list(dict.fromkeys(notes)),
    )


def report_text(report: BuildReport) -> str:
    """As Markdown."""
    cost = "" if report.cost is None else f", costing {report.cost:.4g}"
    rounds = (
        f"| {each.round} | {each.tried} | {each.passed} ({each.passed / each.tried:.0%}) "
        f"| {'none' if each.mean_score is None else each.mean_score} |"
        for each in report.rounds
    )
    lines = [
        f"# How {_plain(report.title)} was built\n\n> {_plain(report.premise)}\n",
        f"- Concepts: {report.wanted} asked for, {report.tasks} planned, {report.accepted} "
        f"accepted, {report.skipped} skipped, {report.kept or 0} kept.",
        f"- Conflicts caught: {_counted(report.conflicts)}.",
        f"- Rejections by auditors: {_counted(report.rejections)}.",
        f"- Context for a proposal: {report.context_tokens:,} tokens on average. With every "
        f"concept known by then, it would have been {report.everything_tokens:,}.",
        f"- {report.calls:,} calls read {report.prompt_tokens:,} tokens and wrote "
        f"{report.reply_tokens:,}{cost}.",
        "\n| Round | Tried | Passed | Mean score |\n|---|---|---|---|",
        *rounds,
    ]
    if report.notes:
        lines += ["\n## Notes\n", *(f"- {_plain(note)}" for note in report.notes)]
    return "\n".join(lines) + "\n"


def _examples(attempts: list[Attempt]) -> dict[str, list[Objection]]:
    found: dict[str, list[Objection]] = {}
    for objection in dict.fromkeys(each for attempt in attempts for each in attempt.objections):
        found.setdefault(objection.check, []).append(objection)
    return {check: each[:_EXAMPLES] for check, each in found.items()}


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{_plain(name)} {count}" for name, count in sorted(counts.items())) or "none"


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>]", r"\\\g<0>", " ".join(text.split()))


def _round(number: int, attempts: list[Attempt]) -> BuildRound:
    scores = [each.score for each in attempts if each.score is not None]
    return BuildRound(
        round=number,
        tried=len(attempts),
        passed=sum(each.passed for each in attempts),
        mean_score=round(fmean(scores), 2) if scores else None,
    )
