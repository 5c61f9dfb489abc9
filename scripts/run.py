#!/usr/bin/env python3
"""Sets Taleloom up in .venv, then runs `taleloom` with the arguments given."""

import sys

# Old Pythons must be able to read this file as far as its message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Taleloom needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import environment

if __name__ == "__main__":
    with environment.plain_errors():
        environment.set_up()
        environment.become("taleloom", sys.argv[1:])
