"""A book's world as one of its chapters leaves it, to be played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ...runtime.canon.ledger import Claim, Ledger, relation
from ...runtime.canon.ledger.relations import LOCATED_IN, OWNED_BY, STATUS
from ...runtime.library import free_place, world_id
from ...spec.keywords import fold
from ...spec.package import Package
from ...spec.saving import contents, slug, write_folder
from ...spec.world import FORMAT, World
from ..concepts import Concept
from ..wiki import RULE
from ..worldmaking import Setting, lore, plain
from ..worldmaking.setting import Atlas
from .books import Books
from .knowing import is_hidden
from .records import Book
from .standing import Standing

# In characters.
_LONGEST_GREETING, _LONGEST_STORY, _LONGEST_DESCRIPTION = 900, 1600, 300
_MOST_THREADS = 6
_KEYS = {LOCATED_IN: "in", OWNED_BY: "held_by", STATUS: "status"}


def world_at(books: Books, id: str, chapter_number: int) -> Package:
    """The player is the protagonist. No plan and no later chapter is read."""
    book, chapter = books.head(id), books.numbered(id, chapter_number)
    standing = books.standing(id, chapter.id)
    ledger, steering = standing.ledger, book.steering
    concepts = [
        Concept(name=each.name, kind=each.kind, definition=each.about, aliases=each.aliases)
        for each in ledger.entities.values()
    ]
    title = " · ".join(filter(None, (steering.title[:70], str(chapter_number))))
    atlas = Atlas(Setting(title, steering.premise, language=steering.language, concepts=concepts))
    hero = book.engine.cast[0].name if book.engine and book.engine.cast else ""
    player = ledger.entity(hero or chapter.contract.viewpoint)
    parts = {"entries": lore.always_sent(atlas) | lore.concept_entries(atlas)}
    parts |= {"facts": lore.facts(atlas), "secrets": {}}
    taken = {*parts["entries"]}
    added = *_entries(book, standing, atlas), *_knowledge(standing, player.id if player else "")
    counts = defaultdict[str, int](int)
    for part, stem, value in added:
        counts[stem] += 1
        taken.add(key := plain.new_id(f"{stem} {counts[stem]}", taken, stem))
        parts[part][key] = value
    world = {
        "format": FORMAT,
        "name": atlas.title,
        "description": plain.shortened(plain.line(chapter.summary), _LONGEST_DESCRIPTION),
        "author": plain.line(steering.author),
        "language": atlas.language,
        "player": plain.name(player.name) if player else "",
        "greetings": f"{_close_of(standing.recent[-1])}\n\n{atlas.words.what_now}\n",
        **parts,
    }
    return Package(World.model_validate({key: part for key, part in world.items() if part}))


def install_at(books: Books, id: str, chapter_number: int, data_dir: Path) -> str:
    """Its name in the library. Each time it is a new world, so none is written over."""
    package = world_at(books, id, chapter_number)
    folder = free_place(slug(package.world.name), data_dir)
    write_folder(contents(package), folder)
    return world_id(folder)


def _close_of(text: str) -> str:
    *earlier, last = plain.prose(text).split("\n\n")
    return "\n\n".join([*_latest(earlier, _LONGEST_GREETING - len(last)), last])


def _latest(texts: list[str], room: int) -> list[str]:
    """As many of the last as fit."""
    kept: list[str] = []
    for text in reversed(texts):
        if (room := room - len(text)) < 0:
            break
        kept.insert(0, text)
    return kept


def _entries(book: Book, standing: Standing, atlas: Atlas) -> Iterator[tuple[str, str, Any]]:
    summaries = (*standing.origin.past, *(each.summary for each in standing.chapters))
    told = [plain.shortened(plain.line(each), _LONGEST_STORY) for each in summaries]
    recent = _latest(told, _LONGEST_STORY)
    yield "entries", "story", _listed("The story so far:", recent)
    # What is further back comes up with whoever it names.
    for text in told[: len(told) - len(recent)]:
        if names := [name for name in atlas.concepts if name in text and name[0] != "/"]:
            yield "entries", "earlier", {"keywords": names, "text": text, "priority": -1}
    if threads := [each.title for each in standing.threads() if each.open]:
        yield "entries", "threads", _listed("Still open:", threads[:_MOST_THREADS])
    if engine := book.engine:
        rules = [*engine.rules, *(f"{a.name} has a cost: {a.cost}" for a in engine.abilities)]
        if rules:
            yield "entries", "rules", _listed("The rules of this world:", rules)
    for each in standing.origin.lore:
        name, text = plain.name(each.name), plain.prose(each.text)
        keywords = [*filter(None, map(plain.name, each.keywords or (name,) * each.hidden))]
        lead = "Nobody in the story knows this yet, or it is not so yet: " * each.hidden
        woken = {"keywords": keywords} if keywords else {}
        if text:
            yield "entries", "lore", {"name": name, **woken, "text": f"{lead}{text}\n"}


def _listed(heading: str, lines: Iterable[str]) -> str:
    return "\n".join([heading, *(f"- {plain.line(each)}" for each in lines)]) + "\n"


def _knowledge(standing: Standing, player: str) -> Iterator[tuple[str, str, Any]]:
    """What is true, with who knows it; and what is only believed."""
    ledger = standing.ledger
    people = [e for e in ledger.entities.values() if e.kind == "person" or e.id in ledger.beliefs]
    held: dict[tuple[str, str, str], tuple[Claim, list[str]]] = {}
    for person in people:
        for claim in standing.known_to(person.name, ""):
            held.setdefault(_topic(claim), (claim, []))[1].append(person.id)
    for claim in ledger.truth.current():
        knowers = held.pop(_topic(claim), (claim, []))[1]
        names = [plain.name(ledger.name(id)) for id in knowers]
        known = {"known_by": names} if names else {}
        if not (sentence := plain.line(ledger.sentence(claim))):
            continue
        if is_hidden(ledger, claim):
            about = {"about": [plain.name(ledger.name(claim.subject))]} if claim.subject else {}
            # With nobody to tell it, the narrator must have it, or it could never be found out.
            yield "secrets", "secret", {"text": sentence, **about, **(known or {"if": "true"})}
        else:
            known = {} if len(knowers) == len(people) else known
            yield "facts", "fact", _fact(ledger, claim) | known | {"shown": player in knowers}
    for claim, believers in held.values():
        if not claim.secret:
            names = [plain.name(ledger.name(id)) for id in believers]
            sentence = plain.line(ledger.sentence(claim))
            text = f"Believed by {', '.join(names)}, and perhaps untrue: {sentence}"
            yield "facts", "belief", {"text": text, "known_by": names}


def _topic(claim: Claim) -> tuple[str, str, str]:
    return claim.subject, claim.relation, fold(claim.value)


def _fact(ledger: Ledger, claim: Claim) -> dict[str, Any]:
    how, subject = relation(claim.relation), plain.name(ledger.name(claim.subject))
    if not (subject and how.phrase) or claim.relation == RULE:
        text = claim.value if claim.relation == RULE else ledger.sentence(claim)
        return ({"subject": subject} if subject else {}) | {"text": plain.line(text)}
    value = plain.name(ledger.name(claim.value)) if how.names else plain.line(claim.value)
    if key := _KEYS.get(claim.relation):
        return {"subject": subject, key: value}
    return {"subject": subject, "relations": {plain.new_id(claim.relation, (), "is"): [value]}}
