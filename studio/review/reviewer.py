"""Reviewing a batch: code first, then a model for whatever code has not vetoed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...runtime.canon.findings import Finding
from ...runtime.models.model import ModelError
from ..agents import Agent, Hire, Roster
from ..concepts import Concept
from ..network import Network, normalised
from ..together import together
from . import asking
from .case import Case
from .checks import CHECKS
from .measuring import measured
from .verdict import Review, vetoes

# These spoil one answer. Any other failure, such as a refused key, would spoil them all.
_PASSING_FAILURES = "unfit-answer", "context-full"


@dataclass
class _Sheet:
    case: Case
    conflicts: list[Finding]
    findings: list[Finding]
    scored: asking.Scored | None = None
    asked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def review(self) -> Review:
        faults = *self.conflicts, *self.findings
        return Review(
            concept=self.case.concept,
            scores=self.scored.scores if self.scored else measured(self.case, faults),
            scored_by="model" if self.scored else "code",
            advice=self.scored.advice if self.scored else "",
            conflicts=tuple(self.conflicts),
            findings=tuple(self.findings),
            asked=tuple(sorted(self.asked)),
            notes=tuple(dict.fromkeys(self.notes)),
        )


class Reviewer:
    """It adds nothing to the network. If that grows meanwhile, `screen` again before `add`."""

    def __init__(self, network: Network, roster: Roster, premise: str, hire: Hire) -> None:
        self._network = network
        self._roster = roster
        self._premise = premise
        self._hire = hire

    async def review(self, batch: Sequence[Concept]) -> list[Review]:
        """One for each, in order. Raises `ModelError` only if a model cannot be used at all."""
        sheets = self._checked([*map(normalised, batch)])
        standing = [sheet for sheet in sheets if not vetoes(*sheet.conflicts, *sheet.findings)]
        panels: dict[tuple[str, float], list[Agent]] = {}
        for auditor in self._roster.of_role("auditor"):
            if any(auditor.covers(sheet.case.concept.kind) for sheet in standing):
                panels.setdefault((auditor.model, auditor.temperature), []).append(auditor)
        jobs = [[self._roster.lead("scorer")], *panels.values()] if standing else []
        await together(self._ask(agents, standing) for agents in jobs)
        return [sheet.review() for sheet in sheets]

    def _checked(self, batch: Sequence[Concept]) -> list[_Sheet]:
        screened = list(zip(batch, self._network.screen(batch), strict=True))
        setting = self._network.copy()
        earlier = [(entity.name, entity.about) for entity in setting.ledger.entities.values()]
        setting.add(*(concept for concept, conflicts in screened if not conflicts))
        auditors = [each for each in self._roster.of_role("auditor") if each.name in CHECKS]
        sheets = []
        for concept, conflicts in screened:
            case = Case(concept, self._premise, setting, tuple(earlier))
            # One with a conflict is not in the setting, so nothing can be looked up for it.
            checks = [CHECKS[a.name] for a in auditors if a.covers(concept.kind) and not conflicts]
            sheets.append(_Sheet(case, conflicts, [f for check in checks for f in check(case)]))
            earlier += [] if conflicts else [(concept.name, concept.definition)]
        return sheets

    async def _ask(self, agents: Sequence[Agent], sheets: Sequence[_Sheet]) -> None:
        """The scorer, or auditors who share a model."""
        scoring = agents[0].role == "scorer"
        instead = "Scores are counted by code" if scoring else "Auditors ran only their code checks"
        own = [s for s in sheets if scoring or any(a.covers(s.case.concept.kind) for a in agents)]
        async with self._hire(agents[0]) as proposer:
            if proposer.small:
                for sheet in own:
                    sheet.notes.append(f"{instead}: {proposer.model.name} is too small to judge.")
                return
            for cases in asking.portions([s.case for s in own], await proposer.context()):
                portion, own = own[: len(cases)], own[len(cases) :]
                try:
                    if scoring:
                        _enter_scores(portion, await asking.score(proposer, agents[0], cases))
                    else:
                        _enter_audits(portion, await asking.audit(proposer, agents, cases), agents)
                except ModelError as error:
                    if error.code not in _PASSING_FAILURES:
                        raise
                    for sheet in portion:
                        sheet.notes.append(f"{instead}. {error.message}")


def _enter_scores(sheets: Sequence[_Sheet], answers: Sequence[asking.Scored | None]) -> None:
    for sheet, scored in zip(sheets, answers, strict=True):
        sheet.scored = scored
        if not scored:
            name = sheet.case.concept.name
            sheet.notes.append(f"The scores of {name} are counted by code: the model gave none.")


def _enter_audits(
    sheets: Sequence[_Sheet], answers: Sequence[asking.Audited], auditors: Sequence[Agent]
) -> None:
    for sheet, audited in zip(sheets, answers, strict=True):
        sheet.findings += audited.findings
        sheet.notes += audited.notes
        sheet.asked += [each.name for each in auditors if each.covers(sheet.case.concept.kind)]
