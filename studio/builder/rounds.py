"""One batch: propose, review apart, revise a few times, and take the best that has no conflict."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.models.model import ModelError
from ..agents import Roster
from ..calls import Calls
from ..concepts import Concept, Edge
from ..network import Network, normalised
from ..review import Review, Reviewer
from ..together import together
from .context import Contexts
from .records import Attempt, Build, Committed, Objection, Outcome, Planned, Task
from .small import write_small
from .writing import write

ROUNDS = 3
_CONTEXT_TOKENS = 2000


class _Setting(Network):
    """A network lets a concept be said again. Here that would be a task with nothing new."""

    def screen(self, batch: Sequence[Concept]) -> list[list[Finding]]:
        screened, names = super().screen(batch), set[str]()
        for concept, found in zip(batch, screened, strict=True):
            taken = concept.name in self or name_key(concept.name) in names
            if taken and not any(each.check == "definition" for each in found):
                message = f"{concept.name} has been written already."
                found.append(Finding("definition", message, concept.name, "Invent something new."))
            names.update(() if found else map(name_key, (concept.name, *concept.aliases)))
        return screened


@dataclass
class _Try:
    context_tokens: int
    everything_tokens: int
    concept: Concept | None = None
    review: Review | None = None
    # Why there is no concept.
    failure: str = ""

    def attempt(self) -> Attempt:
        sizes = {"context_tokens": self.context_tokens, "everything_tokens": self.everything_tokens}
        if not (review := self.review):
            return Attempt.model_validate(sizes)
        return Attempt(
            passed=review.passed,
            score=None if review.vetoed else review.score,
            conflicts=_errors(review.conflicts),
            rejected_by=_errors(review.findings),
            objections=tuple(
                Objection(concept=review.concept.name, check=each.check, message=each.message)
                for each in (*review.conflicts, *review.findings)
            ),
            **sizes,
        )


@dataclass(eq=False)
class _Work:
    task: Task
    tries: list[_Try] = field(default_factory=list)

    @property
    def best(self) -> Review | None:
        standing = (each.review for each in self.tries if each.review and not each.review.vetoed)
        return max(standing, key=lambda review: review.score, default=None)

    @property
    def is_open(self) -> bool:
        return len(self.tries) < ROUNDS and not (self.best and self.best.passed)

    def veto(self, review: Review, conflicts: list[Finding]) -> None:
        tried = next(each for each in self.tries if each.review is review)
        tried.review = review.model_copy(update={"conflicts": tuple(conflicts)})

    def outcome(self) -> Outcome:
        best, attempts = self.best, tuple(each.attempt() for each in self.tries)
        if not best:
            return Outcome(task=self.task.id, attempts=attempts)
        return Outcome(
            task=self.task.id,
            concept=best.concept,
            score=best.score,
            scores=best.scores,
            attempts=attempts,
        )

    def notes(self) -> list[str]:
        notes = [note for each in self.tries if each.review for note in each.review.notes]
        if not self.best:
            last = self.tries[-1]
            faults = (*last.review.conflicts, *last.review.findings) if last.review else ()
            why = next((each.message for each in faults if each.severity == "error"), last.failure)
            notes.append(f"Task {self.task.id}, “{self.task.goal}”, was skipped. {why}")
        return notes


class Rounds:
    """The setting so far, which batches add to while other batches are under way."""

    def __init__(
        self, calls: Calls[Build], plan: Planned, roster: Roster, *, meaning: bool
    ) -> None:
        self._calls, self._roster = calls, roster
        self._premise = calls.head.order.premise
        self._tasks = {task.id: task for task in plan.tasks}
        self._brief = "\n".join(plan.brief.told(self._premise))
        self._contexts = Contexts(self._premise, plan, roster, meaning=meaning)
        self.network = _Setting(banned=plan.brief.banned)

    def take(self, batch: Committed) -> None:
        written = [(each.task, each.concept) for each in batch.outcomes if each.concept]
        self.network.add(*(concept for _, concept in written))
        for id, concept in written:
            self._contexts.add(self._tasks[id], concept)

    async def settle(self, batch: Sequence[Task]) -> Committed:
        """It is sound only until the next `await`, so the caller must `take` it at once."""
        works, hire = [_Work(task) for task in batch], self._calls.hire()
        while pending := [work for work in works if work.is_open]:
            await together(self._propose(work, batch) for work in pending)
            written = [(t, t.concept) for work in pending if (t := work.tries[-1]).concept]
            setting = self.network.copy()
            self._screen(works)
            setting.add(*(w.best.concept for w in works if w.best and w not in pending))
            reviewer = Reviewer(setting, self._roster, self._brief, hire)
            reviews = await reviewer.review([concept for _, concept in written])
            for (tried, _), review in zip(written, reviews, strict=True):
                tried.review = review
            self._screen(works)
        notes = [note for work in works for note in work.notes()]
        return Committed(
            outcomes=tuple(work.outcome() for work in works),
            notes=tuple(dict.fromkeys((*notes, *self._contexts.notes, *self._calls.crew.notes))),
        )

    def _screen(self, works: list[_Work]) -> None:
        """Other batches have added to the setting meanwhile, and a best may be an earlier try."""
        while True:
            bests = [(work, best) for work in works if (best := work.best)]
            screened = self.network.screen([best.concept for _, best in bests])
            if not any(screened):
                return
            for (work, best), conflicts in zip(bests, screened, strict=True):
                if conflicts:
                    work.veto(best, conflicts)

    async def _propose(self, work: _Work, batch: Sequence[Task]) -> None:
        task = work.task
        # Its file may have been removed since the plan was made.
        agent = self._roster.agents.get(task.agent) or self._roster.specialist(task.kind)
        last = next((each.review for each in reversed(work.tries) if each.review), None)
        async with self._calls.hire(f"{task.id}/{len(work.tries)}")(agent) as proposer:
            if proposer.small:
                context = self._contexts.narrow(task)
            else:
                budget = min(_CONTEXT_TOKENS, await proposer.context() // 3)
                context = await asyncio.to_thread(self._contexts.of, task, batch, budget)
            tried = _Try(context.tokens, context.everything_tokens)
            try:
                if proposer.small:
                    concept = await write_small(proposer, self._premise, task, context, last)
                else:
                    concept = await write(proposer, agent, task, context, last)
                tried.concept = self._tied(concept)
            except ModelError as error:
                tried.failure = error.message
        work.tries.append(tried)

    def _tied(self, concept: Concept) -> Concept:
        """With only the edges that lead to a concept, each by that concept's own name."""
        edges = (
            Edge(relation=edge.relation, to=entity.name)
            for edge in concept.edges
            if (entity := self.network.ledger.entity(edge.to))
        )
        return normalised(concept.model_copy(update={"edges": tuple(edges)}))


def _errors(findings: Sequence[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.check for each in findings if each.severity == "error"))
