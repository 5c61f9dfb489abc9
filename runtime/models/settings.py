"""The user's choice of models, and their keys, kept in the data folder."""

import json
import os
import re
import tempfile
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from .connection import Connection, explain, tidy_url
from .model import ModelError
from .presets import PRESETS

VERSION = 1


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    version: int = VERSION


class _Choices(_File):
    roles: dict[str, Connection] = {}


class _Keys(_File):
    # By base URL, so that a key can only ever go to the server it was given for.
    keys: dict[str, str] = {}


FileT = TypeVar("FileT", bound=_File)


class ModelSettings:
    """Reads the files on every call, so a running server sees what the command line chose."""

    def __init__(self, folder: Path) -> None:
        self._choices = folder / "models.json"
        self._keys = folder / "keys.json"

    def connection(self, role: str = "narrator") -> Connection | None:
        """The role's own model, else the narrator's, else None: nothing has been chosen."""
        roles = _read(self._choices, _Choices).roles
        return roles.get(role) or roles.get("narrator")

    def choose(
        self, connection: Connection, key: str | None = None, role: str = "narrator"
    ) -> None:
        """Saves the choice. A `key` of None keeps the server's stored key, and "" forgets it."""
        connection.require_model()
        choices = _read(self._choices, _Choices)
        if not connection.address and connection.model.lower().endswith(".gguf"):
            file = Path(connection.model).expanduser().absolute()
            connection = connection.model_copy(update={"model": str(file)})
        if key is not None and connection.address:
            stored = _read(self._keys, _Keys)
            stored.keys.pop(connection.address, None)
            if key := tidy_key(key):
                stored.keys[connection.address] = key
            _write(self._keys, stored)
        choices.roles[role] = connection
        _write(self._choices, choices)

    def key_for(self, connection: Connection) -> str | None:
        """The key stored for this very server, else the one its environment variable holds."""
        if not connection.address:
            return None
        stored = _read(self._keys, _Keys).keys.get(connection.address)
        return stored or _environment_key(connection.address)


def tidy_key(typed: str | None) -> str | None:
    """The key without what gets pasted along with it."""
    key = (typed or "").strip(" \t\r\n\"'\ufeff\u200b\xa0").removeprefix("Bearer ").strip()
    if not re.fullmatch(r"[ -~]*", key):
        raise ModelError(
            "wrong-key", "The key holds characters that no key has.", "Copy it again, on its own."
        )
    return key or None


def _environment_key(address: str) -> str | None:
    owners = {preset.key_env: preset.base_url for preset in PRESETS.values() if preset.key_env}
    # By convention, OPENAI_BASE_URL and its like say which server the key beside it is for.
    for variable, owner in owners.items():
        if moved := os.environ.get(variable.replace("_API_KEY", "_BASE_URL"), "").strip():
            try:
                owner = tidy_url(moved)
            except ValueError:
                continue
        if owner == address and (key := os.environ.get(variable, "").strip()):
            return key
    return None


def _read(path: Path, shape: type[FileT]) -> FileT:
    try:
        # Given bytes, `json` also reads a BOM and UTF-16, as Windows editors save them.
        data = json.loads(path.read_bytes())
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ModelError(
                "newer-settings", f"{path} was written by a newer Taleloom.", "Upgrade Taleloom."
            )
        return shape.model_validate(data)
    except FileNotFoundError:
        return shape()
    except OSError as error:
        raise ModelError(
            "settings-file", f"{path} cannot be read: {error.strerror}.", "Check the data folder."
        ) from None
    except ValidationError as error:
        # Even the place of a fault in the key file may be a key.
        cause = "it is not a list of keys by server" if shape is _Keys else explain(error)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not valid JSON"
    except (ValueError, RecursionError):
        cause = "it is not JSON text"
    raise ModelError(
        "damaged-settings",
        f"{path} is damaged: {cause}.",
        "Correct it, or delete it and choose the model again.",
    )


def _write(path: Path, content: _File) -> None:
    data = {"version": VERSION, **content.model_dump(exclude_defaults=True)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # `mkstemp` makes the file owner-only before a byte is in it.
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(json.dumps(data, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(
            "settings-file", f"{path} cannot be saved: {error.strerror}.", "Check the data folder."
        ) from None
