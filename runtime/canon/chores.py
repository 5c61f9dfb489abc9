"""Work for a model that nobody waits on."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ..models.aids import Aids
from ..models.roles import Lineup, ModelRole
from ..steps import Usage
from .annotations import Annotation
from .canon import Canon

Spend = Callable[[Usage], None]


class Chore(NamedTuple):
    role: ModelRole
    # The same whenever this work comes up again, so that one which keeps failing can be let be.
    key: str
    # Raises `ModelError`. It is cancelled if it is in the narrator's way.
    run: Callable[[Lineup, Spend], Awaitable[Sequence[Annotation[Any]]]]


# What a line still lacks, the most pressing first. A chore's annotations must end its being due.
Due = Callable[[Canon, Aids], Iterator[Chore]]
