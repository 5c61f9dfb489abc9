"""The jobs that a model is given, and who does each."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Literal, get_args

from .aids import Aids
from .model import Model, ModelError
from .pool import Keyed
from .preferences import Preferences

# A new role is added here. The file, the commands and the screen then offer it.
StoryRole = Literal[
    "narrator", "referee", "summarizer", "observer", "auditor", "suggester", "illustrator"
]
ModelRole = Literal[StoryRole, "assistant", "builder", "plotter", "writer", "reviewer"]
ROLES: tuple[ModelRole, ...] = get_args(ModelRole)

# The model stays open until the block ends, whatever is chosen meanwhile.
Lease = AbstractAsyncContextManager[Model]


@dataclass(frozen=True, slots=True)
class Lineup:
    chosen: Callable[[], Lease]
    # It is given the failure that it makes up for.
    fallback: Callable[[ModelError], Lease] | None = None
    preferences: Preferences = field(default_factory=Preferences)
    # The same in every role's lineup.
    aids: Aids = field(default_factory=Aids)
    # It runs on this computer, so whatever it does holds up the narrator.
    local: bool = False
    # Taleloom runs it itself.
    embedded: bool = False
    # A call to the chosen model may cost money.
    paid: bool = False
    # The illustrator's connection and key, if it has one. It does not chat, so `chosen` refuses.
    reach: Callable[[], Keyed] | None = None
    # Goes around the drawing of each picture. Raises `ModelError` if none may be drawn.
    drawing: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
    # The same role's lineup on a saved connection. Raises `ModelError` if that cannot do the job.
    on: "Callable[[str], Lineup] | None" = None


# Asked for every call, so that the settings can change while a story is open.
ModelSource = Callable[[ModelRole], Lineup]


def only(model: Model, aids: Aids | None = None) -> ModelSource:
    """One model for every role, with no fallback and no preferences."""
    return lambda _role: Lineup(lambda: nullcontext(model), aids=aids or Aids())
