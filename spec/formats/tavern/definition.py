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
_START = re.compile(r"<START>", re.IGNORECASE)
_PLACES = {"example": {"place": "examples"}, "post_history": {"place": "post"}}


def read_texts(card: Fields, note: Fields) -> dict[str, dict[str, str]]:
    """By field and then by id, as they are written."""
    system = card.text("system_prompt")
    texts = {
        "system_prompt": _ORIGINAL.sub(SYSTEM_PROMPT, system) if system.strip() else SYSTEM_PROMPT,
        **{key: card.text(key) for key in ("description", "personality", "scenario")},
        "note": note.text("prompt"),
        "post_history": _ORIGINAL.sub("", card.text("post_history_instructions")),
    }
    fields = {id: {id: text} for id, text in texts.items() if text.strip()}
    blocks = filter(None, map(str.strip, _START.split(card.text("mes_example"))))
    examples = {f"example_{number}": block for number, block in enumerate(blocks, 1)}
    return fields | filled(example=examples)


def own_entries(
    texts: dict[str, dict[str, str]], card: Fields, note: Fields, macros: Macros
) -> dict[str, dict[str, Json]]:
    role = note.choice("role", ROLES)
    placed = {"depth": note.count("depth", USUAL_DEPTH)} | filled(role=role and ROLES[role])
    keys = _PLACES | {"note": placed, "creator_notes": {"enabled": False}}
    return {
        field: {
            id: {**keys.get(field, {}), "text": macros.convert(text, card.at)}
            for id, text in entries.items()
        }
        for field, entries in texts.items()
    }


def write_texts(fields: Mapping[str, list[Entry]], spell: Callable[[str], str]) -> Json:
    def text(field: str) -> str:
        return "\n\n".join(spell(entry.text) for entry in fields.get(field, ()))

    system = text("system_prompt").replace(SYSTEM_PROMPT, "{{original}}")
    note = next(iter(fields.get("note", ())), Entry(text="", depth=USUAL_DEPTH))
    return {
        **{key: text(key) for key in ("description", "personality", "scenario")},
        "mes_example": "\n".join(f"<START>\n{spell(e.text)}" for e in fields.get("example", ())),
        "system_prompt": "" if system == "{{original}}" else system,
        "post_history_instructions": text("post_history"),
        "extensions": {
            "depth_prompt": {
                "prompt": text("note"),
                "depth": 1 if note.depth is None else note.depth,
                "role": note.role,
            }
        },
    }
