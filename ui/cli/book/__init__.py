"""`taleloom book`."""

import typer

from . import authoring, editing, reading, starting, writing

app = typer.Typer(help="Write a book that keeps its facts.", no_args_is_help=True)
for _command in (
    starting.new,
    writing.plan,
    writing.write,
    reading.status,
    reading.show,
    editing.edit,
    authoring.retry,
    authoring.publish,
    authoring.discard,
    authoring.rewrite,
    authoring.branch,
    reading.export,
    reading.play,
    authoring.delete,
):
    app.command()(_command)
