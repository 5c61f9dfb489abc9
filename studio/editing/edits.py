"""What can be done to a draft's files. Forms send these, and the assistant proposes them.

`at` leads through the data with every shorthand expanded: an entry's words are at
`["entries", ID, "text"]` and a rule's only trigger at `["rules", ID, "when", 0]`, however they
are written.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from ...spec.saving.contents import WORLD_FILE
from ...spec.values import MAX_NESTING

# A draft's text files by name: `world.yaml`, `tests/*.yaml`, and the sources in `ui/`.
Texts = dict[str, str]
At = Annotated[list[str | int], Field(min_length=1, max_length=MAX_NESTING)]


class BaseEdit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    file: str = WORLD_FILE


class PutEdit(BaseEdit):
    """Sets a value, and makes what leads to it. Only the lines that differ are rewritten."""

    op: Literal["put"]
    at: At
    value: JsonValue


class RemoveEdit(BaseEdit):
    """Takes away a key or an item. A key that is not there is no error."""

    op: Literal["remove"]
    at: At


class RenameEdit(BaseEdit):
    """Gives a key another name. What names the part, in the world and its playtests, follows."""

    op: Literal["rename"]
    at: At
    to: str = Field(min_length=1)


class InsertEdit(BaseEdit):
    """Adds to the list that `at` names, before `index` or else at its end."""

    op: Literal["insert"]
    at: At
    value: JsonValue
    index: int | None = Field(default=None, ge=0)


class MoveEdit(BaseEdit):
    """Moves an item of a list, or a key of a mapping, so that it has the position `to`."""

    op: Literal["move"]
    at: At
    to: int = Field(ge=0)


class WriteEdit(BaseEdit):
    """Replaces or makes a whole file. With `text: null` it deletes one."""

    op: Literal["write"]
    text: str | None


DraftEdit = Annotated[
    PutEdit | RemoveEdit | RenameEdit | InsertEdit | MoveEdit | WriteEdit, Field(discriminator="op")
]
