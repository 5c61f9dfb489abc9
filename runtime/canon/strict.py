"""The strict mode's look at a reply that nobody has seen yet."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..line import Line
from ..models.aids import Aids
from ..models.roles import Lineup, ModelSource
from .annotations import Annotation, Audit, Observation
from .auditor import audit
from .canon import Canon
from .chores import Chore, Spend
from .continuity import contradictions
from .findings import Finding
from .observer import observe
from .proposing import proposer


@dataclass(frozen=True, slots=True)
class Vetted:
    """What was found in this text, as the reply after this step."""

    after: str
    text: str
    findings: list[Finding]
    noted: tuple[Observation | Audit, ...]

    def due(self, canon: Canon, _aids: Aids) -> Iterator[Chore]:
        """If the reply has become the latest, this is noted without asking the models again."""
        reply = canon.line.latest_reply().head
        drawn = [canon.chronicle.drawn_from(reply.depth, reply.depth, each) for each in self.noted]
        is_noted = bool(canon.noted_of(reply.depth, Observation))

        async def note(_lineup: Lineup, _spend: Spend) -> Sequence[Annotation[Any]]:
            return drawn

        same = (reply.parent, reply.text) == (self.after, self.text) and drawn[0].step == reply.id
        if same and not is_noted:
            yield Chore("observer", f"vetted {reply.id}", note)


async def vet(before: Canon, trial: Line, models: ModelSource, spend: Spend) -> Vetted:
    """`trial` is the line of `before` with the reply added. Raises `ModelError`."""
    reply, observer = trial.head, models("observer")
    chronicle = await asyncio.to_thread(before.chronicle.moved_to, trial)
    passages = chronicle.between(reply.depth, reply.depth)
    seen = before.ledger, chronicle.world, chronicle.player, passages
    async with proposer(observer, spend) as reader:
        observation = await observe(reader, *seen)
    findings, noted = contradictions(before.ledger, observation.delta), ()
    if observer.aids.auditor:
        async with proposer(models("auditor"), spend) as reader:
            noted = (await audit(reader, *seen),)
        findings += noted[0].findings
    return Vetted(before.line.head.id, reply.text, findings, (observation, *noted))
