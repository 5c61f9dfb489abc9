"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="TALELOOM_DATABASE",
        show_envvar=False,
        help="An SQLite file or postgresql://… Default: TALELOOM_DATABASE, or in the data folder.",
    ),
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        "--data-dir",
        metavar="FOLDER",
        help="Where stories and settings are kept. Default: TALELOOM_DATA_DIR, or the usual place.",
    ),
]
ModelName = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="embedded, embedded:tiny, a .gguf file, a saved connection, or a model on the server.",
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="An OpenAI-compatible server."),
]
