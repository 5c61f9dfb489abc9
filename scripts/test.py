#!/usr/bin/env python3
"""Sets Taleloom up in .venv, then runs lint, types and tests. Arguments go to pytest."""

import sys

# Old Pythons must be able to read this file as far as its message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Taleloom needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import os
import shutil
import subprocess
from pathlib import Path

import environment
import web_app
from web_app import ROOT, WEB


def main(arguments: list[str]) -> int:
    environment.set_up(dev=True)
    node = environment.node()
    web_app.install_packages(node)
    env = node.environment | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    env["PATH"] = os.pathsep.join([str(environment.PROGRAMS), env["PATH"]])

    # -P keeps the working folder off the path, where `runtime` and `rules` would import bare.
    tool = environment.PYTHON, "-P", "-m"
    names_a_path = any(os.path.lexists(argument.split("::")[0]) for argument in arguments)
    checks = {
        "ruff check": (ROOT, [*tool, "ruff", "check"]),
        "ruff format": (ROOT, [*tool, "ruff", "format", "--check"]),
        "pyright": (ROOT, [*tool, "pyright"]),
        "web app": (WEB, [*node.npm, "run", "check"]),
        "protocol types": (ROOT, [environment.PYTHON, "scripts/protocol_types.py", "--check"]),
    }
    if not shutil.which("chromium"):
        checks["browser"] = ROOT, [*tool, "playwright", "install", "chromium"]
    # Each worker may run a browser and a model, so more than a few would only crowd the machine.
    workers = [] if arguments else ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
    pytest = [*tool, "pytest", *workers, *arguments]
    checks["pytest"] = Path.cwd() if names_a_path else ROOT, pytest

    failed: dict[str, int] = {}
    for name, (folder, command) in checks.items():
        print(f"== {name}", flush=True)
        code = _run(command, folder, env)
        if code:
            failed[name] = code
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return next(reversed(failed.values()), 0)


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
