"""A lorebook's entries in the order in which they are sent, and its settings."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...lore import Entry
from .entries import Context, Lore, read_entry
from .extras import difference, keep
from .fields import Fields, Ids, filled
from .macros import card_spelling
from .shapes import Json
from .written import write_entry

# A card's own entries, with the positions of its book's between them.
LAYOUT = (
    *("system_prompt", "before_char", "before_desc", "description", "after_desc"),
    *("personality", "@personality", "scenario", "@scenario", "after_char"),
    *("before_examples", "examples", "after_examples"),
    *("before_note", "after_note", "note", "at_depth", "post_history", "outlet", "creator_notes"),
)
# SillyTavern goes on until nothing new wakes.
_PASSES = 100


def read_entries(book: Fields, context: Context, own: Json) -> Json:
    """The book's entries among the card's `own`, whose ids are in `LAYOUT`."""
    listed = list(book.each("entries"))
    priorities = (entry.data.get("priority") for entry in listed)
    context = replace(context, by_priority=are_ranked(priorities))
    ids = Ids(*LAYOUT, "persona")
    placed: dict[str, list[tuple[float, str, Json]]] = {}
    for number, fields in enumerate(listed):
        lore = read_entry(fields, context)
        entry = keep(_tidy(lore.entry), _rest(fields.data, lore, number))
        id = ids.new(entry.get("name") or next(iter(entry.get("keywords", ())), ""), "lore")
        slot = f"@{lore.position}" if f"@{lore.position}" in LAYOUT else lore.position
        placed.setdefault(slot, []).append((lore.order, id, entry))
    entries: Json = {}
    for slot in LAYOUT:
        entries |= {slot: own[slot]} if slot in own else {}
        entries |= {id: e for _, id, e in sorted(placed.get(slot, ()), key=lambda lore: lore[0])}
    return entries


def are_ranked(priorities: Iterable[Any]) -> bool:
    """Editors write one `priority` on every entry, which then says nothing."""
    return len({priority for priority in priorities if isinstance(priority, int | float)}) > 1


def read_settings(book: Fields) -> Json:
    if not book.data.get("entries"):
        return {}
    recursion = _PASSES * book.flag("recursive_scanning", True)
    settings = filled(scan_names=True, recursion=recursion, lore_budget=book.count("token_budget"))
    depth = book.count("scan_depth", 2)
    return settings | ({} if depth == 2 else {"scan_depth": depth})


def write_lore(lore: Lore) -> Json:
    after = lore.position not in ("before_char", "before_desc", "before_examples")
    return write_entry(Entry.model_validate(lore.entry), after, card_spelling)


def _rest(original: Json, lore: Lore, number: int) -> Json:
    """Its `id` is always kept: that tells it from the card's own entries, and keeps its place."""
    written = write_lore(lore)
    id = number if original.get("id") is None else original["id"]
    written["extensions"]["display_index"] = id
    return difference(original, written) | {"id": id}


def _tidy(entry: Json) -> Json:
    usual = entry.get("place") == "top" and not entry.keys() & {"keywords", "if"}
    return {key: value for key, value in entry.items() if key != "place" or not usual}
