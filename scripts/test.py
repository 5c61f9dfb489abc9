#!/usr/bin/env python3
"""Sets Taleloom up in .venv, then runs lint, types and tests. Arguments go to pytest."""

import sys

# Old Pythons must be able to read this file as far as its message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Taleloom needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import environment
import web_app
from web_app import ROOT, WEB

# A folder, and the command to run there.
Check = tuple[Path, list[str | Path]]


def main(arguments: list[str]) -> int:
    environment.set_up(dev=True)
    node = environment.node()
    web_app.install_packages(node)
    env = node.environment | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    env["PATH"] = os.pathsep.join([str(environment.PROGRAMS), env["PATH"]])

    # -P keeps the working folder off the path, where `runtime` and `rules` would import bare.
    tool = environment.PYTHON, "-P", "-m"
    names_a_path = any(os.path.lexists(argument.split("::")[0]) for argument in arguments)
    checks: dict[str, Check] = {
        "ruff check": (ROOT, [*tool, "ruff", "check"]),
        "ruff format": (ROOT, [*tool, "ruff", "format", "--check"]),
        "pyright": (ROOT, [*tool, "pyright"]),
        "web app": (WEB, [*node.npm, "run", "check"]),
        "protocol types": (ROOT, [environment.PYTHON, "scripts/protocol_types.py", "--check"]),
    }
    codes: dict[str, int] = {}
    if not shutil.which("chromium"):
        print("== browser", flush=True)
        codes["browser"] = _run([*tool, "playwright", "install", "chromium"], ROOT, env)

    # A spare worker fills the waits for timers and downloads. Each may run a browser and a model,
    # so more than a few would only crowd the machine.
    workers = f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}"
    # tests/conftest.py puts the files in order.
    shared_out = [workers, "--dist=loadfile", "--no-loadscope-reorder"]
    pytest = [*tool, "pytest", *(arguments or shared_out)]
    with _meanwhile(checks, env, codes):
        print("== pytest, with lint and types beside it", flush=True)
        tested = _run(pytest, Path.cwd() if names_a_path else ROOT, env)

    failed = {name: code for name, code in (codes | {"pytest": tested}).items() if code}
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return next(reversed(failed.values()), 0)


@contextmanager
def _meanwhile(
    checks: dict[str, Check], env: dict[str, str], codes: dict[str, int]
) -> Iterator[None]:
    """Their output is held back until the block ends, and `codes` gets each one's exit code."""
    with ExitStack() as stack:
        started = []
        for name, (folder, command) in checks.items():
            output = stack.enter_context(tempfile.TemporaryFile())
            process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
            started.append((name, stack.enter_context(process), output))
        yield
        for name, process, output in started:
            print(f"== {name}", flush=True)
            codes[name] = process.wait()
            output.seek(0)
            shutil.copyfileobj(output, sys.stdout.buffer)


def _run(command: list[str | Path], folder: Path, env: dict[str, str]) -> int:
    with subprocess.Popen(command, cwd=folder, env=env) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            # It had the Ctrl-C too. Let it stop its servers and say how far it got.
            process.wait()
            raise


if __name__ == "__main__":
    with environment.plain_errors():
        sys.exit(main(sys.argv[1:]))
