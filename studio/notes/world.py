"""A playable world from what the creator has confirmed."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...runtime.canon.ledger import Ledger
from ...runtime.canon.ledger.relations import STATUS, relation
from ...runtime.canon.proposing import Proposer
from ...runtime.library import free_place, world_id
from ...runtime.store.works import Works
from ...spec.saving import edited, holding, slug, write_folder
from ...spec.saving.contents import WORLD_FILE
from ...spec.saving.editing import data_of
from ..concepts import Concept, Edge
from ..worldmaking import Made, Setting, make_world, plain
from .confirmed import confirmed, ledger_of
from .merging import Find
from .records import Extract, Installed
from .verifying import FACT, RELATIONS, YEARS

_SCRIPTS = {"ja": "[\u3041-\u30fa]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]"}


def language_of(text: str) -> str:
    """A guess by the script, for the creator to correct."""
    common = (
        tag for tag, signs in _SCRIPTS.items() if len(re.findall(signs, text)) * 10 > len(text)
    )
    return next(common, "en")


async def world_of(
    proposer: Proposer | None, finds: Sequence[Find], title: str, premise: str, language: str
) -> Made:
    """The model, which writes the greeting, is told no secret and no belief."""
    said = await asyncio.to_thread(lambda: [each for _, each in confirmed(finds)])
    concepts = await asyncio.to_thread(lambda: _concepts(ledger_of(finds), said))
    made = await make_world(proposer, Setting(title, premise, language=language, concepts=concepts))
    text = await asyncio.to_thread(_with_sentences, made.files[WORLD_FILE], said)
    return Made(made.files | {WORLD_FILE: text}, made.notes)


def _concepts(ledger: Ledger, said: Sequence[Extract]) -> list[Concept]:
    told = defaultdict[str, list[str]](list)
    edges = defaultdict[str, list[Edge]](list)
    years = defaultdict[str, dict[str, int]](dict)
    for each in said:
        id = ledger.id_of(each.subject)
        if each.sort == "event":
            for name in dict.fromkeys((*each.people, each.place)):
                told[ledger.id_of(name)].append(each.text)
        elif each.relation == FACT:
            told[id].append(each.text)
        elif each.relation in YEARS:
            years[id][each.relation] = int(each.text)
        elif each.sort == "claim" and _is_current(ledger, each):
            if relation(each.relation).names or each.relation == STATUS:
                edges[id].append(Edge(relation=each.relation, to=each.text))
            else:
                phrase = relation(each.relation).phrase
                aspect = f"{each.subject} {phrase}" if each.relation in RELATIONS else f"{phrase}:"
                told[id].append(f"{aspect[0].upper()}{aspect[1:]} {each.text.rstrip('.')}.")
    return [
        Concept(
            name=entity.name,
            kind=entity.kind,
            definition=" ".join(dict.fromkeys(filter(None, (entity.about, *told[id])))),
            aliases=entity.aliases,
            edges=tuple(edges[id]),
            since=years[id].get("since"),
            until=years[id].get("until"),
        )
        for id, entity in ledger.entities.items()
    ]


def _is_current(ledger: Ledger, said: Extract) -> bool:
    value = ledger.id_of(said.text) if relation(said.relation).names else said.text
    return ledger.truth.holds(ledger.id_of(said.subject), said.relation, value)


def _with_sentences(text: str, said: Sequence[Extract]) -> str:
    """Rules are always sent. Who knows what, and what is about no entity, are facts and secrets."""
    world = data_of(text)
    taken = {id for part in ("entries", "facts") for id in world.get(part, ())}
    patch = defaultdict[str, dict[str, Any]](dict)

    def add(part: str, stem: str, value: Any) -> None:
        taken.add(id := plain.new_id(stem, taken, stem))
        patch[part][id] = value

    for each in said:
        sentence, people = plain.line(each.text), [*map(plain.name, each.people)]
        held = {"known_by": people} if people else {}
        if each.sort == "rule":
            add("entries", "rule", f"A rule of this world: {sentence}\n")
        elif each.stance == "secret":
            about = {"about": [plain.name(each.subject)]} if each.subject else {}
            add("secrets", "secret", {"text": sentence, **about, **held})
        elif each.stance == "believes":
            belief = f"Believed by {', '.join(people)}, and perhaps untrue: {sentence}"
            add("facts", "belief", {"text": belief, **held})
        elif each.sort == "knowledge":
            add("facts", "known", {"text": sentence, **held})
        elif each.sort == "event" or (each.relation == FACT and not each.subject):
            add("facts", each.sort if each.sort == "event" else FACT, {"text": sentence})
    written = edited(text.encode(), patch) if patch else text.encode()
    assert written is not None, "A made world is YAML in block style, which can be added to."
    return written.decode()


def install_world(works: Works, id: str, made: Made, title: str, data_dir: Path) -> None:
    """Each time it is a new world, so none that has been edited is written over."""
    folder = free_place(slug(title), data_dir)
    write_folder({name: holding(text) for name, text in made.files.items()}, folder)
    works.commit(id, [Installed(world=world_id(folder), remarks=made.notes)])
