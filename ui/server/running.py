"""Running the app, and shutting it down without cutting a reply short."""

import asyncio
import ctypes
import gc
import platform
import socket
import sys
import time

import uvicorn
from fastapi import FastAPI

from .logs import log_as_json
from .spaces import Spaces

# Room for the longest message that a player may send, however its characters are escaped.
_MAX_SOCKET_MESSAGE = 4_000_000
_M_ARENA_MAX = -8


class Server(uvicorn.Server):
    """`grace` is how many seconds replies have to finish. A second signal ends it."""

    def __init__(self, app: FastAPI, proxies: list[str], grace: float, *, as_json: bool) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws_max_size=_MAX_SOCKET_MESSAGE,
            # Events are a few words each. Compressing them costs time, and 0.3 MB a socket.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
        )
        if as_json:
            log_as_json()
        super().__init__(config)
        if platform.libc_ver()[0] == "glibc":
            # Each thread would keep a heap of its own, though only one runs Python at a time.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
        self._spaces: Spaces = app.state.spaces
        self._grace, self._as_json = grace, as_json

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A full collection walks every open story, and all players wait for it. So it leaves out
        # what is here for good, and comes seldom.
        gc.freeze()
        gc.set_threshold(10_000, 10, 100)
        # A thread gives up the interpreter for each query, and would wait 5 ms to have it back.
        sys.setswitchinterval(0.0005)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        stories, give_up = self._spaces.stories, time.monotonic() + self._grace
        if stories.busy and not self._as_json:
            print("Finishing the replies under way. Ctrl-C again stops them.", file=sys.stderr)
        # A proxy that is refused tries another process.
        for server in self.servers:
            server.close()
        draining = asyncio.create_task(stories.drain())
        while not (draining.done() or self.force_exit) and time.monotonic() < give_up:
            await asyncio.wait([draining], timeout=0.1)
        draining.cancel()
        # What has come of a reply is kept by the rest, which a forced exit would skip.
        self.force_exit = False
        await super().shutdown(sockets)
