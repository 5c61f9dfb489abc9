"""Which turns have still to be read."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ....spec.world import World
from ...models.aids import Aids
from ...models.roles import Lineup, ModelRole
from ..annotations import Annotation, Observation
from ..canon import Canon
from ..chores import Chore, Spend
from ..ledger import Ledger
from ..passages import Passage
from ..proposing import Proposer, proposer
from .observing import observe

# Turning the ledger on in a long story reads this many replies, and not thousands.
_BACKLOG = 8

Reader = Callable[[Proposer, Ledger, World, str, Sequence[Passage]], Awaitable[object]]


def observations_due(canon: Canon, aids: Aids) -> Iterator[Chore]:
    if aids.ledger:
        yield from unread(canon, "observer", observe, Observation, _BACKLOG)


def unread(canon: Canon, role: ModelRole, read: Reader, body: type, last: int) -> Iterator[Chore]:
    """A chore for each of the last replies that has no such annotation, the oldest first.

    An older reply counts too if it was reworded since, or its facts would be gone for good.
    """
    chronicle = canon.chronicle
    replies: list[int] = []
    for passage in reversed(chronicle.passages):
        replies += [passage.depth] if passage.part == "text" else []
        if len(replies) == last:
            break
    if not replies:
        return
    reworded = [depth for depth, at in chronicle.reworded.items() if at >= replies[-1]]
    for depth in sorted({*replies, *reworded[-last:]}):
        is_reply = any(passage.part == "text" for passage in chronicle.between(depth, depth))
        if is_reply and not canon.noted_of(depth, body):
            hangs_on = chronicle.drawn_from(depth, depth, None).step
            key = f"{role}:{depth}:{hangs_on}"
            yield Chore(role, key, partial(_run, canon, depth, read))


async def _run(
    canon: Canon, depth: int, read: Reader, lineup: Lineup, spend: Spend
) -> list[Annotation[Any]]:
    story = canon.chronicle
    async with proposer(lineup, spend) as reader:
        body = await read(
            reader, canon.ledger, story.world, story.player, story.between(depth, depth)
        )
    return [story.drawn_from(depth, depth, body)]
