"""What an interface shows before a build and during it, and where it puts the world."""

from pathlib import Path

from ...runtime.allowances import Models
from ...runtime.asking import refused
from ...runtime.library import install
from ...runtime.models.connection import TINY
from ...runtime.shown import Shown
from ...runtime.store.works import Works
from ...spec.saving import holding
from ..agents import Crew, Roster
from .batches import batches_of
from .builds import Builds
from .records import (
    FEWEST_CONCEPTS,
    LONGEST_PREMISE,
    MOST_CONCEPTS,
    USUAL_CONCEPTS,
    Committed,
    Planned,
)


class SkillCard(Shown):
    name: str
    description: str


class BuilderOffer(Shown):
    # The connection that writes. Empty if none is chosen.
    model: str
    # It is asked narrow questions, which changes the estimate.
    small: bool
    # Some agent's calls may cost money.
    paid: bool
    # `@name` in a premise calls on one.
    skills: list[SkillCard]
    # Of the user's agent files and skill packs.
    problems: list[str]
    fewest: int = FEWEST_CONCEPTS
    usual: int = USUAL_CONCEPTS
    most: int = MOST_CONCEPTS
    longest_premise: int = LONGEST_PREMISE


class BuildBatch(Shown):
    subject: str
    tasks: int
    done: int


def offer(models: Models, roster: Roster) -> BuilderOffer:
    crew = Crew(models.lineup, lambda _usage: None)
    name, writer = models.settings.read().cast(models.override).get("builder", ("", None))
    lineups = [crew.lineup(agent) for agent in roster.agents.values()]
    return BuilderOffer(
        model=name,
        small=bool(writer and writer.model == TINY),
        paid=any(lineup.paid for lineup in lineups),
        skills=[SkillCard(name=s.name, description=s.description) for s in roster.skills.values()],
        problems=[*map(str, roster.problems), *crew.notes],
    )


def batches(works: Works, id: str) -> list[BuildBatch]:
    """In the plan's order. There are none until it is planned."""
    Builds(works).stored(id)
    done = {each.task for batch in works.records(id, Committed) for each in batch.outcomes}
    return [
        BuildBatch(
            subject=batch[0].subject, tasks=len(batch), done=sum(t.id in done for t in batch)
        )
        for plan in works.records(id, Planned)
        for batch in batches_of(plan.tasks)
    ]


def install_world(builds: Builds, id: str, data_dir: Path) -> Path:
    """Its folder in the library. While that is there, edited or not, no other is made."""
    if (files := builds.world(id)) is None:
        raise refused("Opening the world", "its build is not finished")
    contents = {name: holding(text) for name, text in files.items()}
    return install(contents, builds.status(id).title, f"build {id}", data_dir)[0]
