"""A card's own texts and the entries that they are, each as the other."""

import re
from collections.abc import Callable, Mapping

from ...lore import Entry
from .entries import ROLES, USUAL_DEPTH
from .fields import Fields, filled
from .macros import Macros
from .shapes import Json

# For a card with no system prompt, and what `{{original}}` stands for.
SYSTEM_PROMPT = (
    "You are {{char}} in an ongoing story with {{user}}. Write the next reply, in character. "
    "Never speak or decide for {{user}}."
)
_ORIGINAL = re.compile(r"\{\{\s*original\s*\}\}", re.IGNORECASE)
_NAMED = ("description", "personality", "scenario")


def read_texts(card: Fields, note: Fields) -> dict[str, str]:
    """By the ids of their entries."""
    system = card.text("system_prompt")
    texts = {
        "system_prompt": _ORIGINAL.sub(SYSTEM_PROMPT, system) if system.strip() else SYSTEM_PROMPT,
        **{key: card.text(key) for key in _NAMED},
        "examples": card.text("mes_example"),
        "note": note.text("prompt"),
        "post_history": _ORIGINAL.sub("", card.text("post_history_instructions")),
    }
    return {id: text for id, text in texts.items() if text.strip().upper() not in ("", "<START>")}


def own_entries(texts: dict[str, str], card: Fields, note: Fields, macros: Macros) -> Json:
    role = note.choice("role", ROLES)
    keys = {
        "examples": {"place": "examples"},
        "note": {"depth": note.count("depth", USUAL_DEPTH)} | filled(role=role and ROLES[role]),
        "post_history": {"place": "post"},
        # Only to be searched.
        "creator_notes": {"enabled": False},
    }
    return {
        id: keys.get(id, {}) | {"text": macros.convert(text, card.at)} for id, text in texts.items()
    }


def write_texts(entries: Mapping[str, Entry], spell: Callable[[str], str]) -> Json:
    def text(id: str) -> str:
        return spell(entries[id].text) if id in entries else ""

    system = text("system_prompt").replace(SYSTEM_PROMPT, "{{original}}")
    note = entries.get("note") or Entry(text="", depth=USUAL_DEPTH)
    depth = 1 if note.depth is None else note.depth
    return {
        **{key: text(key) for key in _NAMED},
        "mes_example": text("examples"),
        "system_prompt": "" if system == "{{original}}" else system,
        "post_history_instructions": text("post_history"),
        "extensions": {"depth_prompt": {"prompt": text("note"), "depth": depth, "role": note.role}},
    }
