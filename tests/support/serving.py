"""`taleloom serve` for a forked process. Its imports are paid for once, and not by every test."""

import os
import sys

import alembic.command  # noqa: F401
import openai.resources.chat  # noqa: F401
import uvicorn  # noqa: F401

import taleloom.ui.server.app  # noqa: F401
from taleloom.ui.cli import main


def serve(arguments, env, output, errors):
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate((output, errors), 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    sys.stdout.reconfigure(line_buffering=True)
    sys.argv = ["taleloom", "serve", *arguments]
    main()
