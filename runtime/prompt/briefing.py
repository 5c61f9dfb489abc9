"""What the narrator is told about a world's variables and sound."""

from ...spec.paths import Path, format_path, parse_path
from ...spec.state import State
from ...spec.values import as_json, as_text
from ...spec.variables import Settings
from ...spec.world import World

# Small models copy examples into their replies, so these name no real variable and no real value.
_FORMS = {
    "number": "[<id>: +<amount>] [<id>: -<amount>] [<id>: set <number>]",
    "text": '[<id>: set "<text>"]',
    "flag": "[<id>: set <true or false>]",
    "list": '[<id>: push "<item>"] [<id>: delete "<item>"]',
    "object": "[<id>.<key>: set <value>] [<id>.<key>: +<amount>] [<id>: merge <JSON object>]",
}


def block(tag: str, *lines: str) -> str:
    """The lines inside a tag, or nothing when there are none."""
    body = "\n".join(filter(None, lines))
    return f"<{tag}>\n{body}\n</{tag}>" if body else ""


def behavior_rules(world: World) -> str:
    lines = []
    for id, variable in world.variables.items():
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


def directive_help(world: World) -> str:
    kinds = {
        variable.type
        for variable in world.variables.values()
        for inner in [(), *map(parse_path, variable.fields)]
        if variable.access("ai", inner) == "write"
    }
    forms = [f"For {kind} variables: {form}" for kind, form in _FORMS.items() if kind in kinds]
    tracks = [
        f"- {id} ({track.type}) {track.guide.strip()}".rstrip()
        for id, track in world.audio.tracks.items()
        if track.ai
    ]
    if tracks:
        forms += ["For sound: [audio: <track> play] [audio: <track> stop]. The tracks:", *tracks]
    if not forms:
        return ""
    return block(
        "directive-format",
        "Tell the story in prose. After it, write one directive in square brackets for each thing"
        " that your reply changed, and none if nothing changed. The player never sees them."
        " The game state that you are shown already includes everything before your reply.",
        *forms,
    )


def game_state(world: World, state: State) -> str:
    lines = []
    for id, variable in world.variables.items():
        value = variable.seen_by("ai", state.variables.get(id))
        if value is not None:
            # Quoting keeps a text with line breaks from passing for more variables.
            one_line = isinstance(value, str) and value and value.isprintable()
            lines.append(f"{id}: {as_text(value) if one_line else as_json(value)}")
    return block("game-state", *lines)
