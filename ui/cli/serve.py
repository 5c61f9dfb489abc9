"""`taleloom serve`."""

import errno
import ipaddress
import socket
import sys
import threading
import webbrowser
from typing import Annotated, Literal

import typer

from ...runtime.library import find_world
from ...runtime.paths import address_file, data_folder
from ...spec.loading import load_world
from ..server.site import Site
from .choosing import chosen_connection
from .options import BaseUrl, Database, DataDir, ModelName

DEFAULT_PORT = 8253


def serve(
    worlds: Annotated[
        list[str] | None, typer.Argument(help="Worlds to offer besides the installed ones.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a login.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or any if that is taken."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where a reverse proxy offers it. Turns the login on."),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="That proxy's address or network, if not loopback."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    grace: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="How long replies may delay a shutdown.")
    ] = 60,
    log_format: Annotated[
        Literal["text", "json"], typer.Option(help="json adds a line for each request and call.")
    ] = "text",
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Play in the browser."""
    try:
        site = Site.checked(host, public_url)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--public-url") from None
    proxies = _trusted(site, proxy or [])
    folder = data_folder(data_dir)
    paths = [find_world(world, data_dir) for world in worlds or ()]
    for path in paths:
        for warning in load_world(path).warnings:
            print(warning, file=sys.stderr)
    connection = chosen_connection(model, base_url, folder) if model or base_url else None

    from ...runtime.accounts import Roll
    from ...runtime.store import Store
    from ..server.app import create_app
    from ..server.running import Server

    store = Store(database or folder / "taleloom.db")
    app = create_app(store, folder, paths, connection, site, studio_at_need=True)
    listener = _listen(host, port)
    bound: int = listener.getsockname()[1]
    url, local = site.url(bound), site.local_url(bound)
    first, news = site.public_url or local, []
    if site.has_login:
        folder.mkdir(parents=True, exist_ok=True)
        address_file(folder).write_text(url, encoding="utf-8")
        news.append(f"Others reach it at {url} and sign in. `taleloom user add` invites them.")
        if link := Roll(store).first_link():
            # A browser's command line can be read by this computer's other users.
            no_open = True
            news.append(f"Open this link to choose the owner's password:\n\n  {link.url(url)}\n")
    running = f"Taleloom is at {local}  (Ctrl-C stops it; stories are saved as you play)"
    print("\n".join([running, *news]), flush=True)
    if not no_open:
        # The socket already listens, so the browser's request waits for the server.
        threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()
    try:
        Server(app, proxies, grace, as_json=log_format == "json").run([listener])
    except KeyboardInterrupt:
        pass
    finally:
        store.close()


def _trusted(site: Site, named: list[str]) -> list[str]:
    """Those who are believed about whom they forward for."""
    if named and not site.public_url:
        raise typer.BadParameter("it needs --public-url too", param_hint="--proxy")
    try:
        networks = [str(ipaddress.ip_network(each, strict=False)) for each in named]
    except ValueError:
        wanted = "it must be an address or a network, like 10.0.0.2 or 172.17.0.0/16"
        raise typer.BadParameter(wanted, param_hint="--proxy") from None
    return ["127.0.0.0/8", "::1", *networks] if site.public_url else []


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
