"""The embedded model's process: fetches the weights, serves them, and ends with its parent."""

import json
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .connection import EMBEDDED, TINY
from .model import ModelError, Progress
from .weights import SMOL, Weights, fetch, gguf_file, sized_to

Tell = Callable[[dict[str, Any]], None]


def main() -> None:
    # The pipes move aside, so that nothing llama.cpp prints can be taken for news. On Windows,
    # a blocked read of the standard input would also hang the loading of libraries.
    orders, news = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    order = json.loads(orders.readline())
    # Threads that spin while they wait are many times slower once a browser takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

    def tell(item: dict[str, Any]) -> None:
        news.write(json.dumps(item) + "\n")

    def end_with_parent() -> None:
        orders.read()
        os._exit(0)

    watcher = threading.Thread(target=end_with_parent, daemon=True)
    watcher.start()
    try:
        model, weights, file = _find(order["model"], Path(order["cache"]), tell)
        tell({"file": str(file)})
        tell(asdict(Progress(f"Loading {weights.name}")))
        server = _serve(weights, file, order["context"], order["key"])
    except ModelError as error:
        tell({"error": [error.code, error.message, error.hint]})
    except Exception as error:
        print(f"error: {error}", file=sys.stderr, flush=True)
    else:
        ready = {
            "address": f"{server.listening_address}/v1",
            "model": model,
            "name": TINY if weights is SMOL else weights.name,
            "writes_directives": weights.writes_directives,
        }
        tell({"ready": ready})
        watcher.join()
    os._exit(1)


def _find(model: str, cache: Path, tell: Tell) -> tuple[str, Weights, Path]:
    def progress(stage: Progress) -> None:
        tell(asdict(stage))

    if model == EMBEDDED:
        weights = sized_to(_memory(), cache)
        try:
            return model, weights, fetch(weights, cache, progress)
        except ModelError as error:
            notice = f"Using {TINY} instead, a much smaller model with much weaker prose."
            tell(asdict(Progress(f"{error.message} {notice}", lasting=True)))
            model = TINY
    if model == TINY:
        return model, SMOL, fetch(SMOL, cache, progress)
    file = gguf_file(model)
    return model, Weights(file.name, file.name), file


def _memory() -> int:
    import xllamacpp

    devices = xllamacpp.get_device_info()  # pyright: ignore[reportAttributeAccessIssue]
    return max((device["memory_total"] for device in devices), default=0)


def _serve(weights: Weights, file: Path, context: int | None, key: str) -> Any:
    import xllamacpp

    llama: Any = xllamacpp
    params = llama.CommonParams()
    params.model.path = str(file)
    params.hostnames, params.port = ["127.0.0.1"], 0
    # Any web page may call a loopback port, and this server's CORS is open.
    params.api_keys = [key]
    params.ui = False
    params.n_ctx = context or weights.context
    params.n_parallel = 1
    # Keeps a story's prompt cached across a side call, without the default 8 GiB.
    params.cache_ram_mib = 1024
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.verbosity = 1
    params.sampling.dry_penalty_last_n = 1024
    for name, value in weights.sampling.items():
        setattr(params.sampling, name, value)
    return llama.Server(params)


if __name__ == "__main__":
    main()
