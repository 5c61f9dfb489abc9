"""The literary review: scores, the audit's judged dimensions, and whether the chapter is needed."""

from collections.abc import Collection

from pydantic import Field

from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.observer.answer import Item
from ....runtime.canon.observer.briefing import tagged
from ....runtime.canon.proposing import UnfitError, asking, read_as
from ....runtime.canon.schemas import record
from ....runtime.models.model import ModelError
from ....runtime.prompt.tokens import count_tokens
from ..audit import judged
from ..plans import Contract, Plan
from ..reviews import Literary
from ..sitting import Sitting
from ..writing.brief import brief
from .asking import NUMBER, RULES, TEXT, listing, not_judged, one_of, unreviewed

_SCALES = "prose", "character", "tension", "dialogue", "pull"
_CRAFT, _ANSWER_TOKENS, _BACKGROUND, _MOST_FINDINGS, _POOR = "craft", 1500, 3000, 12, 40
_FORMAT = f"""\
The writer was given everything before <dimensions>. Judge the <chapter>. {RULES}
"scores": [{{"scale", "score": 0 to 100, "quote"}}], one for each of {", ".join(_SCALES)}. \
The quote is what earned the score.
"findings": [{{"check", "severity": error|warning, "quote", "problem", "repair"}}]. Ask each \
question under <dimensions>, and list only faults. "check" is the dimension's name, or "{_CRAFT}".
"loss": what deleting the chapter would lose, in a sentence, or "" if nothing."""


class _Score(Item):
    scale: str
    score: float = Field(ge=0, le=100)
    quote: str = ""


class _Fault(Item):
    check: str = _CRAFT
    severity: str = "warning"
    quote: str = ""
    problem: str
    repair: str = ""


class _Answer(Item):
    scores: list[_Score]
    findings: list[_Fault] = []
    loss: str


async def criticise(sitting: Sitting, contract: Contract, plan: Plan, text: str) -> Literary:
    agent = sitting.roster.lead("critic")
    questions = {each.name: each.question for each in judged(sitting.steering)}
    listed = "\n".join(f"{name}: {question}" for name, question in questions.items())
    instructions, asked = (
        f"{agent.prompt}\n\n{_FORMAT}",
        tagged({"dimensions": listed, "chapter": text}),
    )
    check, severity = one_of(*questions, _CRAFT), one_of("error", "warning")
    schema = {
        "scores": listing(scale=one_of(*_SCALES), score=NUMBER, quote=TEXT),
        "findings": listing(check=check, severity=severity, quote=TEXT, problem=TEXT, repair=TEXT),
        "loss": TEXT,
    }
    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return Literary(findings=(not_judged("the writing, or the audit's judged dimensions"),))
        room = await proposer.context() - 2 * _ANSWER_TOKENS - count_tokens(instructions + asked)
        told = brief(sitting, contract, plan, min(room, _BACKGROUND))
        try:
            return await proposer.propose(
                asking(instructions, f"{told}\n\n{asked}"),
                lambda answer: _verified(read_as(_Answer, answer), text, questions, contract),
                _ANSWER_TOKENS,
                schema=record(schema),
                temperature=agent.temperature,
            )
        except ModelError as error:
            return Literary(findings=(unreviewed("critic", error),))


def _verified(answer: _Answer, text: str, checks: Collection[str], contract: Contract) -> Literary:
    quoted = (each for each in answer.scores if is_quoted(each.quote, text))
    scores = {scale: each for each in quoted if (scale := each.scale.lower()) in _SCALES}
    if len(scores) * 2 < len(_SCALES):
        raise UnfitError("Most of the scales have no score with a quote that is in the chapter.")
    findings = [
        Finding(
            fault.check if fault.check in checks else _CRAFT,
            fault.problem,
            fault.quote,
            fault.repair or fault.problem,
            "error" if fault.severity == "error" else "warning",
        )
        for fault in answer.findings
        if is_quoted(fault.quote, text)
    ]
    findings = sorted(findings, key=lambda each: each.severity)[:_MOST_FINDINGS]
    for scale, each in scores.items():
        if each.score < _POOR:
            message = f"The critic gives its {scale} {each.score:.0f} out of 100."
            findings.append(
                Finding(_CRAFT, message, each.quote, f"Improve the {scale}.", "warning")
            )
    if answer.loss.strip(" .。").lower() in ("", "nothing", "none", "无"):
        message = "The book would lose nothing if this chapter were deleted."
        findings.append(Finding("deletable", message, "", f"Make this matter: {contract.loss}"))
    return Literary(scores={k: round(v.score) for k, v in scores.items()}, findings=tuple(findings))
