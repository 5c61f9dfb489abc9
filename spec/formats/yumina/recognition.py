"""Telling Yumina's files from others, and taking their wrappers off."""

from typing import Any, Literal

from .fields import Json, decoded

UI_PACKAGE = "yumina.ui-package"

_MOST_WRAPPERS = 8
_LISTS = ("entries", "variables", "rules")
# Keys that neither a native world nor a lorebook has: at the top, in `settings`, in a list's items.
_OWN_KEYS = {
    *("components", "audioTracks", "sceneImages", "customUI", "customComponents", "uiBlueprint"),
    *("messageRenderer", "rootComponent", "reactions", "worldbooks", "replyRules"),
    *("lorebookEntries", "bundleVersion", "yuminaOrigin"),
}
_OWN_SETTINGS = {
    *("maxTokens", "maxContext", "playerName", "systemPrompt", "greeting", "lorebookScanDepth"),
}
_OWN_FIELDS = {"alwaysSend", "section", "defaultValue", "trigger", "actions", "effects"}
# The same for native worlds, cards and lorebooks.
_OTHER_KEYS = {"greetings", "actions", "audio", "first_mes", "char_name", "lorebookVersion"}
_OTHER_FIELDS = {"keys", "key", "entry", "text", "start", "when", "then"}


def recognises(data: Any) -> bool:
    return bool(layers(data))


def kind(data: Any) -> Literal["world", "bundle"]:
    """A bundle is a part of a world, made to be added to one."""
    inner = (layers(data) or [{}])[-1]
    named = all(isinstance(inner.get(key), str) for key in ("bundleVersion", "name", "createdAt"))
    listed = all(isinstance(inner.get(key), list) for key in (*_LISTS, "tags"))
    return "bundle" if named and listed else "world"


def layers(data: Any, depth: int = 0) -> list[Json]:
    """Each wrapper less what it wraps, and last the world. Nothing if there is no world."""
    data = decoded(data)
    if not isinstance(data, dict) or depth > _MOST_WRAPPERS:
        return []
    if data.get("format") == UI_PACKAGE:
        return [data]
    if str(data.get("spec")).startswith(("chara_card", "lorebook")) or _is_native(data):
        return []
    if not any(data.get(key) for key in _LISTS):
        for key in ("schema", "world", "data"):
            if inner := layers(data.get(key), depth + 1):
                return [{name: value for name, value in data.items() if name != key}, *inner]
    return [data] if _is_world(data) else []


def _is_native(data: Json) -> bool:
    return data.get("format") is not None and "yumina" not in str(data["format"]).lower()


def _is_world(data: Json) -> bool:
    settings = data["settings"] if isinstance(data.get("settings"), dict) else {}
    lists = [data[key] for key in _LISTS if isinstance(data.get(key), list)]
    fields = {key for items in lists for item in items if isinstance(item, dict) for key in item}
    if data.keys() & _OWN_KEYS or settings.keys() & _OWN_SETTINGS or fields & _OWN_FIELDS:
        return True
    if data.keys() & _OTHER_KEYS or fields & _OTHER_FIELDS:
        return False
    if any(isinstance(data.get(key), dict) for key in _LISTS):
        return False
    if lists and not fields and "version" not in data:
        # A native world may list bare texts by mistake.
        return not any(lists)
    return bool(lists) or ("settings" in data and "version" in data)
