"""What the narrator is told about a world's variables, sound and pictures."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ...spec.evaluate import holds
from ...spec.looks import Picture
from ...spec.paths import Path, format_path, parse_path
from ...spec.state import State
from ...spec.values import Value, as_json, same
from ...spec.variables import Settings, Variable
from ...spec.world import World

# Small models copy examples into their replies, so these name no real variable and no real value.
_FORMS = {
    "number": "[<id>: +<amount>] [<id>: -<amount>] [<id>: set <number>]",
    "text": '[<id>: set "<text>"]',
    "flag": "[<id>: set <true or false>]",
    "list": '[<id>: push "<item>"] [<id>: delete "<item>"]',
    "object": "[<id>.<key>: set <value>] [<id>.<key>: +<amount>] [<id>: merge <JSON object>]",
}
_HOW = (
    "Tell the story in prose. After it, write one directive in square brackets for each thing"
    " that your reply changed, and none if nothing changed. The player never sees them."
    " The game state that you are shown already includes everything before your reply."
)
_LONGEST_TEXT = 20_000
_DATA_URI = re.compile(r"data:[\w.+-]+/[\w.+-]+[;,]")


def block(tag: str, *lines: str) -> str:
    """The lines inside a tag, or nothing when there are none."""
    body = "\n".join(filter(None, lines))
    return f"<{tag}>\n{body}\n</{tag}>" if body else ""


class Briefing:
    """It is written again only when other variables or pictures become active."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._written = lru_cache(maxsize=1)(self._write)
        variables = world.variables
        self._all = tuple(variables)
        self._some_sleep = any(v.condition or v.book or not v.enabled for v in variables.values())
        # Each variable's value when its line was last written, and that line. A turn changes few.
        self._lines: dict[str, tuple[Value, str]] = {}

    def at(self, state: State) -> tuple[str, str, str]:
        """The behavior rules, the help on directives, and the game state."""
        world, active = self._world, self._all
        if self._some_sleep or state.enabled:
            active = tuple(id for id in active if world.is_active(id, state))
        shown = _offered(world.images, state), _offered(world.backgrounds, state)
        return *self._written(active, *shown), self._game_state(active, state)

    def _game_state(self, active: tuple[str, ...], state: State) -> str:
        lines = []
        for id in () if self._world.settings.state == "none" else active:
            value, known = state.variables.get(id), self._lines.get(id)
            if known is None or known[0] is not value:
                known = self._lines[id] = value, _state_line(self._world, id, value)
            lines.append(known[1])
        return block("game-state", *lines)

    def _write(
        self, active: tuple[str, ...], images: tuple[str, ...], backgrounds: tuple[str, ...]
    ) -> tuple[str, str]:
        world = self._world
        variables = {id: world.variables[id] for id in active}
        forms = [
            *_variable_help(variables),
            *_listed(
                "For sound: [audio: <track> play] [audio: <track> stop]. The tracks:",
                _tracks(world),
            ),
            *_listed(
                "To show a picture at that point in the story: [image: <picture>]. The pictures:",
                images,
            ),
            *_listed("When the scene changes: [bg: <background>]. The backgrounds:", backgrounds),
            *_speaker_help(world),
        ]
        wanted = forms and world.settings.directives
        return _behavior_rules(variables), block("directive-format", _HOW, *forms) if wanted else ""


def _behavior_rules(variables: Mapping[str, Variable]) -> str:
    lines = []
    for id, variable in variables.items():
        described: dict[Path, Settings] = {(): variable}
        described |= {parse_path(path): settings for path, settings in variable.fields.items()}
        for inner, settings in described.items():
            if (access := variable.access("ai", inner)) != "hidden":
                lines.append(_describe(format_path((id, *inner)), settings, access == "write"))
    return block("behavior-rules", *lines)


def _describe(path: str, settings: Settings, writable: bool) -> str:
    facts = [
        settings.name if settings.name != path else "",
        settings.type or "",
        "" if settings.min is None else f"at least {settings.min}",
        "" if settings.max is None else f"at most {settings.max}",
        f"one of {' / '.join(settings.options)}" if settings.options else "",
        "" if settings.max_change is None else f"moves up to {settings.max_change} a turn",
        "" if writable else "read-only",
    ]
    return f"- {path} ({'; '.join(filter(None, facts))}) {settings.guide.strip()}".rstrip()


def _writable(variable: Variable) -> bool:
    """Whether the narrator may change it, or any of its fields."""
    paths = [(), *map(parse_path, variable.fields)]
    return any(variable.access("ai", inner) == "write" for inner in paths)


def _variable_help(variables: Mapping[str, Variable]) -> list[str]:
    kinds = {variable.type for variable in variables.values() if _writable(variable)}
    return [f"For {kind} variables: {form}" for kind, form in _FORMS.items() if kind in kinds]


def _listed(heading: str, lines: tuple[str, ...]) -> list[str]:
    return [heading, *lines] if lines else []


def _item(id: str, about: str, guide: str = "") -> str:
    return " ".join(filter(None, ["-", id, about and f"({about})", guide.strip()]))


def _tracks(world: World) -> tuple[str, ...]:
    tracks = world.audio.tracks.items()
    return tuple(_item(id, track.type, track.guide) for id, track in tracks if track.ai)


def _offered(pictures: Mapping[str, Picture], state: State) -> tuple[str, ...]:
    return tuple(
        _item(id, picture.name if picture.name != id else "", picture.guide)
        for id, picture in pictures.items()
        if picture.ai and holds(picture.condition, state.scope(id))
    )


def _speaker_help(world: World) -> list[str]:
    """With one portrait and no faces, there is nothing to choose."""
    drawn = {s.name or id: s.faces for id, s in world.speakers.items() if s.portrait or s.faces}
    forms = []
    if len(drawn) > 1:
        forms.append(
            "Before the prose, name who mainly speaks in it, or narrator: [speaker: <name>]."
        )
    if any(drawn.values()):
        forms.append("To show the speaker's expression: [face: <face>].")
    people = [_item(name, f"faces: {', '.join(f)}" if f else "") for name, f in drawn.items()]
    return [" ".join([*forms, "The speakers:"]), *people] if forms else []


def _state_line(world: World, id: str, value: Value) -> str:
    variable, only_changed = world.variables[id], world.settings.state == "changed"
    value = variable.seen_by("ai", value)
    if value is None or (only_changed and same(value, variable.seen_by("ai", variable.start))):
        return ""
    value, fixed = _legible(value), not _writable(variable)
    # Quoting keeps a text with line breaks from passing for more variables.
    one_line = isinstance(value, str) and value and value.isprintable()
    return f"{id}: {value if one_line else as_json(value)}{' (read-only)' * fixed}"


def _legible(value: Value) -> Value:
    """An interface may keep a picture in a variable, and one would fill the model's context."""
    if isinstance(value, dict):
        return {key: _legible(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_legible, value))
    bulky = isinstance(value, str) and (len(value) > _LONGEST_TEXT or _DATA_URI.match(value))
    return "(not shown)" if bulky else value
