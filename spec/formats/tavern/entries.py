"""One entry of a lorebook, as a native one."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ...keywords import Keyword
from ...patterns import as_pattern
from .decorators import CONDITIONS, read_decorators
from .fields import MOST, Fields, filled
from .macros import Macros
from .shapes import Json, camel

USUAL_ORDER = 100
USUAL_DEPTH = 4
ROLES = ("system", "user", "assistant")
# By `selectiveLogic`.
FILTERS = ("also_any", "unless_all", "unless_any", "also_all")
_LOGICS = ("and_any", "not_all", "not_any", "and_all")
# By `position`.
POSITIONS = (
    *("before_char", "after_char", "before_note", "after_note"),
    *("at_depth", "before_examples", "after_examples", "outlet"),
)
MOVES = {
    "normal": ("say", "narrate"),
    "continue": ("continue",),
    "swipe": ("regenerate",),
    "regenerate": ("regenerate",),
}
SCANS = {
    "match_persona_description": "persona",
    "match_character_description": "description",
    "match_character_personality": "personality",
    "match_character_depth_prompt": "note",
    "match_scenario": "scenario",
    "match_creator_notes": "creator_notes",
}
_WYVERN = {
    "selectiveLogic": "key_logic",
    "match_whole_words": "whole_words_only",
    "probability": "activation_chance",
}
# Risu writes a folder as an entry with such a key.
_RISU_FOLDER = re.compile(r"\uf000folder:|folder:[0-9a-fA-F]{8}-")


@dataclass(frozen=True, slots=True)
class Context:
    """What an entry's meaning depends on, beyond its own fields."""

    macros: Macros
    # What the character goes by, in lower case. A lorebook alone has none.
    names: Collection[str] = ()
    # Whether `priority` decides the budget, in place of the order.
    by_priority: bool = False
    # The card's numbers for its greetings, where empty ones have been left out.
    greetings: tuple[int, ...] = ()


class Lore(NamedTuple):
    entry: Json
    # One of `POSITIONS`, or a decorator's word for a place within the definition.
    position: str
    order: float


class _Reader:
    def __init__(self, fields: Fields, context: Context) -> None:
        self.fields = fields
        self.context = context
        self.extensions = fields.within("extensions")
        self.name = (fields.text("comment") or fields.text("name")).strip()
        self.keys = self.keywords(fields, "keys")
        self.title = (self.name or next(iter(self.keys), "An entry"))[:60]
        self.decorators, self.text = read_decorators(fields, self.title)

    def option(self, name: str) -> tuple[Fields, str]:
        """Where an option is: each app has its own place and spelling."""
        for holder in (self.decorators, self.extensions, self.fields):
            for key in (name, camel(name), _WYVERN.get(name, name)):
                if holder.has(key):
                    return holder, key
        return self.extensions, name

    def flag(self, name: str, default: bool = False) -> bool:
        return Fields.flag(*self.option(name), default)

    def count(self, name: str, default: int | None = 0) -> int:
        return Fields.count(*self.option(name), default)

    def keywords(self, holder: Fields, key: str) -> list[str]:
        converted = (self.context.macros.convert(k, (*holder.at, key)) for k in holder.words(key))
        return list(filter(None, converted))

    def will_not_run(self, what: str) -> None:
        self.fields.out.will_not_run(f"'{self.title}' {what}.", self.fields.at)

    def read(self) -> Lore:
        text = self.context.macros.convert(self.text, (*self.fields.at, "content"))
        constant = self.fields.flag("constant") or self.decorators.has("activate")
        position, placing = self.placing()
        triggers = Fields.words(*self.option("triggers"))
        moves = list(dict.fromkeys(move for name in triggers for move in MOVES.get(name, ())))
        entry = filled(name=self.name) | ({} if constant else self.matching())
        entry |= filled(**{"if": self.condition()}, moves=moves) | self.odds() | placing
        if constant and not self.flag("prevent_recursion"):
            entry["wakes_others"] = True

        order = self.fields.number("insertion_order", -MOST)
        order = USUAL_ORDER if order is None else order
        rank = self.fields.count("priority", order, -MOST) if self.context.by_priority else order
        last = self.decorators.has("ignore_on_max_context")
        priority = -MOST if last else int(rank) - USUAL_ORDER
        entry |= filled(priority=priority, ignore_budget=self.flag("ignore_budget"))

        is_folder = any(map(_RISU_FOLDER.search, self.keys))
        enabled = self.fields.flag("enabled", True) and not is_folder and self.is_for_character()
        if enabled:
            self.report(constant, bool(triggers and not moves))
        barred = self.decorators.has("dont_activate") and not self.decorators.has("activate")
        nowhere = position == "outlet" and "outlet" not in placing
        if (
            not enabled
            or barred
            or nowhere
            or not (constant or self.keys)
            or (triggers and not moves)
        ):
            entry["enabled"] = False
        return Lore(entry | {"text": text}, position, order)

    def report(self, constant: bool, never_moved: bool) -> None:
        if self.flag("vectorized") and not constant:
            self.will_not_run("is woken by its keywords only, and not by likeness of meaning")
        if script := Fields.text(*self.option("automation_id")):
            self.will_not_run(f"starts the script '{script[:40]}', which does not run")
        if never_moved:
            self.will_not_run(
                "is only for impersonation or background prompts, and is switched off"
            )

    def is_for_character(self) -> bool:
        wanted = Fields.within(*self.option("character_filter"))
        names = {name.lower().removesuffix(".png") for name in wanted.words("names")}
        if wanted.items("tags") or (names and not self.context.names):
            self.will_not_run("is meant for certain characters, and is sent for any")
            return True
        return not names or names.isdisjoint(self.context.names) == wanted.flag("isExclude")

    def matching(self) -> Json:
        lists = {"keywords": self.keys, **{name: list[str]() for name in FILTERS}}
        if self.fields.flag("selective", self.fields.has("key_logic")):
            logic = Fields.choice(*self.option("selectiveLogic"), _LOGICS)
            lists[FILTERS[logic]] = self.keywords(self.fields, "secondary_keys")
        if more := self.keywords(self.decorators, "additional_keys"):
            if lists["also_any"]:  # One from each list is needed, and a pattern can be a list.
                lists["also_all"].append(f"/{'|'.join(map(re.escape, more))}/i")
            else:
                lists["also_any"] = more
        lists["unless_any"] += self.keywords(self.decorators, "exclude_keys")
        lists["unless_all"] += self.keywords(self.decorators, "exclude_keys_all")

        whole = self.flag("match_whole_words", True) or self.decorators.has("match_full_word")
        plain = [key for keys in lists.values() for key in keys if not as_pattern(key)]
        if self.decorators.has("match_partial_word") or (plain and all(map(is_loose, plain))):
            whole = False
        if whole:
            lists = {name: [k + "*" * is_loose(k) for k in keys] for name, keys in lists.items()}
        present = {"persona", *self.context.macros.fields}
        matching = filled(
            **lists,
            case_sensitive=self.flag("case_sensitive"),
            scan_also=[id for name, id in SCANS.items() if id in present and self.flag(name)],
        )
        if not whole:
            matching["whole_words"] = False
        if (depth := self.count("scan_depth", None)) is not None:
            matching["scan_depth"] = depth
        return matching

    def condition(self) -> str:
        numbers = {n: self.decorators.count(n) for n in CONDITIONS if self.decorators.has(n)}
        if numbers.get("is_greeting") in self.context.greetings:
            numbers["is_greeting"] = self.context.greetings.index(numbers["is_greeting"])
        return " and ".join(CONDITIONS[name].format(number) for name, number in numbers.items())

    def odds(self) -> Json:
        """Chance, groups, timers and recursion."""
        odds: Json = {}
        chance = Fields.number(*self.option("probability"), 0, 100)
        rolled = self.flag("useProbability", True) or self.decorators.has("probability")
        if rolled and chance not in (None, 100):
            odds["chance"] = f"{chance}%"
        if groups := Fields.words(*self.option("group")):
            wins, scores = self.flag("group_override"), self.flag("use_group_scoring")
            odds |= filled(groups=groups, wins_group=wins, most_hits_wins=scores)
            if (weight := Fields.number(*self.option("group_weight"))) not in (None, 100):
                odds["weight"] = weight
        odds |= filled(
            sticky=MOST if self.flag("keep_activate_after_match") else self.count("sticky"),
            cooldown=MOST if self.flag("dont_activate_after_match") else self.count("cooldown"),
            delay=self.count("delay"),
        )
        holder, key = self.option("delay_until_recursion")
        worded = str(holder.data.get(key)).lower() in ("true", "false")
        level = int(holder.flag(key)) if worded else holder.count(key, 0)
        if level and self.flag("exclude_recursion"):
            odds["enabled"] = False  # Neither messages nor entries may wake it.
        if level or self.flag("exclude_recursion"):
            odds |= filled(woken_by="entries" if level else "messages", level=level > 1 and level)
        if self.flag("prevent_recursion"):
            odds["wakes_others"] = False
        return odds

    def placing(self) -> tuple[str, Json]:
        holder = self.extensions if self.extensions.has("position") else self.fields
        position = POSITIONS[holder.choice("position", POSITIONS, 1)]
        depth = self.count("depth", USUAL_DEPTH)
        if self.decorators.has("position"):
            position = self.decorators.text("position")
        elif self.decorators.has("depth"):
            position = "at_depth"
        elif self.decorators.has("reverse_depth"):
            position, depth = "at_depth", MOST
            if self.decorators.count("reverse_depth"):
                self.will_not_run(
                    "counts its depth from the story's start, and is put at the start"
                )
        if position == "at_depth":
            role = Fields.choice(*self.option("role"), ROLES)
            return position, {"depth": depth} | filled(role=role and ROLES[role])
        if position == "outlet":
            return position, filled(outlet=Fields.text(*self.option("outlet_name")).strip())
        if position.endswith("_note"):
            return position, {"depth": USUAL_DEPTH}
        return position, {"place": "examples" if position.endswith("_examples") else "top"}


def read_entry(fields: Fields, context: Context) -> Lore:
    return _Reader(fields, context).read()


def is_loose(key: str) -> bool:
    """SillyTavern finds a phrase, or a word in another alphabet, inside longer words too."""
    if not Keyword.read(key).ends_word:
        return False
    return " " in key or not re.search(r"[A-Za-z0-9_]", key)
