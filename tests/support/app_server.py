"""A real `taleloom serve` process, which a test can stop and start again at the same address."""

import multiprocessing
import os
import re
import tempfile
import time
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import httpx2 as httpx
import psutil
from websockets.sync.client import connect

from support.aids import narration_only
from taleloom.runtime.accounts import Roll, SignIns
from taleloom.runtime.models import PRESETS
from taleloom.runtime.store import Store

PUBLIC_URL = "http://stories.test"


@cache
def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload(["support.serving"])
    paths = filter(None, (str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")))
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(paths)):
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


def _serve(*arguments):
    from support.serving import serve

    serve(*arguments)


class Visitor(httpx.Client):
    """A client of `/api/`, signed in as `user`, or a stranger."""

    def __init__(self, url, user=None, token=None):
        cookies = {"taleloom": token} if token else None
        # Loading certificates is most of what a client costs, and none is needed.
        options = {"cookies": cookies, "timeout": 60, "trust_env": False, "verify": False}
        super().__init__(base_url=f"{url}/api/", headers={"connection": "close"}, **options)
        self.url, self.user = url, user

    def socket(self, story, **options):
        address = f"{self.url.replace('http', 'ws')}/api/stories/{story}/socket"
        cookie = "; ".join(f"{each.name}={each.value}" for each in self.cookies.jar)
        return connect(address, additional_headers={"cookie": cookie}, proxy=None, **options)

    @property
    def browser_cookies(self):
        """For Playwright's `context.add_cookies`."""
        return [{"name": c.name, "value": c.value, "url": self.url} for c in self.cookies.jar]


class AppServer:
    """`arguments` follow `taleloom serve`. It is given none of the user's API keys.

    Aids that call a model are off until a test switches them on.
    With `login=True`, `visitor` gives signed-in users, and printed links begin with PUBLIC_URL.
    It is forked, so a script that uses it needs `if __name__ == "__main__"`.
    """

    def __init__(self, data_dir, *arguments, login=False):
        narration_only(data_dir)
        arguments = (*map(str, arguments), *["--public-url", PUBLIC_URL] * login)
        flagged = dict(pairwise(arguments))
        self.database = flagged.get("--database", Path(data_dir, "taleloom.db"))
        self._arguments = ["--no-open", "--data-dir", *map(str, (data_dir, *arguments))]
        keys = {preset.key_env for preset in PRESETS.values()}
        self._env = {k: v for k, v in os.environ.items() if k not in keys}
        self._port = "0"
        self._process = None

    def start(self):
        """The server listens before it prints its address, so a request can follow at once."""
        self._logs = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        output, self._errors = (Path(self._logs.name, name) for name in ("output", "errors"))
        output.touch()
        self._errors.touch()
        given = ["--port", self._port, *self._arguments], self._env, output, self._errors
        self._process = processes().Process(target=_serve, args=given)
        self._process.start()
        while not (printed := re.search(r"http://[\d.]+:(\d+)(?=\D)", output.read_text("utf-8"))):
            assert self._process.is_alive(), f"The server did not start:\n{self.stop()}"
            time.sleep(0.02)
        self.url, self._port = printed[0], printed[1]
        self.printed = output.read_text("utf-8")
        return self

    def visitor(self, name=None, *, guest=False):
        """A stranger, or "owner", a member or a guest, who is made if need be."""
        if name is None:
            return Visitor(self.url)
        with closing(Store(self.database)) as store:
            known = {user.name: user for user, _ in store.users.all()}
            roll = Roll(store)
            user = roll.add_guest(name) if guest else known.get(name) or roll.invite(name).user
            token = SignIns(store).begin(user, store.credentials.password_of(user.id))
        return Visitor(self.url, user, token)

    @property
    def pid(self):
        return self._process.pid

    @property
    def errors(self):
        """What it has written to standard error so far."""
        return self._errors.read_text("utf-8", "replace")

    def ask_to_stop(self):
        self._process.terminate()

    def wait(self):
        self._process.join(60)
        assert not self._process.is_alive()

    def stop(self):
        """Ends it without warning, as a crash would. Returns what it wrote to standard error."""
        if self._process is None:
            return ""
        process, self._process = self._process, None
        children = psutil.Process(process.pid).children(True) if process.is_alive() else []
        process.kill()
        process.join()
        # The embedded model's process notices, and ends by itself.
        for straggler in psutil.wait_procs(children, timeout=5)[1]:
            straggler.kill()
        with self._logs:
            return self._errors.read_text("utf-8", "replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        errors = self.stop()
        assert "Traceback" not in errors, errors
