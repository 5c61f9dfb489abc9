"""What a review says of one concept."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...runtime.canon.findings import Finding
from ..concepts import Concept

PASS_MARK = 7
WEIGHTS = {
    "creativity": 1,
    "consistency": 1.5,
    "completeness": 1,
    "relevance": 1,
    "expressiveness": 1,
}

_Score = Annotated[float, Field(ge=0, le=10)]


class Scores(BaseModel):
    model_config = ConfigDict(frozen=True)

    creativity: _Score
    consistency: _Score
    completeness: _Score
    relevance: _Score
    expressiveness: _Score

    @property
    def mean(self) -> float:
        total = sum(getattr(self, name) * weight for name, weight in WEIGHTS.items())
        return round(total / sum(WEIGHTS.values()), 6)


class Review(BaseModel):
    model_config = ConfigDict(frozen=True)

    # Normalised.
    concept: Concept
    scores: Scores
    # "code" is a count of words and edges, and no judgement of quality.
    scored_by: Literal["model", "code"] = "code"
    # The scorer's one suggestion.
    advice: str = ""
    # With the network. Their `check` is the class of conflict.
    conflicts: tuple[Finding, ...] = ()
    # The auditors'. Their `check` is the auditor's name.
    findings: tuple[Finding, ...] = ()
    # The auditors whose question a model answered. The checks in code always run.
    asked: tuple[str, ...] = ()
    # What could not be done or used, for the user.
    notes: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return self.scores.mean

    @property
    def vetoed(self) -> bool:
        return vetoes(*self.conflicts, *self.findings)

    @property
    def passed(self) -> bool:
        return not self.vetoed and self.score >= PASS_MARK

    @property
    def repairs(self) -> list[str]:
        """What to tell its writer."""
        told = [each.repair for each in (*self.conflicts, *self.findings)]
        if self.score < PASS_MARK and (self.advice or not self.vetoed):
            weakest = min(WEIGHTS, key=lambda name: getattr(self.scores, name))
            told.append(self.advice or _ADVICE[weakest])
        return list(dict.fromkeys(told))


def vetoes(*findings: Finding) -> bool:
    return any(each.severity == "error" for each in findings)


_ADVICE = {
    "creativity": "Make it less like the other concepts, and less what anyone would expect.",
    "consistency": "Make it agree with what is established.",
    "completeness": "Say more of what it is, how it works and what it is tied to.",
    "relevance": "Tie it more closely to the premise.",
    "expressiveness": "Give one exact detail, and do not repeat yourself.",
}
