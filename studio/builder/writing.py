"""Asking a capable model for a whole concept at once."""

from typing import Any

from ...runtime.canon.proposing import Proposer, UnfitError, asking, read_json
from ...runtime.canon.schemas import TEXT, list_of, record
from ..agents import Agent
from ..answers import words, words_in
from ..concepts import Concept, Edge
from ..network import CONCEPT_RELATIONS, EDGE_NAMES, described
from ..review import Review
from .context import Context
from .records import Task

_YEAR = {"type": ["integer", "null"]}
_EDGE = record({"relation": TEXT | {"enum": list(EDGE_NAMES)}, "to": TEXT})
_SHAPE = record(
    {
        "name": TEXT,
        "definition": TEXT,
        "aliases": list_of(TEXT),
        "edges": list_of(_EDGE),
        "since": _YEAR,
        "until": _YEAR,
    }
)
_FORMAT = f"""\
Invent the one concept that the task asks for. Answer with one JSON object:
{{"name": a new proper name, "definition": two to four sentences, "aliases": [other names, if any],
"edges": [{{"relation": …, "to": the exact name of a concept that you were told of}}],
"since": the year it began or null, "until": the year it ended or null}}
Give one to four edges, or none if there is no concept yet. Each reads from yours to the other.
Relations: {", ".join(CONCEPT_RELATIONS)}."""
_MOST_EDGES, _MOST_ALIASES = 6, 4


async def write(
    proposer: Proposer, agent: Agent, task: Task, context: Context, last: Review | None
) -> Concept:
    question = [context.text]
    if last:
        question += ["Your last try was not accepted:", described(last.concept)]
        question += [*(f"- {each}" for each in last.repairs), "Mend this, and keep the rest."]
    return await proposer.propose(
        asking(f"{agent.prompt}\n\n{_FORMAT}", "\n".join(question)),
        lambda answer: _concept(read_json(answer), task.kind),
        800,
        schema=_SHAPE,
        temperature=agent.temperature,
    )


def _concept(data: dict[str, Any], kind: str) -> Concept:
    name, definition = words(data.get("name"), 80), words(data.get("definition"), 900)
    if not (name and definition):
        raise UnfitError('It needs a "name" and a "definition".')
    rows = data.get("edges")
    edges = [
        Edge(relation=words(row.get("relation"), 40), to=words(row.get("to"), 80))
        for row in (rows if isinstance(rows, list) else ())
        if isinstance(row, dict)
    ]
    return Concept(
        name=name,
        kind=kind,
        definition=definition,
        aliases=words_in(data.get("aliases"), 80)[:_MOST_ALIASES],
        edges=tuple(edges[:_MOST_EDGES]),
        since=_year(data.get("since")),
        until=_year(data.get("until")),
    )


def _year(value: Any) -> int | None:
    digits = words(value, 16)
    return int(digits) if digits.removeprefix("-").isdecimal() else None
