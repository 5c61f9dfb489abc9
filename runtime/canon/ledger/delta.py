"""What one passage changes in the ledger.

Entities go by name, so a delta still applies when an earlier one has been taken back.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Mention(_Part):
    name: str
    # "person", "place", "item", "group", or a work's own.
    kind: str = "other"
    aliases: tuple[str, ...] = ()
    about: str = ""
    # Whether the player has met it.
    shown: bool = True


class Statement(_Part):
    subject: str = ""
    relation: str = "fact"
    value: str
    # The words of the passage that bear it out.
    quote: str = ""
    # The id of the world's secret that it gives away, if any.
    secret: str = ""
    # In its record's id, in place of its position, where the delta is made anew and may change.
    key: str = ""
    # The number of the sentence that tells it. A delta's parts apply in this order.
    order: int = 0


class Assertion(Statement):
    """It is true from here on or, with `ends`, no longer."""

    ends: bool = False
    shown: bool = True
    known_by: tuple[str, ...] = ()
    # Nobody but `known_by` can know of it.
    private: bool = False
    # Of a place: the subject is told to go there, or to be left or kept there.
    manner: Literal["is", "goes", "stays"] = "is"


class Report(Statement):
    """Someone says it. That makes the listeners believe it, and does not make it true."""

    speaker: str
    listeners: tuple[str, ...] = ()
    lie: bool = False
    guess: bool = False
    # It was said or written earlier, and is only remembered or read now.
    recalled: bool = False
    shown: bool = True


class Deed(_Part):
    summary: str
    actors: tuple[str, ...] = ()
    place: str = ""
    # The items used in it.
    uses: tuple[str, ...] = ()
    # What the actors must know to do it.
    relies_on: tuple[Statement, ...] = ()
    # It is remembered, dreamt or told of, and does not happen now.
    recalled: bool = False
    quote: str = ""
    order: int = 0


Part = Assertion | Report | Deed


class ThreadMove(_Part):
    title: str
    move: Literal["open", "advance", "close"] = "open"
    quote: str = ""


class Delta(_Part):
    entities: tuple[Mention, ...] = ()
    claims: tuple[Assertion, ...] = ()
    reports: tuple[Report, ...] = ()
    events: tuple[Deed, ...] = ()
    threads: tuple[ThreadMove, ...] = ()


class Amendment(_Part):
    """A person's correction of one record. The ledger reads as if it had been written so."""

    target: str
    struck: bool = False
    # An entity's name, a claim's value, an event's summary or a thread's title.
    text: str = ""
    # For an entity. An alias that names another entity makes the two one.
    aliases: tuple[str, ...] | None = None
    about: str | None = None
    kind: str = ""
