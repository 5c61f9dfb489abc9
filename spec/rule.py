"""Rules as a world writes them: WHEN, IF, THEN."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from .base import Chance, Extras, Part, Seconds, Text, Volume, one_or_many
from .expressions import Assignment, Expression, Reference
from .problems import FormatError, did_you_mean
from .triggers import Form, Trigger

NoticeStyle = Literal["info", "success", "warning", "danger", "story"]


class Notify(Part):
    notify: Text
    # A `story` notice is set as a passage of the story, and the narrator reads it too.
    style: NoticeStyle = "info"
    # With either of these it is set as a card.
    title: Text = ""
    image: Text = ""


class Tell(Part):
    tell: Text


class Instruct(Part):
    instruct: Text
    # What `withdraw` calls it. The rule's id always works too.
    id: Text = ""
    turns: int | None = Field(default=None, ge=1)
    # `top` opens the prompt. Within a place, the highest priority comes first.
    place: Literal["top", "post"] = "post"
    priority: int = 0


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
    repeat: bool = False

    @model_validator(mode="after")
    def _has_one_length(self) -> Self:
        if (self.seconds is None) == (self.turns is None):
            hint = "Put `seconds: 60` or `turns: 3` under `start_timer`."
            raise FormatError("bad-timer", "A timer needs either seconds or turns.", hint)
        return self


class CancelTimer(Part):
    cancel_timer: Text


class PauseTimer(Part):
    pause_timer: Text


class ResumeTimer(Part):
    resume_timer: Text


class Emit(Part):
    emit: Text
    # What the rules that it wakes read as `event.KEY`.
    fields: dict[str, Expression] = Field(default={}, alias="with")


class Delete(Part):
    """Removes the item or key that a path names: `bag[0]`, `crew.ada`."""

    delete: Expression

    @model_validator(mode="after")
    def _names_a_part(self) -> Self:
        if not (isinstance(self.delete.tree, Reference) and self.delete.tree.arguments):
            hint = "Write a path such as `bag[0]` or `crew.ada`."
            raise FormatError("bad-path", "`delete` needs a path into a variable.", hint)
        return self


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
    "pause_timer": PauseTimer,
    "resume_timer": ResumeTimer,
    "emit": Emit,
    "delete": Delete,
    "end": End,
}


def _read_then(written: Any) -> Any:
    """Choose the form by its verb, so that an error speaks of that form alone."""
    if isinstance(written, Part | Assignment):
        return written
    if isinstance(written, str):
        return Narrate(narrate="") if written.lower() == "narrate" else Assignment(written)
    keys = [str(key) for key in written] if isinstance(written, dict) else []
    if verb := next((key for key in keys if key in VERBS), None):
        return VERBS[verb].model_validate(
            {**written, verb: written[verb] or ""} if verb == "narrate" else written
        )
    hint = did_you_mean(keys[0], VERBS) if keys else ""
    hint = hint or f"Write a change like `coins -= 3`, or one of: {', '.join(VERBS)}."
    what = f"'{keys[0]}'" if keys else "This"
    raise FormatError("unknown-verb", f"{what} is not something that a rule can do.", hint)


Then = (
    Assignment | Notify | Tell | Instruct | Withdraw | Narrate | Enable | Disable
    | Play | Stop | StartTimer | CancelTimer | PauseTimer | ResumeTimer | Emit | Delete | End
)  # fmt: skip


def _save_then(then: Then) -> Any:
    return str(then) if isinstance(then, Assignment) else then.model_dump(exclude_unset=True)


Thens = Annotated[
    tuple[Annotated[Then, PlainValidator(_read_then), PlainSerializer(_save_then)], ...],
    BeforeValidator(one_or_many),
]


class Rule(Part):
    name: Text = ""
    # Any one of them wakes it.
    when: Annotated[tuple[Trigger, ...], BeforeValidator(one_or_many), Field(min_length=1)]
    condition: Expression | None = Field(default=None, alias="if")
    then: Thens
    otherwise: Thens = Field(default=(), alias="else")
    once: bool = False
    # The most times that `then` runs. `once` means one.
    times: int | None = Field(default=None, ge=0)
    cooldown: int = Field(default=0, ge=0)
    chance: Chance = 1
    priority: int = 0
    enabled: bool = True
    book: Text = ""
    # For `player says` and `story starts`: wait until the narrator has answered.
    after_reply: bool = False
    whole_words: bool = True
    extras: Extras = {}

    @property
    def forms(self) -> list[Form]:
        return [trigger.form for trigger in self.when]
