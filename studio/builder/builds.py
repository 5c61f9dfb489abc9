"""Beginning builds, and reading them while they run and afterwards."""

from ...runtime.asking import refused
from ...runtime.events import Failure
from ...runtime.shown import Shown
from ...runtime.store.works import Works
from ..review import Scores
from ..spending import Cap
from .records import (
    Build,
    Committed,
    Finished,
    Kept,
    Objection,
    Order,
    Outcome,
    Planned,
    Stage,
)
from .report import BuildReport, report_of


class BuildStatus(Shown):
    """Whether it is running just now is known only to whoever runs it."""

    id: str
    premise: str
    concepts: int
    # Empty until it is planned.
    title: str
    stage: Stage
    tasks: int
    tasks_done: int
    calls: int
    tokens: int
    cost: float | None
    cap: Cap
    # Its code is "cap-reached" where raising the cap lets it go on.
    failure: Failure | None


class GraphNode(Shown):
    name: str
    kind: str
    definition: str
    aliases: list[str]
    since: int | None
    until: int | None
    subject: str
    agent: str
    score: float | None
    scores: Scores | None
    # In each round that it went through.
    objections: list[list[Objection]]
    # False once it is left out of the world.
    kept: bool


class GraphLink(Shown):
    source: str
    relation: str
    target: str


class ConceptGraph(Shown):
    """Both ends of every link are the names of nodes."""

    nodes: list[GraphNode]
    links: list[GraphLink]


class Builds:
    """Every method blocks, and raises `NoSuchWorkError` for an unknown id."""

    def __init__(self, works: Works) -> None:
        self._works = works

    def create(self, order: Order, cap: Cap | None = None) -> str:
        """The new build's id. It calls no model until `run_build`."""
        build = Build(order=order, cap=_checked(cap or Cap()))
        return self._works.create(order.premise[:200], build).id

    def all(self) -> list[BuildStatus]:
        """The one changed last first."""
        return [self.status(work.id) for work in self._works.all(Build)]

    def status(self, id: str) -> BuildStatus:
        build = self.stored(id)
        return BuildStatus(
            id=id,
            premise=build.order.premise,
            concepts=build.order.concepts,
            title=build.title,
            stage=build.stage,
            tasks=build.tasks,
            tasks_done=build.tasks_done,
            calls=build.spent.calls,
            tokens=build.spent.tokens,
            cost=build.spent.cost(build.cap.prices),
            cap=build.cap,
            failure=build.failure,
        )

    def stored(self, id: str) -> Build:
        return self._works.head(id, Build)

    def unfinished(self, order: Order, folder: str) -> str | None:
        """The id of the latest build of this order whose world that folder still waits for."""
        heads = ((work.id, self.stored(work.id)) for work in self._works.all(Build))
        found = (id for id, each in heads if (each.order, each.folder) == (order, folder))
        return next(found, None) if folder else None

    def set_folder(self, id: str, folder: str) -> None:
        self._works.amend(id, Build, lambda old: old.model_copy(update={"folder": folder}))

    def set_cap(self, id: str, cap: Cap) -> None:
        """For the next run. One that is under way would write its own cap back."""
        self._works.amend(id, Build, lambda old: old.model_copy(update={"cap": _checked(cap)}))

    def graph(self, id: str) -> ConceptGraph:
        self.stored(id)
        # In this order, so that a batch is never read without its plan.
        outcomes = self._outcomes(id)
        tasks = {task.id: task for plan in self._works.records(id, Planned) for task in plan.tasks}
        kept = {each.name: each for top in self._works.records(id, Kept) for each in top.concepts}
        made = [(each, kept.get(c.name, c)) for each in outcomes if (c := each.concept)]
        nodes = [
            GraphNode(
                **concept.model_dump(mode="json", exclude={"edges"}),
                subject=tasks[outcome.task].subject,
                agent=tasks[outcome.task].agent,
                score=outcome.score,
                scores=outcome.scores,
                objections=[list(each.objections) for each in outcome.attempts],
                kept=not kept or concept.name in kept,
            )
            for outcome, concept in made
        ]
        links = [
            GraphLink(source=concept.name, relation=edge.relation, target=edge.to)
            for _, concept in made
            for edge in concept.edges
        ]
        return ConceptGraph(nodes=nodes, links=links)

    def report(self, id: str) -> BuildReport:
        build = self.stored(id)
        plans, batches = self._works.records(id, Planned), self._works.records(id, Committed)
        kept, worlds = self._works.records(id, Kept), self._works.records(id, Finished)
        return report_of(
            build,
            [outcome for batch in batches for outcome in batch.outcomes],
            len(kept[0].concepts) if kept else None,
            [note for each in (*plans, *batches, *kept, *worlds) for note in each.notes],
        )

    def world(self, id: str) -> dict[str, str] | None:
        """The world's files by their paths, once it is done."""
        self.stored(id)
        return next((each.files for each in self._works.records(id, Finished)), None)

    def erase(self, id: str) -> None:
        self.stored(id)
        self._works.erase(id)

    def _outcomes(self, id: str) -> list[Outcome]:
        return [each for batch in self._works.records(id, Committed) for each in batch.outcomes]


def _checked(cap: Cap) -> Cap:
    if cap.cost is not None and cap.prices is None:
        raise refused("The cap", "a cap in money needs the model's prices")
    return cap
