"""Printing one line of a command's report."""

import re
import sys

import typer


def say(line: str) -> None:
    """A stranger's text cannot steer the terminal, nor fail on one that lacks its letters."""
    line = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", lambda c: ascii(c[0])[1:-1], line)
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(line.encode(encoding, "backslashreplace").decode(encoding))
