"""Steps and the like as the JSON text that a row holds."""

import json
from hashlib import sha256
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_jsonable_python

from ...spec.world import World
from ..errors import DamagedStoryError
from ..steps import Input, Setup, Step

T = TypeVar("T")

STEP = TypeAdapter(Step)
INPUT: TypeAdapter[Input] = TypeAdapter(Input)
SETUP = TypeAdapter(Setup)
_ANY: TypeAdapter[Any] = TypeAdapter(Any)
_worlds = WeakValueDictionary[bytes, World]()


def dump(adapter: TypeAdapter[T], value: T) -> str:
    try:
        return adapter.dump_json(value).decode()
    except PydanticSerializationError:
        # It holds half a character, which is replaced on its way into the database.
        return json.dumps(
            adapter.dump_python(value), ensure_ascii=False, default=to_jsonable_python
        )


def dump_model(model: BaseModel) -> str:
    return dump(_ANY, model)


def read_world(body: str) -> World:
    """A world never changes, so all the open stories of one version share it."""
    key = sha256(body.encode(errors="replace")).digest()
    return _worlds.get(key) or _worlds.setdefault(key, read(TypeAdapter(World), body))


def read(adapter: TypeAdapter[T], body: str) -> T:
    try:
        return adapter.validate_json(body)
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise DamagedStoryError(f"a record cannot be read ({cause})") from None
