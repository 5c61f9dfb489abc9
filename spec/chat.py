"""A conversation that was played elsewhere, from which a story can begin."""

from dataclasses import dataclass, field

from .values import Value


@dataclass(frozen=True, slots=True)
class Exchange:
    """The player's words and the narrator's answer. Either may be missing."""

    said: str = ""
    replies: tuple[str, ...] = ()
    chosen: int = 0
    speaker: str = ""
    # Shown to the player, and kept from the narrator.
    aside: bool = False


@dataclass(frozen=True, slots=True)
class Chat:
    player: str = ""
    character: str = ""
    # The first has no words of the player's: its replies are the greetings, if there were any.
    exchanges: tuple[Exchange, ...] = ()
    # What `{{getvar}}` reads.
    memory: dict[str, Value] = field(default_factory=dict)
    # An author's note, and how many messages come after it.
    note: str = ""
    note_depth: int = 4
