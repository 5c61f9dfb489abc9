"""A model that runs on this computer, in a process of its own.

llama.cpp logs to the terminal, aborts on some damaged files and cannot be interrupted while it
loads. A separate process contains all three, and gives its memory back when it ends.
"""

import asyncio
import json
import secrets
import subprocess
import sys
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .connection import TINY, Connection
from .model import Chunk, ModelError, OnProgress, Progress, Remark, Request
from .opening import served_model
from .weights import SMOL, cache_folder

if TYPE_CHECKING:
    from .served import ServedModel

# A laptop may need many minutes to read a long story for the first time.
_PATIENCE: dict[str, Any] = {"first_token_timeout": 1800}


class EmbeddedModel:
    def __init__(self, connection: Connection) -> None:
        self.name = connection.model
        self.writes_directives = True
        self._connection = connection
        self._worker: _Worker | None = None
        self._served: ServedModel | None = None
        self._notices: list[str] = []
        self._restarting = asyncio.Lock()

    async def start(self, progress: OnProgress | None = None) -> "ServedModel":
        key = secrets.token_urlsafe(32)
        order = {"model": self._connection.model, "context": self._connection.context, "key": key}
        self._worker = worker = _Worker(order | {"cache": str(cache_folder())})
        try:
            while "ready" not in (news := await asyncio.to_thread(worker.read)):
                stage = Progress(**news)
                if stage.lasting:
                    self._notices.append(stage.label)
                if progress:
                    progress(stage)
            ready = news["ready"]
            self.name, self.writes_directives = ready["name"], ready["writes_directives"]
            chosen = self._connection.model_dump(exclude={"context"}, exclude_defaults=True)
            here = {"preset": "llamacpp", "base_url": ready["address"]}
            local = Connection(**_PATIENCE | chosen | here)
            self._served = await asyncio.to_thread(served_model, local, key, "The embedded model")
            # A restart must bring back this model, not try the download again mid-story.
            self._connection = self._connection.model_copy(update={"model": ready["model"]})
        except BaseException:
            worker.stop()
            raise
        return self._served

    async def _running(self) -> "ServedModel":
        async with self._restarting:
            if self._served and self._worker and self._worker.is_alive():
                return self._served
            await self.close()
            return await self.start()

    async def context_size(self) -> int | None:
        return await (await self._running()).context_size()

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        served = await self._running()
        while self._notices:
            yield Remark(self._notices.pop(0))
        if self.name == TINY and request.temperature:
            # A world's temperature is chosen with larger models in mind.
            request = replace(request, temperature=min(request.temperature, SMOL.sampling["temp"]))
        try:
            async with aclosing(served.stream(request)) as chunks:
                async for chunk in chunks:
                    yield chunk
        except ModelError as error:
            if error.code not in ("unreachable", "cut-off"):
                raise
            if served is self._served:
                await self.close()
            raise ModelError(
                "model-crashed",
                "The embedded model stopped unexpectedly, perhaps for lack of memory.",
                "Try again: it will be restarted.",
            ) from None

    async def close(self) -> None:
        worker, served, self._worker, self._served = self._worker, self._served, None, None
        if worker:
            await asyncio.to_thread(worker.stop)
        if served:
            await served.close()


class _Worker:
    """The other end is `worker.py`: one JSON line goes in, and JSON lines come back."""

    def __init__(self, order: dict[str, Any]) -> None:
        self._file = "The embedded model"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            # -P: a stray `random.py` in the current folder must not be imported.
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            # Ctrl-C is for this process to handle. The worker ends when its input closes.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        with suppress(OSError):  # If it has died already, `read` will say why.
            self._input.write(json.dumps(order).encode() + b"\n")
            self._input.flush()

    def read(self) -> dict[str, Any]:
        line = self._output.readline()
        if not line:
            raise self._failure()
        news = json.loads(line)
        if "error" in news:
            raise ModelError(*news["error"])
        if "file" in news:
            self._file = news["file"]
            return self.read()
        return news

    def _failure(self) -> ModelError:
        status = self._process.wait()
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        cause = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
        cause = cause.rpartition("error loading model:")[2].strip()[:300] or f"exit status {status}"
        return ModelError(
            "cannot-load",
            f"{self._file} could not be loaded ({cause}).",
            "If the file is damaged, delete it and download it again. It may also be too large "
            "for this computer's memory.",
        )

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        with suppress(OSError):
            self._input.close()
        self._process.kill()
        self._process.wait()
        self._output.close()
        self._log.close()
