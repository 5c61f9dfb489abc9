"""Writing a chapter from its first word to its last."""

from collections.abc import Sequence

from ....runtime.canon.proposing import Proposer, UnfitError, asking
from ....runtime.canon.prose import sentences
from ....runtime.canon.questions import tagged
from ....runtime.prompt.tokens import count_tokens
from ...agents import Agent
from ...style import length_of
from ..changes import stated
from ..plans import Contract, Plan
from ..sitting import Sitting
from .brief import KEY, brief
from .cleaning import cleaned

_FORMAT = f"{KEY}\n\nAnswer with the chapter's prose alone: no title, heading, note or fence."
_SMALL = "You are a novelist. Write a scene of a story, in the past tense. Write only the story."
_SMALL_TOKENS = 400


async def write(sitting: Sitting, contract: Contract, plan: Plan) -> str:
    """Raises `ModelError`."""
    agent = sitting.roster.lead("writer")
    async with sitting.hire(agent) as proposer:
        return await write_whole(proposer, agent, sitting, contract, plan)


async def write_whole(
    proposer: Proposer,
    agent: Agent,
    sitting: Sitting,
    contract: Contract,
    plan: Plan,
    mending: str = "",
) -> str:
    """`mending` is a draft and what is wrong with it, for a model that can hold both."""
    length, context = sitting.steering.length, await proposer.context()
    if proposer.small:
        tokens = min(length * 8 // 5, _SMALL_TOKENS)
        messages = asking(_SMALL, _short_brief(contract, plan, length))
    else:
        tokens, instructions = min(length * 3 + 300, context // 2), f"{agent.prompt}\n\n{_FORMAT}"
        room = context - tokens - count_tokens(instructions + mending)
        told = tagged(brief(sitting, contract, plan, room))
        question = "\n\n".join(filter(None, (told, mending)))
        messages = asking(instructions, question)

    def read(answer: str) -> str:
        text = cleaned(answer, contract.title)
        text = _without_loops(text) if proposer.small else text
        if (written := length_of(text)) < min(length, tokens) // 5:
            raise UnfitError(f"Its length is {written}, and a chapter's is about {length}.")
        return text

    temperature = min(agent.temperature, 0.6) if proposer.small else agent.temperature
    return await proposer.propose(messages, read, tokens, temperature=temperature)


def _short_brief(contract: Contract, plan: Plan, length: int) -> str:
    """A small model repeats whatever it is told, so it is told nothing that must stay hidden."""
    beats = _as_prose([part for beat in plan.beats[:4] for part in (beat.action, beat.reaction)])
    ends = _as_prose([stated(change) for change in contract.changes if not change.ends])
    return (
        f"Write a scene of {length} words about {contract.viewpoint}, at {contract.place}.\n"
        f"What happens: {beats}\nThe scene must say: {ends or contract.payoff}"
    )


def _as_prose(parts: Sequence[str]) -> str:
    return " ".join(f"{part.rstrip('. ')}." for part in parts if part)


def _without_loops(text: str) -> str:
    kept, seen = list[str](), set[str]()
    for sentence in sentences(text):
        if len(sentence) < 20 or sentence.strip() not in seen:
            kept.append(sentence)
            seen.add(sentence.strip())
    return "".join(kept).strip()
