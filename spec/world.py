"""The one model of a world. Importers translate into it, and the engine reads nothing else."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from .base import AnyValue, Color, Extras, Part, Text, Texts, one_or_many
from .expressions import Expression
from .keywords import fold
from .paths import Path, parse_path
from .problems import FormatError
from .rule import Rule
from .sound import BUILTIN, Audio
from .values import as_json, resolve
from .variables import Variable

FORMAT = 1

EntryPlace = Literal["top", "examples", "history", "post"]


class Greeting(Part):
    shorthand = "text"

    text: Text
    name: Text = ""
    start: dict[str, AnyValue] = {}
    extras: Extras = {}


class Entry(Part):
    shorthand = "text"

    name: Text = ""
    text: Text
    keywords: Texts = ()
    whole_words: bool = True
    condition: Expression | None = Field(default=None, alias="if")
    place: EntryPlace | None = None
    # In the history: how many messages come after it.
    depth: int | None = Field(default=None, ge=0)
    # When triggered entries pass their budget, the lowest go first.
    priority: int = 0
    enabled: bool = True
    extras: Extras = {}

    @property
    def triggered(self) -> bool:
        return bool(self.keywords) or self.condition is not None

    @property
    def placed(self) -> EntryPlace:
        """What comes and goes belongs late, where it leaves the prompt's front unchanged."""
        return self.place or ("history" if self.triggered or self.depth is not None else "top")


def _choices(written: Any) -> Any:
    """A list of options is the expression for that list."""
    if isinstance(written, list | tuple):
        if not all(isinstance(option, str | int | float) for option in written):
            raise FormatError("wrong-type", "Each option must be text or a number.", "Quote it.")
        return as_json(resolve(list(written)))
    return written


class Action(Part):
    shorthand = "label"

    label: Text = ""
    condition: Expression | None = Field(default=None, alias="if")
    # The options to choose from: a list, or an expression such as `bag`.
    choose: Annotated[Expression | None, BeforeValidator(_choices)] = None
    extras: Extras = {}


class WorldSettings(Part):
    # In tokens: the most that a prompt with its reply, a reply, and triggered entries may take.
    context: int | None = Field(default=None, ge=256)
    reply_length: int | None = Field(default=None, ge=16)
    lore_budget: int | None = Field(default=None, ge=0)
    scan_depth: int = Field(default=2, ge=0)
    temperature: float | None = Field(default=None, ge=0, le=2)


class Theme(Part):
    accent: Color | None = None
    font: Literal["serif", "sans", "mono"] = "serif"


def _format(written: Any) -> int:
    if str(written).removesuffix(".0") != str(FORMAT):
        hint = f"This version of Taleloom reads `format: {FORMAT}`; a higher one needs an upgrade."
        raise FormatError("unknown-format", f"The format '{written}' is not known.", hint)
    return FORMAT


class World(Part):
    format: Annotated[int, BeforeValidator(_format)]
    name: Text = Field(min_length=1)
    description: Text = ""
    author: Text = ""
    language: Text = ""
    tags: Texts = ()
    cover: Text = ""
    theme: Theme = Field(default_factory=Theme)
    # Who `{{user}}` is when the player gives no name, and who `{{char}}` is.
    player: Text = "Player"
    character: Text = "Narrator"
    settings: WorldSettings = Field(default_factory=WorldSettings)
    greetings: Annotated[tuple[Greeting, ...], BeforeValidator(one_or_many)] = ()
    entries: dict[str, Entry] = {}
    variables: dict[str, Variable] = {}
    actions: dict[str, Action] = {}
    audio: Audio = Field(default_factory=Audio)
    rules: dict[str, Rule] = {}
    extras: Extras = {}

    def dump(self) -> dict[str, Any]:
        """The world as plain data, which `World.model_validate` reads back."""
        return self.model_dump(mode="json", exclude_unset=True)

    @cached_property
    def _variable_ids(self) -> dict[str, str]:
        names = {loosely(v.name): id for id, v in self.variables.items() if v.name}
        return names | {loosely(id): id for id in self.variables}

    def variable_id(self, written: str) -> str | None:
        """The variable that a model or a person means: by id or by name, in any case."""
        return written if written in self.variables else self._variable_ids.get(loosely(written))

    def path_to(self, written: str) -> Path:
        """The path that a person means by `Health` or `crew.ada.trust`."""
        root, *inner = (written,) if self.variable_id(written) else parse_path(written)
        return (self.variable_id(root) or root, *inner)

    def switches(self, name: str) -> list[str]:
        """What `enable: name` could mean. `rules.x` and `entries.x` say which."""
        groups = {"rules": self.rules, "entries": self.entries}
        group, _, id = name.partition(".")
        if id in groups.get(group, ()):
            return [name]
        return [f"{group}.{name}" for group, members in groups.items() if name in members]

    @property
    def media(self) -> list[str]:
        """The files in its folder that the world uses."""
        named = [self.cover, *(track.sound for track in self.audio.tracks.values())]
        return sorted({name for name in named if name and not name.startswith(BUILTIN)})


def loosely(name: str) -> str:
    return fold(name.replace("_", " "))
