"""A version of a chapter's text, and what the three reviews and the audit made of it. Stored."""

from collections.abc import Iterable
from typing import Literal

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Delta
from .plans import Part


class Literary(Part):
    # From 0 to 100, by scale.
    scores: dict[str, int] = {}
    findings: tuple[Finding, ...] = ()


class Retelling(Part):
    """By a reader who has seen neither the plan nor the archive."""

    # What they took each of viewpoint, goal, obstacle, choice, consequence, payoff and pull to be.
    answers: dict[str, str] = {}
    findings: tuple[Finding, ...] = ()


class Proof(Part):
    """That something planned happens in the prose. With no quote, it does not."""

    of: Literal["change", "thread", "condition", "ability"]
    # In the contract's changes or threads, the arc's conditions, or the engine's abilities.
    index: int
    claim: str
    quote: str = ""


class Evidence(Part):
    # All that publishing would add to the ledger: what was observed, and what was proved.
    delta: Delta = Delta()
    summary: str = ""
    proofs: tuple[Proof, ...] = ()
    findings: tuple[Finding, ...] = ()
    # What was left out, and why.
    dropped: tuple[str, ...] = ()


class Review(Part):
    literary: Literary = Literary()
    reader: Retelling = Retelling()
    evidence: Evidence = Evidence()
    # What code counted.
    audit: tuple[Finding, ...] = ()

    @property
    def findings(self) -> tuple[Finding, ...]:
        judged = *self.evidence.findings, *self.reader.findings, *self.literary.findings
        return *judged, *self.audit


class Version(Part):
    by: Literal["writer", "reviser", "author"]
    text: str
    review: Review | None = None


def errors(findings: Iterable[Finding]) -> list[Finding]:
    """Those that block."""
    return [finding for finding in findings if finding.severity == "error"]
