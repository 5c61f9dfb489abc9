"""What the engine keeps in a made world: variables, rules and panels, with a playtest of them."""

from collections import defaultdict
from typing import Any

from ...spec.evaluate import BUILT_IN_NAMES
from ...spec.macros import CAST_MACROS
from ...spec.saving.yamltext import Line
from . import plain
from .setting import Atlas, gist
from .stakes import Gauge, Stakes

_MOST_PLACES, _MOST_PEOPLE, _LONGEST_CAPTION = 16, 6, 160
_GOAL_STEPS, _FULL, _NEAR, _STRIDE = 6, 100, 25, 20
# Expressions, triggers and directives have another meaning for these.
_RESERVED = {
    *BUILT_IN_NAMES,
    *CAST_MACROS,
    *("and", "or", "not", "in", "true", "false", "choice", "event", "action", "timer", "every"),
    *("story", "player", "narrator", "audio", "image", "video", "bg", "speaker", "face"),
    *("location", "trust", "progress", "go", "win"),
}


class Game:
    def __init__(self, atlas: Atlas, stakes: Stakes) -> None:
        self._atlas = atlas
        self.entries: dict[str, Any] = {}
        self.variables: dict[str, Any] = {}
        self.actions: dict[str, Any] = {}
        self.rules: dict[str, Any] = {}
        self.panels: list[dict[str, Any]] = []
        # Of a playtest that wins, and of one that loses.
        self.winning: list[dict[str, Any]] = []
        self.losing: list[dict[str, Any]] = []
        self._add_map()
        self._add_people()
        self._add_goal(stakes)
        for gauge in stakes.gauges:
            self._add_gauge(gauge)

    def _add_goal(self, stakes: Stakes) -> None:
        goal = stakes.goal
        self.entries["goal"] = (
            f"The player's goal: {goal.aim}\n\n"
            "Offer leads towards it, and let each step be earned.\n"
        )
        self.variables["progress"] = {
            "name": goal.name,
            **{"start": 0, "min": 0, "max": _GOAL_STEPS, "max_change": 1},
            **{"show": "bar", "icon": "🧭", "guide": f"{goal.guide}\n"},
        }
        self.rules["win"] = _ending(f"progress >= {_GOAL_STEPS}", goal.ending)
        self.winning += [
            {"force": {"progress": _GOAL_STEPS - 2}},
            _turn("I follow the lead.", "[progress: +3]", state={"progress": _GOAL_STEPS - 1}),
            _turn("I see it through.", "[progress: +1]", fired=["win"]),
        ]

    def _add_gauge(self, gauge: Gauge) -> None:
        spelt = gauge.name if gauge.name.isascii() else ""
        id = plain.new_id(spelt, {*_RESERVED, *self.variables}, "gauge")
        self.variables[id] = {
            "name": gauge.name,
            **{"start": 10 if gauge.threat else _FULL, "min": 0, "max": _FULL},
            **{"max_change": _STRIDE, "show": "bar"},
            **({"icon": gauge.icon} if gauge.icon else {}),
            "guide": f"{gauge.guide}\n",
        }
        near, end = (
            (f">= {_FULL - _NEAR}", f">= {_FULL}") if gauge.threat else (f"<= {_NEAR}", "<= 0")
        )
        self._add_entry(f"{id} warning", f"{id} {near}", f"{gauge.near_end}\n")
        self.rules[f"lose_{id}"] = _ending(f"{id} {end}", gauge.ending)
        if not self.losing:
            last, blow = (_FULL - 5, "+10") if gauge.threat else (5, "-10")
            self.losing = [
                {"force": {id: last}},
                _turn("I press on.", f"[{id}: {blow}]", fired=[f"lose_{id}"]),
            ]

    def _add_map(self) -> None:
        atlas = self._atlas
        places = atlas.central(_MOST_PLACES, "place")
        if not places:
            return
        names = [place.name for place in places]
        location: dict[str, Any] = {
            **{"name": atlas.words.location, "type": "text", "start": names[0], "icon": "📍"},
            "guide": "Where the player is. Set it when they arrive somewhere else.\n",
        }
        self.variables["location"] = location
        if len(places) == 1:
            return
        roads = _roads(atlas, names)
        # With more places than the map holds, the narrator may lead the player off it.
        if len(atlas.central(_MOST_PLACES + 1, "place")) == len(places):
            location["options"] = names
        self.actions["go"] = atlas.words.go
        arrival = "The player goes to {{location}}. Tell of their arrival."
        self.rules["go"] = {
            "when": "action go",
            "then": [Line("location = choice"), {"narrate": arrival}],
        }
        shown: dict[str, Any] = {}
        for place in places:
            links = {"links": roads[place.name]} if roads[place.name] else {}
            shown[place.name] = {"description": gist(place, _LONGEST_CAPTION), **links}
            here = f"The player is here. {{{{entry::{atlas.ids[place.name]}}}}}"
            self._add_entry(f"at {atlas.ids[place.name]}", f'location == "{place.name}"', here)
        self.panels.append({"type": "map", "variable": "location", "travel": "go", "places": shown})
        there = roads[names[0]][0]
        step = {"action": "go", "choice": there, "reply": "You arrive."}
        self.winning.append(step | {"expect": {"state": {"location": there}, "refused": 0}})

    def _add_people(self) -> None:
        atlas = self._atlas
        people = {atlas.ids[each.name]: each for each in atlas.central(_MOST_PEOPLE, "person")}
        if not people:
            return
        self.variables["trust"] = {
            "name": atlas.words.trust,
            "start": dict.fromkeys(people, 0),
            "fields": {"*": {"min": -5, "max": 5, "max_change": 2}},
            "guide": "How far each person trusts the player. Rises 1-2 when the player helps them "
            "or keeps their word. Falls 1-2 when they lie to them or cross them.\n",
        }
        self.panels.append(
            {
                "type": "relationships",
                "variable": "trust",
                "tiers": dict(zip(atlas.words.tiers, (-5, -1, 2, 4), strict=True)),
                "people": {
                    id: {"name": each.name, "description": gist(each, _LONGEST_CAPTION)}
                    for id, each in people.items()
                },
            }
        )

    def _add_entry(self, name: str, condition: str, text: str) -> None:
        id = plain.new_id(name, {*self._atlas.ids.values(), *self.entries}, "entry")
        self.entries[id] = {"if": Line(condition), "text": text}


def _ending(condition: str, text: str) -> dict[str, Any]:
    return {"when": Line(condition), "then": [{"end": f"{text}\n", "epilogue": True}]}


def _turn(said: str, directive: str, **expected: Any) -> dict[str, Any]:
    return {"say": said, "reply": f"So it goes. {directive}", "expect": expected}


def _roads(atlas: Atlas, names: list[str]) -> dict[str, list[str]]:
    """Each link once. Places that the edges leave apart are joined, so that all can be reached."""
    roads: defaultdict[str, list[str]] = defaultdict(list)
    for at, name in enumerate(names[1:], 1):
        near = {end for tie in atlas.ties[name] for end in (tie.source, tie.target)}
        for earlier in [each for each in names[:at] if each in near] or [names[(at - 1) // 3]]:
            roads[earlier].append(name)
    return roads
