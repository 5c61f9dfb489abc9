"""From a draft that is ready to all that its one commit holds."""

import time
from typing import Any, NamedTuple

from ...runtime.asking import refused
from ...runtime.canon.ledger import Deed
from ..style import length_of
from ..worldmaking.plain import shortened
from .plans import Course, changed
from .records import Book, Chapter, Draft, Manuscript
from .reviews import Evidence

_LONGEST_SUMMARY = 300
_NOT_READY = {
    "blocked": "findings block it. Mend it, or overrule them",
    "revision": "findings block it. Have it revised, or overrule them",
    "review": "its text has not been reviewed yet",
}


class Publication(NamedTuple):
    chapter: Chapter
    manuscript: Manuscript
    # To the book's head.
    changes: dict[str, Any]


def publication(book: Book, number: int) -> Publication:
    """Chapters never change, so the ledger that the draft was reviewed against still stands."""
    draft, contract, version = book.draft, book.draft.contract, book.draft.version
    if draft.stage != "ready" or not (contract and version and version.review):
        raise refused("Publishing", _NOT_READY.get(draft.stage, "nothing is written yet"))
    evidence = version.review.evidence
    summary = evidence.summary or shortened(" ".join(version.text.split()), _LONGEST_SUMMARY)
    proved = _proved(evidence, "thread")
    # Later plans cite events, so every chapter leaves one.
    events = evidence.delta.events or (Deed(summary=summary),)
    chapter = Chapter(
        id=draft.id,
        parent=draft.parent,
        number=number,
        summary=summary,
        length=length_of(version.text),
        contract=contract,
        delta=changed(evidence.delta, events=events),
        threads=tuple(step for n, step in enumerate(contract.threads) if n in proved),
        course=_advanced(draft.course, _proved(evidence, "condition"), number),
        overruled=draft.overruled,
        spent=book.spent_on_draft,
        published_at=time.time(),
    )
    following = Draft(parent=chapter.id, course=chapter.course)
    changes = {"last": chapter.id, "chapters": number, "draft": following, "accounted": book.spent}
    return Publication(chapter, Manuscript(draft=draft), changes)


def _proved(evidence: Evidence, of: str) -> dict[int, str]:
    return {proof.index: proof.quote for proof in evidence.proofs if proof.of == of and proof.quote}


def _advanced(course: Course, quotes: dict[int, str], number: int) -> Course:
    if (arc := course.arc) is None:
        return course
    conditions = tuple(
        changed(each, met_in=number, quote=quotes[n]) if n in quotes and n in arc.lacks else each
        for n, each in enumerate(arc.conditions)
    )
    return changed(course, arc=changed(arc, conditions=conditions))
