"""Character cards, lorebooks and chats, as SillyTavern and its relatives write them."""

from typing import Any

from ..translation import Foreign, Translation
from .cards import read_card, read_lorebook, read_scripts
from .chats import read_chat
from .export import to_card
from .shapes import Kind, setting_of, shape_of

__all__ = ["kind", "recognises", "setting_of", "to_card", "translate"]


def recognises(data: Any) -> bool:
    return shape_of(data) is not None


def kind(data: Any) -> Kind:
    """What a recognised file is."""
    return shape_of(data) or "card"


def translate(foreign: Foreign) -> Translation:
    read = {
        "card": read_card,
        "lorebook": read_lorebook,
        "chat": read_chat,
        "scripts": read_scripts,
    }
    return read[kind(foreign.data)](foreign)
