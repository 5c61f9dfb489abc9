"""Which of a line's summaries are in use."""

from ..annotations import Annotation, Summary
from ..canon import Canon


def span_of(summary: Annotation[Summary]) -> tuple[int, int]:
    return summary.span or (0, summary.depth)


def cover(canon: Canon) -> list[Annotation[Summary]]:
    """The widest that do not overlap, in story order. One that lost a part is out of date."""
    sound: dict[str, Annotation[Summary]] = {}
    for each in canon.having(Summary):
        if all(part in sound for part in each.body.parts):
            sound[each.id] = each
    chosen, reached = [], 0
    for each in sorted(sound.values(), key=lambda each: (span_of(each)[0], -span_of(each)[1])):
        if span_of(each)[0] >= reached:
            chosen.append(each)
            reached = span_of(each)[1] + 1
    return chosen


def layer_of(summary: Annotation[Summary], canon: Canon) -> int:
    """1 for a summary of messages, 2 for one of such summaries, and so on."""
    layers: dict[str, int] = {}
    for each in canon.having(Summary):
        layers[each.id] = 1 + max((layers.get(part, 0) for part in each.body.parts), default=0)
    return layers[summary.id]
