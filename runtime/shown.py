"""The base of all that is sent to an interface."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Role = Literal["player", "creator"]


class Shown(BaseModel):
    model_config = ConfigDict(
        frozen=True, json_schema_serialization_defaults_required=True, defer_build=True
    )
