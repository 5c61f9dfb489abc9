"""Any world as a V3 card."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...evaluate import holds
from ...lore import Entry
from ...macros import CAST_MACROS, ENTRY, meaning
from ...problems import Problem
from ...replies import Rewrite
from ...state import State
from ...world import Greeting, World
from ..translation import Foreign, Translation
from .assets import EMBEDDED, Assets, write_assets
from .books import are_ranked, read_settings, write_lore
from .cards import read_card, read_greeting, read_listing, write_book, write_listing
from .carried import carry
from .decorators import condition_lines
from .definition import own_entries, read_texts, write_texts
from .entries import Context, read_entry
from .extras import KEY, kept, restore
from .fields import Fields
from .macros import Macros, card_spelling
from .scripts import read_script, write_script
from .shapes import COPIED, Json
from .written import write_entry

_MACRO = re.compile(r"\{\{([^{}]*)\}\}")
_DIRECTIVE = re.compile(r"\[([^\[\]:\n]+):[^\[\]\n]*\]\n?")
_STAGE = ("audio", "image", "video", "bg", "speaker", "face")
_DEFINITION = ("description", "personality", "scenario")


def to_card(world: World) -> tuple[Json, list[Problem]]:
    """The card, and what of the world will not run where only the card is read."""
    rest = kept(world.extras)
    writer = _Writer(world)
    data = writer.data(_object(rest.get("data")))
    card = {
        **{key: value for key, value in rest.items() if key != "data"},
        **{key: data[key] for key in COPIED},
        "creatorcomment": data["creator_notes"],
        "spec": "chara_card_v3",
        "spec_version": "3.0",
        "data": data,
    }
    if not _expresses(card, world):
        carry(world, data)
    # Only the container knows the addresses of the world's own files.
    data["assets"] = [asset for asset in data["assets"] if not asset["uri"].startswith(EMBEDDED)]
    hint = "Taleloom reads the whole world back from this card."
    losses = (f"Other apps will not {what}." for what in writer.losses())
    return card, [Problem("will-not-run", loss, hint, "warning") for loss in losses]


class _Writer:
    def __init__(self, world: World) -> None:
        self.world = world
        starts = {id: variable.start for id, variable in world.variables.items()}
        self.start = State("", starts)
        # The entries that are the card's own fields, by field, and those that go in its book.
        self.own: dict[str, Entry] = {}
        self.lore: dict[str, Entry] = {}
        for id, entry in world.entries.items():
            if field := self._field(id, entry):
                self._join(field, entry)
            elif id != "creator_notes" or entry.enabled or entry.text != world.description:
                self.lore[id] = entry
        # Reading again, to see what a field means, has nothing to report.
        self.out = Translation()
        self.macros = Macros(self.out, {*self.own, *world.entries.keys() & {"creator_notes"}})

    def _field(self, id: str, entry: Entry) -> str:
        special = entry.triggered or entry.book or entry.groups or entry.delay or entry.moves
        if special or not entry.enabled or entry.chance < 1 or "id" in kept(entry.extras):
            return ""
        return {
            "top": id if id in ("system_prompt", *_DEFINITION) else "description",
            "examples": "examples",
            "post": "post_history",
            "history": "note" if id == "note" else "",
        }.get(entry.placed, "")

    def _join(self, field: str, entry: Entry) -> None:
        if earlier := self.own.get(field):
            gap = "\n<START>\n" if field == "examples" else "\n\n"
            entry = Entry(text=earlier.text.rstrip() + gap + entry.text)
        self.own[field] = entry

    def spell(self, text: str, state: State | None = None, depth: int = 0) -> str:
        """A card has no variables, so their macros give the starting values."""

        def replace(found: re.Match[str]) -> str:
            macro = found[1].strip()
            id = macro.removeprefix(ENTRY)
            if id != macro and id not in self.own:
                entry = self.world.entries.get(id)
                return self.spell(entry.text, state, 1) if entry and not depth else ""
            root = re.split(r"[.\[]", macro)[0]
            if {macro, root} & self.world.variables.keys() and macro.lower() not in CAST_MACROS:
                return meaning(macro, (state or self.start).scope(), {}) or ""
            return found[0]

        return card_spelling(_MACRO.sub(replace, text))

    def fields(self, data: Any) -> Fields:
        return Fields(data, (), self.out)

    def data(self, rest: Json) -> Json:
        world = self.world
        written = write_listing(world.dump()) | write_texts(self.own, self.spell)
        listed = {key: rest[key] for key in rest if key not in ("character_book", "assets")}
        data = restore(written, listed, self._card_meaning)
        first, *others = map(self._greeting, world.greetings or (Greeting(text=""),))
        data |= {"first_mes": first, "alternate_greetings": others}
        data["assets"] = write_assets(world, self.fields(rest).items("assets"))
        extensions = data["extensions"] = dict(data["extensions"])
        unread = self.fields(extensions).items("regex_scripts")
        if scripts := [*map(self._script, world.rewrites.values()), *unread]:
            extensions["regex_scripts"] = scripts
        if self.lore or "character_book" in rest:
            data["character_book"] = self._book(_object(rest.get("character_book")))
        return data

    def _card_meaning(self, data: Json) -> Any:
        card = self.fields(data)
        note = card.within("extensions").within("depth_prompt")
        return read_listing(card, ""), own_entries(read_texts(card, note), card, note, self.macros)

    def _greeting(self, greeting: Greeting) -> str:
        def shown(bracket: re.Match[str]) -> str:
            target = bracket[1].strip()
            is_directive = target.lower() in _STAGE or self.world.variable_id(target.split(".")[0])
            return "" if is_directive and self.world.settings.directives else bracket[0]

        def means(written: Json) -> str:
            assets = Assets(Foreign(None, ""), self.out)
            return read_greeting(written["text"], self.fields({}), "", self.macros, assets)

        state = State("", self.start.variables | greeting.start)
        text = self.spell(_DIRECTIVE.sub(shown, greeting.text), state)
        for source in self.world.assets:
            text = text.replace(f"]({source})", f"]({EMBEDDED}{source})")
        return restore({"text": text}, kept(greeting.extras), means)["text"]

    def _script(self, rewrite: Rewrite) -> Json:
        def means(script: Json) -> Any:
            return read_script(self.fields(script), self.macros, self.world.character)

        written = write_script(rewrite)
        written["replaceString"] = self.spell(written["replaceString"])
        return restore(written, kept(rewrite.extras), means)

    def _book(self, rest: Json) -> Json:
        def means(book: Json) -> Any:
            return read_settings(self.fields(book | {"entries": [{}]}))

        ranked = are_ranked(kept(entry.extras).get("priority") for entry in self.lore.values())
        context = Context(self.macros, {self.world.name.lower()}, ranked)
        entries, passed = [], set[str]()
        for id, entry in self.world.entries.items():
            if id in self.lore:
                entries.append(self._entry(entry, entry.placed in passed, context))
            elif id != "system_prompt":
                passed.add(entry.placed)
        book = restore(write_book(self.world.settings.model_dump()), rest, means)
        return {"name": self.world.name} | book | {"entries": _numbered(entries)}

    def _entry(self, entry: Entry, after: bool, context: Context) -> Json:
        rest = kept(entry.extras)
        field = "examples" if entry.placed == "examples" else "description"
        if "id" in rest and field not in self.own:
            after = _object(rest.get("extensions")).get("position") not in (0, 5)
        written = write_entry(entry, after, self.spell)
        if not self._can_be_said(entry):
            is_met = holds(entry.condition, self.start.scope())
            written["enabled"] &= is_met and self.world.is_open(entry.book, self.start)
        return restore(written, rest, lambda e: write_lore(read_entry(self.fields(e), context)))

    def _can_be_said(self, entry: Entry) -> bool:
        return not entry.book and condition_lines(entry) is not None

    def losses(self) -> Iterator[str]:
        world = self.world
        audio, settings = world.audio, world.settings.model_dump(exclude_defaults=True)
        in_a_card = {"directives", "scan_depth", "scan_names", "recursion", "lore_budget"}
        conditional = not all(map(self._can_be_said, world.entries.values()))
        found = {
            "keep the world's variables; texts show their starting values": world.variables,
            "tell the narrator the world's facts and secrets": world.facts or world.secrets,
            "run the world's rules": world.rules,
            "show the world's buttons": world.actions,
            "switch entries by `if` or `book`; each stays as it is at the start": conditional,
            "run the world's captures": world.captures,
            "play the world's audio": audio.tracks,
            "show the world's own interface or panels": world.ui or world.panels,
            "show the pictures that the narrator chooses": world.images or len(world.speakers) > 1,
            "use the world's settings for the model": settings.keys() - in_a_card,
        }
        return (what for what, present in found.items() if present)


def _numbered(entries: list[Json]) -> list[Json]:
    """In the card's own order, and with ids that SillyTavern will not take for each other."""
    entries = sorted(entries, key=lambda e: e["id"] if type(e.get("id")) is int else len(entries))
    spare = 1 + max((e["id"] for e in entries if type(e.get("id")) is int), default=-1)
    seen: set[str] = set()
    for number, entry in enumerate(entries):
        if "id" not in entry or str(entry["id"]) in seen:
            entry["id"], spare = spare, spare + 1
        seen.add(str(entry["id"]))
        index = entry["id"] if type(entry["id"]) is int else number
        entry["extensions"] = {"display_index": index} | entry["extensions"]
    return entries


def _expresses(card: Json, world: World) -> bool:
    files = {source: partial(bytes, 1) for _, source, _ in world.sources()}
    read = read_card(Foreign(card, world.name, b"picture" if world.cover else None, files)).world
    try:
        again = World.model_validate(read)
    except ValueError:
        return False
    return list(again.entries) == list(world.entries) and _essence(again) == _essence(world)


def _essence(world: World) -> Json:
    dump = world.model_dump(mode="json", exclude={"lenient"})
    for part in (dump, *dump["greetings"], *dump["entries"].values(), *dump["rewrites"].values()):
        part["extras"].pop(KEY, None)
    return dump


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
