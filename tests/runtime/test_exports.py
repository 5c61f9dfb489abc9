"""A story leaves as Markdown, JSON or a chat log, and the last two come back."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from support.play import begin, package, source
from taleloom.runtime.archive import copy_story, read_archive
from taleloom.runtime.branches import nodes
from taleloom.runtime.exports import export
from taleloom.runtime.imports import import_file, story_from
from taleloom.runtime.library import BUNDLED, installed_worlds
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Act, Persona, Revise, Say, Setup
from taleloom.runtime.story import Story
from taleloom.runtime.transcript import transcript
from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError

pytestmark = pytest.mark.on_both

WORLD = """
    cover: cover.svg
    character: Odile
    greetings: [Dawn., Dusk.]
    variables: {hp: 10, bag: [rope], secret: {start: HIDDEN, player: hidden}}
    actions: {rest: {label: Rest}}
    rules:
      rest: {when: action rest, then: [hp += 1, {notify: You doze., style: story}]}
      die: {when: hp <= 0, then: {end: You fall.}}
    """


@pytest.fixture
async def story(store):
    model = ScriptedModel()
    model.replies += ["A. [hp: -1]", "Other *A*. [bag: push 鍵]", "B.", "C\u2028c. [hp: -20]"]
    world = replace(package(WORLD), media={"cover.svg": lambda: b"<svg/>"})
    story = await Story.begin(store, world, source(model), Setup(persona=Persona("Tam")), "test")
    await story.play(Say("a"))
    (first,) = await story.regenerate()
    (second,) = await story.play(Say("b"))
    await story.save_checkpoint("one", "Left behind")
    await story.rewind(second.id)
    await story.play(Act("rest"))
    await story.play(Revise(first.id, "said", "mended\n\ntwice"))
    await story.play(Say("c"))
    await story.set_note("Rain.")
    await story.accept(Say("unanswered"))
    return story


def everything(store, id):
    """All of a story but the ids of its steps."""
    whole = store.whole(id)
    found = nodes(whole.package.world, whole.tree, whole.line, whole.checkpoints)
    number = {node.id: number for number, node in enumerate(found)}
    tree = [(number.get(n.parent), n.model_dump(exclude={"id", "parent"})) for n in found]
    media = {name: read() for name, read in whole.package.media.items()}
    world = whole.package.world.dump()
    return tree, whole.line.state, whole.setup, whole.pending, whole.calls, world, media


async def brought_in(store, file, data_dir):
    arrival = import_file(file, data_dir)
    return arrival, await story_from(arrival.waiting, arrival.path.name, store, data_dir)


async def test_markdown_reads_as_the_story_does(store, story):
    store.catalog.rename(story.id, "Tam's #1 / try")
    file = export(store.whole(story.id), "markdown")
    assert file.name == "tams-1-try.md"
    assert file.content.decode().split("\n\n") == [
        *("# Tam's \\#1 / try", "Dawn.", "> mended\n>\n> twice", "Other *A*.", "> *Rest*"),
        *("You doze.", "> c", "C\nc.", "---", "You fall.\n"),
    ]


async def test_markup_stays_text_in_markdown(store):
    markup = r"<img src=x> \<b> \\<i> ![a](https://example.com/a.png) [b](javascript:c)"
    story = await begin(store, WORLD, markup)
    await story.play(Say(markup))
    store.catalog.rename(story.id, markup)
    page = MarkdownIt().render(export(store.whole(story.id), "markdown").content.decode())
    assert page.count("&lt;img src=x&gt;") == 3
    assert not [tag for tag in ("<img", "<b>", "<i>", "<a") if tag in page]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_json_comes_back_with_every_branch_and_its_world(store, story, tmp_path, encoding):
    data = json.loads(export(store.whole(story.id), "json").content)
    text = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (file := tmp_path / "story.json").write_text(text, encoding=encoding)
    arrival, id = await brought_in(store, file, tmp_path)
    assert (arrival.kind, arrival.outcome) == ("story", "written")
    assert everything(store, id) == everything(store, story.id)
    assert load_world(arrival.path).media["cover.svg"]() == b"<svg/>"
    assert (await brought_in(store, file, tmp_path))[0].outcome == "found"
    with pytest.raises(LoadError, match="taleloom import"):
        load_world(file)


@pytest.mark.parametrize(
    "world", [path.parent for path in BUNDLED.glob("*/world.yaml")], ids=lambda path: path.name
)
async def test_a_story_of_a_bundled_world_joins_it(store, tmp_path, world):
    story = await Story.begin(store, load_world(world), source(None), source=world.name)
    (file := tmp_path / "story.json").write_bytes(export(store.whole(story.id), "json").content)
    arrival, id = await brought_in(store, file, tmp_path)
    assert (arrival.path, installed_worlds(tmp_path)) == (world, {})
    assert everything(store, id) == everything(store, story.id)


async def test_a_copy_has_every_branch_and_goes_its_own_way(store, story):
    before = everything(store, story.id)
    copy = await Story.open(store, copy_story(store, story.id), source(None))
    assert everything(store, copy.id) == before
    await copy.restore_checkpoint("one")
    await copy.undo()
    await copy.swipe(0)
    assert copy.line.head.text == "A." and everything(store, story.id) == before


async def test_a_chat_log_comes_back_with_its_swipes_and_note(store, story, tmp_path):
    content = export(store.whole(story.id), "jsonl").content
    assert b"HIDDEN" not in content and b"[hp" not in content
    assert all(map(json.loads, content.decode().splitlines()))
    (file := tmp_path / "chat.jsonl").write_bytes(content)
    whole = store.whole((await brought_in(store, file, tmp_path))[1])

    def read(line):
        return [(p.said, p.text) for p in transcript(line.since(0)) if p.said or p.text]

    assert read(whole.line) == read(story.line)
    assert [step.text for step in whole.tree if step.depth == 1] == ["A.", "Other *A*."]
    assert (whole.setup.note, whole.setup.persona.name) == ("Rain.", "Tam")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(taleloom_story=2), "newer Taleloom"),
        (lambda data: data["steps"].pop(0), "steps.0 has no place"),
        (lambda data: data.update(head="gone"), "names a step that is missing"),
        (lambda data: data["steps"][1]["changes"][0].update(part="x"), "steps.1 has changes"),
        (lambda data: data["world"]["variables"].pop("hp"), "other variables"),
        (lambda data: data["steps"][0].update(inputs=[]), "steps.0 has no place"),
        (lambda data: data["steps"][0]["snapshot"].update(turn=10**30), "too large"),
        (lambda data: data["checkpoints"][0].update(turn=10**30), "too large"),
        (lambda data: data["calls"][0].update(reply_tokens=-(10**30)), "too large"),
        (lambda data: data.pop("setup"), "setup: Field required"),
    ],
)
async def test_a_damaged_file_is_refused_by_its_cause(store, story, tmp_path, damage, cause):
    data = json.loads(export(store.whole(story.id), "json").content)
    damage(data)
    (file := tmp_path / "story.json").write_text(json.dumps(data))
    with pytest.raises(LoadError, match=cause):
        import_file(file, tmp_path)
    assert installed_worlds(tmp_path) == {}


async def test_any_damage_is_refused_or_leaves_a_story_that_opens(store, story, tmp_path):
    chance, file = random.Random(0), tmp_path / "story.json"
    content = export(store.whole(story.id), "json").content
    file.write_bytes(content[: len(content) // 2])
    with pytest.raises(LoadError, match="damaged"):
        read_archive(file)
    opened = 0
    for _ in range(150):
        holder = data = json.loads(content)
        key = chance.choice([*data, *["steps"] * 20])
        while holder[key] and isinstance(holder[key], dict | list) and chance.random() < 0.9:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice([None, "", "x", -1, 10**30, 1.5, [], [0], {}, {"a": 1}])
        file.write_text(json.dumps(data))
        with suppress(LoadError):
            id = (await brought_in(store, file, tmp_path))[1]
            with (await Story.open(store, id, source(None))).watch() as events:
                assert events.get_nowait().steps
            opened += bool(everything(store, id) and export(store.whole(id), "markdown"))
    assert 0 < opened < 150


async def test_a_story_that_was_a_chat_log_comes_back_from_json(store, story, tmp_path):
    (file := tmp_path / "chat.jsonl").write_bytes(export(store.whole(story.id), "jsonl").content)
    _, chat = await brought_in(store, file, tmp_path)
    (file := tmp_path / "story.json").write_bytes(export(store.whole(chat), "json").content)
    assert everything(store, (await brought_in(store, file, tmp_path))[1]) == everything(
        store, chat
    )
