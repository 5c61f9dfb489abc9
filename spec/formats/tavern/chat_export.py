"""A conversation as a chat log: one JSON object a line, after a header."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ...chat import Chat


def write_chat(chat: Chat, now: datetime) -> str:
    # JSON allows these inside a text, and some readers take them for the end of a line.
    breaks = {ord(mark): f"\\u{ord(mark):04x}" for mark in "\x85\u2028\u2029"}
    lines = (json.dumps(line, ensure_ascii=False) for line in _lines(chat, now.isoformat()))
    return "".join(f"{line.translate(breaks)}\n" for line in lines)


def _lines(chat: Chat, date: str) -> Iterator[dict[str, Any]]:
    metadata = {"note_prompt": chat.note, "note_depth": chat.note_depth, "variables": chat.memory}
    yield {
        "user_name": chat.player,
        "character_name": chat.character,
        "create_date": date,
        "chat_metadata": metadata,
    }
    for exchange in chat.exchanges:
        common = {"is_system": exchange.aside, "send_date": date, "extra": {}}
        if exchange.said:
            yield {"name": chat.player, "is_user": True, "mes": exchange.said, **common}
        if any(exchange.replies):
            yield {
                "name": exchange.speaker or chat.character,
                "is_user": False,
                "mes": exchange.replies[exchange.chosen],
                "swipes": exchange.replies,
                "swipe_id": exchange.chosen,
                **common,
            }
