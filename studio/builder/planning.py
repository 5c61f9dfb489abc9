"""From a premise to a brief and a graph of tasks."""

import math
import re
from dataclasses import replace
from typing import Any

from ...runtime.canon.proposing import Proposer, UnfitError, asking, read_json
from ...runtime.canon.schemas import TEXT, list_of, record
from ...runtime.models.model import ModelError
from ..agents import Roster
from ..answers import words, words_in
from ..together import together
from .estimate import PART, tasks_for
from .mending import MOST_NEEDS, Item, mended
from .outline import outline
from .records import Brief, Order, Planned, Task
from .small import small_brief

_REPAIRS = 2
_GUIDANCE_TOKENS = 400

_BRIEF = """\
Write the brief that every writer of this setting will follow. Answer with one JSON object:
"title": a few words. "tone": a few words. "era": its age and technology, in a few words.
"language": the tag of the premise's language, such as "en" or "ja". Write in that language.
"style": two sentences on how names sound and how things are told.
"banned": up to twelve words that would break the era or the tone. None may be in the premise."""
_SUBJECTS = """\
Divide the setting into exactly {count} subjects that do not overlap, the most basic first.
Answer with one JSON object: {{"subjects": [{{"id": its name in a few words, "goal": what it covers
in one sentence, "needs": [the ids of up to two subjects that it rests on]}}]}}"""
_TASKS = """\
Plan exactly {count} tasks{scope}. Each asks for one concept. {first}
Answer with one JSON object: {{"tasks": [{{"id": a short name, "subject": a word that tasks of one
field share, "kind": one of {kinds}, "goal": one sentence in the premise's language, "needs": [the
ids of up to {needs} tasks of this list that it rests on]}}]}}"""
_FIRST = "The first is the main place. Include other places, and people for a player to meet."


async def plan(proposer: Proposer, order: Order, roster: Roster) -> Planned:
    return await _Planner(proposer, order, roster).plan()


class _Planner:
    def __init__(self, proposer: Proposer, order: Order, roster: Roster) -> None:
        self._proposer, self._roster, self._premise = proposer, roster, order.premise
        self._agent = roster.lead("planner")
        self._count = tasks_for(order.concepts)
        self._notes = [f"Left out: {problem}" for problem in roster.problems]
        self._notes += roster.unknown_skills(order.premise)
        self._known = [f"Premise: {order.premise}"]

    async def plan(self) -> Planned:
        brief = await self._brief()
        self._known = brief.told(self._premise)
        if self._proposer.small:
            items = outline(self._roster, self._count)
        elif self._count <= PART:
            items = self._filled(await self._tasks("plan", self._count, "", _FIRST))
        else:
            items = self._filled(await self._in_parts())
        return Planned(brief=brief, tasks=self._assigned(items), notes=tuple(self._notes))

    async def _brief(self) -> Brief:
        shape = record(
            {
                "title": TEXT,
                "tone": TEXT,
                "era": TEXT,
                "language": TEXT,
                "style": TEXT,
                "banned": list_of(TEXT),
            }
        )
        try:
            if self._proposer.small:
                return await small_brief(self._proposer, self._premise)
            return await self._ask(_BRIEF, self._read_brief, 600, shape)
        except ModelError as error:
            self._notes.append(f"The premise stands in for the brief. {error.message}")
            return Brief(title=words(self._premise, 60))

    def _read_brief(self, answer: str) -> Brief:
        data = read_json(answer)
        if not (title := words(data.get("title"), 80)):
            raise UnfitError("It has no title.")
        language = words(data.get("language"), 20)
        banned = (term.strip("*") for term in words_in(data.get("banned"), 40)[:20])
        return Brief(
            title=title,
            tone=words(data.get("tone"), 120),
            language=language if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", language) else "",
            era=words(data.get("era"), 120),
            style=words(data.get("style"), 400),
            # A ban on the premise's own words would veto everything.
            banned=tuple(t for t in banned if t.casefold() not in self._premise.casefold()),
        )

    async def _in_parts(self) -> list[Item]:
        count = math.ceil(self._count / PART)
        shape = record({"id": TEXT, "goal": TEXT, "needs": list_of(TEXT)})
        question = _SUBJECTS.format(count=count)
        subjects = await self._graph("list of subjects", "subjects", question, count, shape)
        others = ", ".join(subject.id for subject in subjects)

        async def part(index: int, subject: Item) -> list[Item]:
            size = len(range(index, self._count, count))
            scope = f" on the subject “{subject.id}” ({subject.goal}), one of: {others}"
            first = "The first is what the others rest on." if index else _FIRST
            return await self._tasks(f"plan of “{subject.id}”", size, scope, first)

        parts = await together(part(*each) for each in enumerate(subjects))
        bases = {
            subject.id: f"{index}/{next(task.id for task in tasks if not task.needs)}"
            for index, (subject, tasks) in enumerate(zip(subjects, parts, strict=True))
            if tasks
        }
        return [
            replace(
                task,
                id=f"{index}/{task.id}",
                subject=subject.id,
                needs=tuple(f"{index}/{need}" for need in task.needs)
                or tuple(bases[need] for need in subject.needs if need in bases),
            )
            for index, (subject, tasks) in enumerate(zip(subjects, parts, strict=True))
            for task in tasks
        ]

    async def _tasks(self, what: str, count: int, scope: str, first: str) -> list[Item]:
        kinds = self._roster.kinds
        shape = record(
            {
                "id": TEXT,
                "subject": TEXT,
                "kind": TEXT | {"enum": kinds},
                "goal": TEXT,
                "needs": list_of(TEXT),
            }
        )
        question = _TASKS.format(
            count=count, scope=scope, first=first, kinds=", ".join(kinds), needs=MOST_NEEDS
        )
        return await self._graph(what, "tasks", question, count, shape)

    async def _graph(
        self, what: str, key: str, question: str, count: int, shape: dict[str, Any]
    ) -> list[Item]:
        kinds = self._roster.kinds if "kind" in shape["properties"] else ()
        faulty: list[tuple[list[Item], list[str]]] = []

        def read(answer: str) -> list[Item]:
            items, faults = mended(read_json(answer).get(key), count, kinds)
            if faults:
                faulty.append((items, faults))
                raise UnfitError(_listed(faults))
            return items

        schema = record({key: list_of(shape)})
        try:
            items = await self._ask(question, read, 300 + 130 * count, schema)
        except ModelError as error:
            failed = [], [error.message]
            items, faults = min(faulty, key=lambda it: (-len(it[0]), len(it[1])), default=failed)
            self._notes.append(f"The {what} was mended without the model. {_listed(faults)}")
        else:
            if faulty:
                self._notes.append(f"The model repaired its {what}. {_listed(faulty[0][1])}")
        return items

    async def _ask(self, question: str, read: Any, most_tokens: int, schema: dict[str, Any]) -> Any:
        guidance = self._roster.guidance(self._premise, _GUIDANCE_TOKENS)
        return await self._proposer.propose(
            asking(self._agent.prompt, "\n".join([*self._known, *guidance, "", question])),
            read,
            most_tokens,
            schema=schema,
            temperature=self._agent.temperature,
            repairs=_REPAIRS,
        )

    def _filled(self, items: list[Item]) -> list[Item]:
        """A plan that is too short is made up from the outline, whose main place it has already."""
        if not items:
            return outline(self._roster, self._count)
        _, *more = outline(self._roster, self._count - len(items) + 1)
        # No id of the model's has a line break.
        return items + [
            replace(item, id=f"\n{item.id}", needs=tuple(f"\n{need}" for need in item.needs))
            for item in more
        ]

    def _assigned(self, items: list[Item]) -> tuple[Task, ...]:
        """All rest on the first, so that every concept has something to be linked to."""
        root = next(item for item in items if not item.needs)
        items = [root, *(item for item in items if item is not root)]
        ids = {item.id: str(number) for number, item in enumerate(items, 1)}
        tasks = []
        for item in items:
            agent = self._roster.specialist(item.kind, f"{item.subject} {item.goal}")
            needs = tuple(ids[need] for need in item.needs if need in ids)
            task = Task(
                id=ids[item.id],
                subject=item.subject or agent.domain,
                agent=agent.name,
                kind=item.kind or next(iter(agent.kinds), "other"),
                goal=item.goal,
                needs=needs if needs or item is root else (ids[root.id],),
                tie=item.tie,
            )
            tasks.append(task)
        return tuple(tasks)


def _listed(faults: list[str]) -> str:
    more = [f"There are {len(faults) - 6} more faults."] if len(faults) > 7 else faults[6:]
    return " ".join(faults[:6] + more)
