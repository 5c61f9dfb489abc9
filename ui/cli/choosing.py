"""The model that `--model` and `--base-url` lead to."""

from pathlib import Path

from ...runtime.models import Connection, Model, ModelError, ModelSettings, Progress, open_model
from ...runtime.models.connection import is_embedded


def chosen_connection(model: str | None, base_url: str | None, folder: Path) -> Connection | None:
    """What the flags ask for, else the narrator's connection.

    A bare name is a saved connection, or else a model on the narrator's server.
    """
    if base_url:
        connection = Connection.checked(model=model or "", base_url=base_url)
    elif model and is_embedded(model.strip()):
        connection = Connection.checked(model=model)
    else:
        settings = ModelSettings(folder)
        saved = settings.connection()
        if not model or (saved and saved.model == model):
            return saved
        if named := settings.read().connections.get(model):
            return named
        server = saved.model_dump(include={"preset", "base_url"}) if saved else {}
        connection = Connection.checked(model=model, **server)
    if not connection.model:
        raise ModelError(
            "no-model",
            "--base-url needs --model too.",
            f"`taleloom model list --base-url {connection.address}` shows the choices.",
        )
    connection.require_model()
    return connection


async def open_with_progress(connection: Connection, folder: Path) -> Model:
    """Opens the model with its key, showing any download on stderr."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bars

    key = ModelSettings(folder).key_for(connection)
    console = Console(stderr=True, highlight=False, markup=False, emoji=False)
    bars = Bars(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        DownloadColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
    )
    bar = bars.add_task("", visible=False)
    label = None

    def show(progress: Progress) -> None:
        nonlocal label
        if progress.label != label:
            label = progress.label
            bars.reset(bar, description=label, visible=progress.total is not None)
            if progress.total is None or not console.is_terminal:
                console.print(label, soft_wrap=True)
        bars.update(bar, completed=progress.done, total=progress.total)

    if not console.is_terminal:
        return await open_model(connection, key, show)
    with bars:
        return await open_model(connection, key, show)
