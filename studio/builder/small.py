"""A very small model's way: a name, then a sentence, then an edge picked from valid ones.

Each answer is held to a pattern, which can also put the first words into the model's mouth.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from ...runtime.canon.proposing import Proposer, asking
from ...runtime.canon.schemas import like, one_of
from ..agents.skills import without_mentions
from ..answers import TITLE, WORD, without_last_clause, words
from ..concepts import Concept, Edge
from ..network import CONCEPT_RELATIONS
from ..review import Review
from .context import Context
from .records import Brief, Task

_THING = f"The {WORD} {WORD}"
_NAMES = {"person": f"{WORD} {WORD}", "place": f"(The )?{WORD} {WORD}"}
_TONES = "dark", "mysterious", "adventurous", "melancholy", "tense", "warm", "comic"
# In letters. The pattern ends a sentence there, wherever it has got to.
_LONGEST = 200

# What one kind, or any, may be to another. It cannot tell a friend from a foe, so is never asked.
_FITTING = {
    ("", "place"): ("located_in",),
    ("force", "place"): ("related_to",),
    ("force", "event"): ("caused_by", "causes"),
    ("item", "group"): ("owned_by", "created_by"),
    ("item", "person"): ("owned_by", "created_by"),
    ("custom", "group"): ("created_by",),
    ("place", "group"): ("owned_by", "created_by"),
}


async def small_brief(proposer: Proposer, premise: str) -> Brief:
    question = "Invent a title for this story."
    title = await _ask(proposer, premise, question, "title", like(TITLE))
    question = "What is the mood of this story?"
    tone = await _ask(proposer, premise, question, "mood", one_of(_TONES), temperature=0)
    # The patterns hold it to English, which is all that such a model knows.
    return Brief(title=title, tone=tone, language="en")


async def write_small(
    proposer: Proposer, premise: str, task: Task, context: Context, last: Review | None
) -> Concept:
    # Told only once and far from its answer, the premise is soon forgotten.
    known = " ".join((*context.layers["relevant"], _about(premise)))
    novel = "new, unusual " if last else ""
    question = f"{_about(premise)} Invent a {novel}name for {task.goal} in this story."
    name = await _ask(proposer, premise, question, "name", like(_NAMES.get(task.kind, _THING)))
    question = f"{known} {name} is {task.goal}. Describe {name} in one vivid sentence."
    opening = name if re.fullmatch("[A-Za-z ]+", name) else "It"
    # It would begin as the sentence that it has just read does, so that first letter is barred.
    echoed = re.findall(r" (?:is|was|are) (?:a|an|the) (\w)", " ".join(context.layers["relevant"]))
    first = "".join(letter for letter in ascii_lowercase if letter not in echoed)
    verb = "was" if task.kind == "event" else "(is|are)"
    sentence = like(f"{opening} {verb} (a|an|the) [{first}][a-zA-Z ,'-]{{30,{_LONGEST}}}\\.")
    definition = await _ask(proposer, premise, question, "description", sentence, most_tokens=90)
    if len(definition) > len(opening) + _LONGEST:
        definition = without_last_clause(definition, 50)
    edges = [Edge(relation=task.tie, to=each.name) for each in context.linkable[:1] if task.tie]
    choices = dict(_choices(name, task.kind, context.linkable[len(edges) :]))
    # Its own sentence may have said which.
    choices = {said: edge for said, edge in choices.items() if edge.to in definition} or choices
    if len(choices) > 1:
        question = f"{definition}\nWhich is true?\n" + "\n".join(choices)
        shape = one_of(choices)
        edges += [choices[await _ask(proposer, premise, question, "answer", shape, temperature=0)]]
    else:
        edges += choices.values()
    edges = edges or [Edge(relation="related_to", to=each.name) for each in context.linkable[:1]]
    return Concept(name=name, kind=task.kind, definition=definition, edges=tuple(edges))


def _choices(name: str, kind: str, others: Sequence[Concept]) -> Iterator[tuple[str, Edge]]:
    for other in others:
        for relation in _FITTING.get((kind, other.kind), _FITTING.get(("", other.kind), ())):
            said = f"{name} {CONCEPT_RELATIONS[relation].phrase} {other.name}."
            yield said, Edge(relation=relation, to=other.name)


def _about(premise: str) -> str:
    return f"The story is about {words(without_mentions(premise), 400).rstrip('.')}."


async def _ask(
    proposer: Proposer,
    premise: str,
    question: str,
    key: str,
    shape: dict[str, Any],
    *,
    most_tokens: int = 40,
    temperature: float = 0.8,
) -> str:
    instructions = f"You invent the setting of a story. {_about(premise)}"
    messages = asking(instructions, f"{question} Answer as JSON.")
    said = await proposer.answer(
        messages, shape, most_tokens, key=key, temperature=temperature, repairs=0
    )
    return said if "enum" in shape else words(said, 300)
