"""Quotes that prove what was planned, that the world's rules hold, and that abilities were paid."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Literal

from ....runtime.canon.findings import Finding
from ....runtime.canon.observer.chapters import in_third_person
from ....runtime.canon.observer.observing import entails
from ....runtime.canon.observer.scene import Scene, names_in, terms
from ....runtime.canon.proposing import Proposer, UnfitError, is_unfit
from ....runtime.canon.prose import SPEECH
from ....runtime.canon.questions import start_of
from ....runtime.canon.quotes import located
from ....runtime.models.model import ModelError
from ...agents import Agent
from ..asking import QUOTING, Answer, about, ask, by_number, not_judged
from ..briefing import numbered
from ..changes import stated, wanted
from ..cues import UNREAL, remembered
from ..plans import Change, Contract, changed
from ..reviews import Proof
from ..sitting import Sitting

_SUMMARY_TOKENS, _CANDIDATES, _SURE = 160, 4, 0.8
_HE_OR_SHE = re.compile(r"\b[Ss]?[Hh]e\b")
_TASK = f"""\
Give a verdict on each of <claims> and each of <rules>, and list each use of one of <abilities>. \
For a death, a loss, a move or a handing over, quote the narration and not speech, at the moment \
when it is complete. {QUOTING}"""
_WHY = {"planned": "It is only intended.", "recalled": "It is only remembered or dreamt."}


class _Claim(Answer):
    number: int
    verdict: Literal["happens", "planned", "recalled", "absent"]
    quote: str = ""


class _Rule(Answer):
    number: int
    verdict: Literal["holds", "broken"]
    quote: str = about("of a breach", "")


class _Use(Answer):
    number: int = about("the one of <abilities>")
    used: str = about("a quote of the use", "")
    paid: str = about("a quote of its cost being paid, or an empty text", "")


class _Answer(Answer):
    claims: list[_Claim] = []
    rules: list[_Rule] = []
    abilities: list[_Use] = []
    summary: str = about("what happens in the chapter, in three sentences at most")


@dataclass
class Register:
    proofs: list[Proof] = field(default_factory=list)
    summary: str = ""
    findings: list[Finding] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)


def claims_of(sitting: Sitting, contract: Contract) -> list[Proof]:
    """All that there is to prove, as yet without quotes."""
    arc = sitting.course.arc
    moves = {"plant": "is raised", "advance": "moves forward", "pay_off": "is settled"}
    steps = (f"The thread “{step.title}” {moves[step.move]}" for step in contract.threads)
    # A book ends only by a contract, which has been checked for what it leaves open.
    open = [n for n in arc.lacks if n in contract.meets or not arc.finale] if arc else []
    lacking = ((n, arc.conditions[n].text) for n in open) if arc else ()
    return [
        *(Proof(of="change", index=n, claim=wanted(c)) for n, c in enumerate(contract.changes)),
        *(Proof(of="thread", index=n, claim=step) for n, step in enumerate(steps)),
        *(Proof(of="condition", index=n, claim=text) for n, text in lacking),
    ]


async def register(
    proposer: Proposer, agent: Agent, sitting: Sitting, contract: Contract, scene: Scene
) -> Register:
    """Raises `ModelError`."""
    if proposer.small:
        return await asyncio.to_thread(_by_entailment, sitting, contract, scene)
    engine, claims = sitting.engine, claims_of(sitting, contract)
    lists = {
        "claims": [proof.claim for proof in claims],
        "rules": engine.rules,
        "abilities": [f"{each.name}, which costs: {each.cost}" for each in engine.abilities],
    }
    parts = {name: numbered(texts) for name, texts in lists.items()}
    parts |= {"viewpoint": contract.viewpoint, "chapter": scene.text, "task": _TASK}
    tries: list[Register] = []

    def read(said: _Answer) -> Register:
        tries.append(found := _verified(said, sitting, contract, scene))
        # A slip in copying is the registrar's to mend, and no reason to write the chapter again.
        if found.dropped and len(tries) == 1:
            raise UnfitError(" ".join(found.dropped))
        return found

    try:
        return await ask(proposer, agent, parts, _Answer, read)
    except ModelError as error:
        if not (tries and is_unfit(error)):
            raise
        return tries[-1]


def _verified(answer: _Answer, sitting: Sitting, contract: Contract, scene: Scene) -> Register:
    claims, engine = claims_of(sitting, contract), sitting.engine
    verdicts = by_number([(each.number - 1, each) for each in answer.claims], range(len(claims)))
    breaches_last = sorted(answer.rules, key=lambda each: each.verdict == "broken")
    ruled = by_number([(each.number - 1, each) for each in breaches_last], range(len(engine.rules)))
    for kind, given, asked in (("claim", verdicts, claims), ("rule", ruled, engine.rules)):
        if missing := [n for n in range(len(asked)) if n not in given]:
            raise UnfitError(f"It has no verdict on {kind} {missing[0] + 1}.")
    found = Register(summary=start_of(answer.summary, _SUMMARY_TOKENS))

    def real(quote: str, of: str) -> str:
        if not (words := located(quote, scene.text)):
            found.dropped.append(f"The registrar's quote for “{of}” is not in the chapter.")
        return words

    for index, proof in enumerate(claims):
        if (verdict := verdicts[index].verdict) != "happens":
            _settle(found, contract, proof, "", _WHY.get(verdict, ""))
        elif not (quote := real(verdicts[index].quote, proof.claim)):
            _settle(found, contract, proof, "", "The quote given for it is not in the chapter.")
        elif _needs_narration(contract, proof) and scene.is_only_spoken(quote):
            _settle(found, contract, proof, "", "A character says so, which does not make it true.")
        else:
            _settle(found, contract, proof, quote)
    for index, rule in enumerate(engine.rules):
        if ruled[index].verdict == "broken" and (quote := real(ruled[index].quote, rule)):
            message = f"This breaks a rule of the world: {rule}"
            found.findings.append(Finding("rule-broken", message, quote, "Keep to the rule."))
    for use in answer.abilities:
        if not (use.used and (index := max(use.number - 1, 0)) < len(engine.abilities)):
            continue
        if used := real(use.used, (ability := engine.abilities[index]).name):
            paid = use.paid and real(use.paid, ability.cost)
            claim = f"{ability.name} costs: {ability.cost}"
            found.proofs.append(Proof(of="ability", index=index, claim=claim, quote=paid))
            if not paid:
                message, repair = f"{ability.name} is used and not paid for.", f"Show that {claim}"
                found.findings.append(Finding("ability-unpaid", message, used, repair))
    return found


def _needs_narration(contract: Contract, proof: Proof) -> bool:
    """Speech can teach a fact or seal an alliance. It cannot kill, move or hand over."""
    if proof.of != "change" or (change := contract.changes[proof.index]).learned_by:
        return False
    return change.relation in ("status", "located_in", "owned_by")


def _settle(found: Register, contract: Contract, proof: Proof, quote: str, why: str = "") -> None:
    found.proofs.append(changed(proof, quote=quote))
    if quote or (proof.of == "condition" and proof.index not in contract.meets):
        return
    # An unmet condition or an untouched thread waits for a later chapter.
    pays = proof.of == "thread" and contract.threads[proof.index].move == "pay_off"
    message = f"Planned, but not proved by the prose: {proof.claim.rstrip('.。')}. {why}".strip()
    severity = "error" if proof.of == "change" or pays else "warning"
    repair = "Let it happen on the page, in plain words."
    found.findings.append(Finding(f"{proof.of}-unproved", message, "", repair, severity))


def _by_entailment(sitting: Sitting, contract: Contract, scene: Scene) -> Register:
    """It blocks. The encoder reads only English, and a sentence at a time."""
    found, english = Register(), re.match(r"en\b|$", sitting.steering.language, re.IGNORECASE)
    past = remembered(scene)
    real = [
        (quote, _plainly(quote, contract))
        for n, quote in enumerate(scene.sentences, 1)
        if n not in past and not UNREAL.search(quote)
    ]
    for proof in claims_of(sitting, contract):
        change = contract.changes[proof.index] if proof.of == "change" else None
        if not english or proof.of == "thread":
            _settle(found, contract, proof, "", "This model is too small to judge it.")
            continue
        claim = (stated(change) if change else proof.claim).rstrip(".")
        words, narrated = terms(claim), _needs_narration(contract, proof)
        told = [(q, SPEECH.sub("", p) if narrated else p) for q, p in real]
        # The encoder takes one person for another, so the sentence must name the subject.
        named = [each for each in told if not change or _names(each[1], change.subject)]
        near = sorted(named, key=lambda each: -len(words & terms(each[1])))[:_CANDIDATES]
        claim = f"It is no longer true that {claim}" if change and change.ends else claim
        ways = _wordings(claim, change or _change_worded(claim, contract))
        odds = {q: max(entails(p, w) for w in ways) for q, p in near if words & terms(p)}
        quote = max((q for q in odds if odds[q] >= _SURE), key=odds.__getitem__, default="")
        why = "The small model found no sentence that says so."
        learners = (name for name in (change.learned_by if change else ()) if name != scene.voice)
        if quote and (absent := [name for name in learners if not _names(scene.text, name)]):
            quote, why = "", f"{absent[0]} is not named in the chapter."
        _settle(found, contract, proof, quote, why)
    if sitting.engine.rules or sitting.engine.abilities:
        found.findings.append(not_judged("the world's rules, or whether abilities were paid for"))
    key = {*scene.sentences[:1], *(proof.quote for proof in found.proofs), *scene.sentences[-1:]}
    found.summary = start_of(" ".join(s for s in scene.sentences if s in key), _SUMMARY_TOKENS)
    return found


def _plainly(sentence: str, contract: Contract) -> str:
    """With a name for the viewpoint's pronouns. "She" is surely theirs only if they are alone."""
    told = in_third_person(sentence, contract.viewpoint)
    return _HE_OR_SHE.sub(lambda _: contract.viewpoint, told) if len(contract.cast) == 1 else told


def _wordings(claim: str, change: Change | None) -> set[str]:
    """The encoder does not see that whoever finds or takes a thing then holds it."""
    if not (change and change.relation == "owned_by" and not change.ends):
        return {f"{claim}."}
    gains = (f"{change.value} {verb} {change.subject}" for verb in ("finds", "takes"))
    return {f"{each}." for each in (claim, stated(change).rstrip("."), *gains)}


def _change_worded(claim: str, contract: Contract) -> Change | None:
    """A condition may be a planned change in other words, and must then stand or fall with it."""
    same = (c for c in contract.changes if f"{claim}." in _wordings(stated(c).rstrip("."), c))
    return next(same, None)


def _names(text: str, name: str) -> bool:
    return not terms(name) or bool(terms(name) & terms(text) or names_in(text, [name]))
