"""Telling the formats apart, and spelling each of them as a V3 card or its book would."""

import re
from typing import Any, Literal

Kind = Literal["card", "lorebook", "chat", "scripts"]
Json = dict[str, Any]

V1_FIELDS = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
# What a newer card repeats beside its `data`, for apps that read only V1.
COPIED = (*V1_FIELDS, "tags", "creator", "creator_notes", "character_version")
_PYGMALION = {
    "char_name": "name",
    "char_persona": "description",
    "char_greeting": "first_mes",
    "world_scenario": "scenario",
    "example_dialogue": "mes_example",
    "creatorcomment": "creator_notes",
}
# What only a world has, whether Taleloom's or Yumina's.
_OF_WORLDS = {
    *("format", "greetings", "variables", "rules", "actions", "settings", "audio", "theme"),
    *("components", "audioTracks", "customUI", "rootComponent", "messageRenderer", "reactions"),
    *("bundleVersion", "lorebookEntries", "characters", "uiBlueprint", "customComponents"),
}
_OF_ENTRIES = {"uid", "key", "keys", "keysecondary", "insertion_order"}

_WORLD_INFO = {
    "uid": "id",
    "key": "keys",
    "keysecondary": "secondary_keys",
    "order": "insertion_order",
}
_RISU = {
    "key": "keys",
    "secondkey": "secondary_keys",
    "insertorder": "insertion_order",
    "alwaysActive": "constant",
}
_AGNAI = {"keywords": "keys", "entry": "content", "weight": "insertion_order"}
_NOVELAI = {"text": "content", "displayName": "comment", "forceActivation": "constant"}
# World info has these on the entry, and a card in the entry's `extensions`.
_EXTENSIONS = {
    *("position", "depth", "role", "probability", "scanDepth", "caseSensitive", "matchWholeWords"),
    *("group", "groupOverride", "groupWeight", "useGroupScoring", "sticky", "cooldown", "delay"),
    *("excludeRecursion", "preventRecursion", "delayUntilRecursion", "vectorized", "triggers"),
    *("ignoreBudget", "outletName", "displayIndex", "automationId", "matchScenario"),
    *("matchPersonaDescription", "matchCharacterDescription", "matchCharacterPersonality"),
    *("matchCharacterDepthPrompt", "matchCreatorNotes"),
}
_STILL_CAMEL = ("selectiveLogic", "useProbability")
_SETTINGS = {
    "prompt_order": "a chat completion preset",
    "chat_completion_source": "a chat completion preset",
    "rep_pen": "a text completion preset",
    "input_sequence": "an instruct template",
    "story_string": "a context template",
    "instruct": "a set of templates",
    "post_history": "a system prompt",
    "qrList": "a set of quick replies",
    "persona_descriptions": "a list of personas",
    "blur_strength": "a theme",
    "activation_strategy": "a group, without its cards",
}


def shape_of(data: Any) -> Kind | None:
    if isinstance(data, list):
        if any(map(_is_chat_line, data)):
            return "chat"
        return "scripts" if any(map(_is_script, data)) else None
    if not isinstance(data, dict):
        return None
    spec = str(data.get("spec", ""))
    if spec.startswith("chara_card_v"):
        return "card"
    if spec.startswith("lorebook_v") or "lorebookVersion" in data:
        return "lorebook"
    if data.get("type") == "risu" or data.get("kind") == "memory":
        return "lorebook"
    if _is_chat_line(data):
        return "chat"
    if _is_script(data):
        return "scripts"
    if "format" not in data and ("char_name" in data or "first_mes" in data):
        return "card"
    if data.keys() & _OF_WORLDS:
        return None
    if "entries" in data:
        return "lorebook" if _are_lore(data["entries"], "name" in data) else None
    inner = data.get("data")
    if isinstance(inner, dict) and "first_mes" in inner:
        return "card"
    return "card" if "name" in data and data.keys() & V1_FIELDS[1:] and _is_flat(data) else None


def _is_flat(data: Json) -> bool:
    """A name and a description alone could be a world's too; its other keys would say so."""
    listing = {"author", "language", "cover", "player", "character", "version", "books", "ui"}
    return bool(data.keys() & V1_FIELDS[2:]) or not data.keys() & listing


def _is_chat_line(line: Any) -> bool:
    # A group's file has `chat_metadata` too.
    if not isinstance(line, dict) or setting_of(line):
        return False
    return (
        "mes" in line or "chat_metadata" in line or {"user_name", "character_name"} <= line.keys()
    )


def _is_script(data: Any) -> bool:
    return isinstance(data, dict) and "findRegex" in data


def setting_of(data: Any) -> str | None:
    """What a file of SillyTavern's is, if it sets up that app and holds nothing to play."""
    keys = data.keys() if isinstance(data, dict) and "format" not in data else ()
    return next((what for key, what in _SETTINGS.items() if key in keys), None)


def _are_lore(entries: Any, named: bool) -> bool:
    if isinstance(entries, dict):
        marks = _OF_ENTRIES | {"content"}
        marked = any(isinstance(entry, dict) and entry.keys() & marks for entry in entries.values())
        return marked or not (entries or named)
    return isinstance(entries, list) and any(
        isinstance(entry, dict) and entry.keys() & _OF_ENTRIES and "keywords" not in entry
        for entry in entries
    )


def as_card(file: Json) -> tuple[Json, Json]:
    """A card's own fields, and what the file holds beside them."""
    outside = {key: value for key, value in file.items() if key not in ("spec", "spec_version")}
    if not isinstance(file.get("data"), dict):
        return _renamed(outside, _PYGMALION), {}
    data = outside.pop("data")
    copies = {key: outside.pop(key) for key in COPIED if key in outside}
    if "creatorcomment" in outside:
        copies["creator_notes"] = outside.pop("creatorcomment")
    missing = {key: copy for key, copy in copies.items() if data.get(key) is None}
    return data | missing, outside


def as_book(file: Json) -> Json:
    """Any lorebook as a `character_book`."""
    if str(file.get("spec", "")).startswith("lorebook_v") and isinstance(file.get("data"), dict):
        file = file["data"]
    book = _renamed(file, {"scanDepth": "scan_depth", "tokenBudget": "token_budget"})
    names = _WORLD_INFO
    if book.get("type") == "risu":
        book, names = _renamed(book, {"data": "entries"}), _RISU
    elif book.get("kind") == "memory":
        names = _AGNAI
    elif "lorebookVersion" in book:
        names = _NOVELAI
    entries = book.get("entries")
    keyed = isinstance(entries, dict)
    if isinstance(entries, dict | list):
        book["entries"] = [
            _as_entry(entry, names, keyed) if isinstance(entry, dict) else entry
            for entry in (entries.values() if isinstance(entries, dict) else entries)
        ]
    # Wyvern's second list, which may repeat the first.
    if isinstance(book.get("lexicon"), list):
        first = book["entries"] if isinstance(book.get("entries"), list) else []
        known = set(map(_gist, first))
        book["entries"] = first + [e for e in book.pop("lexicon") if _gist(e) not in known]
    return book


def _gist(entry: Any) -> str:
    return str((entry.get("keys"), entry.get("content")) if isinstance(entry, dict) else entry)


def _as_entry(entry: Json, names: dict[str, str], keyed: bool) -> Json:
    world_info = names is _WORLD_INFO and (keyed or "key" in entry or "uid" in entry)
    entry = _renamed(entry, names)
    if not world_info:
        return entry
    if "disable" in entry:
        entry["enabled"] = entry.pop("disable") not in (True, "true")
    entry.pop("addMemo", None)  # Whether the editor shows the title.
    moved = {snake(key): entry.pop(key) for key in list(entry) if key in _EXTENSIONS}
    moved |= {key: entry.pop(key) for key in _STILL_CAMEL if key in entry}
    own = entry.get("extensions")
    extensions = (own if isinstance(own, dict) else {}) | moved
    if extensions.get("position") is None:
        extensions["position"] = 0
    return entry | {"extensions": extensions}


def _renamed(fields: Json, names: dict[str, str]) -> Json:
    """Where a file has both spellings, the card's wins unless it is empty."""
    renamed = dict(fields)
    for old, new in names.items():
        if old in renamed and renamed.get(new) in (None, "", [], renamed[old]):
            renamed[new] = renamed.pop(old)
    return renamed


def snake(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def camel(name: str) -> str:
    return re.sub("_([a-z])", lambda letter: letter[1].upper(), name)
