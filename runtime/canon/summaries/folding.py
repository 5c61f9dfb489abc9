"""When to summarise, and what."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from ...models.aids import Aids
from ...models.roles import Lineup
from ...prompt.recollections import summary_room
from ...prompt.tokens import count_tokens
from ...steps import Window
from ..annotations import Annotation, Summary
from ..canon import Canon
from ..chores import Chore, Spend
from ..passages import Passage
from ..proposing import proposer
from .layers import cover, layer_of, span_of
from .writing import most_read, summarise

# A summary takes about this share of the room for all, within these many tokens.
_SHARE, _SHORTEST, _LONGEST = 0.25, 60, 600
# Where a world's history limit moves on every turn, summaries still come in steps.
_FEWEST_MESSAGES = 6
_MOST_FOLDED = 3


def folds_due(canon: Canon, aids: Aids) -> Iterator[Chore]:
    if not (aids.summaries and (window := canon.line.window())):
        return
    room, used = summary_room(window.room, window.spare), cover(canon)
    length = min(max(int(room * _SHARE), _SHORTEST), _LONGEST)
    # The next one must fit beside them, or the oldest would be left out of the prompt.
    too_long = sum(count_tokens(each.body.text) for each in used) + length > room
    if too_long and (parts := _next_to_fold(canon, used)):
        key = f"fold {window.first} {' '.join(part.id for part in parts)}"
        yield Chore("summarizer", key, partial(_fold_summaries, canon, parts, length))
    for first, last in _unsummarised(canon, used, window):
        key = f"summary {window.first} {first} {canon.chronicle.drawn_from(first, last, None).step}"
        yield Chore("summarizer", key, partial(_fold_messages, canon, first, last, length))


def _unsummarised(
    canon: Canon, used: list[Annotation[Summary]], window: Window
) -> Iterator[tuple[int, int]]:
    """The gaps that rewording has left, and then what has left the prompt or is about to."""
    chronicle, reached = canon.chronicle, 0
    for first, last in map(span_of, used):
        if chronicle.between(reached, first - 1):
            yield reached, first - 1
        reached = last + 1
    # The latest reply may yet be swiped away, and would take the summary with it.
    last = min(max(window.first, window.leaving), canon.line.latest_reply().head.depth) - 1
    waiting = chronicle.between(reached, last)
    large = len(waiting) >= _FEWEST_MESSAGES or _tokens(waiting) > window.spare / 4
    # Once in each filling of the history, and not again for each turn that follows.
    ripe = 2 * _tokens(waiting) >= _tokens(chronicle.between(window.first, last))
    if waiting and large and (ripe or reached < window.first):
        yield reached, last


def _next_to_fold(canon: Canon, used: list[Annotation[Summary]]) -> list[Annotation[Summary]]:
    """Old neighbours of the lowest layer that has any, so no text is rewritten over and over."""
    for earlier, later in pairwise(used):
        if canon.chronicle.between(span_of(earlier)[1] + 1, span_of(later)[0] - 1):
            return []
    # The newest keeps its detail, if there are others to fold.
    older = used[:-1] if len(used) > 2 else used
    runs = [(layer, list(run)) for layer, run in groupby(older, lambda s: layer_of(s, canon))]
    _, run = min((each for each in runs if len(each[1]) > 1), key=lambda r: r[0], default=(0, []))
    return run[:_MOST_FOLDED] or (older[-2:] if len(older) > 1 else [])


async def _fold_messages(
    canon: Canon, first: int, last: int, length: int, lineup: Lineup, spend: Spend
) -> list[Annotation[Summary]]:
    """As many of them as the model can read at once. The rest stay due.

    It is shown nothing else, or the summary could hold what a rewording elsewhere should take back.
    """
    chronicle = canon.chronicle
    async with proposer(lineup, spend) as writer:
        passages = chronicle.between(first, last)
        part = _first_part(passages, await most_read(writer, length))
        told = [f"{p.speaker}: {p.text}" if p.part == "said" else p.text for p in part]
        text = await summarise(writer, told, length, chronicle.player)
    last = last if len(part) == len(passages) else part[-1].depth
    return [chronicle.drawn_from(first, last, Summary(text))]


async def _fold_summaries(
    canon: Canon, parts: list[Annotation[Summary]], length: int, lineup: Lineup, spend: Spend
) -> list[Annotation[Summary]]:
    async with proposer(lineup, spend) as writer:
        texts = [part.body.text for part in parts]
        text = await summarise(writer, texts, length, canon.chronicle.player)
    summary = Summary(text, tuple(part.id for part in parts))
    return [canon.chronicle.drawn_from(span_of(parts[0])[0], span_of(parts[-1])[1], summary)]


def _first_part(passages: list[Passage], most: int) -> list[Passage]:
    """Whole steps, in parts of about one size, so that the last is not a scrap."""
    total = _tokens(passages)
    size, part, spent = total / -(-total // most), [], 0
    for _, group in groupby(passages, lambda passage: passage.depth):
        step = list(group)
        if part and (spent >= size or spent + _tokens(step) > most):
            break
        part += step
        spent += _tokens(step)
    return part


def _tokens(passages: Sequence[Passage]) -> int:
    return sum(count_tokens(passage.text) for passage in passages)
