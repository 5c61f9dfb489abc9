"""The reviews, side by side."""

from statistics import fmean

from ...together import together
from ..asking import UNREVIEWED
from ..audit import counted
from ..plans import Contract, Plan
from ..reviews import Review, errors
from ..sitting import Sitting
from .evidence import gather_evidence
from .literary import criticise
from .reader import read_blind

# What a warning takes from the mean score.
_WARNING = 2


async def review(sitting: Sitting, contract: Contract, plan: Plan, text: str) -> Review:
    """Raises `ModelError`, but not for an answer that cannot be used: that is a finding."""
    literary, reader, evidence = await together(
        (
            criticise(sitting, contract, plan, text),
            read_blind(sitting, contract, text),
            gather_evidence(sitting, contract, plan, text),
        )
    )
    parts = {"literary": literary, "reader": reader, "evidence": evidence}
    return Review.model_validate(parts | {"audit": counted(sitting, contract, text)})


def merit(review: Review) -> tuple[int, int, float]:
    """Higher is better. A review that failed may hide any number of errors, so it counts first."""
    blocking, scores = errors(review.findings), review.literary.scores.values()
    failed = sum(finding.check == UNREVIEWED for finding in blocking)
    warnings = len(review.findings) - len(blocking)
    return -failed, -len(blocking), fmean(scores or [0]) - _WARNING * warnings
