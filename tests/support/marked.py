"""A world, a story, a book and a build with markup in every text, each text labelled with its field."""

import json
import re
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from support import inventor
from support.ledgers import observe
from support.play import source
from support.shelved import put_chapter
from taleloom.runtime.canon.annotations import Summary
from taleloom.runtime.canon.ledger import Delta
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Act, Persona, Say, Setup
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_world
from taleloom.spec.panels import PanelType
from taleloom.spec.rule import VERBS
from taleloom.spec.sound import Track
from taleloom.spec.world import World
from taleloom.studio.books.books import Books
from taleloom.studio.books.origins import of_premise
from taleloom.studio.books.plans import Arc, Contract, Course, StoryEngine, changed
from taleloom.studio.books.records import Book, Steering
from taleloom.studio.builder import Builds, Order, run_build

TAGS = "</script></textarea>\"'><img src=/seen onerror=ran()><font color=red><!--[bold]x[/]"
MARKDOWN = "*it* &amp; [go](javascript:ran())"
ESCAPES = "\x1b[2J\x1b]0;x\x07\x9b1m"
# For a name, which has no room for more.
SHORT = "<img src=/seen onerror=ran()>"
# What the docs say is Markdown, or has emphasis.
NARRATION = {"reply", "Greeting.text", "World.description", "Notify.story", "End.end"}
NARRATION |= {"Rewrite.replace", "said", "typed", "Action.label", "chapter"}
# An id is shown with spaces for its hyphens.
_BLANK = re.compile(r"[\s-]")


def marked(label):
    return f"«{label} {TAGS} {MARKDOWN} {ESCAPES}»"


def labels_in(shown, markdown=NARRATION):
    """The labels of the texts that are shown. Fails on one that has lost anything but controls.

    Those labelled as in `markdown` may have been read as Markdown, which leaves their tags alone.
    """
    found = re.findall(r"«([\w.]+)([^«»]*)»", _BLANK.sub("", shown))
    for label, text in found:
        kept = TAGS if label in markdown else TAGS + MARKDOWN
        assert text.startswith(_BLANK.sub("", kept)) and "go" in text, f"{label}: {text}"
    return {label for label, _ in found}


def filled(model, **given):
    """Data for a pydantic model, with every text that is not given marked, however deep it lies."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    made = {
        key: _filling(field.annotation, f"{model.__name__}.{key}", field.is_required())
        for key, field in fields.items()
        if key not in given
    }
    return {key: value for key, value in (made | given).items() if value is not None}


def _filling(kind, label, required=False):
    origin, inner = get_origin(kind), get_args(kind)
    if kind is str:
        return marked(label)
    if origin is Literal:
        return inner[0] if required else None
    if origin in (Annotated, Union, UnionType):
        return next(filter(None, (_filling(each, label) for each in inner)), None)
    if origin in (tuple, list):
        return (one := _filling(inner[0], label)) and [one]
    if origin is dict:
        return (one := _filling(inner[1], label)) and {marked(f"{label}.key"): one}
    return filled(kind) if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def _parts(name, *many, **given):
    """Of the model that a field of `World` holds: one for each of `many`, or else for each id."""
    kind = World.model_fields[name].annotation
    model = next(
        each
        for each in (kind, *get_args(kind))
        if isinstance(each, type) and not get_origin(each) and issubclass(each, BaseModel)
    )
    if many:
        return [filled(model, **each) for each in many]
    return {id: filled(model, **each) for id, each in given.items()}


def world():
    """What is written out here is what cannot be marked: colours, files, patterns and references."""
    variable = {"color": None, "book": None, "options": None, "fields": None}
    shows = {"bar": "health", "text": "mood", "image": "", "grid": "bag"}
    shows |= {"relationships": "crew", "map": "place", "web": ""}
    panel = {"color": None, "actions": None, "max": None, "field": None, "travel": None}
    panel |= {"source": None, "html": "<p>A page.</p>", "css": None, "js": None}
    passage = {"notify": marked("Notify.story"), "style": "story"}
    then = [filled(VERBS["notify"], image=None), passage, "health += 1"]
    then += [filled(VERBS[verb]) for verb in ("tell", "instruct")]
    return filled(
        World,
        format=1,
        lenient=True,
        cover=None,
        assets=None,
        ui=None,
        theme=_parts("theme", {"accent": None})[0],
        audio=_parts("audio", {"tracks": {"hum": filled(Track, type="bgm")}})[0],
        entries=_parts("entries", always={"book": None, "outlet": None}),
        variables=_parts(
            "variables",
            health=variable | {"start": 5, "min": 0, "max": 9},
            mood=variable | {"start": marked("mood")},
            word=variable | {"start": marked("Variable.start")},
            bag=variable | {"start": [marked("Panel.items.key")]},
            crew=variable | {"start": {marked("Panel.people.key"): 1}},
            place=variable | {"start": marked("Panel.places.key")},
        ),
        panels=_parts(
            "panels", *(panel | {"type": it, "variable": shows[it]} for it in get_args(PanelType))
        ),
        actions=_parts("actions", poke={}, pick={"choose": "bag"}),
        rules=_parts(
            "rules",
            each={"when": "every turn", "book": None, "else": None, "then": then},
            last={"when": "action poke", "book": None, "else": None}
            | {"then": [filled(VERBS["end"], epilogue=None)]},
        ),
        captures=_parts("captures", aside={"tag": "aside"}),
        rewrites=_parts("rewrites", sign={"find": "/SIGN/"}),
    )


def write_world(folder):
    folder.mkdir(exist_ok=True)
    (path := folder / "marked.json").write_text(json.dumps(world()), encoding="utf-8")
    return path


def _delta():
    name = marked("name")
    return {
        "entities": [{"name": name, "kind": "person", "about": marked("about")}],
        "claims": [{"subject": name, "relation": "status", "value": marked("claim")}],
        "events": [{"summary": marked("event"), "actors": [name]}],
        "threads": [{"title": marked("thread")}],
    }


async def story(store, path, world_id=""):
    """Of the world at `path`: a turn and an action, with a journal and a checkpoint."""
    model = ScriptedModel()
    model.replies += [marked("reply")] * 2
    setup = Setup(persona=Persona(SHORT, marked("persona.about")), note=marked("note"))
    told = await Story.begin(store, load_world(path), source(model), setup, world_id)
    await told.play(Say(marked("said")))
    await observe(told, _delta())
    summary = Summary(marked("summary"))
    await told.canon.annotate(lambda canon: [canon.chronicle.drawn_from(0, 1, summary)])
    await told.save_checkpoint("one", marked("checkpoint"))
    await told.play(Act("pick", marked("Panel.items.key")))
    store.catalog.rename(told.id, marked("title"))
    await told.close()
    return told.id


def book(store):
    books = Books(store.works)
    id = books.create(Steering(**filled(Steering, style=None)), of_premise())
    put_chapter(books, id, marked("Contract.title"), marked("chapter"), Delta(**_delta()))
    engine, contract = StoryEngine(**filled(StoryEngine)), Contract(**filled(Contract))
    arc = filled(Arc, number=1, first_chapter=1)
    course = Course(**filled(Course, arc=arc))

    def planned(book):
        draft = changed(book.draft, contract=contract, course=course)
        return changed(book, engine=engine, draft=draft)

    store.works.amend(id, Book, planned)
    return id


async def build(store):
    id = Builds(store.works).create(Order(premise=marked("premise"), concepts=2))

    def concept(prompt):
        written = inventor.concept(prompt)
        definition = f"{written['definition']} {marked('definition')}"
        return {"name": f"{written['name']} {SHORT}", "definition": definition, "edges": []}

    brief = inventor.brief("") | {"title": marked("brief.title"), "tone": marked("brief.tone")}
    await run_build(
        store.works, id, source(inventor.Inventor(brief=lambda _: brief, concept=concept))
    )
    return id
