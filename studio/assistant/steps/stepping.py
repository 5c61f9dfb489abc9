"""From a request to edits, a clause at a time."""

import asyncio
from collections.abc import Collection

from ....runtime.canon.proposing import Proposer, asking
from ....runtime.models.model import Request
from ..checking import Checker
from ..context import Context
from ..expectations import expected_by
from ..proposal import Proposal
from ..views import AssistantAnswer, ProposedPlaytest
from .changes import add_playtests, change_setting, remove, rename
from .questions import REMARK, Asker
from .reading import NUMBER, Level, clauses, like, number, numbers
from .sketch import Sketch, UnableError
from .things import add_lore, add_number, add_things
from .wiring import add_purchase, add_rule

_QUESTION = (
    r"^(?:what|why|how|which|who|where|explain|tell me|(?!(?:can|could|would) you).*[?？]\s*$)"
)
_ORDERS = (
    r"^(?:make|change|set|let|give|put|turn|use|fix|rewrite|write|improve|translate|undo"
    r"|try|do|don't|it|that|this)\b"
)
_ANSWERING = "Answer the question about this story game in one or two sentences, from these parts."
_CAN = (
    "In small steps I can start a world from a premise; add something to track, a character, a "
    "place, a price, or a rule such as “when health reaches 0, the story ends”; change a start or "
    "a bound; and rename or remove a part. For more, choose a larger model for the assistant."
)
_MOST_CLAUSES, _MOST_TOLD = 10, 700


async def answer_in_steps(
    proposer: Proposer, request: str, context: Context, checker: Checker
) -> Proposal:
    if like(_QUESTION, request):
        return await _answer(proposer, request, context)
    if not checker.package:
        text = "The world's errors must be mended first: it cannot be read as it is."
        return Proposal(AssistantAnswer(text=text, making="steps"))
    sketch = Sketch(checker.package.world, checker.files, Asker(proposer))
    read, copied = clauses(request), list[str]()
    counted = {each.when.subject.lower() for each in read if isinstance(each.when, Level)}
    for clause in read[:_MOST_CLAUSES]:
        try:
            if like(r"\b(?:play)?tests?\b", clause.head[:30]) and not sketch.done:
                copied += add_playtests(sketch, clause.text)
                continue
            if clause.head:
                await _do(sketch, clause.head, counted)
            if clause.when:
                await add_rule(sketch, clause.when, clause.then)
        except UnableError as why:
            sketch.notes.append(f"I could not do “{clause.text}”. {why}".strip())
    if read[_MOST_CLAUSES:]:
        sketch.notes.append(f"I stopped before “{read[_MOST_CLAUSES].text}”. Ask for it next.")
    if sketch.asker.unusable:
        sketch.notes.append("Some of the model's answers could not be used, so defaults stand in.")
    edits = [edit for edit in sketch.edits if checker.has_folder or edit.file in checker.files]
    checked, left_out = await checker.sift(await checker.check(edits))
    kept = checked.edits if checked.files != checker.files else []
    done = [line for line in sketch.done if checker.has_folder or "`tests/" not in line]
    answer = AssistantAnswer(
        text="\n".join(f"- {line}" for line in done) if kept else f"Nothing was changed. {_CAN}",
        making="steps",
        notes=[*sketch.notes, *left_out],
        playtests=[
            ProposedPlaytest(file=file, observed=list(expected_by(file, checked.files[file]) or ()))
            if file in copied
            else ProposedPlaytest(file=file)
            for file in checked.passed
        ],
    )
    return Proposal(answer, kept)


async def _do(sketch: Sketch, words: str, counted: Collection[str]) -> None:
    priced = like(rf"\b(?:buy|sells?) ([\w' ]+?) for ({NUMBER}) (\w+)", words)
    if not like(r"[a-z]", words) or like(r"[^\W\d_a-zà-ÿ]{4}", words.split()[0]):
        raise UnableError("In small steps I can read only English.")
    if like(r"\b(?:interface|screen|ui|hud)\b", words):
        raise UnableError("An interface needs a larger model.")
    if found := like(r"^(?:remove|delete|drop|get rid of) (.+)", words):
        await remove(sketch, found[1])
    elif found := like(r"^rename (.+?) (?:to|as) [\"“]?([\w ]+)", words):
        await rename(sketch, found[1], found[2])
    elif found := priced or like(rf"^([\w' ]+?) costs? ({NUMBER}) (\w+)", words):
        await add_purchase(sketch, found[1], number(found[2]), found[3])
    elif (
        numbers(words)
        and not like(r"^(?:add|track|\w+ an?) ", words)
        and (id := sketch.variable_in(words))
    ):
        change_setting(sketch, id, words)
    elif found := like(rf"\bstarts? with ({NUMBER}) (\w+)$", words):
        await add_number(sketch, found[2].lower(), found[1])
    elif like(
        r"^(?:add|make|create) an? (?:rule|button|action|sound|track|panel|picture)\b", words
    ):
        raise UnableError
    elif found := like(
        r"^(add|track|(?:make|create|write|build)(?= (?:me )?an? ))(?: me)? (.+)", words
    ):
        await add_things(sketch, found[1].lower(), found[2], counted)
    elif (
        found := like(r"^(?:I want )?(an? (?:(?! is | has ).)+)$", words)
        if not sketch.has("entries")
        else None
    ):
        await add_things(sketch, "make", found[1][0].lower() + found[1][1:], counted)
    elif (
        like(_ORDERS, words)
        or len(words.split()) < 4
        or await sketch.asker.choose(REMARK, words, ["order", "story"]) == "order"
    ):
        raise UnableError
    else:
        add_lore(sketch, words)


async def _answer(proposer: Proposer, question: str, context: Context) -> Proposal:
    parts = await asyncio.to_thread(context.nearest, question, _MOST_TOLD)
    if not parts:
        text = f"No part of this world has those words, so I cannot tell. {_CAN}"
        return Proposal(AssistantAnswer(text=text, making="code"))
    asked = "\n".join([*parts.values(), "", question])
    said = await proposer.call(Request(asking(_ANSWERING, asked), 100, 0))
    note = f"A small model is often wrong. It read {', '.join(f'`{name}`' for name in parts)}."
    return Proposal(AssistantAnswer(text=said, making="whole", notes=[note]))
