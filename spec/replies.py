"""What a world does with the narrator's words, besides obeying their directives."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from .base import Extras, Part, Text, Texts, one_or_many
from .patterns import Pattern
from .problems import FormatError


class Capture(Part):
    """Takes `<tag>…</tag>`, or a pattern's first group, out of a reply and puts it to use."""

    tag: Text = ""
    pattern: Pattern | None = None
    hide: bool = False
    enabled: bool = True
    # Read it as `name: value` pairs, and set the variables that they name.
    fields: bool = False
    # Variables to set to it, append it to, and push it onto.
    set: Texts = ()
    append: Texts = ()
    push: Texts = ()
    # Events for rules, which read it as `event.text`; and channels for the world's interface.
    emit: Texts = ()
    channels: Texts = ()
    extras: Extras = {}

    @model_validator(mode="after")
    def _looks_for_one_thing(self) -> Self:
        if bool(self.tag) == bool(self.pattern):
            hint = "Write `tag: status`, or `pattern: /…/`."
            raise FormatError("bad-capture", "A capture needs either a tag or a pattern.", hint)
        return self


class Rewrite(Part):
    """Changes how a text is shown or sent. What is stored stays as it was written."""

    name: Text = ""
    find: Pattern
    # `$1`, `$<name>` and `$&` stand for what was found, less any of the texts in `trim`.
    replace: Text = ""
    trim: Texts = ()
    of: Annotated[
        tuple[Literal["narrator", "player", "entries"], ...], BeforeValidator(one_or_many)
    ] = ("narrator",)
    where: Literal["both", "screen", "prompt"] = "both"
    # On screen, `replace` is HTML: shown with no script, and what was found stays text in it.
    html: bool = False
    # Only messages with so many others after them.
    min_depth: int = Field(default=0, ge=0)
    max_depth: int | None = Field(default=None, ge=0)
    enabled: bool = True
    extras: Extras = {}
