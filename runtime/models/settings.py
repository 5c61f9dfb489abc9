"""The user's connections, what each is used for, and their keys, kept in the data folder."""

import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import ValidationError, model_validator

from .aids import Aid, Setting, settings_of
from .connection import Connection, one_line, tidy_url
from .files import File, read_file, stamp_of, write_file
from .model import ModelError
from .preferences import Preferences
from .presets import PRESETS
from .roles import ROLES, ModelRole


class Named(NamedTuple):
    name: str
    connection: Connection


class Choices(File):
    connections: dict[str, Connection] = {}
    # These two hold names of connections.
    roles: dict[ModelRole, str] = {}
    fallback: str | None = None
    narration: Preferences = Preferences()
    # One that is left out is automatic.
    aids: dict[Aid, Setting] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name in self.connections:
            if not name or one_line(name) != name:
                raise ValueError("a connection's name is empty or has stray spaces")
        for use, name in (*self.roles.items(), ("fallback", self.fallback)):
            if name is not None and name not in self.connections:
                raise ValueError(f"the {use} is {name!r}, which is not among the connections")
            if name is not None and (fault := _unsuited(use, name, self.connections[name])):
                raise ValueError(fault)
        for aid, setting in self.aids.items():
            if setting not in settings_of(aid):
                raise ValueError(f"{aid} must be one of {', '.join(settings_of(aid))}")
        return self

    def name_for(self, role: ModelRole) -> str | None:
        """The role's own connection, else the narrator's, which cannot paint."""
        if role == "illustrator":
            return self.roles.get(role)
        return self.roles.get(role) or self.roles.get("narrator")

    def cast(self, override: Connection | None = None) -> dict[ModelRole, Named]:
        """Who does each role that anyone does. `override` takes the narrator's place."""
        cast: dict[ModelRole, Named] = {}
        for role in ROLES:
            narrators = role == "narrator" or role not in (*self.roles, "illustrator")
            if override and narrators:
                cast[role] = Named(override.model, override)
            elif name := self.name_for(role):
                cast[role] = Named(name, self.connections[name])
        return cast

    def require_for(self, use: str, name: str) -> None:
        if fault := _unsuited(use, name, self.require(name)):
            hint = "Choose another connection."
            how = "`taleloom model set NAME --base-url URL --role illustrator` adds an image model."
            raise ModelError("bad-setting", f"That cannot be: {fault}.", hint, how)

    def require(self, name: str) -> Connection:
        if name not in self.connections:
            known = ", ".join(self.connections) or "none"
            message = f"No connection is called {name!r}."
            raise ModelError("no-connection", message, f"Saved connections: {known}.")
        return self.connections[name]

    def rename(self, old: str, new: str | None) -> None:
        """With no new name it goes, and so do its uses."""

        def now(name: str | None) -> str | None:
            return new if name == old else name

        self.connections = {to: each for was, each in self.connections.items() if (to := now(was))}
        self.roles = {role: to for role, was in self.roles.items() if (to := now(was))}
        self.fallback = now(self.fallback)


def _unsuited(use: str, name: str, connection: Connection) -> str | None:
    if connection.images == (use == "illustrator"):
        return None
    if connection.images:
        return f"{name!r} is an image model, and the {use} must write"
    return f"{name!r} is not an image model, which the illustrator needs"


class _Keys(File):
    # By base URL, so that a key can only ever go to the server it was given for.
    keys: dict[str, str] = {}

    @classmethod
    def complaint(cls, error: ValidationError) -> str:
        # Even the place of a fault may be a key.
        return "it is not a list of keys by server"


class ModelSettings:
    """Reads the files on every call, so a running server sees what the command line chose."""

    def __init__(self, folder: Path) -> None:
        self._choices = folder / "models.json"
        self._keys = folder / "keys.json"

    def read(self) -> Choices:
        return read_file(self._choices, Choices)

    def connection(self, role: ModelRole = "narrator") -> Connection | None:
        choices = self.read()
        name = choices.name_for(role)
        return choices.connections[name] if name else None

    def save(
        self,
        connection: Connection,
        key: str | None = None,
        name: str = "",
        replaces: str | None = None,
    ) -> str:
        """Returns its name. A `key` of None keeps the server's stored key, and "" forgets it.

        The first that writes becomes the narrator, and the first that paints the illustrator.
        """
        connection.require_model()
        connection, choices = _anchored(connection), self.read()
        taken = choices.connections.keys() - {replaces}
        name = _tidy_name(name) or _free_name(connection, taken)
        if name in taken:
            message = f"Another connection is called {name!r}."
            raise ModelError("bad-setting", message, "Choose another name.")
        left = None
        if replaces is not None:
            left = choices.require(replaces).address
            choices.rename(replaces, name)
        if all(other.images != connection.images for other in choices.connections.values()):
            choices.roles[_first_role(connection)] = name
        choices.connections[name] = connection
        for use, user in (*choices.roles.items(), ("fallback", choices.fallback)):
            if user == name:
                choices.require_for(use, name)
        if key is not None:
            self._store_key(connection.address, key)
        self._forget_unused_key(left, choices)
        write_file(self._choices, choices)
        return name

    def choose(
        self,
        connection: Connection,
        key: str | None = None,
        name: str = "",
        role: ModelRole | None = None,
    ) -> str:
        """Gives this model a role: by default it narrates, or illustrates. Returns its name.

        If it is saved already, it keeps its tuning.
        """
        connection, choices = _anchored(connection), self.read()
        role = role or _first_role(connection)
        same = [
            known
            for known, saved in choices.connections.items()
            if (saved.model, saved.address) == (connection.model, connection.address)
            and saved.images == connection.images
        ]
        likeliest = (name, choices.name_for(role), *same)
        if old := next((known for known in likeliest if known in same), None):
            changes = connection.model_dump(exclude_defaults=True)
            connection = choices.connections[old].model_copy(update=changes)
        name = self.save(connection, key, name or old or "", old)
        self.assign(role, name)
        return name

    def remove(self, name: str) -> None:
        """Its key goes too, unless another connection has the same address."""
        choices = self.read()
        address = choices.require(name).address
        choices.rename(name, None)
        self._forget_unused_key(address, choices)
        write_file(self._choices, choices)

    def assign(self, role: ModelRole, name: str | None) -> None:
        choices = self.read()
        choices.roles.pop(role, None)
        if name is not None:
            choices.require_for(role, name)
            choices.roles[role] = name
        write_file(self._choices, choices)

    def fall_back_on(self, name: str | None) -> None:
        choices = self.read()
        if name is not None:
            choices.require_for("fallback", name)
        choices.fallback = name
        write_file(self._choices, choices)

    def prefer(self, changes: Mapping[str, object]) -> None:
        """None gives a setting back to the world."""
        choices = self.read()
        choices.narration = Preferences.checked(**{**choices.narration.model_dump(), **changes})
        write_file(self._choices, choices)

    def switch(self, aid: Aid, setting: Setting | None) -> None:
        """None makes it automatic."""
        choices = self.read()
        choices.aids.pop(aid, None)
        if setting is not None:
            if setting not in settings_of(aid):
                hint = f"It can be {', '.join(settings_of(aid))} or automatic."
                raise ModelError("bad-setting", f"{aid.title()} cannot be {setting!r}.", hint)
            choices.aids[aid] = setting
        write_file(self._choices, choices)

    def stamp(self) -> object:
        """It changes when either file does."""
        return stamp_of(self._choices), stamp_of(self._keys)

    def key_for(self, connection: Connection) -> str | None:
        """The key stored for this very server, else the one its environment variable holds."""
        if not connection.address:
            return None
        stored = read_file(self._keys, _Keys).keys.get(connection.address)
        return stored or _environment_key(connection.address)

    def key_state(
        self, connection: Connection
    ) -> Literal["stored", "environment", "missing", "none"]:
        if connection.address and read_file(self._keys, _Keys).keys.get(connection.address):
            return "stored"
        if self.key_for(connection):
            return "environment"
        return "missing" if PRESETS[connection.kind].needs_key else "none"

    def _forget_unused_key(self, address: str | None, choices: Choices) -> None:
        if all(other.address != address for other in choices.connections.values()):
            self._store_key(address, "")

    def _store_key(self, address: str | None, typed: str) -> None:
        if not address:
            return
        stored, key = read_file(self._keys, _Keys), tidy_key(typed)
        old = stored.keys.pop(address, None)
        if key:
            stored.keys[address] = key
        if key != old:
            write_file(self._keys, stored)


def _first_role(connection: Connection) -> ModelRole:
    return "illustrator" if connection.images else "narrator"


def _anchored(connection: Connection) -> Connection:
    """A model file is found again from any folder."""
    if connection.address or not connection.model.lower().endswith(".gguf"):
        return connection
    # `Path.expanduser` raises for a user that does not exist.
    file = Path(os.path.expanduser(connection.model)).absolute()  # noqa: PTH111
    return connection.model_copy(update={"model": str(file)})


def _tidy_name(typed: str) -> str:
    try:
        return one_line(typed)
    except ValueError as error:
        raise ModelError("bad-setting", f"A connection's name {error}.") from None


def _free_name(connection: Connection, taken: set[str]) -> str:
    model = connection.model if connection.address else Path(connection.model).name
    base = _tidy_name(model[:80])
    return next(name for n in count(1) if (name := f"{base} {n}" if n > 1 else base) not in taken)


def tidy_key(typed: str | None) -> str | None:
    """The key without what gets pasted along with it."""
    key = (typed or "").strip(" \t\r\n\"'\ufeff\u200b\xa0").removeprefix("Bearer ").strip()
    if not re.fullmatch(r"[ -~]*", key):
        raise ModelError(
            "wrong-key", "The key holds characters that no key has.", "Copy it again, on its own."
        )
    return key or None


def _environment_key(address: str) -> str | None:
    owners = {preset.key_env: preset.base_url for preset in PRESETS.values() if preset.key_env}
    # By convention, OPENAI_BASE_URL and its like say which server the key beside it is for.
    for variable, owner in owners.items():
        if moved := os.environ.get(variable.replace("_API_KEY", "_BASE_URL"), "").strip():
            try:
                owner = tidy_url(moved)
            except ValueError:
                continue
        if owner == address and (key := os.environ.get(variable, "").strip()):
            return key
    return None
