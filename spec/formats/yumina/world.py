"""A whole world or bundle: its parts in the order that they need each other, and its settings."""

from ...problems import FormatError
from ...world import FORMAT
from ..translation import Foreign, Translation
from . import looks, lore, replies, sound
from .draft import Draft
from .fields import Fields, Json, plain, written
from .interface import interface, reads_entries
from .legacy import upgrade
from .recognition import UI_PACKAGE, kind, layers
from .report import Report
from .rules import hops, take_rules
from .variables import declare_variables, finish_variables

_SAMPLING = {
    "temperature": ("temperature", 0, 2),
    "top_p": ("topP", 0.01, 1),
    "min_p": ("minP", 0, 1),
    "frequency_penalty": ("frequencyPenalty", -2, 2),
    "presence_penalty": ("presencePenalty", -2, 2),
}
_ALONE = "Multiplayer is not supported: the world plays with one player."
_UNSUPPORTED = {
    "scenes": "Spatial scenes do not run.",
    "game": "The world's built-in game does not run.",
    "uiBlueprint": "An interface blueprint is not shown.",
    "multiplayerSettings": _ALONE,
}
_UNSUPPORTED_SETTINGS = {
    "multiplayer": _ALONE,
    "storySummary": "The story is not summarised: the oldest messages leave the prompt.",
    "structuredOutput": "The model is not asked for JSON, though a reply in JSON is understood.",
    "narratorVoice": "The narrator has no voice.",
}


def translate(foreign: Foreign) -> Translation:
    """Raises `FormatError` if the file holds nothing to play."""
    found = layers(foreign.data)
    if not found:
        raise FormatError("unknown-format", "This is not a Yumina world or bundle.")
    *wrappers, data = map(plain, found)
    if data.get("format") == UI_PACKAGE:
        message = "This is a Yumina UI package: an interface with no world to play."
        hint = "Add it to a world in Yumina, and export that world."
        raise FormatError("unknown-format", message, hint)
    for layer in (*wrappers, data):
        layer.pop("yuminaOrigin", None)
    if kind(data) == "bundle":
        # A bundle's settings are the form that installs it.
        data["installSettings"] = data.pop("settings", None)
    upgrade(data)
    data |= written({"wrappers": list(filter(None, wrappers))})
    names = [layer.get("name") for layer in reversed(wrappers)]
    name = next((name for name in names if name and isinstance(name, str)), foreign.name)
    report, draft = Report(), Draft()
    if picture := foreign.picture:
        draft.media["cover.png"] = lambda: picture
    translation = Translation(_world(draft, Fields(data, report), name), draft.media)
    report.hand_to(translation)
    return translation


def _world(draft: Draft, world: Fields, name: str) -> Json:
    name = world.text("name").strip() or name or "Untitled"
    world.value("version")
    ui, entries = interface(world), world.parts("entries", "entry")
    variables = declare_variables(draft, world)
    character, speakers = lore.first_character(entries), lore.take_speakers(draft, entries)
    greetings = lore.take_greetings(draft, entries)
    private = lore.take_books(draft, world)
    finish_variables(draft, variables, tracking=_is_on(world.data.get("continuity") or True))
    lore.take_entries(
        draft, world, entries, private, {"player": "read"} if reads_entries(ui) else {}
    )
    sound.take_tracks(draft, world)
    actions = take_rules(draft, world)
    audio = sound.audio(draft, world)
    _report_unsupported(world)
    keys = {
        "format": FORMAT,
        "name": name,
        **{key: world.text(key) for key in ("description", "author", "language")},
        "tags": world.texts("tags"),
        "cover": "cover.png" if "cover.png" in draft.media else None,
        "player": world.part("settings").text("playerName"),
        "character": character or name,
        "settings": _settings(draft, world.part("settings"))
        | written({"hops": hops(draft, world)}),
        "greetings": greetings,
        "books": draft.books,
        "entries": draft.entries,
        "variables": draft.variables,
        "actions": actions,
        "rules": draft.rules,
        "captures": replies.captures(draft, world),
        "rewrites": replies.rewrites(world),
        "audio": audio,
        "speakers": speakers,
        "images": looks.images(draft, world),
        "backgrounds": looks.backgrounds(draft, world),
        "panels": looks.panels(draft, world),
        "ui": ui,
        "extras": world.extras(),
    }
    return written(keys)


def _settings(draft: Draft, settings: Fields) -> Json:
    share = settings.number("lorebookBudgetPercent", 0, 100) or 100
    triggered = any("keywords" in entry or "if" in entry for entry in draft.entries.values())
    keys = {
        "context": settings.count("maxContext", 4096, 2_000_000),
        "reply_length": settings.count("maxTokens", 256, 32_768) or 4096,
        "scan_depth": settings.count("lorebookScanDepth"),
        "recursion": settings.count("lorebookRecursionDepth", 0, 10) or None,
        "lore_share": f"{share:.10g}%" if triggered or share != 100 else None,
        "lore_budget": settings.count("lorebookBudgetCap") or None,
        "history_limit": settings.count("historyLimit", 0, 500) or None,
        "state": settings.choice("variablesToAi", ("all", "changed", "none")),
        **{key: settings.number(*foreign) for key, foreign in _SAMPLING.items()},
        "top_k": settings.count("topK"),
    }
    return written(keys, scan_depth=2, state="all")


def _report_unsupported(world: Fields) -> None:
    for part, known in ((world, _UNSUPPORTED), (world.part("settings"), _UNSUPPORTED_SETTINGS)):
        for key, message in known.items():
            if _is_on(part.data.get(key)):
                part.will_not_run(message, key)
    systems = world.data.get("systems")
    for system in systems if isinstance(systems, list) else ():
        if system != "timer" and not (system == "spatial" and world.data.get("scenes")):
            world.will_not_run(f"Yumina's system '{str(system)[:40]}' does not run.", "systems")


def _is_on(feature: object) -> bool:
    if isinstance(feature, dict):
        off = feature.get("enabled") is False or feature.get("availability") == "disabled"
        return bool(feature) and not off
    return bool(feature)
