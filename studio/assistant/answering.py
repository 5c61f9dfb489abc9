"""One request: choosing how to work on it, by what the model can do."""

import asyncio
import re
from collections.abc import Callable, Sequence

from ...runtime.canon.proposing import Proposer
from ...runtime.models.model import ModelError
from ...runtime.trace import Trace
from ...spec.keywords import fold
from ...spec.problems import did_you_mean
from ..agents import Agent, Crew, Roster
from ..editing import Home, Texts, examine
from .checking import Checker
from .context import Context
from .explaining import explained_by_code, explained_by_model
from .proposal import Proposal, fingerprints
from .steps import answer_in_steps
from .views import AssistantAnswer
from .whole import Brief, answer_whole

_MENTION = re.compile(r"(?<![\w.])@([\w-]+)")
_MOST_GUIDANCE = 1200


async def answer(
    request: str,
    files: Texts,
    home: Home | None,
    crew: Crew,
    roster: Roster,
    earlier: Sequence[str] = (),
    stage: Callable[[str], None] = lambda _: None,
) -> Proposal:
    """It changes nothing. Raises `ModelError` if the model cannot be reached."""
    stage("reading")
    agent, guidance, notes = _called_on(roster, request)
    checker = await asyncio.to_thread(Checker, files, home)
    data = (await asyncio.to_thread(examine, files, home)).data
    context = await asyncio.to_thread(Context, files, data, checker.problems)
    async with crew.hire(agent) as proposer:
        brief = Brief(request, earlier, guidance, agent)
        proposal = (
            None if proposer.small else await _whole(proposer, brief, context, checker, stage)
        )
        if proposal is None or (proposal.tried and not proposal.edits):
            stage("stepping")
            stepped = await answer_in_steps(
                proposer, _MENTION.sub("", request).strip(), context, checker
            )
            if proposal is None or stepped.edits:
                if not proposer.small:
                    notes.append("The model's own answer could not be used, so I took small steps.")
                if guidance and _MENTION.search(request):
                    notes.append("Skill packs and agents are not used in small steps.")
                proposal = stepped
        model = proposer.model.name
    notes = [*crew.notes, *notes, *proposal.answer.notes]
    told = {"model": model, "notes": notes}
    seen = fingerprints(proposal.edits, files, data)
    return proposal._replace(answer=proposal.answer.model_copy(update=told), seen=seen)


async def explain(trace: Trace, question: str, crew: Crew, roster: Roster) -> AssistantAnswer:
    """The trace is the truth, so code can always tell it, if less well."""
    notes = []
    try:
        async with crew.hire(roster.agents["assistant"]) as proposer:
            if not proposer.small and (text := await explained_by_model(proposer, trace, question)):
                return AssistantAnswer(text=text, making="whole", model=proposer.model.name)
    except ModelError as error:
        notes.append(error.message)
    return AssistantAnswer(text=explained_by_code(trace, question), making="code", notes=notes)


async def _whole(
    proposer: Proposer,
    brief: Brief,
    context: Context,
    checker: Checker,
    stage: Callable[[str], None],
) -> Proposal | None:
    try:
        return await answer_whole(proposer, brief, context, checker, stage)
    except ModelError as error:
        if error.code not in ("unfit-answer", "context-full"):
            raise
        return None


def _called_on(roster: Roster, request: str) -> tuple[Agent, list[str], list[str]]:
    """Who does the work, what packs and other agents add, and notes on unknown names."""
    names = list(dict.fromkeys(map(fold, _MENTION.findall(request))))
    agents = [roster.agents[name] for name in names if name in roster.agents]
    lead = next((a for a in agents if a.role == "assistant"), roster.agents["assistant"])
    guidance = [agent.prompt for agent in agents if agent is not lead]
    known = [*roster.agents, *roster.skills]
    notes = [
        f"No skill pack or agent is called '{name}'. {did_you_mean(name, known)}".strip()
        for name in names
        if name not in known
    ]
    return lead, [*guidance, *roster.guidance(request, _MOST_GUIDANCE)], notes
