"""The `taleloom` command in this process, which spares a second of imports for each run."""

import io
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from taleloom.ui.cli import main


def run_command(*words, cwd=".", stdin=""):
    """An error that would reach the user as a traceback is raised."""
    command, code = ["taleloom", *map(str, words)], 0
    with (
        chdir(cwd),
        patch.multiple(sys, argv=command, stdin=io.StringIO(stdin)),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
    ):
        try:
            main()
        except SystemExit as ending:
            code = ending.code or 0
    if not isinstance(code, int):
        print(code, file=errors)
        code = 1
    return CompletedProcess(command, code, output.getvalue(), errors.getvalue())
