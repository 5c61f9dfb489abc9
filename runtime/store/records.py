"""Steps and the like as the JSON text that a row holds."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ..errors import StoreError
from ..steps import Input, Setup, Step

T = TypeVar("T")

STEP = TypeAdapter(Step)
INPUT: TypeAdapter[Input] = TypeAdapter(Input)
SETUP = TypeAdapter(Setup)


def dump(adapter: TypeAdapter[T], value: T) -> str:
    return adapter.dump_json(value).decode()


def read(adapter: TypeAdapter[T], body: str) -> T:
    try:
        return adapter.validate_json(body)
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise StoreError(f"This story is damaged: a record cannot be read ({cause}).") from None
