"""What an author can do to a draft. Each function gives the new draft, or raises `RefusedError`."""

import time
from dataclasses import replace
from typing import Literal

from ...runtime.asking import refused, require_index
from ...runtime.steps import new_id
from ...spec.values import whole
from .planning import contract_findings
from .plans import Arc, Contract, Course, Plan, Room, changed
from .records import Draft, GivenUp, Overruling
from .reviews import Version, errors
from .room import gate
from .sitting import Sitting

LONGEST_CHAPTER = 200_000
LONGEST_REASON = 4000
Retried = Literal["arc", "contract", "room", "writing", "review", "revision"]


def with_course(sitting: Sitting, draft: Draft, course: Course) -> Draft:
    if course.arc and not (course.arc.goal.strip() and course.arc.conditions):
        raise refused("That arc", "it needs a goal, and a condition on which it closes")
    if course.arc == draft.course.arc or draft.contract is None:
        return changed(draft, course=course)
    if course.arc is None:
        raise refused("Removing the arc", "a chapter is planned for it. Discard that first")
    meets = _still_met(draft.contract.meets, draft.course.arc or course.arc, course.arc)
    sitting, draft = replace(sitting, course=course), changed(draft, course=course)
    assert draft.contract
    return _checked(sitting, draft, changed(draft.contract, meets=meets))


def with_contract(sitting: Sitting, draft: Draft, contract: Contract) -> Draft:
    if draft.course.needs_arc or draft.course.complete:
        raise refused("That contract", "no arc is open for it")
    if draft.contract and changed(draft.contract, title=contract.title) == contract:
        return changed(draft, contract=contract)
    return _checked(sitting, draft if draft.versions else changed(draft, room=None), contract)


def with_plan(sitting: Sitting, draft: Draft, plan: Plan) -> Draft:
    if draft.contract is None:
        raise refused("Those beats", "the chapter has no contract yet")
    found = tuple(gate(sitting, draft.contract, plan))
    old = draft.room or Room(panel="lean", plans=(), chosen=0)
    added = {"plans": (*old.plans, plan), "gate": (*old.gate, found)}
    room = changed(old, chosen=len(old.plans), findings=found, **added)
    return _unwritten(changed(draft, room=room))


def with_text(draft: Draft, text: str) -> Draft:
    if draft.contract is None or draft.room is None:
        raise refused("That text", "the chapter has not been planned yet")
    if len(text) > LONGEST_CHAPTER:
        raise refused("That text", f"a chapter may have {LONGEST_CHAPTER:,} characters at most")
    if not (text := whole(text).replace("\r\n", "\n").strip("\n").rstrip()):
        raise refused("That text", "it is empty")
    if draft.version and draft.version.text == text:
        return draft
    versions = (*draft.versions, Version(by="author", text=text))
    return keeping(changed(draft, versions=versions), len(draft.versions))


def keeping(draft: Draft, index: int) -> Draft:
    if not draft.versions:
        raise refused("Choosing a version", "nothing is written yet")
    require_index("version", index, len(draft.versions))
    return changed(draft, kept=index, revised=False, revisions_left=0)


def overruled(draft: Draft, reason: str) -> Draft:
    if draft.stage not in ("blocked", "revision"):
        why = "the text has not been reviewed" if draft.stage == "review" else "nothing blocks it"
        raise refused("Overruling the findings", why)
    if len(reason) > LONGEST_REASON:
        raise refused("That reason", f"it may have {LONGEST_REASON:,} characters at most")
    ruling = Overruling(reason=whole(reason), findings=tuple(draft.blocks), at=time.time())
    return changed(draft, overruled=(*draft.overruled, ruling))


def again(draft: Draft, stage: Retried | None, before: Course) -> Draft:
    """`before` is the course as the last chapter left it."""
    fresh = Draft(parent=draft.parent, course=draft.course)
    match stage := stage or _stuck_at(draft):
        case "arc":
            if not before.needs_arc:
                raise refused("Planning the arc again", "chapters of it are published. Edit it")
            return changed(fresh, course=before)
        case "contract":
            return fresh
        case "room" if draft.contract:
            kept = {"faults": draft.faults, "overruled": draft.overruled}
            return changed(fresh, contract=draft.contract, **kept)
        case "writing" if draft.room:
            return _unwritten(draft)
        case "review" if draft.versions:
            return unreviewed(draft)
        case "revision" if draft.versions and draft.blocks:
            return changed(draft, id=fresh.id, revisions_left=1)
    raise refused(f"Trying the {stage} again", "the draft has not come so far")


def unreviewed(draft: Draft) -> Draft:
    """For when what the reviews judged by has changed."""
    versions = tuple(changed(version, review=None) for version in draft.versions)
    return changed(draft, id=new_id(), versions=versions, revised=False)


def lost(old: Draft, new: Draft) -> list[GivenUp]:
    """The texts worth keeping that the new draft no longer has: the best, and the author's."""
    left, title = {version.text for version in new.versions}, old.contract and old.contract.title
    worth = (v.text for v in old.versions if v is old.version or v.by == "author")
    return [GivenUp(title=title or "", text=t, at=time.time()) for t in worth if t not in left]


def _still_met(meets: tuple[int, ...], old: Arc, new: Arc) -> tuple[int, ...]:
    """A condition that is moved is known by its words, and one that is reworded by its place."""
    before, after = ([each.text for each in arc.conditions] for arc in (old, new))
    wanted = {before[n] for n in meets if n in old.lacks}
    reworded = meets if len(before) == len(after) else ()
    return tuple(
        n for n in new.lacks if after[n] in wanted or (n in reworded and after[n] not in before)
    )


def _unwritten(draft: Draft) -> Draft:
    return changed(draft, id=new_id(), versions=(), kept=0, revised=False)


def _stuck_at(draft: Draft) -> Retried:
    blocks = set(draft.blocks)
    if not draft.contract or blocks.intersection(errors(draft.faults)):
        return "contract"
    if not draft.room or blocks.intersection(draft.room.findings):
        return "room"
    # Nothing is known against a text whose review failed.
    return "review" if blocks and not any(each.repair for each in blocks) else "writing"


def _checked(sitting: Sitting, draft: Draft, contract: Contract) -> Draft:
    faults = tuple(contract_findings(sitting, contract))
    return changed(unreviewed(draft), contract=contract, faults=faults)
