"""Settings files: read with a clear complaint, and replaced whole or not at all."""

import json
import os
import tempfile
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from .connection import explain
from .model import ModelError

VERSION = 1


class File(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    version: int = VERSION

    @classmethod
    def complaint(cls, error: ValidationError) -> str:
        return explain(error)


FileT = TypeVar("FileT", bound=File)


def read_file(path: Path, shape: type[FileT]) -> FileT:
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
        cause = shape.complaint(error)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not valid JSON"
    except (ValueError, RecursionError):
        cause = "it is not JSON text"
    raise ModelError(
        "damaged-settings",
        f"{path} is damaged: {cause}.",
        "It has been left as it is. Correct it, or delete it and choose the model again.",
    )


def stamp_of(path: Path) -> bytes | None:
    """Its very bytes: two saves may share a file's time, and even its inode."""
    try:
        return path.read_bytes()
    except OSError:
        return None


def write_file(path: Path, content: File) -> None:
    data = {"version": VERSION, **content.model_dump(exclude_defaults=True)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # `mkstemp` makes the file owner-only before a byte is in it.
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(json.dumps(data, indent=2, ensure_ascii=False) + "\n")
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(
            "settings-file", f"{path} cannot be saved: {error.strerror}.", "Check the data folder."
        ) from None
