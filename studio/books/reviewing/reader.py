"""A reader who has only the published pages retells the chapter, and code compares."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ....runtime.canon.observer.scene import FIRST_PERSON, names_in, terms
from ....runtime.canon.proposing import Proposer
from ....runtime.canon.quotes import located
from ....runtime.models.model import ModelError
from ...agents import Agent
from ..asking import QUOTING, Answer, about, ask, not_judged, unreviewed
from ..briefing import ending
from ..callings import is_named, person_meant
from ..changes import stated
from ..plans import Contract
from ..reviews import Retelling
from ..sitting import Sitting

_CHECK, _EARLIER_TOKENS, _MOST_CONFUSIONS = "reader", 600, 5
_QUESTIONS = {
    "viewpoint": "whose chapter it is",
    "goal": "what they want",
    "obstacle": "what stands in their way",
    "choice": "what they decide",
    "consequence": "what comes of it",
    "payoff": "what the chapter gives the reader",
    "pull": "why to read on",
}
_TASK = f"""\
Retell the <chapter>, with a sentence for each key, or "" if you could not tell. If there is a \
<read-before>, it is the end of what you have read, so a name that the chapter takes as known is \
no confusion. {QUOTING}"""


class _Confusion(Answer):
    quote: str = about("where you were lost", "")
    why: str


class _Retold(Answer):
    viewpoint: str = about('whose chapter it is: only a name, or "I" for an unnamed narrator')
    goal: str = about(_QUESTIONS["goal"], "")
    obstacle: str = about(_QUESTIONS["obstacle"], "")
    choice: str = about(_QUESTIONS["choice"], "")
    consequence: str = about(_QUESTIONS["consequence"], "")
    payoff: str = about(_QUESTIONS["payoff"], "")
    pull: str = about(_QUESTIONS["pull"], "")
    confusions: list[_Confusion] = []


async def read_blind(sitting: Sitting, contract: Contract, text: str) -> Retelling:
    agent = sitting.roster.lead("reader")
    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return Retelling(findings=(not_judged("whether a reader could follow the chapter"),))
        try:
            earlier = ending(sitting.standing, _EARLIER_TOKENS)
            answer = await _retell(proposer, agent, earlier, text)
        except ModelError as error:
            return Retelling(findings=(unreviewed("reader", error),))
    answers = {key: getattr(answer, key).strip() for key in _QUESTIONS}
    lost = [
        Finding(_CHECK, f"The reader was lost: {each.why}", quote, "Make it clear.", "warning")
        for each in answer.confusions
        if (quote := located(each.quote, text))
    ]
    findings = *_compared(sitting, contract, answers), *lost[:_MOST_CONFUSIONS]
    return Retelling(answers=answers, findings=findings)


async def _retell(proposer: Proposer, agent: Agent, earlier: str, text: str) -> _Retold:
    """It takes no sitting and no contract, so that nothing of them can reach the reader."""
    parts = {"read-before": earlier, "chapter": text, "task": _TASK}
    return await ask(proposer, agent, parts, _Retold, lambda said: said)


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
    astray = [
        key
        for key in ("goal", "obstacle", "choice")
        if answers[key] and not terms(answers[key]) & terms(meant[key]) - names
    ]
    for key, question in _QUESTIONS.items():
        told, repair = answers[key], f"Let the page show {question}: {meant[key]}"
        differs = f"Asked {question}, the reader said “{told}”. The plan has “{meant[key]}”."
        if not told:
            severity = "warning" if key in ("payoff", "pull") else "error"
            yield Finding(_CHECK, f"The reader could not tell {question}.", "", repair, severity)
        elif key == "viewpoint":
            if _is_another(sitting, contract, told):
                yield Finding(_CHECK, differs, "", repair)
        # The same thing can be said in other words, so it takes two, and never blocks.
        elif key in astray and len(astray) > 1:
            yield Finding(_CHECK, differs, "", repair, "warning")


def _is_another(sitting: Sitting, contract: Contract, told: str) -> bool:
    ledger = sitting.standing.ledger
    who = ledger.id_of(person_meant(ledger, told, contract.cast))
    if told.lower() in FIRST_PERSON or who == ledger.id_of(contract.viewpoint):
        return False
    if who in ledger.entities or who in map(ledger.id_of, contract.cast):
        return True
    return not is_named(contract.viewpoint, told) and bool(names_in(told, contract.cast))
