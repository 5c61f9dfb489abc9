"""A character card, or a lorebook alone, as a world."""

import re
from typing import Any

from ...lore import Entry
from ...replies import Rewrite
from ..translation import Foreign, Translation
from .assets import Assets, is_link, is_own_picture
from .books import read_entries, read_settings
from .carried import CARRIED, carried_world
from .definition import own_entries, read_texts, write_texts
from .entries import Context
from .extras import difference, keep
from .fields import Fields, Ids, filled
from .macros import Macros, card_spelling
from .markup import Markdown
from .scripts import read_script, write_script
from .shapes import Json, as_book, as_card

_FILLER = re.compile(r"(creator'?s? )?notes? go(es)? here\.?", re.IGNORECASE)
_SCRIPTS = {
    ("risuai", "customScripts"): "RisuAI's regex scripts do not run.",
    ("risuai", "triggerscript"): "RisuAI's trigger scripts do not run.",
    ("risuai", "virtualscript"): "RisuAI's script does not run.",
    ("risuai", "defaultVariables"): "RisuAI's default variables are not set.",
    ("risuai", "backgroundHTML"): "RisuAI's background HTML is not shown.",
    ("tavern_helper", "scripts"): "Tavern Helper's scripts do not run.",
    ("TavernHelper_scripts",): "Tavern Helper's scripts do not run.",
}


def read_card(foreign: Foreign) -> Translation:
    data, outside = as_card(foreign.data)
    at = ("data",) if isinstance(foreign.data.get("data"), dict) else ()
    card = Fields(data, at, Translation())
    if carried_world(foreign, card):
        return card.out
    book = card.within("character_book")
    if isinstance(data.get("character_book"), list):
        book.data = {"entries": data["character_book"]}
    book.data = as_book(book.data)
    if not card.text("name").strip():
        card.repaired("name", "is empty, so the file's name is used")
    return _read(foreign, card, book, outside)


def read_lorebook(foreign: Foreign) -> Translation:
    """As a card of a narrator, who has nothing but the book."""
    book = Fields(as_book(foreign.data), (), Translation())
    listing = {"name": book.text("name"), "creator_notes": book.text("description")}
    return _read(foreign, Fields(listing | {"nickname": "Narrator"}, (), book.out), book, None)


def read_scripts(foreign: Foreign) -> Translation:
    """Regex scripts that were exported alone, one or many."""
    scripts = foreign.data if isinstance(foreign.data, list) else [foreign.data]
    card = {"nickname": "Narrator", "extensions": {"regex_scripts": scripts}}
    out = Translation()
    return _read(foreign, Fields(card, (), out), Fields({}, (), out), None)


def _read(foreign: Foreign, card: Fields, book: Fields, outside: Json | None) -> Translation:
    out, extensions = card.out, card.within("extensions")
    world: Json = {"format": 1} | read_listing(card, foreign.name)
    character = world.get("character", "Narrator")
    note = extensions.within("depth_prompt")
    texts = read_texts(card, note)
    if "description" in world and _scans_notes(book):
        texts["creator_notes"] = world["description"]
    macros = Macros(out, texts)
    own = own_entries(texts, card, note, macros)

    assets = Assets(foreign, out)
    pictures = assets.read(card, character)
    greetings = _greetings(card, macros, assets)
    names = () if outside is None else {foreign.name.lower(), world["name"].lower()}
    entries = read_entries(book, Context(macros, names, greetings=tuple(greetings)), own)
    rewrites, unread = _rewrites(extensions, macros, "" if outside is None else character)
    settings = {"directives": False} | read_settings(book)
    world |= filled(
        cover=pictures.pop("cover", ""),
        settings=settings,
        greetings=[_short(greeting) for greeting in greetings.values()],
        entries={id: _short(entry) for id, entry in entries.items()},
        rewrites=rewrites,
        **pictures,
        assets=assets.loose(),
    )
    _report(foreign, extensions, book)

    parts = {id: Entry.model_validate(entry) for id, entry in own.items()}
    written = write_listing(world) | write_texts(parts, card_spelling)
    rest = difference(_unparted(card.data), written)
    if unread:
        rest["extensions"] = rest.get("extensions", {}) | {"regex_scripts": unread}
    if of_book := difference(
        book.data, write_book(settings) | {"entries": book.data.get("entries")}
    ):
        rest["character_book"] = of_book
    out.world = keep(world, (outside or {}) | filled(data=rest))
    out.problems = list(dict.fromkeys(out.problems))
    return out


def read_listing(card: Fields, file: str) -> Json:
    name = card.text("name").strip() or file.strip() or "Untitled"
    character = card.text("nickname").strip() or name
    translated = card.within("creator_notes_multilingual")
    notes = card.text("creator_notes") or translated.text("en")
    return filled(
        name=name,
        description="" if _FILLER.fullmatch(notes.strip()) else Markdown(notes, lambda _: "").text,
        author=card.text("creator"),
        tags=card.words("tags"),
        character=character != "Narrator" and character,
    )


def write_listing(world: Json) -> Json:
    character = world.get("character", "Narrator")
    return {
        "name": world["name"],
        **filled(nickname=character != world["name"] and character),
        "creator_notes": world.get("description", ""),
        "creator": world.get("author", ""),
        "tags": list(world.get("tags", ())),
        "character_version": "",
        "group_only_greetings": [],
    }


def write_book(settings: Json) -> Json:
    return {
        "scan_depth": settings.get("scan_depth", 2),
        **filled(token_budget=settings.get("lore_budget")),
        "recursive_scanning": bool(settings.get("recursion")),
        "extensions": {},
    }


def read_greeting(text: str, card: Fields, key: str, macros: Macros, assets: Assets) -> str:
    at = (*card.at, key)
    markdown = Markdown(text, lambda address: assets.shown(address, at))
    if markdown.lost:
        lost = ", ".join(sorted(markdown.lost))
        card.out.will_not_run(f"A greeting's HTML is reduced to its text, without {lost}.", at)
    return macros.convert(markdown.text, at)


def _greetings(card: Fields, macros: Macros, assets: Assets) -> dict[int, Json]:
    """By the card's numbers for them."""
    greetings = {}
    raw = [card.data.get("first_mes"), *card.items("alternate_greetings")]
    texts = [card.text("first_mes"), *card.texts("alternate_greetings")]
    for number, original in enumerate(texts):
        if original.strip():
            key = "alternate_greetings" if number else "first_mes"
            text = read_greeting(original, card, key, macros, assets)
            original = raw[number] if len(raw) == len(texts) else original
            rest = difference({"text": original}, {"text": card_spelling(text)})
            # The addresses of embedded pictures mean nothing outside their file.
            greetings[number] = keep({"text": text}, {} if "](images/" in text else rest)
    return greetings


def _rewrites(extensions: Fields, macros: Macros, character: str) -> tuple[Json, list[Json]]:
    """And the scripts that could not become any."""
    rewrites, unread, ids = {}, [], Ids()
    for script in extensions.each("regex_scripts"):
        if rewrite := read_script(script, macros, character):
            rest = difference(script.data, write_script(Rewrite.model_validate(rewrite)))
            rewrites[ids.new(rewrite.get("name", ""), "script")] = keep(rewrite, rest)
        else:
            unread.append(script.data)
    return rewrites, unread


def _report(foreign: Foreign, extensions: Fields, book: Fields) -> None:
    out = extensions.out
    for path, message in _SCRIPTS.items():
        found: Any = extensions.data
        for key in path:
            found = found.get(key) if isinstance(found, dict) else None
        if found:
            out.will_not_run(message, (*extensions.at, *path))
    if "module.risum" in foreign.assets:
        out.will_not_run("The RisuAI module (module.risum), with its scripts, is left out.")
    if (linked := extensions.text("world")) and not book.data.get("entries"):
        message = f"The card uses the lorebook '{linked[:60]}', which is not in the file."
        out.will_not_run(message, (*extensions.at, "world"), "Add that lorebook to this world.")


def _unparted(data: Json) -> Json:
    """A card without the fields that became parts, which keep their own extras."""
    parts = ("first_mes", "alternate_greetings", "character_book", "assets")
    rest = {key: value for key, value in data.items() if key not in parts}
    if isinstance(extensions := rest.get("extensions"), dict):
        rest["extensions"] = {
            k: v for k, v in extensions.items() if k not in ("regex_scripts", CARRIED)
        }
    if isinstance(data.get("assets"), list):
        # The others are the world's files now.
        rest |= filled(assets=[a for a in data["assets"] if is_link(a) and not is_own_picture(a)])
    return rest


def _scans_notes(book: Fields) -> bool:
    entries = book.data.get("entries")
    return isinstance(entries, list) and any(
        isinstance(entry, dict)
        and isinstance(options := entry.get("extensions"), dict)
        and (options.get("match_creator_notes") or options.get("matchCreatorNotes"))
        for entry in entries
    )


def _short(part: Json) -> Json | str:
    return part["text"] if len(part) == 1 else part
