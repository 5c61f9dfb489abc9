"""`taleloom model`: choose, list and try models."""

import asyncio
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...runtime.models import (
    PRESETS,
    Connection,
    ModelError,
    ModelSettings,
    list_models,
    try_model,
)
from ...runtime.models.aids import Aid
from ...runtime.models.automatic import Plan
from ...runtime.models.connection import EMBEDDED, TINY, is_embedded
from ...runtime.models.opening import try_image_model
from ...runtime.models.preferences import Preferences
from ...runtime.models.roles import ModelRole
from ...runtime.paths import data_folder
from .choosing import chosen_connection, open_with_progress
from .model_aids import aid_rows, calls_line
from .options import BaseUrl, DataDir, ModelName

app = typer.Typer(help="Choose, list and try models. On its own, shows the settings.")

PresetName = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help=f"One of {', '.join(PRESETS)}.")
]
Saved = Annotated[str, typer.Argument(help="A connection that `taleloom model` shows.")]
Role = Annotated[ModelRole, typer.Option(help="What it is used for.")]
AskKey = Annotated[
    bool, typer.Option("--ask-key", help="Ask for the server's key, or read it from a pipe.")
]


@app.callback(invoke_without_command=True)
def show(command: typer.Context, data_dir: DataDir = None) -> None:
    if command.invoked_subcommand:
        command.meta["data_dir"] = data_dir
        return
    settings = ModelSettings(data_folder(data_dir))
    choices = settings.read()
    uses = (*choices.roles.items(), ("fallback", choices.fallback))
    for name, connection in choices.connections.items():
        used = ", ".join(use for use, user in uses if user == name)
        _describe(f"{name} ({used})" if used else name, connection, settings)
    if preferences := choices.narration.model_dump(exclude_none=True):
        _table("Narration", preferences)
    if choices.name_for("narrator"):
        _show_aids(Plan(choices))
    else:
        _say("No model is chosen. `taleloom model set embedded` runs one on this computer.")


@app.command("set")
def set_(
    command: typer.Context,
    model: Annotated[
        str | None,
        typer.Argument(help="embedded, embedded:tiny, a .gguf file, or a model on the server."),
    ] = None,
    preset: PresetName = None,
    base_url: BaseUrl = None,
    ask_key: AskKey = False,
    context: Annotated[
        int | None, typer.Option(metavar="TOKENS", help="The size of the model's context.")
    ] = None,
    temperature: Annotated[float | None, typer.Option(help="For this model alone.")] = None,
    name: Annotated[str, typer.Option(help="What to call it. Default: the model's name.")] = "",
    role: Role = "narrator",
    data_dir: DataDir = None,
) -> None:
    """Choose the narrator's model, or another role's. With no MODEL, change its settings."""
    settings = ModelSettings(_folder(command, data_dir))
    saved = settings.connection(role)
    if preset or base_url or not saved or (model and is_embedded(model.strip())):
        fields = {"model": model or "", "preset": preset, "base_url": base_url}
    elif model and model != saved.model:
        fields = {"model": model, "preset": saved.preset, "base_url": saved.base_url}
    else:
        fields = saved.model_dump()
    tuning = {"context": context, "temperature": temperature, "images": role == "illustrator"}
    connection = Connection.checked(**fields | {k: v for k, v in tuning.items() if v is not None})
    connection.require_model()
    if not connection.address and connection.model.lower().endswith(".gguf"):
        from ...runtime.models.weights import gguf_file

        gguf_file(connection.model)
    name = settings.choose(connection, _typed_key(connection, settings, ask_key), name, role)
    _describe(name, settings.read().require(name), settings)
    which = "" if role == "narrator" else f" --model {shlex.quote(name)}"
    _say(f"Saved. `taleloom model try{which}` checks that it answers.")


@app.command()
def use(
    command: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A saved connection.")] = None,
    role: Role = "narrator",
    none: Annotated[
        bool, typer.Option("--none", help="Give the role no model of its own.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Give a role to a saved connection."""
    if bool(name) == none:
        raise typer.BadParameter("Give either a name or --none.")
    settings = ModelSettings(_folder(command, data_dir))
    settings.assign(role, name or None)
    name = settings.read().name_for(role)
    _say(f"The {role} is now {name}." if name else f"There is no {role} now.")


@app.command()
def aid(
    command: typer.Context,
    name: Annotated[Aid | None, typer.Argument(help="The aid to change.")] = None,
    setting: Annotated[
        Literal["on", "off", "flag", "strict", "auto"] | None,
        typer.Argument(help="Continuity is off, flag or strict. The others are on or off."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Show or change what is done besides narrating, and the calls that it takes."""
    settings = ModelSettings(_folder(command, data_dir))
    if name and setting:
        settings.switch(name, None if setting == "auto" else setting)
    _show_aids(Plan(settings.read()))


@app.command()
def fallback(
    command: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A saved connection.")] = None,
    none: Annotated[bool, typer.Option("--none", help="Have no fallback.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Choose the connection that takes over when another fails."""
    if name and none:
        raise typer.BadParameter("Give a name or --none, not both.")
    settings = ModelSettings(_folder(command, data_dir))
    if name or none:
        settings.fall_back_on(name or None)
    name = settings.read().fallback
    _say(f"The fallback is {name}." if name else "There is no fallback.")


@app.command()
def remove(command: typer.Context, name: Saved, data_dir: DataDir = None) -> None:
    """Remove a connection, and its key unless another connection has the same address."""
    ModelSettings(_folder(command, data_dir)).remove(name)
    _say(f"Removed {name}.")


@app.command()
def narration(
    command: typer.Context,
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="With no value, the world decides again."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Show or change the length, language and sampling of replies in every world."""
    settings = ModelSettings(_folder(command, data_dir))
    pairs = [change.partition("=") for change in changes or ()]
    for key, equals, _ in pairs:
        if not equals or key not in Preferences.model_fields:
            hint = f"The keys are {', '.join(Preferences.model_fields)}."
            raise ModelError("bad-setting", "Each change is written as KEY=VALUE.", hint)
    if pairs:
        settings.prefer({key: value or None for key, _, value in pairs})
    now = settings.read().narration.model_dump()
    _table("Narration", {k: "as the world says" if v is None else v for k, v in now.items()})


@app.command("list")
def list_(
    command: typer.Context,
    preset: PresetName = None,
    base_url: BaseUrl = None,
    ask_key: AskKey = False,
    data_dir: DataDir = None,
) -> None:
    """List the models of the chosen server, or of another."""
    settings = ModelSettings(_folder(command, data_dir))
    named = Connection.checked(model="", preset=preset, base_url=base_url)
    connection = named if named.address else settings.connection() or named
    key = _typed_key(connection, settings, ask_key) or settings.key_for(connection)
    names = asyncio.run(list_models(connection, key))
    for name in names:
        _say(name)
    if not names:
        _say("The server has no models yet.", err=True)
    if not connection.address:
        _say(f"For a server's models, add --preset ({', '.join(PRESETS)}).", err=True)


@app.command("try")
def try_(
    command: typer.Context,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Ask the model for one sentence, downloading it first if need be."""
    folder = _folder(command, data_dir)
    connection = chosen_connection(model, base_url, folder)
    if connection is None:
        raise ModelError("no-model", "No model is chosen.", "Try `taleloom model set embedded`.")
    asyncio.run((_try_images if connection.images else _try)(connection, folder))


async def _try_images(connection: Connection, folder: Path) -> None:
    trial = await try_image_model(connection, ModelSettings(folder).key_for(connection))
    for remark in trial.remarks:
        _say(remark, err=True)
    _say(f"The server answered in {trial.seconds:.1f} s. No picture was asked for.")


async def _try(connection: Connection, folder: Path) -> None:
    model = await open_with_progress(connection, folder)
    try:
        trial = await try_model(model)
        size = await model.context_size()
    finally:
        await model.close()
    # A fallback is the first remark, and the progress display has announced it already.
    fell_back = (connection.address, connection.model, model.name) == (None, EMBEDDED, TINY)
    for remark in trial.remarks[1:] if fell_back else trial.remarks:
        _say(remark, err=True)
    _say(trial.text)
    window = f"{size:,} tokens" if size else "unknown (`taleloom model set --context TOKENS`)"
    _say(f"{model.name} answered in {trial.seconds:.1f} s. Context: {window}.")


def _folder(command: typer.Context, data_dir: Path | None) -> Path:
    return data_folder(data_dir or command.meta.get("data_dir"))


def _typed_key(connection: Connection, settings: ModelSettings, ask: bool) -> str | None:
    """Never an argument: those end up in the shell's history and the list of processes."""
    if not connection.address:
        return None
    if sys.stdin.isatty():
        if ask or (PRESETS[connection.kind].needs_key and not settings.key_for(connection)):
            question = f"Key for {connection.address} (hidden)"
            return typer.prompt(question, default="", show_default=False, hide_input=True, err=True)
        return None
    if not ask:
        return None
    # An unset variable in a script must not wipe the stored key.
    if key := sys.stdin.buffer.readline().decode(errors="replace").strip():
        return key
    raise ModelError("no-key", "No key came through the pipe.", "Nothing was changed.")


def _describe(title: str, connection: Connection, settings: ModelSettings) -> None:
    preset = PRESETS[connection.kind]
    rows = {"model": connection.model, "server": connection.address or "this computer"}
    if settings.key_for(connection):
        rows["key"] = "set"
    elif preset.needs_key:
        rows["key"] = "missing: run `taleloom model set --ask-key`"
        if connection.address == preset.base_url:
            rows["key"] += f", or set {preset.key_env}"
    rows |= connection.model_dump(exclude={"model", "preset", "base_url"}, exclude_defaults=True)
    _table(title, rows)


def _show_aids(plan: Plan) -> None:
    _table("Aids", aid_rows(plan))
    _say(calls_line(plan))


def _table(title: str, rows: Mapping[str, object]) -> None:
    _say(title)
    width = max(map(len, rows))
    for name, value in rows.items():
        _say(f"  {name:{width}}  {value}")


def _say(text: str, err: bool = False) -> None:
    # A server's words must not be able to drive the terminal.
    typer.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text), err=err)
