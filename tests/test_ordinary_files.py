"""Each kind of file, however it was saved, is read the same or refused with its cause and line."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

import pytest
import yaml

from support.cards import card, lore
from support.foreign_files import CHAT, LOREBOOK, YUMINA, unpacked, zipped
from support.prose_samples import ENGLISH
from support.world_files import MILL, brief, problems_in, save, world_of
from taleloom.runtime.playtest import read_script
from taleloom.spec.loading import load_model, load_world, read_yaml
from taleloom.spec.loading.files import Folder
from taleloom.spec.loading.text import decode_prose
from taleloom.spec.problems import LoadError
from taleloom.spec.saving.tidy import tidy
from taleloom.spec.saving.yamltext import to_yaml
from taleloom.studio.agents.agent import read_agent
from taleloom.studio.books.plans import Contract, Course, Plan, StoryEngine
from taleloom.studio.notes.importing import read_source
from taleloom.studio.style.samples import fingerprint_of_file

WORLD = MILL.replace(", 水车", "")
PLAYTEST = """\
name: "Östa"
steps:
  - say: Hello
    reply: Mind the step.
    expect:
      refused: 1
"""
AGENT = """\
---
role: specialist
description: "Östa"
kinds:
  - dish
temperature: 1
---
You cook. Answer like this:

```json
{}
```
"""
NOTES = "# People\n\nÖsta keeps the ferry.\n\n## Bo\n\n- Bo is tall.\n  - He rows.\n"
ENGINE = """\
experience: "Östa"
situation: A flood
opposition: The river
scarcity: Dry bread
failure_cost: The mill
exhaustion:
  - The water falls
"""
ARC = """\
arc:
  number: 1
  title: "Östa"
  goal: Cross
  resistance: The weir
  cost: A boat
  conditions: [{text: She crosses}]
  first_chapter: 1
  finale: true
directions:
  - text: She stays
    status: supported
"""
CONTRACT = """\
title: "Östa"
viewpoint: Bo
cast:
  - Bo
place: The weir
goal: Cross
obstacle: Water
choice: Boat or rope
changes: [{subject: Bo, relation: has, value: a rope, ends: false}]
payoff: Over
next_pressure: Night
loss: The boat
conflict: escape
retells: 2
"""
BEATS = """\
idea: "Östa"
beats:
  - actor: Bo
    action: Throws a rope
    reaction: It holds
"""


def played(path):
    package = load_world(path)
    # What a foreign file said is kept as it was spelled, for exporting.
    return without_extras(package.world.dump()), package.chat


def without_extras(data):
    if not isinstance(data, dict):
        return data
    return {key: without_extras(item) for key, item in data.items() if key != "extras"}


def in_folder(path):
    return played(path.parent)


def in_zip(path):
    return played(save(path.parent, zipped({f"A/{path.name}": path.read_bytes()}), "A.ZIP"))


def of_book(model):
    return lambda path: load_model(path.read_bytes(), path.name, model)


def notes(path):
    source = read_source("Notes", path.read_bytes())
    return source.digest, [(chunk.headings, chunk.text) for chunk in source.chunks]


def as_json(data):
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


class Kind(NamedTuple):
    name: str
    text: str
    read: Callable

    @property
    def syntax(self):
        return "json" if self.text.startswith("{") else "yaml"


KINDS = {
    "world": Kind("mill.yaml", WORLD, played),
    "folder": Kind("world.yaml", WORLD, in_folder),
    "zip": Kind("world.yaml", WORLD, in_zip),
    "json world": Kind("mill.json", as_json(yaml.safe_load(WORLD)), played),
    "card": Kind("a.json", as_json(card(lore("Östa.", "eel", insertion_order=5))), played),
    "lorebook": Kind("a.json", as_json(LOREBOOK | {"name": "Östa"}), played),
    "yumina": Kind("a.json", as_json(YUMINA | {"name": "Östa"}), played),
    "chat": Kind(
        "a.jsonl",
        "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in CHAT[1::2] + [{"mes": "x"}] * 3),
        played,
    ),
    "playtest": Kind("a.yaml", PLAYTEST, lambda path: read_script(path.read_bytes(), path.name)),
    "agent": Kind("cook.md", AGENT, lambda path: read_agent(Folder(path.parent), path.name, {})),
    "notes": Kind("a.md", NOTES, notes),
    "style": Kind(
        "a.txt", f"Östa. {ENGLISH}\n", lambda path: fingerprint_of_file("a", path.read_bytes())
    ),
    "engine": Kind("a.yaml", ENGINE, of_book(StoryEngine)),
    "arc": Kind("a.yaml", ARC, of_book(Course)),
    "contract": Kind("a.yaml", CONTRACT, of_book(Contract)),
    "beats": Kind("a.yaml", BEATS, of_book(Plan)),
}  # fmt: skip
FOREIGN = ("card", "lorebook", "yumina", "chat")
PROSE = ("notes", "style")
KEY = re.compile(r'^( *(?:- )?"?)([a-z_]+)(?="?:)', re.M)
# Starting values are left out: there, quotes decide the type.
NUMBER = re.compile(r'\b((?!start|trust|flour)\w+"?: )(\d+)(?=[,}\n])')


def fenced(kind):
    language = "markdown" if kind.name.endswith((".md", ".txt")) else kind.syntax
    return f"Sure! Here it is:\n\n```{language.upper()}\n{kind.text}```\n\nnote: tell me more!\n"


def tabbed(kind):
    return re.sub(r"^(  )+", lambda found: "\t" * (len(found[0]) // 2), kind.text, flags=re.M)


def other_case(kind):
    if kind.syntax == "yaml":
        return KEY.sub(lambda found: found[1] + found[2].title(), kind.text)
    return re.sub(r'"\w+"(?=:)', lambda found: found[0].upper(), kind.text)


SAME = {
    "BOM": lambda kind: kind.text.encode("utf-8-sig"),
    "CRLF": lambda kind: kind.text.replace("\n", "\r\n"),
    "CR": lambda kind: kind.text.replace("\n", "\r"),
    "CR CR LF": lambda kind: kind.text.replace("\n", "\r\r\n"),
    "UTF-16": lambda kind: kind.text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 LE, no BOM": lambda kind: kind.text.encode("utf-16-le"),
    "UTF-16 BE, no BOM": lambda kind: kind.text.encode("utf-16-be"),
    "UTF-32": lambda kind: kind.text.encode("utf-32"),
    "tabs": tabbed,
    "no last line end": lambda kind: kind.text.rstrip(),
    "fence": lambda kind: f"````\n{kind.text}````",
    "fence and talk": fenced,
    "fence and talk, from Notepad": lambda kind: fenced(kind).replace("\n", "\r\n").encode("utf-16"),
    "TRUE": lambda kind: re.sub(r"(?<=\w: )(true|false)", lambda it: it[0].upper(), kind.text),
    "quoted numbers": lambda kind: NUMBER.sub(r'\1"\2"', kind.text),
}  # fmt: skip


def read(folder, kind, content):
    return kind.read(unpacked(folder, {kind.name: content}) / kind.name)


def refusal(folder, kind, content):
    with pytest.raises(LoadError) as raised:
        read(folder, kind, content)
    return raised.value.problems


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("name", KINDS)
def test_a_file_is_the_same_however_it_was_saved(tmp_path, name):
    kind = KINDS[name]
    clean = read(tmp_path, kind, kind.text)
    for way, saved in SAME.items():
        assert read(tmp_path, kind, saved(kind)) == clean, way
    assert read(tmp_path / "B", kind._replace(name=kind.name.upper()), kind.text) == clean


@pytest.mark.parametrize("name", KINDS)
def test_an_older_encoding_is_named_at_its_line(tmp_path, name):
    kind = KINDS[name]
    [problem] = refusal(tmp_path, kind, kind.text.encode("cp1252"))
    assert (problem.code, problem.line) == ("bad-encoding", line_of(kind.text, "Ö"))


@pytest.mark.parametrize("name", [name for name in KINDS if name not in PROSE])
def test_curly_quotes_are_named_at_their_line(tmp_path, name):
    kind = KINDS[name]
    curled = re.sub(r'"([^"\n]*)"', r"“\1”", kind.text)
    first = refusal(tmp_path, kind, curled)[0]
    assert (first.line, "curly" in first.message) == (line_of(curled, "“"), True)


@pytest.mark.parametrize("name", [name for name in KINDS if name not in PROSE])
def test_keys_in_another_case_are_read_or_named(tmp_path, name):
    kind = KINDS[name]
    if name in FOREIGN:
        assert read(tmp_path, kind, other_case(kind)) == read(tmp_path, kind, kind.text)
    else:
        first = refusal(tmp_path, kind, other_case(kind))[0]
        line = kind.text.count("\n", 0, KEY.search(kind.text).start()) + 1
        assert (first.line, "lower case" in first.hint) == (line, True)


def test_a_choice_in_another_case_is_named(tmp_path):
    [problem] = refusal(tmp_path, KINDS["arc"], ARC.replace("supported", "Supported"))
    assert (problem.line, problem.hint) == (12, "It is in lower case: write 'supported'.")


def test_speech_keeps_its_curly_quotes_and_a_list_is_shown_corrected(tmp_path):
    world = world_of(tmp_path, "greetings:\n  - “Late.”\n  - text: “Well”\nauthor: “Bo” Ek")
    assert [each.text for each in world.greetings] == ["“Late.”", "“Well”"]
    [problem] = problems_in(tmp_path, "tags: [“wet, cold”, ‘Bo’s’]")
    assert problem.hint == 'Write: tags: ["wet, cold", "Bo’s"]'
    assert read_yaml(to_yaml({"name": "“Lucky”"}).encode(), "a.yaml").data == {"name": "“Lucky”"}


@pytest.mark.parametrize("start", ['"10"', '{start: "true"}', '{start: {ida: {trust: "1"}}}'])
def test_a_starting_value_that_quotes_make_text_is_named(tmp_path, start):
    assert brief(problems_in(tmp_path, f"variables:\n  a: {start}")) == [(4, "quoted-value")]
    written = to_yaml(tidy(load_world(tmp_path / "world.yaml").world))
    assert load_world(save(tmp_path, written)).warnings == ()


def test_of_several_fences_only_a_sure_one_is_taken():
    one, command = "```yaml title=a\nname: a\n```\n", "Run:\n```sh\ntaleloom a\n```\n"
    assert read_yaml((command + one).encode(), "a.yaml").line(("name",)) == 6
    with pytest.raises(LoadError, match=r"a\.yaml:5: error: A code fence"):
        read_yaml(f"{one}And a test:\n{one}".encode(), "a.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "# Songs\n\n```text\nRow.\n```\n",
        "The riddle:\n\n```\nWhat runs?\n```\n",
        "```text\nRow.\n```\nThen:\n```\nRest.\n```\n",
        f"{ENGLISH}\n\n```text\nRow.\n```\n",
    ],
    ids=range(4),
)
def test_prose_keeps_a_fence_of_its_own(text):
    assert decode_prose(text.encode(), "a.md") == text
