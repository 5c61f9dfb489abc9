"""The embedded models, and how their files come to be on this computer."""

import io
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from .model import ModelError, OnProgress, Progress

GIB = 2**30


@dataclass(frozen=True, slots=True)
class Weights:
    name: str
    file: str
    repository: str = ""
    context: int = 8192
    writes_directives: bool = True
    # The publisher offers only safetensors, so `file` is made here.
    converted: bool = False
    # Defaults, in llama.cpp's names. A connection's own settings win.
    sampling: Mapping[str, float] = field(default_factory=dict)


_QWEN = {"temp": 0.7, "top_p": 0.8, "top_k": 20, "min_p": 0.0, "penalty_present": 1.5}
MEDIUM = Weights("Qwen3 4B", "Qwen3-4B-Q4_K_M.gguf", "Qwen/Qwen3-4B-GGUF", 16384, sampling=_QWEN)
SMALL = Weights("Qwen3 1.7B", "Qwen3-1.7B-Q8_0.gguf", "Qwen/Qwen3-1.7B-GGUF", sampling=_QWEN)
SMOL = Weights(
    "SmolLM2 360M",
    "SmolLM2-360M-Instruct-Q8_0.gguf",
    "HuggingFaceTB/SmolLM2-360M-Instruct",
    context=4096,
    writes_directives=False,
    converted=True,
    # Hotter, it loses the thread. DRY stops its loops; a firmer penalty garbles names.
    sampling={
        "temp": 0.6,
        "min_p": 0.1,
        "penalty_repeat": 1.05,
        "dry_multiplier": 0.8,
        "dry_allowed_length": 3,
    },
)


def cache_folder() -> Path:
    return user_cache_path("taleloom", appauthor=False) / "models"


def sized_to(memory: int, cache: Path) -> Weights:
    """One that is here already, else the larger if it leaves room for a browser."""
    fitting = [MEDIUM, SMALL] if memory >= 12 * GIB else [SMALL]
    return next((weights for weights in fitting if (cache / weights.file).exists()), fitting[0])


def gguf_file(name: str) -> Path:
    """The path of a user's own model, if it at least begins as one."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for `~name`)
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}."
        raise ModelError("model-file", message, "Check the file's name.") from None
    if magic != b"GGUF":
        message = f"{path} is damaged, or is not a GGUF model."
        raise ModelError("cannot-load", message, "Download it again.")
    return path


def fetch(weights: Weights, cache: Path, progress: OnProgress) -> Path:
    """The model's file, which exists either whole or not at all."""

    def build(file: Path) -> None:
        if not weights.converted:
            download(weights.name, weights.repository, [file.name], file.parent, progress)
            return
        from .convert import SOURCES, convert

        download(weights.name, weights.repository, SOURCES, file.parent, progress)
        progress(Progress(f"Converting {weights.name}"))
        convert(file.parent, file)

    return build_once(weights.name, cache / weights.file, build, progress)


def build_once(
    name: str, target: Path, build: Callable[[Path], None], progress: OnProgress
) -> Path:
    """Unless `target` exists, has `build` write it in a scratch folder, one process at a time."""
    from filelock import FileLock, Timeout

    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_suffix(".lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress(Progress(f"Waiting for another download of {name}"))
            lock.acquire()
        try:
            if not target.exists():
                _build_whole(target, build)
        finally:
            lock.release()
    except ModelError:
        raise
    except Exception as error:  # The hub's client raises many unrelated types.
        raise ModelError(
            "download-failed",
            f"{name} could not be downloaded: {_cause(error)}.",
            f"Check the connection to huggingface.co, and that {target.parent} has room.",
        ) from None
    return target


def _build_whole(target: Path, build: Callable[[Path], None]) -> None:
    work = target.with_suffix(".partial")
    shutil.rmtree(work, ignore_errors=True)
    try:
        work.mkdir()
        build(work / target.name)
        with (work / target.name).open("r+b") as file:
            os.fsync(file.fileno())
        (work / target.name).replace(target)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def download(
    name: str, repository: str, files: Iterable[str], folder: Path, progress: OnProgress
) -> None:
    for file in files:
        _download_file(name, repository, file, folder, progress)


def _download_file(
    name: str, repository: str, file: str, folder: Path, progress: OnProgress
) -> None:
    import huggingface_hub as hub
    from tqdm.std import tqdm

    # Asked apart because it fails at once when offline, where the download would keep trying.
    size = hub.get_hf_file_metadata(hub.hf_hub_url(repository, file), token=False).size
    furthest = 0

    class Bar(tqdm):
        """The hub may run two bars for one file, so only the leading one is reported."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "mininterval": 0.2})

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            nonlocal furthest
            furthest = min(max(furthest, int(self.n)), size or 0)
            if not file.endswith(".json"):
                progress(Progress(f"Downloading {name}", furthest, size))

    hub.hf_hub_download(repository, file, local_dir=folder, token=False, tqdm_class=Bar)


def _cause(error: Exception) -> str:
    import httpx2

    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"the hub answered with status {status}"
    if isinstance(error, httpx2.TransportError | ConnectionError):
        return "the hub cannot be reached"
    return getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(".")
