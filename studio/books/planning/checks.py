"""What code has against a story engine or a contract."""

import re
from collections.abc import Iterator

from ....runtime.canon.continuity import DEAD_ACTS, ITEM_GONE
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Statement
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.ledger.relations import DEAD, DESTROYED, OWNED_BY, STATUS
from ....spec.keywords import fold
from ..briefing import is_dead
from ..callings import is_named, person_meant
from ..changes import wanted
from ..knowing import is_hidden, true_claim
from ..plans import Change, Contract, StoryEngine
from ..sitting import Sitting
from ..threads import BookThread, promised

_PLACEHOLDER = re.compile(
    r"\W*+(?:tbd|todo|n/?a|none|unknown|placeholder|待定|未定|无)?\W*"
    r"|.*(?:\bTBD\b|lorem ipsum|\[(?:name|hero|protagonist|insert)[^]]{0,40}]|\{\{).*",
    re.IGNORECASE,
)
# The most people on stage, and the most new names and ideas: in chapter one, and after it.
_FIRST, _LATER = (3, 1), (4, 2)
# After so many chapters of an arc that meet no condition, the next must try to.
_MOST_IDLE = 5
_MOST_NAMED, _MOST_OWED = 6, 10


def budgets(sitting: Sitting) -> tuple[int, int]:
    return _FIRST if sitting.standing.number == 1 else _LATER


def owed(sitting: Sitting) -> list[BookThread]:
    """The open threads that a chapter promised, and so that a finale must pay off."""
    planted = promised(sitting.standing.chapters)
    return [t for t in sitting.standing.threads() if t.open and name_key(t.title) in planted]


def engine_faults(engine: StoryEngine) -> list[str]:
    parts = {
        "core experience": engine.experience,
        "recurring situation": engine.situation,
        "opposition": engine.opposition,
        "scarcity": engine.scarcity,
        "cost of failure": engine.failure_cost,
        "signs of exhaustion": " ".join(engine.exhaustion),
        "cast": " ".join(each.name for each in engine.cast),
    }
    return [f"It lacks its {name}." for name, text in parts.items() if _PLACEHOLDER.fullmatch(text)]


def contract_findings(sitting: Sitting, contract: Contract) -> list[Finding]:
    checks = _blanks, _cast, _novelties, _changes, _threads, _pace, _ending
    return [finding for check in checks for finding in check(sitting, contract)]


def _blanks(_sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    for name in "title", "goal", "obstacle", "choice", "payoff", "next_pressure", "loss":
        if _PLACEHOLDER.fullmatch(getattr(contract, name)):
            yield _fault(
                "blank", f"The contract lacks its {name.replace('_', ' ')}.", "Fill it in."
            )


def _cast(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    ledger, (most_cast, _) = sitting.standing.ledger, budgets(sitting)
    ids = set(map(ledger.id_of, contract.cast))
    if ledger.id_of(contract.viewpoint) not in ids or not contract.viewpoint.strip():
        yield _fault("cast", "The viewpoint is not in the cast.", "Add them, or choose another.")
    if len(ids) > most_cast:
        message = f"{len(ids)} people are on stage, and this chapter has room for {most_cast}."
        yield _fault("budget", message, "Leave some out.")
    if len(ids) < len(contract.cast):
        yield _fault("cast", "The cast has one person under two names.", "Keep one of them.")
    statuses = (c for c in contract.changes if c.relation == STATUS)
    revived = {ledger.id_of(c.subject) for c in statuses if (fold(c.value) == DEAD) == c.ends}
    for name in contract.cast:
        if (known := person_meant(ledger, name)) != name:
            message = f"{name} would be someone new, though the book has {known}."
            yield Finding("cast", message, name, f"Write “{known}”, if they are one.", "warning")
        if is_dead(ledger, name) and ledger.id_of(name) not in revived:
            yield _fault(DEAD_ACTS, f"{name} is dead.", "Take them out of the cast.", name)


def _novelties(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    standing, (_, most) = sitting.standing, budgets(sitting)
    ledger, names = standing.ledger, list(contract.introduces)
    if standing.number == 1:
        # A newcomer must take in whoever is spoken of, declared or not.
        text = " ".join((contract.goal, contract.obstacle, contract.choice, contract.payoff))
        others = (e for e in ledger.entities.values() if e.kind in ("person", "group"))
        names += [
            e.name
            for e in others
            if any(is_named(n, text, whole=True) for n in (e.name, *e.aliases))
        ]
    new = {ledger.id_of(name): name for name in names}
    for name in *contract.cast, contract.place:
        new.pop(ledger.id_of(name), None)
    for chapter in reversed(standing.chapters) if len(new) > most else ():
        old, named = chapter.contract, (each.name for each in chapter.delta.entities)
        for name in *old.cast, old.place, *old.introduces, *named:
            new.pop(ledger.id_of(name), None)
    if len(new) > most:
        message = f"It brings in {', '.join(new.values())}, and has room for {most} of them."
        yield _fault("budget", message, "Keep some for later.")


def _changes(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    ledger = sitting.standing.ledger
    if not contract.changes:
        message = "Nothing would be different after this chapter."
        yield _fault("no-change", message, "Plan a change that is not so already.")
    cast = set(map(ledger.id_of, contract.cast))
    for change in contract.changes:
        told = wanted(change)
        if not _is_news(sitting, change):
            message = f"This would change nothing: {told}"
            yield _fault("no-change", message, "Plan a change that is not so already.", told)
        if absent := [name for name in change.learned_by if ledger.id_of(name) not in cast]:
            yield _fault("cast", f"{absent[0]} is not there to learn this.", "Cast them.", told)
        wrecked = ledger.truth.holds(ledger.id_of(change.subject), STATUS, DESTROYED)
        if wrecked and change.relation == OWNED_BY and not change.ends:
            yield _fault(ITEM_GONE, f"{change.subject} was destroyed.", "Do without it.", told)


def _is_news(sitting: Sitting, change: Change) -> bool:
    ledger = sitting.standing.ledger
    said = Statement(subject=change.subject, relation=change.relation, value=change.value)
    if (claim := true_claim(ledger, said)) is None:
        return not change.ends
    comes_out = is_hidden(ledger, claim) and not (change.learned_by or change.private)
    ignorant = any(not sitting.standing.knows(name, claim) for name in change.learned_by)
    return change.ends or comes_out or ignorant


def _threads(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    open = {name_key(each.title): each for each in sitting.standing.threads() if each.open}
    for step in contract.threads:
        if step.move != "plant" and name_key(step.title) not in open:
            message = f"No open thread is called “{step.title}”."
            yield _fault("thread", message, "Use its exact title, or plant it.", step.title)
        elif step.move == "plant" and name_key(step.title) in open:
            message = f"“{step.title}” is planted already."
            yield _fault("thread", message, "Advance it, or pay it off.", step.title)
    moves = [step.move for step in contract.threads]
    more = moves.count("plant") - moves.count("pay_off")
    if more > 0 and (count := len(owed(sitting)) + more) > _MOST_OWED:
        message = f"{count} planted threads would be open, and a book has room for {_MOST_OWED}."
        yield _fault("thread", message, "Pay one off for each that you plant.")
    touched = {name_key(step.title) for step in contract.threads}
    overdue = [key for key, each in open.items() if each.status == "overdue"]
    if overdue and touched.isdisjoint(overdue):
        message = f"“{open[overdue[0]].title}” is overdue, and the chapter leaves it alone."
        yield Finding("overdue", message, "", "Advance it, or pay it off.", "warning")


def _pace(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    standing, arc = sitting.standing, sitting.course.arc
    last = [each.contract for each in standing.chapters[-2:]]
    for name in "conflict", "hook":
        kind = getattr(contract, name)
        if [getattr(each, name) for each in last] == [kind, kind]:
            message = f"It would be the third chapter in a row whose {name} is “{kind}”."
            yield _fault("monotony", message, f"Choose another {name}.")
    if arc is None:
        return
    if not set(contract.meets) <= set(arc.lacks):
        yield _fault(
            "arc", "It sets out to meet a condition that the arc does not lack.", "Drop it."
        )
    moved = max([arc.first_chapter - 1, *(c.met_in or 0 for c in arc.conditions)])
    settles = arc.finale and (
        contract.retells or any(s.move == "pay_off" for s in contract.threads)
    )
    if not (contract.meets or settles) and standing.number - moved > _MOST_IDLE:
        message = f"The arc has not moved for {standing.number - moved - 1} chapters."
        yield _fault("arc", message, "Meet one of the conditions that it lacks.")
    if standing.untold and not 0 < contract.retells <= len(standing.untold):
        yield _fault("retelling", "It tells none of the story's episodes.", "Tell the next ones.")


def _ending(sitting: Sitting, contract: Contract) -> Iterator[Finding]:
    arc = sitting.course.arc
    if not (arc and arc.finale and {*arc.lacks} <= {*contract.meets}):
        return
    paid = {name_key(step.title) for step in contract.threads if step.move == "pay_off"}
    left = [each.title for each in owed(sitting) if name_key(each.title) not in paid]
    if left := left + [step.title for step in contract.threads if step.move == "plant"]:
        message = f"It would end the book with threads open: {'; '.join(left[:_MOST_NAMED])}."
        yield _fault("finale", message, "Pay them off, or keep a condition for a later chapter.")
    if contract.retells < len(sitting.standing.untold):
        message = "It would end the book with episodes untold."
        yield _fault("finale", message, "Keep a condition for a later chapter.")


def _fault(check: str, message: str, repair: str, quote: str = "") -> Finding:
    return Finding(check, message, quote, repair)
