"""What shows only across chapters: threads left waiting, and one note held too long."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger.ledger import name_key
from ...style.passage import sentence_at
from ...style.phrases import Hit
from .case import Case, listed, warning
from .lexicon import Lexicon

# In chapters.
_STALLED, _ALIKE, _DRY = 5, 3, 5
_MOST_OPEN, _MOST_RAISED = 12, 3


def threads(case: Case) -> Iterator[Finding]:
    moves = {name_key(step.title): step.move for step in case.contract.threads}
    now, arc = case.standing.number, case.sitting.course.arc
    waiting = [
        each
        for each in case.standing.threads()
        if each.open and moves.get(name_key(each.title)) != "pay_off"
    ]
    if waiting and arc and arc.finale and set(arc.lacks) <= set(case.contract.meets):
        titles = listed(each.title for each in waiting)
        yield warning("hooks", f"The book ends with {titles} open.", "", f"Settle {titles}.")
        return
    idle = [each for each in waiting if name_key(each.title) not in moves]
    for each in [each for each in idle if each.status == "overdue"][:_MOST_RAISED]:
        kind = "reader's question" if each.kind == "question" else "thread"
        message = f'The {kind} "{each.title}", open since {_when(each.planted_in)}, is overdue.'
        yield warning("hooks", message, "", f'Pay off "{each.title}", or bring that nearer.')
    stalled = [e for e in idle if e.status == "stale" and now - e.advanced_in > _STALLED]
    for each in stalled[:_MOST_RAISED]:
        message = f'"{each.title}" has not moved since {_when(each.advanced_in)}.'
        yield warning("stalled-subplot", message, "", f'Let something change in "{each.title}".')
    planted = list(moves.values()).count("plant")
    if planted and (count := len(waiting) + planted) > _MOST_OPEN:
        message = f"{count} threads and questions would be open at once."
        yield warning("hooks", message, "", "Pay one off before planting another.")


def pacing(case: Case) -> Iterator[Finding]:
    contract, chapters = case.contract, case.standing.chapters
    last = [each.contract for each in chapters[1 - _ALIKE :]]
    if len(last) == _ALIKE - 1 and all(each.conflict == contract.conflict for each in last):
        message = f"{_ALIKE} chapters in a row turn on one kind of conflict: {contract.conflict}."
        yield warning("monotone-pacing", message, "", "Meet the obstacle in another way.")
    steps = [*contract.threads, *(step for each in chapters[1 - _DRY :] for step in each.threads)]
    met = contract.meets or any(each.contract.meets for each in chapters[1 - _DRY :])
    if len(chapters) >= _DRY - 1 and not met and all(each.move != "pay_off" for each in steps):
        message = f"{_DRY} chapters in a row pay off no thread, and meet no condition of the arc."
        yield warning("monotone-pacing", message, "", "Settle something that the reader awaits.")


def feeling(case: Case) -> Iterator[Finding]:
    before = case.standing.recent[1 - _ALIKE :]
    if not case.lexicon or len(before) < _ALIKE - 1:
        return
    name, hits = _only_feeling(case.text, case.lexicon)
    if name and all(_only_feeling(each, case.lexicon)[0] == name for each in before):
        message = f"{_ALIKE} chapters in a row name hardly any feeling but {name}."
        repair = f"Let the {name} lift, or turn into something else, for a scene."
        yield warning("flat-emotional-arc", message, sentence_at(case.text, hits[0].at), repair)


def _only_feeling(text: str, lexicon: Lexicon) -> tuple[str, list[Hit]]:
    found = {name: words.find(text) for name, words in lexicon.feelings.items()}
    name, hits = max(found.items(), key=lambda each: len(each[1]))
    alone = len(hits) >= max(3, 0.75 * sum(map(len, found.values())))
    return (name, hits) if alone else ("", [])


def _when(chapter: int) -> str:
    return f"chapter {chapter}" if chapter else "before the book"
