"""Keeps a clone ready to run: the packages in .venv, and the web app."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NoReturn

import web_app
from web_app import ROOT, Node, SetupError, ask, step

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")

# These two lie outside .venv, which may be cleared while they are needed.
_LOCK = ROOT / "build" / "setup.lock"
_UNFINISHED = ROOT / "build" / "setup.unfinished"


def set_up(*, dev: bool = False) -> None:
    """Does only what is out of date. `dev` adds the tools for linting and testing."""
    stamps = [VENV / name for name in ("taleloom.stamp", "taleloom-dev.stamp")][: 1 + dev]
    # An editable install remembers where the clone is, so moving it counts as a change.
    wanted = web_app.fingerprint([ROOT / "pyproject.toml", ROOT / "constraints.txt"])
    wanted += os.fsencode(ROOT)

    def installed() -> bool:
        stamped = all(stamp.is_file() and stamp.read_bytes() == wanted for stamp in stamps)
        return stamped and PYTHON.exists() and not _UNFINISHED.exists()

    if installed() and web_app.is_built():
        return
    with _one_at_a_time():
        if not installed():
            _create_venv()
        if not web_app.is_built():
            web_app.build(node())
        if not installed():
            for stamp in VENV.glob("taleloom*.stamp"):
                stamp.unlink()
            title = "Installing Taleloom's packages (this can take a few minutes)"
            _install(title, "--editable", ".[dev]" if dev else ".")
            for stamp in stamps:
                stamp.write_bytes(wanted)


def node() -> Node:
    if found := web_app.find_node(PYTHON):
        return found
    _install("Installing Node into .venv, to build the web app", web_app.NODE_WHEEL)
    if found := web_app.find_node(PYTHON):
        return found
    raise SetupError("Node could not be set up. Install Node 22.12 or newer, then run this again.")


def _create_venv() -> None:
    """Keeps a .venv that works. An install that was cut short can leave half a package behind."""
    works = "import pip, sys; print(sys.version_info >= (3, 11))"
    if _UNFINISHED.exists() or ask(PYTHON, "-c", works) != "True":
        # If .venv is active, `sys.executable` is about to be deleted.
        python = getattr(sys, "_base_executable", sys.executable)
        _UNFINISHED.touch()
        step("Creating .venv", python, "-m", "venv", "--clear", VENV)
        _UNFINISHED.unlink()


def _install(title: str, *requirements: str) -> None:
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    if not sys.dont_write_bytecode:
        # Python compiles what it imports, which is a small part of what is installed.
        pip += ("--no-compile",)
    _UNFINISHED.touch()
    try:
        step(title, *pip, "--constraint", "constraints.txt", *requirements)
    except SetupError as error:
        # When pip gives up by itself, as it does offline, it leaves .venv in order.
        if not error.killed:
            _UNFINISHED.unlink()
        raise
    _UNFINISHED.unlink()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    _LOCK.parent.mkdir(exist_ok=True)
    with _LOCK.open("ab") as file:
        if not _lock(file):
            print("Waiting for another setup of this folder...", file=sys.stderr, flush=True)
            while not _lock(file):
                time.sleep(0.2)
        yield


def _lock(file: IO[bytes]) -> bool:
    """The system lifts this lock when the file is closed, however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Taleloom could not be set up in {ROOT}: {error}")


def become(program: str, arguments: list[str]) -> NoReturn:
    """Hands this process's signals, streams and exit code over to a program in .venv."""
    command = [str(PROGRAMS / program), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no real exec. It sends Ctrl-C to the program too, so only wait for that to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
