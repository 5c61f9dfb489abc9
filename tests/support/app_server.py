"""A real `taleloom serve` process, which a test can stop and start again at the same address."""

import os
import re
import subprocess
import sys
import tempfile

import psutil

from taleloom.runtime.models import PRESETS

_MAIN = "from taleloom.ui.cli import main; main()"


class AppServer:
    """`arguments` follow `taleloom serve`. It is given none of the user's API keys."""

    def __init__(self, data_dir, *arguments):
        self._arguments = ["--no-open", "--data-dir", *map(str, (data_dir, *arguments))]
        keys = {preset.key_env for preset in PRESETS.values()}
        self._env = {k: v for k, v in os.environ.items() if k not in keys}
        self._port = "0"
        self._process = None

    def start(self):
        """The server listens before it prints its address, so a request can follow at once."""
        self._log = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-c", _MAIN, "serve", "--port", self._port, *self._arguments],
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
            env=self._env,
        )
        printed = re.search(r"http://[\d.]+:(\d+)", self._process.stdout.readline())
        assert printed, f"The server did not start:\n{self.stop()}"
        self.url, self._port = printed[0], printed[1]
        return self

    def stop(self):
        """Ends it without warning, as a crash would. Returns what it wrote to standard error."""
        if self._process is None:
            return ""
        process, self._process = self._process, None
        children = psutil.Process(process.pid).children(True) if process.poll() is None else []
        process.kill()
        process.wait()
        process.stdout.close()
        # The embedded model's process notices, and ends by itself.
        for straggler in psutil.wait_procs(children, timeout=5)[1]:
            straggler.kill()
        with self._log:
            self._log.seek(0)
            return self._log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        errors = self.stop()
        assert "Traceback" not in errors, errors
