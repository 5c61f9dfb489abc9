"""The literary review: scores, the audit's judged dimensions, and whether the chapter is needed."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Literal

from pydantic import Field

from ....runtime.canon.findings import Finding
from ....runtime.canon.proposing import UnfitError
from ....runtime.canon.quotes import located
from ....runtime.models.model import ModelError
from ..asking import QUOTING, Answer, about, ask, not_judged, room_beside, unreviewed
from ..audit import Dimension, judged
from ..plans import Contract, Plan
from ..reviews import Literary
from ..sitting import Sitting
from ..writing.brief import brief

_SCALES = "prose", "character", "tension", "dialogue", "pull"
_CRAFT, _BACKGROUND, _MOST_FINDINGS = "craft", 4000, 12
# Of a score, and of their mean. The critic is told that a 70 is fit to print.
_POOR, _PRINTABLE = 40, 70
# The dimensions that hold a chapter against what is established. The rest are matters of taste.
_OF_FACT = {2, 3, 4, 5, 9, 28, 29, 30, 35, 37}
_TASK = f"""\
The writer was given everything before <dimensions>. Judge the <chapter>. Score each scale: \
{", ".join(_SCALES)}. Ask each question under <dimensions>, and list only faults. {QUOTING}"""


class _Score(Answer):
    scale: str
    score: float = Field(ge=0, le=100, description="0 to 100")
    quote: str = about("what earned the score", "")


class _Fault(Answer):
    check: str = about(f"the dimension's name, or {_CRAFT}", _CRAFT)
    severity: Literal["error", "warning"] = "warning"
    quote: str = ""
    problem: str
    repair: str = ""


class _Judgement(Answer):
    scores: list[_Score]
    findings: list[_Fault] = []
    loss: str = about("what deleting the chapter would lose, or an empty text if nothing")


async def criticise(sitting: Sitting, contract: Contract, plan: Plan, text: str) -> Literary:
    agent = sitting.roster.lead("critic")
    dimensions = {each.name: each for each in judged(sitting.steering)}
    listed = "\n".join(f"{name}: {each.question}" for name, each in dimensions.items())
    parts = {"dimensions": listed, "chapter": text, "task": _TASK}

    def read(said: _Judgement) -> Literary:
        scores = {
            scale: (each.score, quote)
            for each in said.scores
            if (scale := each.scale.lower()) in _SCALES and (quote := located(each.quote, text))
        }
        if len(scores) * 2 < len(_SCALES):
            raise UnfitError("Most of the scales have no score with a quote from the chapter.")
        mean = fmean(score for score, _ in scores.values())
        faults = sorted(_faults(said, text, dimensions, mean), key=lambda each: each.severity)
        findings = [*faults[:_MOST_FINDINGS], *_low(scores, mean)]
        if said.loss.strip(" .。").lower() in ("", "nothing", "none", "无"):
            message = "The book would lose nothing if this chapter were deleted."
            findings.append(Finding("deletable", message, "", f"Make this matter: {contract.loss}"))
        rounded = {scale: round(score) for scale, (score, _) in scores.items()}
        return Literary(scores=rounded, findings=tuple(findings))

    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return Literary(findings=(not_judged("the writing, or the audit's judged dimensions"),))
        room = min(await room_beside(proposer, agent, parts, _Judgement), _BACKGROUND)
        try:
            return await ask(
                proposer, agent, brief(sitting, contract, plan, room) | parts, _Judgement, read
            )
        except ModelError as error:
            return Literary(findings=(unreviewed("critic", error),))


def _faults(
    said: _Judgement, text: str, dimensions: Mapping[str, Dimension], mean: float
) -> Iterator[Finding]:
    """A fussy critic finds a new fault of taste in every revision, so those do not block a chapter
    that its own scores would print."""
    for fault in said.findings:
        if quote := located(fault.quote, text):
            dimension = dimensions.get(fault.check.lower().replace("_", "-").replace(" ", "-"))
            grave = mean < _PRINTABLE or (dimension and dimension.number in _OF_FACT)
            check, repair = dimension.name if dimension else _CRAFT, fault.repair or fault.problem
            yield Finding(
                check, fault.problem, quote, repair, fault.severity if grave else "warning"
            )


def _low(scores: Mapping[str, tuple[float, str]], mean: float) -> Iterator[Finding]:
    for scale, (score, quote) in scores.items():
        if score < _POOR:
            message = f"The critic gives its {scale} {score:.0f} out of 100."
            yield Finding(_CRAFT, message, quote, f"Improve the {scale}.", "warning")
    if mean < _POOR:
        message = f"The critic gives the chapter {mean:.0f} out of 100."
        yield Finding(_CRAFT, message, "", "Tell it afresh, in scenes.")
