"""Quotes that prove what was planned, that the world's rules hold, and that abilities were paid."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Literal

from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.observer.answer import Item
from ....runtime.canon.observer.briefing import cut, tagged
from ....runtime.canon.observer.chapters import in_third_person
from ....runtime.canon.observer.observing import entails
from ....runtime.canon.observer.scene import Scene, names_in, terms
from ....runtime.canon.proposing import Proposer, UnfitError, asking, read_as
from ....runtime.canon.prose import SPEECH
from ....runtime.canon.schemas import record
from ...agents import Agent
from ..plans import Contract, changed
from ..reviews import Proof
from ..sitting import Sitting
from ..wording import stated, wanted
from .asking import NUMBER, RULES, TEXT, listing, not_judged, one_of
from .cues import UNREAL, remembered

_ANSWER_TOKENS, _SUMMARY_TOKENS, _CANDIDATES, _SURE = 2000, 160, 4, 0.8
_FORMAT = f"""\
{RULES}
"claims": [{{"number", "verdict": happens|planned|recalled|absent, "quote"}}], one for \
each of <claims>.
"rules": [{{"number", "verdict": holds|broken, "quote"}}], one for each of <rules>. Quote a breach.
"abilities": [{{"number", "used", "paid"}}], one for each use of one of <abilities>. \
"used" quotes the \
use, and "paid" quotes its cost, or is "".
"summary": what happens in the chapter, in three sentences at most."""
_SCHEMA = record(
    {
        "claims": listing(
            number=NUMBER, verdict=one_of("happens", "planned", "recalled", "absent"), quote=TEXT
        ),
        "rules": listing(number=NUMBER, verdict=one_of("holds", "broken"), quote=TEXT),
        "abilities": listing(number=NUMBER, used=TEXT, paid=TEXT),
        "summary": TEXT,
    }
)
_WHY = {"planned": "It is only intended.", "recalled": "It is only remembered or dreamt."}


class _Claim(Item):
    number: int
    verdict: Literal["happens", "planned", "recalled", "absent"]
    quote: str = ""


class _Rule(Item):
    number: int
    verdict: Literal["holds", "broken"]
    quote: str = ""


class _Use(Item):
    number: int
    used: str = ""
    paid: str = ""


class _Answer(Item):
    claims: list[_Claim] = []
    rules: list[_Rule] = []
    abilities: list[_Use] = []
    summary: str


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
    lacking = ((n, arc.conditions[n].text) for n in arc.lacks) if arc else ()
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
    parts = {k: "\n".join(f"{n}. {x}" for n, x in enumerate(v, 1)) for k, v in lists.items()}
    question = tagged(parts | {"viewpoint": contract.viewpoint, "chapter": scene.text})
    return await proposer.propose(
        asking(f"{agent.prompt}\n\n{_FORMAT}", question),
        lambda answer: _verified(read_as(_Answer, answer), sitting, contract, scene),
        _ANSWER_TOKENS,
        schema=_SCHEMA,
        temperature=agent.temperature,
    )


def _verified(answer: _Answer, sitting: Sitting, contract: Contract, scene: Scene) -> Register:
    claims, engine = claims_of(sitting, contract), sitting.engine
    verdicts = {each.number: each for each in answer.claims}
    ruled = {
        each.number: each for each in sorted(answer.rules, key=lambda r: r.verdict == "broken")
    }
    for kind, given, asked in (("claim", verdicts, claims), ("rule", ruled, engine.rules)):
        if missing := [n for n in range(1, len(asked) + 1) if n not in given]:
            raise UnfitError(f"It has no verdict on {kind} {missing[0]}.")
    found = Register(summary=cut(answer.summary.strip(), _SUMMARY_TOKENS))

    def is_real(quote: str, of: str) -> bool:
        if not (real := is_quoted(quote, scene.text)):
            found.dropped.append(f"The registrar's quote for “{of}” is not in the chapter.")
        return real

    for number, proof in enumerate(claims, 1):
        verdict, quote = verdicts[number].verdict, verdicts[number].quote.strip()
        if verdict != "happens":
            _settle(found, contract, proof, "", _WHY.get(verdict, ""))
        elif not is_real(quote, proof.claim):
            _settle(found, contract, proof, "", "The quote given for it is not in the chapter.")
        elif _needs_narration(contract, proof) and scene.is_only_spoken(quote):
            _settle(found, contract, proof, "", "A character says so, which does not make it true.")
        else:
            _settle(found, contract, proof, quote)
    for number, rule in enumerate(engine.rules, 1):
        if ruled[number].verdict == "broken" and is_real(quote := ruled[number].quote, rule):
            message = f"This breaks a rule of the world: {rule}"
            found.findings.append(Finding("rule-broken", message, quote, "Keep to the rule."))
    for use in answer.abilities:
        if not (use.used and 0 < use.number <= len(engine.abilities)):
            continue
        if is_real(use.used, (ability := engine.abilities[use.number - 1]).name):
            paid = use.paid if use.paid and is_real(use.paid, ability.cost) else ""
            claim = f"{ability.name} costs: {ability.cost}"
            found.proofs.append(Proof(of="ability", index=use.number - 1, claim=claim, quote=paid))
            if not paid:
                message, repair = f"{ability.name} is used and not paid for.", f"Show that {claim}"
                found.findings.append(Finding("ability-unpaid", message, use.used, repair))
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
        (quote, in_third_person(quote, contract.viewpoint))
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
        sure = (q for q, p in near if words & terms(p) and entails(p, f"{claim}.") >= _SURE)
        quote, why = next(sure, ""), "The small model found no sentence that says so."
        learners = (name for name in (change.learned_by if change else ()) if name != scene.voice)
        if quote and (absent := [name for name in learners if not _names(scene.text, name)]):
            quote, why = "", f"{absent[0]} is not named in the chapter."
        _settle(found, contract, proof, quote, why)
    if sitting.engine.rules or sitting.engine.abilities:
        found.findings.append(not_judged("the world's rules, or whether abilities were paid for"))
    key = {*scene.sentences[:1], *(proof.quote for proof in found.proofs), *scene.sentences[-1:]}
    found.summary = cut(" ".join(s for s in scene.sentences if s in key), _SUMMARY_TOKENS)
    return found


def _names(text: str, name: str) -> bool:
    return not terms(name) or bool(terms(name) & terms(text) or names_in(text, [name]))
