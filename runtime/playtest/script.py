"""The playtest format."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ...spec.base import AnyValue, Part, Seconds, Text, Texts
from ...spec.loading import load_model
from ...spec.problems import FormatError

_MOVES = (
    *("say", "action", "set", "greeting", "regenerate", "continue", "edit", "swipe", "undo"),
    *("wait", "reload", "force", "play_on"),
)


class Expect(BaseModel):
    """Only the keys that are written are checked, so `ending: null` means something."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    text: Text = ""
    text_has: Texts = ()
    text_lacks: Texts = ()
    state: dict[str, AnyValue] = {}
    fired: Texts = ()
    notices: Texts = ()
    refused: int = 0
    sounds: Texts = ()
    playing: Texts = ()
    ending: Text | None = None
    prompt_has: Texts = ()
    prompt_lacks: Texts = ()
    prompt_order: Texts = ()


class ScriptStep(Part):
    say: Text | None = None
    action: Text | None = None
    choice: AnyValue = None
    set: dict[str, AnyValue] | None = None
    force: dict[str, AnyValue] | None = None
    greeting: Annotated[int, Field(ge=0)] | None = None
    regenerate: Text | None = None
    go_on: Text | None = Field(default=None, alias="continue")
    edit: Text | None = None
    swipe: Annotated[int, Field(ge=0)] | None = None
    undo: Annotated[int, Field(ge=1)] | None = None
    wait: Seconds | None = None
    reload: bool | None = None
    play_on: bool | None = None
    # The narrator's answers, in order, for each turn that the step starts.
    reply: Texts = ()
    # The statements of `story shows` triggers that the first of them bears out.
    shows: Texts = ()
    expect: Expect = Field(default_factory=Expect)

    @property
    def moves(self) -> dict[str, object]:
        values = {key: getattr(self, "go_on" if key == "continue" else key) for key in _MOVES}
        return {key: value for key, value in values.items() if value is not None}

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if len(self.moves) != 1:
            found = f"has {' and '.join(self.moves)}" if self.moves else "does nothing"
            hint = f"Give each step exactly one of: {', '.join(_MOVES)}."
            raise FormatError("bad-step", f"This step {found}.", hint)
        return self


class ScriptPersona(Part):
    shorthand = "name"

    name: Text = ""
    description: Text = ""


class Script(Part):
    name: Text = ""
    seed: Text = "0"
    persona: ScriptPersona = Field(default_factory=ScriptPersona)
    state: dict[str, AnyValue] = {}
    opening: Expect = Field(default_factory=Expect)
    steps: tuple[ScriptStep, ...]


def read_script(data: bytes, file: str) -> Script:
    return load_model(data, file, Script)
