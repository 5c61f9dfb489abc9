"""All that the audit finds without a model."""

from ....runtime.canon.findings import Finding
from ...style import departures
from ..plans import Contract
from ..sitting import Sitting
from . import momentum, shape, spoilage
from .case import Case
from .dimensions import DIMENSIONS, chosen
from .names import names
from .repeating import repetition
from .wording import wording

_CHECKS = (
    spoilage.length, spoilage.language, spoilage.task_talk, spoilage.banned, repetition,
    shape.ending, shape.paragraphs, shape.fragments, shape.list_like, wording, names,
    momentum.threads, momentum.pacing, momentum.feeling,
)  # fmt: skip


def counted(sitting: Sitting, contract: Contract, text: str) -> list[Finding]:
    """Errors first. A check that is not one of the dimensions runs for every book."""
    case, style = Case(sitting, contract, text), sitting.steering.style
    found = [finding for check in _CHECKS for finding in check(case)]
    found += departures(style, text) if style else []
    skipped = {each.name for each in set(DIMENSIONS) - set(chosen(sitting.steering))}
    kept = (each for each in found if each.check not in skipped)
    return sorted(kept, key=lambda each: each.severity != "error")
