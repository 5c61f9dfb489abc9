"""The base of every small language that a world writes as one line of text."""

from typing import Any, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from .problems import FormatError
from .values import as_json

MAX_SOURCE_LENGTH = 100_000


class Source:
    """Parsed when the world loads, and saved as the text that its author wrote."""

    def __init__(self, source: str) -> None:
        if len(source) > MAX_SOURCE_LENGTH:
            message = f"`{source[:40]}…` passes the limit of {MAX_SOURCE_LENGTH:,} characters."
            raise FormatError("too-large", message, "Split it, or keep long values in variables.")
        self.source = str(source)

    def __str__(self) -> str:
        return self.source

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == self.source

    def __hash__(self) -> int:
        return hash(self.source)

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        if isinstance(written, int | float):
            return cls(as_json(written))
        if isinstance(written, str):
            return cls(written)
        hint = "If the line holds ': ' or starts with a bracket, put it in quotes."
        raise FormatError("wrong-type", "This must be one line of text.", hint)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        saved = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(cls.read, serialization=saved)

    @classmethod
    def __get_pydantic_json_schema__(cls, _: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        return {"type": "string"}
