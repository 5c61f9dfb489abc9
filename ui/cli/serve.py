"""`taleloom serve`."""

import errno
import socket
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from ...runtime.library import find_world
from ...runtime.models.connection import is_loopback
from ...runtime.paths import data_folder
from ...spec.loading import load_world
from .options import BaseUrl, Database, DataDir, ModelName, chosen_connection

DEFAULT_PORT = 8253
# Room for the longest message that a player may send, however its characters are escaped.
_MAX_SOCKET_MESSAGE = 4_000_000


def serve(
    worlds: Annotated[
        list[str] | None, typer.Argument(help="Worlds to offer besides the installed ones.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or any if that is taken."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Play in the browser."""
    folder = data_folder(data_dir)
    paths = [find_world(world, data_dir) for world in worlds or ()]
    for path in paths:
        for warning in load_world(path).warnings:
            print(warning, file=sys.stderr)
    connection = chosen_connection(model, base_url, folder) if model or base_url else None

    import uvicorn

    from ...runtime.store import Store
    from ..server.app import create_app

    store = Store(database or folder / "taleloom.db")
    app = create_app(store, folder, paths, connection, host)
    listener = _listen(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    print(f"Taleloom is at {url}  (Ctrl-C stops it; stories are saved as you play)", flush=True)
    if shown != host or not is_loopback(url):
        print("There is no login: anyone who can reach this address can use it.", file=sys.stderr)
    if not no_open:
        # The socket already listens, so the browser's request waits for the server.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    config = uvicorn.Config(
        app, log_level="warning", ws_max_size=_MAX_SOCKET_MESSAGE, timeout_graceful_shutdown=5
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        pass
    finally:
        store.close()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            sys.exit(f"Cannot listen on {host}: {error.strerror}.")
        if port is None:
            return _listen(host, 0)
        sys.exit(f"Port {port} is in use. Stop what is using it, or choose another with --port.")
