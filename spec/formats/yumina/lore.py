"""Entries, with the greetings, speakers and worldbooks that Yumina keeps among them."""

import re
from collections.abc import Collection, Iterable

from ...values import BadValueError, check_size, convert, kind_of
from .conditions import activation, condition
from .draft import Draft
from .fields import Fields, Json, decoded, free, written
from .macros import prose

_SECONDARY = {
    "AND_ANY": "also_any",
    "AND_ALL": "also_all",
    "NOT_ANY": "unless_any",
    "NOT_ALL": "unless_all",
}
_PLACES = {"chat-history": "history", "post-history": "post"}
# Triggered system entries follow the examples, so they open the history.
_BEFORE_THE_HISTORY = 999
_ROLES = ("system", "user", "assistant")
_DEFAULTS: Json = {
    "enabled": True,
    "whole_words": True,
    "role": "system",
    "exclusive": False,
    "priority": 0,
}


def in_order(entries: list[Fields]) -> list[Fields]:
    return sorted(entries, key=lambda entry: entry.number("position") or 0)


def take_greetings(draft: Draft, entries: list[Fields]) -> list[Json]:
    greetings: list[Json] = []
    for entry in in_order([entry for entry in entries if entry.text("role") == "greeting"]):
        if not (entry.flag("enabled", True) and entry.text("content").strip()):
            entry.keep_all()
            continue
        draft.greetings.setdefault(entry.text("id"), len(greetings))
        entry.keep("id")
        for unused in ("section", "alwaysSend", "conditionLogic", "apiRole", "matchWholeWords"):
            entry.value(unused)
        text = prose(draft, entry, entry.text("content"))
        keys = {"name": entry.text("name"), "text": text, "start": _start(draft, entry)}
        greetings.append({"text": ""} | written(keys | {"extras": entry.extras()}))
    return greetings


def _start(draft: Draft, greeting: Fields) -> Json:
    initial, start = greeting.part("initialVariables"), Json()
    for name in [name for name, value in initial.data.items() if value is not None]:
        id, value = draft.variable_id(name), initial.value(name)
        kind = kind_of(draft.variables[id]["start"]) if id else None
        try:
            check_size(value)
            start |= {id: convert(value if kind == "text" else decoded(value), kind)} if id else {}
        except BadValueError:
            id = None
        if id is None:
            initial.refuse(name, "a variable with a value of its type")
    return start


def take_books(draft: Draft, world: Fields) -> set[str]:
    """Returns those whose entries are for an extra AI, and never reach the narrator."""
    private: set[str] = set()
    for book in world.parts("worldbooks", "worldbook"):
        id = book.id(draft.books, "book")
        mode, test = activation(draft, book, ("keywords",))
        keys: Json = {"name": book.text("name"), "enabled": book.flag("enabled", True), "if": test}
        if keys["enabled"] and mode in ("manual", "keywords"):
            draft.switchable.add(id)
        if mode == "keywords":
            latch = book.part("activation")
            keys |= {
                "keywords": latch.keywords("keywords"),
                "leave": latch.keywords("leaveKeywords"),
            }
            keys["enabled"] = keys["enabled"] and bool(keys["keywords"])
            keys["whole_words"] = latch.flag("matchWholeWords")
            keys["exclusive"] = latch.flag("exclusive")
        if station := book.data.get("station"):
            book.will_not_run("Extra AIs do not run: one narrator tells the story.", "station")
            if isinstance(station, dict) and station.get("kind") in ("worker", "custom"):
                private.add(id)
        book.value("order")
        draft.books[id] = written(keys | {"extras": book.extras()}, **_DEFAULTS)
    draft.book_ids = set(draft.books)
    return private


def first_character(entries: list[Fields]) -> str:
    cast = (e for e in entries if e.text("role") in ("character", "personality"))
    return next((entry.text("name") for entry in cast if entry.flag("enabled", True)), "")


def take_speakers(draft: Draft, entries: list[Fields]) -> dict[str, Json]:
    speakers: dict[str, Json] = {}
    for entry in entries:
        if any(entry.data.get(key) for key in ("portraitVideo", "portraitLive")):
            entry.will_not_run("Moving portraits are not shown.")
        if any(entry.data.get(key) for key in ("voice", "imageLora")):
            entry.will_not_run("Characters' voices and generated pictures are not supported.")
        name = entry.text("name").strip()
        if entry.data.get("portrait") and name and name not in speakers:
            speakers[name] = written({"portrait": draft.source(entry, "portrait")})
    return speakers


def take_entries(
    draft: Draft, world: Fields, entries: list[Fields], private: Collection[str], shared: Json
) -> None:
    """`shared` holds keys for every entry."""
    slotted = {binding.text("entryId") for binding in world.parts("loreUiBindings")}
    if slotted:
        message = "Lore slots are not supported, so the entries that they switch on stay off."
        world.will_not_run(message, "loreUiBindings")
        world.keep("loreUiBindings")
    player = world.part("settings").text("playerName")
    ids: dict[str, Fields] = {}
    for entry in entries:
        if entry.text("role") != "greeting":
            ids[entry.id(ids, "entry")] = entry
    ranked: list[tuple[float, str, Json]] = []
    priorities = _priorities(world.part("settings"), ids.values())
    for id, entry in ids.items():
        position, keys = entry.number("position") or 0, _entry(draft, entry)
        if id in slotted or keys["book"] in private:
            keys["enabled"] = False
        if keys["place"] == "examples":
            keys["text"] = _name_speakers(keys["text"], player)
        triggered = bool(keys.get("keywords") or keys["if"])
        late = triggered and keys["place"] == "top"
        keys["priority"] = priorities.get(position) if triggered else None
        keys["depth"] = _BEFORE_THE_HISTORY if late else keys["depth"]
        if keys["place"] in ("history", "top"):
            keys["place"] = None
        native = written(keys | shared | {"extras": entry.extras()}, **_DEFAULTS)
        ranked.append((position, id, native | {"text": keys["text"]}))
    draft.entries = {id: native for _, id, native in sorted(ranked, key=lambda row: row[0])}
    note = world.part("settings").part("pinnedNote")
    if text := note.text("content"):
        depth, role = note.count("depth"), note.choice("apiRole", _ROLES, "system")
        keys = {"text": prose(draft, note, text), "depth": 1 if depth is None else depth}
        pinned = keys | written({"role": role}, **_DEFAULTS)
        draft.entries[free("pinned-note", draft.entries)] = pinned


def _priorities(settings: Fields, entries: Iterable[Fields]) -> dict[float, int]:
    """By position: where a budget is set, the earlier entry is kept whatever its score."""
    limited = settings.count("lorebookBudgetCap") or (
        settings.number("lorebookBudgetPercent", 0, 100) not in (None, 0, 100)
    )
    positions = {entry.number("position") or 0 for entry in entries} if limited else ()
    return {position: rank for rank, position in enumerate(sorted(positions, reverse=True))}


def _entry(draft: Draft, entry: Fields) -> Json:
    test, bound = condition(draft, entry), entry.flag("variableBound")
    always = entry.flag("alwaysSend") and not (bound or entry.parts("conditions"))
    triggers = _keywords(entry)
    if always or not triggers["keywords"]:
        entry.keep(*(key for key in ("keywords", "secondaryKeywords") if entry.data.get(key)))
        triggers = {}
    triggered = bool(triggers or entry.parts("conditions"))
    section, depth = entry.text("section"), entry.count("depth")
    place = "examples" if entry.text("role") == "example" else _PLACES.get(section, "top")
    if place == "history" and depth is None:
        entry.repaired("An entry in the chat history has no depth, and is given 4.")
        depth = 4
    if place == "examples" and triggered:
        entry.will_not_run("As in Yumina, an example is used only if it is always sent.")
    # With nothing to trigger it, it is on standby until a rule switches it on.
    live = always or (triggered and place != "examples")
    return {
        "name": entry.text("name"),
        "enabled": entry.flag("enabled", True) and live,
        "book": draft.book(entry),
        "if": test,
        **triggers,
        "woken_by": "messages" if entry.flag("excludeRecursion") and triggers else None,
        "wakes_others": False if entry.flag("preventRecursion") else None,
        "place": place,
        "depth": depth if place == "history" else None,
        "role": entry.choice("apiRole", _ROLES, "system"),
        "text": prose(draft, entry, entry.text("content")),
    }


def _keywords(entry: Fields) -> Json:
    logic = _SECONDARY[entry.choice("secondaryKeywordLogic", _SECONDARY, "AND_ANY")]
    return {
        "keywords": entry.keywords("keywords"),
        "whole_words": entry.flag("matchWholeWords"),
        logic: entry.keywords("secondaryKeywords"),
    }


def _name_speakers(example: str, player: str) -> str:
    """Whatever the player is called in play, lines under the world's name for them are theirs."""
    example = re.sub("｛｛(user|char)｝｝", r"{{\1}}", example)
    speaker = rf"(?m)^([ \t]*(?:\*\*)?){re.escape(player)}(?=(?:\*\*)?[:：])"
    return re.sub(speaker, r"\1{{user}}", example) if player else example
