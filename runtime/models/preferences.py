"""What the player asks of every reply, in any world. Where nothing is set, the world decides."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from .connection import Sampling, one_line

Length = Literal["short", "medium", "long"]


class _Length(NamedTuple):
    wish: str
    # Room for it in any script, since a world's own limit may be too tight.
    tokens: int


_LENGTHS: dict[Length, _Length] = {
    "short": _Length("Keep this reply short: one or two brief paragraphs.", 512),
    "medium": _Length("Write three or four paragraphs.", 1024),
    "long": _Length("Write a long, detailed reply: six paragraphs or more.", 3072),
}


class Preferences(Sampling):
    length: Length | None = None
    # In tokens, as in a world: the reply is cut off there.
    reply_length: Annotated[int, Field(ge=16)] | None = None
    language: str | None = None

    @field_validator("language")
    @classmethod
    def _tidy_language(cls, language: str | None) -> str | None:
        return one_line(language or "") or None

    def most_tokens(self, worlds: int) -> int:
        return self.reply_length or max(worlds, _LENGTHS[self.length].tokens if self.length else 0)

    def wishes(self, directives: bool) -> tuple[str, ...]:
        """For the end of the prompt. A model that writes no directives is told of none."""
        wishes = [_LENGTHS[self.length].wish] if self.length else []
        if self.language:
            wishes.append(f"Write the story in {self.language}, whatever language came before.")
            if directives:
                wishes.append("Do not translate the names or listed values in directives.")
        return tuple(wishes)
