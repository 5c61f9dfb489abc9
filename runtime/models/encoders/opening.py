"""Fetches an encoder once, and shares it within the process."""

import threading
from pathlib import Path

from ..model import ModelError, OnProgress, Progress
from ..weights import build_once, cache_folder, download
from .catalog import Encoder
from .downloads import watched
from .loaded import Loaded

# Raise it when conversion changes, so that files made the old way are not used.
_FORMAT = 2

_locks: dict[Encoder, threading.Lock] = {}
_opened: dict[Encoder, Loaded] = {}


def is_fetched(encoder: Encoder) -> bool:
    """Whether it would open without a download."""
    return _file(encoder).exists()


def open_encoder(encoder: Encoder, progress: OnProgress | None = None) -> Loaded:
    """Blocks while it downloads and loads, so call it off the event loop."""
    with _locks.setdefault(encoder, threading.Lock()):
        if encoder not in _opened:
            _opened[encoder] = _load(encoder, watched(_fetch, encoder, progress))
        return _opened[encoder]


def _file(encoder: Encoder) -> Path:
    return cache_folder() / f"{encoder.repository.replace('/', '--')}.{_FORMAT}.onnx"


def _fetch(encoder: Encoder, progress: OnProgress) -> Path:
    def build(file: Path) -> None:
        from .convert import SOURCES, convert

        download(encoder.name, encoder.repository, SOURCES, file.parent, progress)
        progress(Progress(f"Converting {encoder.name}"))
        try:
            convert(file.parent, file)
        except (KeyError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            message = f"{encoder.name} cannot be converted: {cause}."
            hint = f"Check that {encoder.repository} is a whole BERT or DeBERTa-v3 model."
            raise ModelError("cannot-load", message, hint) from None

    return build_once(encoder.name, _file(encoder), build, progress)


def _load(encoder: Encoder, file: Path) -> Loaded:
    try:
        return Loaded(encoder, file)
    except ImportError as error:
        message = f"{encoder.name} cannot run on this computer: {error}."
        raise ModelError("cannot-load", message, "Install Taleloom again.") from None
    except Exception as error:  # onnxruntime's errors have no base of their own.
        message = f"{encoder.name} cannot be loaded: its file seems to be damaged."
        hint = f"Delete {file}, and it will be downloaded again."
        raise ModelError("cannot-load", message, hint) from error
