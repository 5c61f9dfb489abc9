"""`taleloom serve` for a forked process. Its warming up is paid for once, and not by every test."""

import gc
import os
import sys
import tempfile
from pathlib import Path

import anyio._backends._asyncio  # noqa: F401
import httpcore2  # noqa: F401
import openai.resources.chat  # noqa: F401
import uvicorn

from support.quick_databases import skip_migrating
from taleloom.runtime.store import Store
from taleloom.ui.cli import main
from taleloom.ui.server.app import create_app
from taleloom.ui.server.shelf import Shelf


def _warm_up():
    """Fills the caches of parsers and schemas. It starts no thread, which a fork would lose."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store = Store(folder / "taleloom.db")
        uvicorn.Config(create_app(store, folder), log_config=None).load()
        Shelf(folder, ()).cards()
        store.close()
    # Or each fork's collector would walk all of this, and so copy every page of it.
    gc.collect()
    gc.freeze()


def serve(arguments, env, output, errors):
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate((output, errors), 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    sys.stdout.reconfigure(line_buffering=True)
    sys.argv = ["taleloom", "serve", *arguments]
    main()


skip_migrating()
_warm_up()
