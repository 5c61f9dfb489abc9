"""The `@@` lines at the top of an entry's text."""

import re

from ...lore import Entry
from .fields import MOST, Fields, split_words

_FLAGS = {
    *("activate", "dont_activate", "keep_activate_after_match", "dont_activate_after_match"),
    *("ignore_on_max_context", "match_full_word", "match_partial_word"),
}
_COUNTS = {
    *("depth", "reverse_depth", "scan_depth", "probability"),
    *("activate_only_after", "activate_only_every", "is_greeting"),
}
_LISTS = {"additional_keys", "exclude_keys", "exclude_keys_all"}
_WORDS = {
    "role": ("system", "user", "assistant"),
    "position": ("before_desc", "after_desc", "personality", "scenario"),
}
# While a prompt is built, `turn` is the number of the narrator's messages, the greeting included.
CONDITIONS = {
    "activate_only_after": "turn >= {}",
    "activate_only_every": "turn % {} == 0",
    "is_greeting": "greeting == {}",
}
_LINE = re.compile(r"\s*@@(@?)(\S*)(.*)(?:\n|$)")


def read_decorators(entry: Fields, title: str) -> tuple[Fields, str]:
    """The decorators that can be obeyed, and the text without any."""
    text, start = entry.text("content"), 0
    # Each decorator, with the fallbacks that follow it.
    chains: list[list[tuple[str, str]]] = []
    while line := _LINE.match(text, start):
        if not (line[1] and chains):
            chains.append([])
        chains[-1].append((line[2].lower(), line[3].strip()))
        start = line.end()
    found = Fields({}, (*entry.at, "content"), entry.out)
    for chain in chains:
        # A depth counted from the story's start can only be come near, so a fallback is better.
        usable = sorted(filter(_is_known, chain), key=lambda line: line[0] == "reverse_depth")
        if not usable:
            message = f"'{title}' has the decorator @@{chain[0][0][:40]}, which does nothing here."
            entry.out.will_not_run(message, found.at)
            continue
        name, value = usable[0]
        if name in _LISTS:
            found.data.setdefault(name, []).extend(split_words(value))
        else:
            found.data.setdefault(name, name in _FLAGS or value.lower())
    return found, text[start:].lstrip("\n") if start else text


def _is_known(line: tuple[str, str]) -> bool:
    name, value = line
    if name in _COUNTS:
        least = name == "activate_only_every"
        return bool(re.fullmatch(r"[0-9]{1,6}", value)) and int(value) >= least
    return name in _FLAGS or name in _LISTS or value.lower() in _WORDS.get(name, ())


def condition_lines(entry: Entry) -> list[str] | None:
    """The decorators that say an entry's `if`, or None if there are none that can."""
    lines = []
    for term in entry.condition.source.split(" and ") if entry.condition else ():
        number = re.search(r"\d+|$", term)
        names = [
            name for name, form in CONDITIONS.items() if number and term == form.format(number[0])
        ]
        if not (number and names):
            return None
        lines.append(f"@@{names[0]} {number[0]}")
    return lines


def timer_lines(entry: Entry) -> list[str]:
    timers = {
        "keep_activate_after_match": entry.sticky,
        "dont_activate_after_match": entry.cooldown,
    }
    return [f"@@{name}" for name, messages in timers.items() if messages >= MOST]
