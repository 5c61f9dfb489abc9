"""What a specialist is told of the setting: four layers that share a budget."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...runtime.canon.recall import Retriever
from ...runtime.prompt.budget import ContextLayer, pack
from ...runtime.prompt.tokens import count_tokens
from ..agents import Roster
from ..concepts import Concept
from ..network import described
from .records import Planned, Task

SHARES = {"essential": 0.20, "relevant": 0.35, "summary": 0.20, "collaboration": 0.25}
_RETRIEVED, _LATEST, _NAMES_A_LINE = 8, 4, 15
_CLAUSE_END = re.compile(r"(?<=.{50}),")


@dataclass(frozen=True, slots=True, eq=False)
class _Written:
    """A committed concept, as the retriever and a prompt read it."""

    task: Task
    concept: Concept
    text: str
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Context:
    layers: dict[str, list[str]]
    # What it would take with every concept in place of the last three layers.
    everything_tokens: int
    # For a model that picks its edges from a list: the task's needs, then what they lead to.
    linkable: Sequence[Concept] = ()

    @property
    def tokens(self) -> int:
        return _tokens(text for texts in self.layers.values() for text in texts)

    @property
    def text(self) -> str:
        layers = ((name, "\n".join(texts)) for name, texts in self.layers.items() if texts)
        return "\n".join(f"<{name}>\n{text}\n</{name}>" for name, text in layers)


class Contexts:
    def __init__(self, premise: str, plan: Planned, roster: Roster, *, meaning: bool) -> None:
        self._premise, self._plan, self._roster = premise, plan, roster
        self._tasks = {task.id: task for task in plan.tasks}
        self._made: list[_Written] = []
        self._retriever = Retriever(meaning, plan.brief.language, neighbours=False)
        self._searching = threading.Lock()

    @property
    def notes(self) -> list[str]:
        trouble = self._retriever.trouble
        return [f"Concepts were found by their words alone. {trouble.message}"] if trouble else []

    def add(self, task: Task, concept: Concept) -> None:
        self._made.append(_Written(task, concept, described(concept)))

    def of(self, task: Task, batch: Sequence[Task], budget: int) -> Context:
        """It blocks, and any thread may call it."""
        made = self._made.copy()
        needed = self._needed(task, made)
        others = [each for each in made if each not in needed]
        related = [each for each in self._related(task, needed, made) if each not in needed]
        # These are sent even where they pass their layer's share.
        sure = {
            "essential": [*self._plan.brief.told(self._premise), f"Task: {_goal(task)}"],
            "relevant": [each.text for each in needed],
        }
        guidance = int(budget * SHARES["essential"]) - _tokens(sure["essential"])
        wanted: dict[str, Iterable[str]] = {
            "essential": self._roster.guidance(f"{self._premise} {task.goal}", max(0, guidance)),
            "relevant": (each.text for each in related),
            "summary": self._summary(task, made),
            "collaboration": self._collaboration(task, batch, others, related),
        }
        layers = [
            ContextLayer(name, share - _tokens(sure.get(name, ())) / budget, wanted[name])
            for name, share in SHARES.items()
        ]
        packed = {name: sure.get(name, []) + texts for name, texts in pack(layers, budget).items()}
        return Context(
            packed,
            _tokens([*packed["essential"], *(each.text for each in made)]),
        )

    def narrow(self, task: Task) -> Context:
        """For a very small model, which copies what it is shown: the gist of the task's needs."""
        needed = [each.concept for each in self._needed(task, self._made)]
        essential = [self._premise, task.goal]
        gists = [f"{_CLAUSE_END.split(each.definition)[0].rstrip('.')}." for each in needed]
        everything = _tokens([*essential, *(each.text for each in self._made)])
        beyond = {edge.to for each in needed for edge in each.edges} - {c.name for c in needed}
        linkable = needed + [each.concept for each in self._made if each.concept.name in beyond]
        return Context({"essential": essential, "relevant": gists}, everything, linkable)

    def _needed(self, task: Task, made: list[_Written]) -> list[_Written]:
        """One that was skipped gives way to what it rested on, or else to the first concept."""
        by_task, found = {each.task.id: each for each in made}, []
        for id in task.needs:
            while id not in by_task and self._tasks[id].needs:
                id = self._tasks[id].needs[0]
            found += [by_task[id]] if id in by_task else made[:1]
        return list(dict.fromkeys(found))

    def _related(self, task: Task, needed: list[_Written], made: list[_Written]) -> list[_Written]:
        # With so few there is nothing to choose, and no encoder need be loaded.
        if len(made) <= _RETRIEVED + len(needed):
            return made[::-1]
        query = " ".join((task.subject, task.goal, *(each.concept.name for each in needed)))
        with self._searching:
            self._retriever.sync(self._made)
            self._retriever.catch_up(len(self._made) * 4)
            hits = self._retriever.search(query, _RETRIEVED, before=len(made))
        return [made[hit.index] for hit in hits]

    def _summary(self, task: Task, made: list[_Written]) -> Iterator[str]:
        names: dict[str, list[str]] = {task.subject: []}
        for each in reversed(made):
            names.setdefault(each.task.subject, []).append(each.concept.name)
        if made:
            yield f"{len(made)} of {len(self._tasks)} concepts are written. These names are taken:"
        for subject, listed in names.items():
            if listed:
                yield f"{subject}: {', '.join(listed[:_NAMES_A_LINE])}"

    def _collaboration(
        self, task: Task, batch: Sequence[Task], made: list[_Written], related: list[_Written]
    ) -> Iterator[str]:
        def seen(other: Task) -> bool:
            return other is not task and self._roster.sees(self._domain(task), self._domain(other))

        for other in filter(seen, batch):
            yield f"The {other.agent} is now writing {_goal(other)}"
        latest = (each for each in reversed(made) if seen(each.task) and each not in related)
        yield from (each.text for each in islice(latest, _LATEST))

    def _domain(self, task: Task) -> str:
        agent = self._roster.agents.get(task.agent)
        return agent.domain if agent else ""


def _goal(task: Task) -> str:
    return f"one {task.kind}: {task.goal}"


def _tokens(texts: Iterable[str]) -> int:
    return sum(count_tokens(text) + 1 for text in texts)
