"""One native entry, as a card's book holds it."""

import re
from collections.abc import Callable

from ...lore import Entry
from ...patterns import as_pattern
from ...values import tidy
from .decorators import condition_lines, timer_lines
from .entries import FILTERS, MOVES, ROLES, SCANS, USUAL_DEPTH, USUAL_ORDER, is_loose
from .fields import MOST
from .shapes import Json

_DECORATED = {
    "also_any": "additional_keys",
    "unless_any": "exclude_keys",
    "unless_all": "exclude_keys_all",
}


def write_entry(entry: Entry, after: bool, spell: Callable[[str], str]) -> Json:
    """`after`: whether it follows the character's definition or examples. `spell` is for macros."""

    def keys(keywords: tuple[str, ...]) -> list[str]:
        return [spell(_key(keyword) if entry.whole_words else keyword) for keyword in keywords]

    # A card has one list of secondary keys. Decorators hold the others, but for `also_all`.
    used = [name for name in ("also_all", *_DECORATED) if getattr(entry, name)]
    secondary, *others = used or ["also_any"]
    lines = [f"@@{_DECORATED[name]} {','.join(keys(getattr(entry, name)))}" for name in others]
    lines += (condition_lines(entry) or []) + timer_lines(entry)
    position = {"top": after, "history": 4, "post": 4, "examples": 5 + after, "outlet": 7}
    depth = {"post": 0, "history": 1 if entry.depth is None else entry.depth}
    by_entries = entry.woken_by == "entries"
    return {
        "keys": keys(entry.keywords),
        "secondary_keys": keys(getattr(entry, secondary)),
        "comment": entry.name,
        "content": "\n".join([*lines, spell(entry.text)]),
        "constant": not entry.keywords,
        "selective": True,
        "insertion_order": entry.priority + USUAL_ORDER,
        "enabled": entry.enabled,
        "position": "after_char" if position[entry.placed] else "before_char",
        "use_regex": True,
        "extensions": {
            "position": int(position[entry.placed]),
            "depth": depth.get(entry.placed, USUAL_DEPTH),
            "role": ROLES.index(entry.role),
            "selectiveLogic": FILTERS.index(secondary),
            "probability": tidy(round(entry.chance * 100, 6)),
            "useProbability": True,
            "scan_depth": entry.scan_depth,
            "case_sensitive": entry.case_sensitive or None,
            "match_whole_words": None if entry.whole_words else False,
            "group": ", ".join(entry.groups),
            "group_override": entry.wins_group,
            "group_weight": tidy(entry.weight),
            "use_group_scoring": entry.most_hits_wins,
            "exclude_recursion": entry.woken_by == "messages",
            "prevent_recursion": entry.wakes_others is False,
            "delay_until_recursion": by_entries and (entry.level == 1 or entry.level),
            "sticky": entry.sticky if entry.sticky < MOST else 0,
            "cooldown": entry.cooldown if entry.cooldown < MOST else 0,
            "delay": entry.delay,
            "ignore_budget": entry.ignore_budget,
            "triggers": [name for name, moves in MOVES.items() if set(moves) & set(entry.moves)],
            "outlet_name": entry.outlet,
            "vectorized": False,
            "automation_id": "",
            **{name: id in entry.scan_also for name, id in SCANS.items()},
        },
    }


def _key(keyword: str) -> str:
    """A card has no `*`."""
    stem = keyword.removesuffix("*")
    if stem == keyword or not stem[:1].isalnum() or as_pattern(keyword):
        return keyword
    if is_loose(stem) or not stem.isascii():
        return stem
    escaped = re.sub(r"[^\w ]", r"\\\g<0>", stem)
    return rf"/\b{escaped}/i"
