"""What a grid, a list of relationships or a map holds. Only what the player has met is in it."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic_core import from_json

from ..spec.keywords import fold
from ..spec.panels import Item, Panel, Person, is_source, name_of
from ..spec.state import State
from ..spec.values import BadValueError, Value, as_text, convert, is_number
from ..spec.variables import Variable
from ..spec.world import World, loosely
from .causes import readable
from .map_layout import lay_out
from .shown import Shown

# Anything longer is a word, and no icon.
_LONGEST_EMOJI = 11
_DESCRIBING = ("name", "id", "label", "icon", "portrait", "description")


class ThingView(Shown):
    # As the variable and the actions' choices spell it.
    id: str
    name: str
    emoji: str
    picture: str
    description: str


class ItemView(ThingView):
    count: float


class PersonView(ThingView):
    value: float | None
    min: float
    max: float
    # The keys from the variable to the number. In a list, a person's key is their name.
    path: list[str]
    # What else the variable says of them.
    details: dict[str, Value]


class PlaceView(ThingView):
    x: float
    y: float
    links: list[str]
    here: bool


class Listing(Shown):
    # The number of the panel that shows it, or null for the variable's own display.
    panel: int | None
    items: list[ItemView] = []
    people: list[PersonView] = []
    places: list[PlaceView] = []


def listing(world: World, number: int | None, panel: Panel, seen: Value, state: State) -> Listing:
    """`seen` is the variable's value, without what is hidden."""
    if panel.type == "grid":
        return Listing(panel=number, items=_items(world, panel, seen))
    if panel.type == "map":
        return Listing(panel=number, places=_places(world, panel, state))
    variable = world.variables[panel.variable]
    return Listing(panel=number, people=list(_people(world, panel, variable, seen)))


def _thing(world: World, id: str, name: str, icon: str, description: str) -> dict[str, str]:
    image = world.images.get(icon)
    picture = image.source if image else icon if is_source(icon) else ""
    emoji = "" if picture or icon.isascii() or len(icon) > _LONGEST_EMOJI else icon
    return {"id": id, "name": name, "emoji": emoji, "picture": picture, "description": description}


def _number(value: Value) -> float | None:
    with suppress(BadValueError):
        if is_number(number := convert(value, "number")):
            return number
    return None


def _entries(value: Value) -> list[tuple[str, Value]]:
    """Each thing's id, and what the value says of it. Imported worlds keep lists as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            value = from_json(value, allow_inf_nan=False)
    if isinstance(value, dict):
        return list(value.items())
    listed = value if isinstance(value, list) else [value]
    return [(id, it if isinstance(it, dict) else None) for it in listed if (id := name_of(it))]


def _items(world: World, panel: Panel, seen: Value) -> list[ItemView]:
    declared = {fold(id): item for id, item in panel.items.items()}
    counts: dict[str, float] = {}
    things: dict[str, dict[str, str]] = {}
    for id, said in _entries(seen):
        own = said if isinstance(said, dict) else {"count": said}
        count = own.get("count", own.get("quantity"))
        number = int(count) if isinstance(count, bool) else _number(count)
        counts[id] = counts.get(id, 0) + (1 if number is None else number)
        item = declared.get(fold(id)) or declared.get(fold(as_text(own.get("id")))) or Item()
        # In an object of slots, such as {hand: sword}, the text is what is held.
        held = said if isinstance(said, str) and number is None else ""
        name = item.name or as_text(own.get("name")) or id
        icon = as_text(own.get("icon")) or item.icon
        description = as_text(own.get("description")) or item.description
        things[id] = _thing(world, id, f"{name}: {held}" if held else name, icon, description)
    return [ItemView(**things[id], count=count) for id, count in counts.items() if count]


def _people(world: World, panel: Panel, variable: Variable, seen: Value) -> Iterator[PersonView]:
    declared = {loosely(id): person for id, person in panel.people.items()}
    speakers = {loosely(name): s for id, s in world.speakers.items() for name in (s.name, id)}
    entries = dict(_entries(seen))
    parts = (part for said in entries.values() if isinstance(said, dict) for part in said.items())
    numbers = (key for key, part in parts if is_number(part) and key not in _DESCRIBING)
    field = panel.field or next(numbers, "")
    paths = {id: [id, field] if isinstance(said, dict) else [id] for id, said in entries.items()}
    values = {
        id: _number(said.get(field) if isinstance(said, dict) else said)
        for id, said in entries.items()
    }
    reached = [*filter(None, values.values()), *panel.tiers.values(), 0]
    most = max(100, *map(abs, reached))
    for id, said in entries.items():
        own = said if isinstance(said, dict) else {}
        person, speaker = declared.get(loosely(id), Person()), speakers.get(loosely(id))
        name = person.name or as_text(own.get("name")) or (speaker and speaker.name) or readable(id)
        portrait = as_text(own.get("portrait") or own.get("icon")) or person.portrait
        description = as_text(own.get("description")) or person.description
        scale = variable.settings_at(tuple(paths[id]))
        top = most if scale.max is None else scale.max
        yield PersonView(
            **_thing(
                world, id, name, portrait or (speaker.portrait if speaker else ""), description
            ),
            value=values[id],
            min=(-abs(top) if min(reached) < 0 else 0) if scale.min is None else scale.min,
            max=top,
            path=paths[id],
            details={key: part for key, part in own.items() if key not in (field, *_DESCRIBING)},
        )


def _places(world: World, panel: Panel, state: State) -> list[PlaceView]:
    points = lay_out(panel)
    known = {id: points[id] for id in panel.known_places(state)}
    here = panel.place_id(state.variables.get(panel.variable))
    # From the known corner, so that no margin tells of what lies beyond it.
    left = min((point.real for point in known.values()), default=0)
    top = min((point.imag for point in known.values()), default=0)
    return [
        PlaceView(
            **_thing(world, id, place.name or id, place.icon, place.description),
            x=round(known[id].real - left, 3),
            y=round(known[id].imag - top, 3),
            links=[other for other in panel.roads[id] if other in known],
            here=id == here,
        )
        for id, place in panel.places.items()
        if id in known
    ]
