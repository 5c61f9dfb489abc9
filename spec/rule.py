"""Rules as a world writes them: WHEN, IF, THEN."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from .base import Extras, Part, Seconds, Text, Volume, one_or_many
from .expressions import Assignment, Expression
from .problems import FormatError, did_you_mean
from .triggers import Trigger
from .values import BadValueError, convert, is_number

NoticeStyle = Literal["info", "success", "warning", "danger", "story"]


class Notify(Part):
    notify: Text
    # A `story` notice is set as a passage of the story, and the narrator reads it too.
    style: NoticeStyle = "info"


class Tell(Part):
    tell: Text


class Instruct(Part):
    instruct: Text
    # What `withdraw` calls it. The rule's id always works too.
    id: Text = ""
    turns: int | None = Field(default=None, ge=1)


class Withdraw(Part):
    withdraw: Text


class Narrate(Part):
    narrate: Text = ""


class Enable(Part):
    enable: Text


class Disable(Part):
    disable: Text


class Play(Part):
    play: Text
    volume: Volume | None = None
    fade: Seconds | None = None
    # Seconds over which this track takes the place of other music.
    crossfade: Seconds | None = None
    chain: Text | None = None


class Stop(Part):
    stop: Text
    fade: Seconds | None = None


class StartTimer(Part):
    start_timer: Text
    seconds: float | None = Field(default=None, ge=0.1, allow_inf_nan=False)
    turns: int | None = Field(default=None, ge=1)

    @model_validator(mode="after")
    def _has_one_length(self) -> Self:
        if (self.seconds is None) == (self.turns is None):
            hint = "Put `seconds: 60` or `turns: 3` under `start_timer`."
            raise FormatError("bad-timer", "A timer needs either seconds or turns.", hint)
        return self


class CancelTimer(Part):
    cancel_timer: Text


class Emit(Part):
    emit: Text


class End(Part):
    end: Text
    # True, or what the narrator should write about.
    epilogue: Annotated[bool | str, Field(union_mode="left_to_right")] = False


VERBS: dict[str, type[Part]] = {
    "notify": Notify,
    "tell": Tell,
    "instruct": Instruct,
    "withdraw": Withdraw,
    "narrate": Narrate,
    "enable": Enable,
    "disable": Disable,
    "play": Play,
    "stop": Stop,
    "start_timer": StartTimer,
    "cancel_timer": CancelTimer,
    "emit": Emit,
    "end": End,
}


def _read_then(written: Any) -> Any:
    """Choose the form by its verb, so that an error speaks of that form alone."""
    if isinstance(written, Part | Assignment):
        return written
    if isinstance(written, str):
        return Narrate(narrate="") if written == "narrate" else Assignment(written)
    keys = [str(key) for key in written] if isinstance(written, dict) else []
    if verb := next((key for key in keys if key in VERBS), None):
        return VERBS[verb].model_validate(
            {**written, verb: written[verb] or ""} if verb == "narrate" else written
        )
    hint = did_you_mean(keys[0], VERBS) if keys else ""
    hint = hint or f"Write a change like `coins -= 3`, or one of: {', '.join(VERBS)}."
    what = f"'{keys[0]}'" if keys else "This"
    raise FormatError("unknown-verb", f"{what} is not something that a rule can do.", hint)


def _read_chance(written: Any) -> Any:
    """`30%`, `30` and `0.3` all mean three times in ten."""
    percent = isinstance(written, str) and written.strip().endswith("%")
    try:
        chance = convert(written.strip()[:-1] if percent else written, "number")
    except BadValueError:
        chance = None
    if not is_number(chance) or not 0 <= chance <= 100:
        raise FormatError("bad-chance", f"'{written}' is not a chance.", "Write 0% to 100%.")
    return chance / 100 if percent or chance > 1 else chance


Then = (
    Assignment | Notify | Tell | Instruct | Withdraw | Narrate | Enable | Disable
    | Play | Stop | StartTimer | CancelTimer | Emit | End
)  # fmt: skip


def _save_then(then: Then) -> Any:
    return str(then) if isinstance(then, Assignment) else then.model_dump(exclude_unset=True)


Thens = Annotated[
    tuple[Annotated[Then, PlainValidator(_read_then), PlainSerializer(_save_then)], ...],
    BeforeValidator(one_or_many),
]


class Rule(Part):
    name: Text = ""
    when: Trigger
    condition: Expression | None = Field(default=None, alias="if")
    then: Thens
    otherwise: Thens = Field(default=(), alias="else")
    once: bool = False
    cooldown: int = Field(default=0, ge=0)
    chance: Annotated[float, BeforeValidator(_read_chance)] = 1
    priority: int = 0
    enabled: bool = True
    # For `player says` and `story starts`: wait until the narrator has answered.
    after_reply: bool = False
    whole_words: bool = True
    extras: Extras = {}
