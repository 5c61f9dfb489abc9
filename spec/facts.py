"""What is true when a story begins, and what is kept from the narrator until its time."""

from collections.abc import Iterator

from pydantic import Field

from .base import Extras, Part, Text, Texts
from .expressions import Expression
from .problems import Place


class Fact(Part):
    """A sentence, or what holds of one subject, or both."""

    shorthand = "text"

    text: Text = ""
    subject: Text = ""
    # "person", "place", "item", "group", or a world's own.
    kind: Text = ""
    aliases: Texts = ()
    place: Text = Field(default="", alias="in")
    held_by: Text = ""
    status: Text = ""
    # Any others, by a name that reads between the subject and the value: `owes_money_to`.
    relations: dict[str, Texts] = {}
    known_by: Texts = ()
    # Whether the player knows it from the start.
    shown: bool = False
    extras: Extras = {}

    def subject_or(self, id: str) -> str:
        """A bare sentence has no subject. Anything more is about its id, unless it names one."""
        described = self.kind, self.aliases, self.place, self.held_by, self.status, self.relations
        return self.subject or (id.replace("_", " ") if any(described) else "")

    def texts(self) -> Iterator[tuple[Place, str]]:
        """All that may hold macros, with where it is written."""
        yield from _texts(self, "text", "subject", "aliases", "place", "held_by", "status")
        yield from _texts(self, "known_by")
        for name, values in self.relations.items():
            yield from ((("relations", name, at), value) for at, value in enumerate(values))


class Cover(Part):
    """What people believe in place of a secret."""

    text: Text
    told_by: Text = ""
    believed_by: Texts = ()


class Secret(Part):
    """The narrator is told it while its condition holds, or one who knows it is in the scene."""

    shorthand = "text"

    text: Text
    about: Texts = ()
    known_by: Texts = ()
    condition: Expression | None = Field(default=None, alias="if")
    # Words that give it away when the story has them.
    keywords: Texts = ()
    cover: Cover | None = None
    extras: Extras = {}

    def texts(self) -> Iterator[tuple[Place, str]]:
        """All that may hold macros, with where it is written."""
        yield from _texts(self, "text", "about", "known_by")
        if self.cover:
            texts = _texts(self.cover, "text", "told_by", "believed_by")
            yield from ((("cover", *at), text) for at, text in texts)


def _texts(part: Part, *names: str) -> Iterator[tuple[Place, str]]:
    for name in names:
        key, value = type(part).model_fields[name].alias or name, getattr(part, name)
        if isinstance(value, tuple):
            yield from (((key, at), text) for at, text in enumerate(value))
        elif value:
            yield (key,), value
