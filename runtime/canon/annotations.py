"""What is noted about a story after the fact. Each note hangs on a step, and is never changed."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from ..steps import new_id
from .findings import Finding
from .ledger import Amendment, Delta


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    # The ids of the summaries that it folds. With none, it folds the messages themselves.
    parts: tuple[str, ...] = ()
    edited: bool = False
    kind: Literal["summary"] = "summary"


@dataclass(frozen=True, slots=True)
class Pin:
    text: str
    kind: Literal["pin"] = "pin"


@dataclass(frozen=True, slots=True)
class Observation:
    delta: Delta
    # Why parts of what the observer proposed were left out.
    dropped: tuple[str, ...] = ()
    # What the delta calls the player, who may take another name later.
    player: str = ""
    kind: Literal["observation"] = "observation"


@dataclass(frozen=True, slots=True)
class Addition:
    """Facts that a person has put in the ledger."""

    delta: Delta
    # As in an observation.
    player: str = ""
    kind: Literal["addition"] = "addition"


@dataclass(frozen=True, slots=True)
class Correction:
    """Of a record in the ledger. Striking out a flag's id dismisses the flag."""

    amendment: Amendment
    # How the record read, for whoever may undo this, and whether the player had been shown it.
    was: str = ""
    shown: bool = True
    kind: Literal["correction"] = "correction"


@dataclass(frozen=True, slots=True)
class Audit:
    findings: tuple[Finding, ...]
    kind: Literal["audit"] = "audit"


@dataclass(frozen=True, slots=True)
class Suggestions:
    choices: tuple[str, ...]
    kind: Literal["suggestions"] = "suggestions"


@dataclass(frozen=True, slots=True)
class Illustration:
    """Its bytes are stored apart, under the annotation's id."""

    width: int
    height: int
    alt: str = ""
    # The id of the entity that it shows. With none, it shows its step's scene.
    entity: str = ""
    kind: Literal["illustration"] = "illustration"


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """It replaces an annotation with nothing."""

    kind: Literal["withdrawal"] = "withdrawal"


Body = (
    Summary
    | Pin
    | Observation
    | Addition
    | Correction
    | Audit
    | Suggestions
    | Illustration
    | Withdrawal
)
B = TypeVar("B", covariant=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Annotation(Generic[B]):
    """It is seen from its step and from all that descend from it."""

    id: str = field(default_factory=new_id)
    step: str
    depth: int
    # The first and last depth of the messages that it was drawn from. Rewording one voids it.
    span: tuple[int, int] | None = None
    replaces: str | None = None
    body: B


AnyAnnotation = Annotation[Annotated[Body, Field(discriminator="kind")]]
