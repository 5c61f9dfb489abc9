"""Panels: the displays beside a story, with the items, people and places that they show."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from .base import Amount, Color, Extras, Part, Text, Texts
from .evaluate import evaluate, holds
from .expressions import Expression
from .keywords import fold
from .problems import FormatError, Place
from .state import State
from .values import BadValueError, Value, as_text

MAX_PLACES = 200
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")

PanelType = Literal["bar", "text", "image", "grid", "relationships", "map", "web"]


def is_source(icon: str) -> bool:
    """Whether an icon names a file or an address, and not an emoji or an image's id."""
    return icon.lower().endswith(_PICTURES) or "://" in icon


def name_of(item: Value) -> str:
    """What an item of a list goes by."""
    if isinstance(item, dict):
        return as_text(item.get("name") or item.get("label") or item.get("id") or item)
    return as_text(item)


class Item(Part):
    shorthand = "icon"

    name: Text = ""
    icon: Text = ""
    description: Text = ""


class Person(Part):
    shorthand = "name"

    name: Text = ""
    portrait: Text = ""
    description: Text = ""


def _point(written: Any) -> Any:
    if not isinstance(written, list | tuple) or len(written) != 2:
        hint = "Write how far across and how far down, as in `at: [2, 0]`."
        raise FormatError("wrong-type", "`at` needs two numbers.", hint)
    return written


class Location(Item):
    shorthand = "links"

    # Each goes both ways.
    links: Texts = ()
    at: Annotated[tuple[Amount, ...], BeforeValidator(_point)] | None = None
    condition: Expression | None = Field(default=None, alias="if")


class Panel(Part):
    """One more display beside the story. It takes the place of its variable's own."""

    type: PanelType
    name: Text = ""
    variable: Text = ""
    icon: Text = ""
    color: Color | None = None
    size: Literal["sm", "md", "lg", "full"] = "md"
    show_name: bool = True
    # One with `choose` is a button on each thing among its options; any other goes under the panel.
    actions: Texts = ()
    # A bar: the variable that holds its maximum, and whether the numbers show.
    max: Text = ""
    show_value: bool = True
    # A bar or relationships: a word for each stretch of the scale, with the value where it starts.
    tiers: dict[str, Amount] = {}
    # Text: its wording, with `{{value}}`.
    format: Text = ""
    # An image: shown when its variable names none.
    source: Text = ""
    shape: Literal["landscape", "square", "portrait", "wide"] = "landscape"
    # A grid of a list's items.
    columns: int = Field(default=4, ge=1, le=12)
    slots: int = Field(default=0, ge=0, le=400)
    items: dict[str, Item] = {}
    # Relationships: where each person is an object, the key of the number to show.
    field: Text = ""
    people: dict[str, Person] = {}
    # A map, whose variable says where the player is.
    places: dict[str, Location] = {}
    known: Expression | None = None
    travel: Text = ""
    # A web page, which runs in the same sandbox as a world's interface.
    html: Text = ""
    css: Text = ""
    js: Text = ""
    height: int = Field(default=240, ge=20, le=2000)
    extras: Extras = {}

    def icons(self) -> Iterator[tuple[Place, str]]:
        """The icon or portrait of each of its things, with where it is written."""
        for group, things in (("items", self.items), ("places", self.places)):
            yield from (((group, id, "icon"), thing.icon) for id, thing in things.items())
        yield from ((("people", id, "portrait"), p.portrait) for id, p in self.people.items())

    def with_places(self, options: Iterable[str]) -> "Panel":
        """A map that lists no places has its variable's options."""
        if self.type != "map" or self.places:
            return self
        return self.model_copy(update={"places": dict.fromkeys(options, Location())})

    @cached_property
    def roads(self) -> dict[str, list[str]]:
        """Each place's neighbours, whichever of the two names the link."""
        roads: dict[str, dict[str, None]] = {id: {} for id in self.places}
        for id, place in self.places.items():
            for other in place.links:
                if other in roads and other != id:
                    roads[id][other] = roads[other][id] = None
        return {id: list(others) for id, others in roads.items()}

    @cached_property
    def _place_ids(self) -> dict[str, str]:
        names = {fold(place.name): id for id, place in self.places.items() if place.name}
        return names | {fold(id): id for id in self.places}

    def place_id(self, written: Value) -> str | None:
        """The place that a value means: by id or by name, in any case."""
        text = as_text(written)
        return text if text in self.places else self._place_ids.get(fold(text))

    def known_places(self, state: State) -> list[str]:
        """The place where the player is, and those that both `known` and their own `if` allow."""
        scope, here = state.scope("map"), self.place_id(state.variables.get(self.variable))
        listed: set[str | None] = set(self.places)
        if self.known:
            try:
                known = evaluate(self.known.tree, scope)
            except BadValueError:
                known = []
            if isinstance(known, dict):
                known = [key for key, value in known.items() if value]
            listed = set(map(self.place_id, known if isinstance(known, list) else []))
        return [
            id
            for id, place in self.places.items()
            if id == here or (id in listed and holds(place.condition, scope))
        ]

    def exits(self, state: State) -> list[Value]:
        """The known places one link away. From off the map, or on one with no links, all."""
        here = self.place_id(state.variables.get(self.variable))
        near = self.roads[here] if here and any(self.roads.values()) else self.places
        return [id for id in self.known_places(state) if id in near and id != here]
