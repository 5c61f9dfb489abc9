"""The one model of a world. Importers translate into it, and the engine reads nothing else."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from .base import AnyValue, Chance, Extras, Part, Text, Texts, one_or_many
from .evaluate import holds
from .expressions import Expression
from .facts import Fact, Secret
from .keywords import fold
from .looks import Background, Interface, Picture, Speaker, Theme
from .lore import Book, Entry
from .panels import Panel, is_source, name_of
from .paths import Path, parse_path
from .problems import FormatError, Place
from .replies import Capture, Rewrite
from .rule import Notify, Rule
from .sound import BUILTIN, Audio
from .state import State
from .triggers import Shows
from .values import Value, as_json, resolve
from .variables import Variable

FORMAT = 1


class Greeting(Part):
    shorthand = "text"

    text: Text
    name: Text = ""
    start: dict[str, AnyValue] = {}
    extras: Extras = {}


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
    # The same limit as a share of the prompt. With both, the lower holds.
    lore_share: Chance | None = None
    # Search messages as "Name: text", the newest first, each after a U+0001.
    scan_names: bool = False
    # How many more passes look for keywords in the entries just woken.
    recursion: int = Field(default=0, ge=0, le=100)
    # The most hops in one chain of rules.
    hops: int | None = Field(default=None, ge=1)
    history_limit: int | None = Field(default=None, ge=1)
    # Which variables the narrator is shown. `changed`: those not at their starting value.
    state: Literal["all", "changed", "none"] = "all"
    # False leaves every bracket in a reply as prose.
    directives: bool = True
    temperature: float | None = Field(default=None, ge=0, le=2)
    top_p: float | None = Field(default=None, gt=0, le=1)
    top_k: int | None = Field(default=None, ge=0)
    min_p: float | None = Field(default=None, ge=0, le=1)
    frequency_penalty: float | None = Field(default=None, ge=-2, le=2)
    presence_penalty: float | None = Field(default=None, ge=-2, le=2)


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
    books: dict[str, Book] = {}
    entries: dict[str, Entry] = {}
    facts: dict[str, Fact] = {}
    secrets: dict[str, Secret] = {}
    variables: dict[str, Variable] = {}
    actions: dict[str, Action] = {}
    audio: Audio = Field(default_factory=Audio)
    rules: dict[str, Rule] = {}
    # What must hold after every step. Only playtests and `explore` look at them.
    invariants: dict[str, Expression] = {}
    captures: dict[str, Capture] = {}
    rewrites: dict[str, Rewrite] = {}
    speakers: dict[str, Speaker] = {}
    images: dict[str, Picture] = {}
    backgrounds: dict[str, Background] = {}
    panels: tuple[Panel, ...] = ()
    ui: Interface | None = None
    # More files to keep with the world: those that only an interface or a variable names.
    assets: Texts = ()
    # It plays in spite of problems of media, names, types and logic: they are all warnings.
    lenient: bool = False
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

    @cached_property
    def narrated_texts(self) -> frozenset[str]:
        """The ids of the text variables that the narrator may write."""
        texts = ((id, each) for id, each in self.variables.items() if each.type == "text")
        return frozenset(id for id, variable in texts if variable.access("ai") == "write")

    @cached_property
    def marks_in_names(self) -> frozenset[str]:
        """All but letters and digits, in the variables' ids and names."""
        names = "".join(id + variable.name for id, variable in self.variables.items())
        return frozenset(mark for mark in names if not mark.isalnum())

    @cached_property
    def statements(self) -> dict[str, list[str]]:
        """What the `story shows` triggers wait for, by rule."""
        found: dict[str, list[str]] = {}
        for id, rule in self.rules.items():
            for form in rule.forms:
                if isinstance(form, Shows):
                    found.setdefault(id, []).extend(form.statements)
        return found

    def switches(self, name: str) -> list[str]:
        """What `enable: name` could mean. `rules.x`, `entries.x` and the like say which."""
        groups = {
            group: getattr(self, group) for group in ("rules", "entries", "books", "variables")
        }
        group, _, id = name.partition(".")
        if id in groups.get(group, ()):
            return [name]
        found = [f"{group}.{name}" for group, members in groups.items() if name in members]
        # A variable often shares its id with the rule or entry that is about it.
        return [switch for switch in found if not switch.startswith("variables.")] or found

    def is_open(self, book: str, state: State) -> bool:
        """Whether what names this book is active. What names none always is."""
        found = self.books.get(book)
        if found is None:
            return True
        switched = state.enabled.get(f"books.{book}", found.enabled and not found.keywords)
        return switched and holds(found.condition, state.scope(book))

    def is_active(self, id: str, state: State) -> bool:
        """Whether the narrator has to do with this variable just now."""
        variable = self.variables[id]
        return (
            state.enabled.get(f"variables.{id}", variable.enabled)
            and self.is_open(variable.book, state)
            and (variable.condition is None or holds(variable.condition, state.scope(id)))
        )

    @cached_property
    def shown_panels(self) -> list[Panel]:
        """The panels, with what each takes from its variable."""
        options = {id: variable.options for id, variable in self.variables.items()}
        return [panel.with_places(options.get(panel.variable, ())) for panel in self.panels]

    def maps_of(self, action: Action) -> list[Panel]:
        """The maps on which this action travels."""
        return [panel for panel in self.shown_panels if self.actions.get(panel.travel) is action]

    def exits(self, action: Action, state: State) -> list[Value] | None:
        """Where an action with no `choose` can take the player, or None if it does not travel."""
        maps = self.maps_of(action)
        shown = (
            p for p in maps if p.variable in self.variables and self.is_active(p.variable, state)
        )
        return [id for panel in shown for id in panel.exits(state)] if maps else None

    def thing_name(self, id: str, panels: Iterable[Panel]) -> str:
        """An item, a person or a place, by the name that one of these panels gives it."""
        for panel in panels:
            speaker = self.speakers.get(id) if panel.type == "relationships" else None
            for thing in (panel.items.get(id), panel.people.get(id), panel.places.get(id), speaker):
                if thing and thing.name:
                    return thing.name
        return id

    def choice_name(self, action: str, choice: Value) -> str:
        panels = (panel for panel in self.panels if action in (*panel.actions, panel.travel))
        return self.thing_name(name_of(choice), panels)

    def sources(self) -> Iterator[tuple[Place, str, Literal["picture", "sound", "any"]]]:
        """Every file and address that the world names, with where and as what."""
        named: list[tuple[Place, str]] = [(("cover",), self.cover)]
        for group, pictures in (("images", self.images), ("backgrounds", self.backgrounds)):
            named += [((group, id, "source"), picture.source) for id, picture in pictures.items()]
        for id, speaker in self.speakers.items():
            named.append((("speakers", id, "portrait"), speaker.portrait))
            named += [(("speakers", id, "faces", f), face) for f, face in speaker.faces.items()]
        named += [(("panels", at, "source"), panel.source) for at, panel in enumerate(self.panels)]
        for number, panel in enumerate(self.panels):
            icons = panel.icons()
            named += [(("panels", number, *at), icon) for at, icon in icons if is_source(icon)]
        for id, rule in self.rules.items():
            notices = (then for then in rule.then + rule.otherwise if isinstance(then, Notify))
            named += [(("rules", id), notice.image) for notice in notices]
        for at, source in named:
            if source:
                yield at, source, "picture"
        for id, track in self.audio.tracks.items():
            if track.sound and not track.sound.startswith(BUILTIN):
                yield ("audio", "tracks", id, "sound"), track.sound, "sound"
        for number, source in enumerate(self.assets):
            yield ("assets", number), source, "any"


def loosely(name: str) -> str:
    return fold(name.replace("_", " "))
