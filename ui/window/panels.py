"""The state beside the story: bars, counters, lists, grids, relationships and maps."""

import time
from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Rect, Surface

from ...runtime.listings import ItemView, Listing, PersonView, PlaceView, ThingView
from ...runtime.state_view import PanelView, VariableView
from ...spec.panels import name_of
from ...spec.values import Value, as_text, is_number
from .desk import Desk
from .fonts import Rgb
from .kit import Kit
from .palette import blend
from .sheet import Mark, Sheet, apart, centred, flow, row

_GLIDE_SECONDS = 0.45
_SHAPES = {"landscape": 9 / 16, "square": 1, "portrait": 4 / 3, "wide": 9 / 21}


class Glides:
    """Bars move to a new value, and do not jump there."""

    def __init__(self) -> None:
        self._glides: dict[str, tuple[float, float, float]] = {}
        self.until = 0.0

    def share(self, key: str, goal: float) -> float:
        now = time.monotonic()
        start, end, began = self._glides.setdefault(key, (goal, goal, now))
        shown = end + (start - end) * max(1 - (now - began) / _GLIDE_SECONDS, 0) ** 3
        if goal != end:
            self._glides[key], self.until = (shown, goal, now), now + _GLIDE_SECONDS
        return shown


class Panels:
    def __init__(self, kit: Kit, desk: Desk, glides: Glides, width: int) -> None:
        self._kit, self._desk, self._glides, self._width = kit, desk, glides, width
        self._variables = {variable.id: variable for variable in desk.reading.status.variables}

    def sheet(self) -> Sheet:
        sheet = Sheet(self._width)
        for variable, panel in self._shown():
            sheet.add(self._display(variable, panel), 16)
        return sheet

    def strip(self) -> Sheet:
        """For a narrow window: the pinned values, or else the bars, in one row."""
        simple = [
            (variable, panel)
            for variable, panel in self._shown()
            if variable and not isinstance(variable.value, list | dict)
        ]
        chosen = [(v, p) for v, p in simple if v.pinned]
        chosen = chosen or [(v, p) for v, p in simple if (p.type if p else v.show) == "bar"]
        if not (chosen := chosen[: self._width // 170]):
            return Sheet(0)
        each = (self._width + 22) // len(chosen) - 22
        narrow, sheet = Panels(self._kit, self._desk, self._glides, each), Sheet(self._width)
        for number, (variable, panel) in enumerate(chosen):
            shown = panel if panel and panel.type in ("bar", "text") else None
            sheet.put(narrow._body(variable, shown), number * (each + 22), 0)
        return sheet

    def _shown(self) -> Iterator[tuple[VariableView | None, PanelView | None]]:
        """A panel takes the place of its variable's own display."""
        panels = [panel for panel in self._desk.reading.world.panels if panel.type != "web"]
        for variable in self._variables.values():
            own = [panel for panel in panels if panel.variable == variable.id]
            if variable.active and (own or variable.show != "none"):
                yield from ((variable, panel) for panel in own or [None])
        yield from ((None, panel) for panel in panels if not panel.variable)

    def _display(self, variable: VariableView | None, panel: PanelView | None) -> Sheet:
        if panel and panel.type == "image":
            named = as_text(variable.value) if variable else ""
            source = self._desk.reading.world.images.get(named, named)
            source = source if self._kit.pictures.size(source) else panel.source
            return self._kit.picture(source, self._width, round(self._width * _SHAPES[panel.shape]))
        if variable is None:
            return self._kit.text(panel.format if panel else "", self._kit.value, self._width)
        return self._body(variable, panel)

    def _body(self, variable: VariableView, panel: PanelView | None) -> Sheet:
        kit, width, value = self._kit, self._width, variable.value
        icon, name = (
            (panel and panel.icon) or variable.icon,
            (panel and panel.name) or variable.name,
        )
        icon = "" if icon.isascii() else icon
        named = not panel or panel.show_name
        title = kit.label(f"{icon} {name}" if named else "", kit.quiet, width)
        color = kit.colors.tint((panel and panel.color) or variable.color)
        number = panel.number if panel else None
        if listing := next((it for it in variable.listings if it.panel == number), None):
            return Sheet(width).add(title).add(self._listing(variable, listing, panel, color), 8)
        if (panel.type if panel else variable.show) == "bar" and is_number(value):
            return self._bar(title, variable, value, panel, color)
        if isinstance(value, list | dict) and not (panel and panel.format):
            chips = [kit.chip(text, width) for text in _items(value)]
            if chips:
                return Sheet(width).add(title).add(flow(chips, width, 5, 5), 6)
            return apart(title, kit.label("–", kit.quiet, width), width)
        text = ("yes" if value else "no") if isinstance(value, bool) else as_text(value)
        if panel and panel.format:
            text = panel.format.replace("{{value}}", text)
        return apart(
            title, kit.text(text or "–", kit.value._replace(bold=len(text) < 24), width), width
        )

    def _bar(
        self,
        title: Sheet,
        variable: VariableView,
        value: float,
        panel: PanelView | None,
        color: Rgb,
    ) -> Sheet:
        kit, low = self._kit, variable.min or 0
        limit = self._variables.get(panel.max) if panel else None
        high = limit.value if limit and is_number(limit.value) else variable.max
        high = 100 if high is None else high
        spans = [(_tier(panel, value), kit.quiet)]
        if not panel or panel.show_value:
            soft = kit.value._replace(size=kit.size - 5, color=kit.colors.soft)
            spans += [
                (_number(value), kit.value._replace(bold=True)),
                (f" / {_number(high)}", soft),
            ]
        head = apart(title, kit.rich(spans, self._width), self._width)
        return head.add(
            self._meter(
                f"{variable.id} {panel and panel.number}", value, low, high, color, self._width
            ),
            5,
        )

    def _meter(
        self, key: str, value: float, low: float, high: float, color: Rgb, width: int
    ) -> Sheet:
        share = (value - low) / (high - low) if high > low else 0
        return self._kit.meter(self._glides.share(key, share), color, width)

    def _listing(
        self, variable: VariableView, listing: Listing, panel: PanelView | None, color: Rgb
    ) -> Sheet:
        if listing.places:
            return self._map(listing.places, panel, color)
        sheet = Sheet(self._width)
        for person in listing.people:
            sheet.add(self._person(variable, person, panel, color), 10)
        columns = min(panel.columns if panel else 4, self._width // 56)
        each = (self._width + 6) // columns - 6
        tiles = [self._tile(item, each) for item in listing.items]
        height = max((tile.height for tile in tiles), default=44)
        tiles = [Sheet(each, height).box(self._kit.colors.wash).put(tile, 0, 0) for tile in tiles]
        free = (panel.slots if panel else 0) - len(tiles)
        tiles += [Sheet(each, height).box(None, self._kit.colors.line) for _ in range(free)]
        sheet.add(flow(tiles, self._width))
        return sheet if sheet.height else self._kit.label("–", self._kit.quiet, self._width)

    def _face(self, thing: ThingView, size: int, radius: int = 0) -> Sheet:
        picture = self._kit.picture(thing.picture, size, size, radius)
        style = self._kit.plain._replace(size=round(size * 0.66))
        return picture if picture.height else self._kit.label(thing.emoji, style, 3 * size)

    def _tile(self, item: ItemView, width: int) -> Sheet:
        kit, sheet = self._kit, Sheet(width)
        name = item.name if item.count == 1 else f"{item.name} ×{_number(item.count)}"
        if (face := self._face(item, 30)).width:
            sheet.add(centred(face, width))
        words = kit.text(name, kit.quiet._replace(color=kit.colors.ink), width - 8)
        for line in words.marks:
            line.rect.centerx = width // 2
        return self._described(item, sheet.add(words, 2).padded(0, 7))

    def _described(self, thing: ThingView, sheet: Sheet) -> Sheet:
        told = partial(self._desk.describe, f"{thing.name}: {thing.description}")
        return sheet.clickable(f"About {thing.name}", told) if thing.description else sheet

    def _person(
        self, variable: VariableView, person: PersonView, panel: PanelView | None, color: Rgb
    ) -> Sheet:
        kit, face = self._kit, self._face(person, 38, 19)
        width = self._width - (face.width and face.width + 10)
        body = kit.label(person.name, kit.value, width)
        if person.value is not None:
            standing = [(_tier(panel, person.value), kit.quiet), (_number(person.value), kit.value)]
            key = f"{variable.id} {person.id}"
            meter = self._meter(key, person.value, person.min, person.max, color, width)
            body = apart(body, kit.rich(standing, width), width).add(meter, 3)
        return self._described(person, row([face, body], 10))

    def _map(self, places: list[PlaceView], panel: PanelView | None, color: Rgb) -> Sheet:
        kit, width = self._kit, self._width
        across, down = max(p.x for p in places), max(p.y for p in places)
        step = min((width - 64) / (across or 1), 90)
        rise = min(max(step, 62), 420 / (down or 1))
        left = (width - across * step) / 2
        points = {p.id: (round(left + p.x * step), round(26 + p.y * rise)) for p in places}
        sheet = Sheet(width, round(down * rise) + 72).box(kit.colors.wash, radius=10)

        def roads(surface: Surface, at: Rect) -> None:
            corner = pygame.Vector2(at.topleft)
            for place in places:
                for other in (link for link in place.links if link < place.id):
                    ends = corner + points[place.id], corner + points[other]
                    pygame.draw.aaline(surface, kit.colors.edge, *ends, 2)

        sheet.marks.append(Mark(sheet.rect, roads))
        offered = self._desk.reading.status.actions
        travel = next((action for action in offered if panel and action.id == panel.travel), None)
        for place in places:
            (x, y), face = points[place.id], self._face(place, 20)
            near = travel if travel and place.id in (travel.choices or ()) else None
            fill = blend(kit.colors.raised, color, 0.35) if place.here else kit.colors.raised
            pin = Sheet(32, 32).box(fill, color if near or place.here else kit.colors.edge, 16)
            pin.put(face, (32 - face.width) / 2, (32 - face.height) / 2)
            if near:
                pin.clickable(f"Map: {place.name}", partial(self._desk.act, near.id, place.id))
            else:
                self._described(place, pin)
            style = kit.quiet._replace(size=kit.size - 7, color=kit.colors.ink, bold=place.here)
            name = (
                kit.label(place.name, style, max(round(step) + 6, 62))
                .padded(2, 0)
                .box(kit.colors.wash)
            )
            sheet.put(pin, x - 16, y - 16).put(name, x - name.width / 2, y + 17)
        return sheet


def _number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _tier(panel: PanelView | None, value: float) -> str:
    reached = [
        (start, word) for word, start in (panel.tiers if panel else {}).items() if start <= value
    ]
    return f"{max(reached)[1]}  " if reached else ""


def _items(value: list[Value] | dict[str, Value]) -> list[str]:
    if isinstance(value, list):
        return [name_of(item) for item in value]
    return [f"{key}: {as_text(part)}" for key, part in value.items()]
