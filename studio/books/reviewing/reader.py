"""A reader who has only the published pages retells the chapter, and code compares."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.observer.answer import Item
from ....runtime.canon.observer.briefing import tagged
from ....runtime.canon.observer.scene import FIRST_PERSON, names_in, terms
from ....runtime.canon.proposing import Proposer, asking, read_as
from ....runtime.canon.schemas import record
from ....runtime.models.model import ModelError
from ...agents import Agent
from ..plans import Contract
from ..reviews import Retelling
from ..sitting import Sitting
from ..wording import last_ending, stated
from .asking import RULES, TEXT, listing, not_judged, unreviewed

_CHECK, _ANSWER_TOKENS, _EARLIER_TOKENS, _MOST_CONFUSIONS = "reader", 800, 600, 5
_QUESTIONS = {
    "viewpoint": "whose chapter it is",
    "goal": "what they want",
    "obstacle": "what stands in their way",
    "choice": "what they decide",
    "consequence": "what comes of it",
    "payoff": "what the chapter gives the reader",
    "pull": "why to read on",
}
_ASKED = "\n".join(f'"{key}": {question}' for key, question in _QUESTIONS.items())
_FORMAT = f"""\
{RULES} Give a sentence for each key, or "" if you could not tell. For "viewpoint" give \
only a name, \
or "I" for a narrator who is not named.
{_ASKED}
"confusions": [{{"quote", "why"}}], where you were lost."""
_SCHEMA = record(dict.fromkeys(_QUESTIONS, TEXT) | {"confusions": listing(quote=TEXT, why=TEXT)})


class _Confusion(Item):
    quote: str = ""
    why: str


class _Answer(Item):
    viewpoint: str
    goal: str = ""
    obstacle: str = ""
    choice: str = ""
    consequence: str = ""
    payoff: str = ""
    pull: str = ""
    confusions: list[_Confusion] = []


async def read_blind(sitting: Sitting, contract: Contract, text: str) -> Retelling:
    agent = sitting.roster.lead("reader")
    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return Retelling(findings=(not_judged("whether a reader could follow the chapter"),))
        try:
            earlier = last_ending(sitting.standing, _EARLIER_TOKENS)
            answer = await _retell(proposer, agent, earlier, text)
        except ModelError as error:
            return Retelling(findings=(unreviewed("reader", error),))
    answers = {key: getattr(answer, key).strip() for key in _QUESTIONS}
    lost = [
        Finding(_CHECK, f"The reader was lost: {each.why}", each.quote, "Make it clear.", "warning")
        for each in answer.confusions
        if is_quoted(each.quote, text)
    ]
    findings = *_compared(sitting, contract, answers), *lost[:_MOST_CONFUSIONS]
    return Retelling(answers=answers, findings=findings)


async def _retell(proposer: Proposer, agent: Agent, earlier: str, text: str) -> _Answer:
    """It takes no sitting and no contract, so that nothing of them can reach the reader."""
    return await proposer.propose(
        asking(f"{agent.prompt}\n\n{_FORMAT}", tagged({"read-before": earlier, "chapter": text})),
        lambda answer: read_as(_Answer, answer),
        _ANSWER_TOKENS,
        schema=_SCHEMA,
        temperature=agent.temperature,
    )


def _compared(sitting: Sitting, contract: Contract, answers: dict[str, str]) -> Iterator[Finding]:
    meant = {
        "viewpoint": contract.viewpoint,
        "goal": contract.goal,
        "obstacle": contract.obstacle,
        "choice": contract.choice,
        "consequence": "; ".join(map(stated, contract.changes)) or contract.payoff,
        "payoff": contract.payoff,
        "pull": contract.next_pressure,
    }
    names = terms(" ".join((contract.viewpoint, *contract.cast)))
    for key, question in _QUESTIONS.items():
        told, repair = answers[key], f"Let the page show {question}: {meant[key]}"
        differs = f"Asked {question}, the reader said “{told}”. The plan has “{meant[key]}”."
        if not told:
            severity = "warning" if key in ("payoff", "pull") else "error"
            yield Finding(_CHECK, f"The reader could not tell {question}.", "", repair, severity)
        elif key == "viewpoint":
            if _is_another(sitting, contract, told):
                yield Finding(_CHECK, differs, "", repair)
        # The same thing can be said in other words, so this never blocks.
        elif key in ("goal", "obstacle", "choice") and not terms(told) & terms(meant[key]) - names:
            yield Finding(_CHECK, differs, "", repair, "warning")


def _is_another(sitting: Sitting, contract: Contract, told: str) -> bool:
    ledger = sitting.standing.ledger
    own = ledger.id_of(contract.viewpoint)
    if told.lower() in FIRST_PERSON or ledger.id_of(told) == own:
        return False
    if names_in(told, [contract.viewpoint]) or names_in(contract.viewpoint, [told]):
        return False
    return bool(ledger.entity(told) or names_in(told, contract.cast))
