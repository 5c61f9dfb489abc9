"""Typed edits change what they name, and leave the rest of the text as it was."""

import copy
import random
from difflib import SequenceMatcher
from itertools import pairwise
from textwrap import dedent

import pytest
from pydantic import TypeAdapter

from support.world_files import HEAD, MILL
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.library import BUNDLED
from taleloom.spec.saving.editing import data_of
from taleloom.spec.saving.restating import same
from taleloom.spec.saving.starting import template
from taleloom.spec.world import World
from taleloom.studio.editing import DraftEdit, apply_edits, examine, package_of
from taleloom.studio.editing.merging import merged
from taleloom.studio.editing.playtests import run_playtest
from taleloom.studio.editing.shorthands import expanded

EDITS = TypeAdapter(list[DraftEdit])
ODD = """\
%YAML 1.1
---
# Above all.
format: 1
"name": 'It''s odd'   # beside
tags:
- one   # first
# above two
-   two
-
  three
description: >-
    Folded over
    two lines.

greetings:
  - |+
    Kept.

  - name: Plain and
      continued
    text: |2
        Indented.
      Less so.
entries: &all
  ? long
  : {text: "a, b", keywords: [x, # why x
      y,
      z,
    ]}
  empty:
  # About base.
  base: &base
    text: &words Shared words.
      # under the words
    keywords: &keys [k]
  twin: *base
  child:
    <<: *base
    also_any: *keys
    name: !!str 12

  last: *words
variables:
  grid:
    start:
      - - 1
        - 2
      - [a: 1, {b: 2}]
  none: {}
...
"""
VALUES = [
    *(
        "word",
        "007",
        "no",
        "5",
        "",
        " lead",
        "a: b # c",
        "*x",
        "{{user}}",
        "水车 🐉",
        "null",
        "a, b",
    ),
    *("Two\nlines\n", "Two\n\nparts", "Ends\n\n", "  deep\nless\n", "tab\there\r\n", "a\u2028b"),
    *("long " * 40, "# not a comment\n# at all\n", 0, -3, 2.5, 1e-9, True, False, [], {}),
    *(["a", 1], [["x"], {"k": "v"}], {"k": {"deep": ["Text\nmore\n"]}, "n": 1}),
]


def edit(text, *edits):
    return apply_edits({"world.yaml": text}, EDITS.validate_python(edits))["world.yaml"]


def put(at, value):
    return {"op": "put", "at": place(at), "value": value}


def op(name, at, **more):
    return {"op": name, "at": place(at), **more}


def place(at):
    return [int(key) if key.isdecimal() else key for key in at.split("/")]


def read(text):
    return expanded(data_of(text), [World])


def places(data, at=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*at, key), data
            yield from places(data[key], (*at, key))


def any_edit(chance, data):
    """An edit, and the same done to `data` by hand."""
    at, holder = chance.choice(list(places(data)))
    key, value = at[-1], copy.deepcopy(chance.choice(VALUES))
    kind = chance.choice(["put", "put", "add", "remove", "move", "rename"])
    if kind == "remove":
        del holder[key]
        return {"op": kind, "at": at}
    if kind == "move":
        to = chance.randrange(len(holder))
        if isinstance(holder, list):
            holder.insert(to, holder.pop(key))
        return {"op": kind, "at": at, "to": to}
    if kind == "put":
        holder[key] = value
        return {"op": kind, "at": at, "value": value}
    if isinstance(holder, list):
        holder.insert(key, value)
        return {"op": "insert", "at": at[:-1], "index": key, "value": value}
    name = f"{chance.choice(['new', '0', 'a: b', '名'])}{chance.randrange(10**6)}"
    if kind == "rename" and len(at) > 3:
        holder[name] = holder.pop(key)
        return {"op": kind, "at": at, "to": name}
    holder[name] = value
    return {"op": "put", "at": (*at[:-1], name), "value": value}


def changed_lines(before, after):
    opcodes = SequenceMatcher(None, before.split("\n"), after.split("\n"), False).get_opcodes()
    return [n for kind, a, b, _, _ in opcodes if kind != "equal" for n in range(a + 1, b + 1)]


SMALL = {"odd": ODD, "mill": MILL, "template": template("Oven")["world.yaml"]}
LARGE = {path.parent.name: path.read_text("utf-8") for path in BUNDLED.glob("*/world.yaml")}


@pytest.mark.parametrize("name", [*SMALL, *sorted(LARGE)])
def test_any_run_of_edits_reads_back_as_meant(name):
    for seed in range(6 if name in SMALL else 1):
        chance, text = random.Random(seed), (SMALL | LARGE)[name]
        for _ in range(8 if name in SMALL else 5):
            meant = read(text)
            asked = any_edit(chance, meant)
            try:
                new = edit(text, asked)
            except RefusedError as error:
                pytest.fail(f"{seed} {asked} {error}\n{text}")
            assert same(read(new), expanded(meant, [World]), ordered=False), (seed, asked, new)
            text = new


@pytest.mark.parametrize("name", sorted(LARGE))
def test_an_edit_touches_only_the_lines_of_its_own_part(name):
    text, chance = LARGE[name], random.Random(1)
    found = examine({"world.yaml": text})
    parts = [pair for pair in pairwise(found.outline) if len(pair[0].at) == 2]
    for part, following in chance.sample(parts, 3):
        inside = [at for at, _ in places(read(text)) if list(at[:2]) == part.at]
        new = edit(text, {"op": "put", "at": chance.choice(inside), "value": "Other\nwords\n"})
        lines = changed_lines(text, new)
        assert lines
        assert part.line <= lines[0] <= lines[-1] <= max(following.line - 1, part.line)
    there_and_back = (
        put("entries/zz", {"text": "A\nB\n", "keywords": ["a"]}),
        op("remove", "entries/zz"),
    )
    assert edit(text, *there_and_back) == text
    assert edit(text, put("rules", found.data["rules"])) == text


@pytest.mark.parametrize(
    ("before", "edits", "after"),
    [
        ("player: Ida   # who\n", [put("player", "007")], 'player: "007"   # who\n'),
        ('player: "Ida"\n', [put("player", "Jo")], 'player: "Jo"\n'),
        ("entries:\n  a: Hi\n", [put("entries/a/text", "Ho")], "entries:\n  a: Ho\n"),
        (
            "entries:\n  a: |  # why\n    Hi\n",
            [put("entries/a/keywords", ["x"])],
            "entries:\n  a:\n    text: |  # why\n      Hi\n    keywords: [x]\n",
        ),
        (
            "entries:\n    a: |\n        Hi\n\n    b: x\n",
            [put("entries/a", {"text": "Hi\nHo\n"})],
            "entries:\n    a: |\n        Hi\n        Ho\n\n    b: x\n",
        ),
        (
            "entries:\n  a: {if: x,  text: Hi}\n",
            [put("entries/a/text", "Hi\nHo\n")],
            "entries:\n  a:\n    if: x\n    text: |\n      Hi\n      Ho\n",
        ),
        ("tags: [ a,  b ]\n", [op("insert", "tags", value="c, d")], 'tags: [ a,  b, "c, d" ]\n'),
        (
            "entries:\n  # About a.\n  a: x\n\n  # About b.\n  b: y  # so\n",
            [op("move", "entries/b", to=0)],
            "entries:\n  # About b.\n  b: y  # so\n\n  # About a.\n  a: x\n",
        ),
        (
            "entries:\n  a: x\n\n  # The rest.\n  b: y\n  c: z\n",
            [op("remove", "entries/b"), op("remove", "entries/none"), op("remove", "ui/entry")],
            "entries:\n  a: x\n\n  # The rest.\n  c: z\n",
        ),
        (
            "variables:\n  a: &m {min: 0, max: 5}\n  b:\n    <<: *m\n  c: *m\n",
            [put("variables/a/max", 9)],
            "variables:\n  a: &m {min: 0, max: 9}\n  b:\n    <<: *m\n    max: 5\n"
            "  c: {min: 0, max: 5}\n",
        ),
        (
            "entries:\n  a: Clue: a vial\n  b: x\nrulez: 1\n",
            [put("entries/b/text", "y")],
            "entries:\n  a: Clue: a vial\n  b: y\nrulez: 1\n",
        ),
        ("author: a\nauthor: b\n", [put("player", "c")], "author: a\nauthor: b\nplayer: c\n"),
        ("player: Ida", [put("author", "Jo")], "player: Ida\nauthor: Jo"),
        ("player: Ida", [put("author", "Jo\n")], "player: Ida\n\nauthor: |\n  Jo\n"),
        ("entries:\n\ta: x\n", [put("player", "Jo")], "entries:\n\ta: x\nplayer: Jo\n"),
        ("entries:\n", [put("entries/a/text", "x")], "entries:\n  a: {text: x}\n"),
    ],
)
def test_the_text_stays_as_its_author_would_have_it(before, edits, after):
    assert edit(HEAD + before, *edits) == HEAD + after


def test_a_fence_and_the_words_around_it_stay():
    text = f"Here it is:\n```yaml\n{HEAD}```\nEnjoy!\n"
    assert edit(text, put("player", "Jo")) == text.replace("Test\n", "Test\nplayer: Jo\n")


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (put("name/x", 1), "single value"),
        (op("move", "greetings/0", to=2), "no position `2`"),
        (op("remove", "greetings/7"), "no position `7`"),
        (op("rename", "variables/calm", to="flour"), "`flour` is taken"),
        (op("rename", "variables/nobody", to="x"), "no such key"),
        (op("insert", "entries", value=1), "not a list"),
        (put("name", "x") | {"file": "ui/index.tsx"}, "no such YAML file"),
        ({"op": "write", "text": None}, "cannot do without"),
        *(
            ({"op": "write", "file": name, "text": ""}, "plain, free name")
            for name in ("../a.yaml", "ui/../../a.ts", "tests/a.txt", "ui/.a.ts", "World.yaml")
        ),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(asked, reason):
    with pytest.raises(RefusedError, match=reason):
        edit(MILL, asked)


def test_yaml_that_cannot_be_read_has_no_data_and_takes_no_edit():
    text = HEAD + "entries:\n    a: x\n  b: y\n"
    found = examine({"world.yaml": text})
    assert (found.data, found.playable, found.problems[0].line) == (None, False, 5)
    with pytest.raises(RefusedError, match="line 5 must be mended"):
        edit(text, put("name", "x"))


def test_a_world_with_errors_still_has_data_costs_and_names():
    body = """
        entries:
          a: 007
          b: {keywords: no, text: Words, enabled: no, if: helth > 1}
        variables:
          crew: {start: {ada: {trust: 1}}, guide: Who is aboard.}
        rules:
          r: {when: every turn, then: {emit: dark}, chance: 30%, oncee: true}
    """
    found = examine({"world.yaml": HEAD + dedent(body).lstrip(), "tests/a.yaml": "steps: [{}]"})
    assert found.data["entries"] == {
        "a": {"text": "007"},
        "b": {"keywords": ["no"], "text": "Words", "enabled": False, "if": "helth > 1"},
    }
    assert found.data["rules"]["r"]["then"] == [{"emit": "dark"}]
    assert [(p.file, p.line, p.at) for p in found.problems if p.severity == "error"] == [
        ("world.yaml", 5, ["entries", "b", "if"]),
        ("world.yaml", 9, ["rules", "r", "oncee"]),
        ("tests/a.yaml", 1, ["steps", 0]),
    ]
    assert "world.yaml:9: error: 'oncee' is not a key" in found.report
    assert {"at": ["variables", "crew"], "line": 7} in [part.model_dump() for part in found.outline]
    assert found.names["paths"] == ["crew", "crew.ada", "crew.ada.trust"]
    assert found.names["events"] == ["dark"]
    assert found.tokens.always == ["a"]
    assert found.tokens.front > found.tokens.entries["a"] + 50


async def test_a_rename_is_followed_through_the_world_and_its_playtests():
    files = template("Oven")
    renames = {"variables/trust": "faith", "actions/feed": "give", "rules/feed": "start"}
    renames |= {"audio/tracks/chime": "ding", "variables/buns": "old buns"}
    edits = [op("rename", at, to=to) for at, to in renames.items()]
    new = apply_edits(files, EDITS.validate_python(edits))
    assert examine(new).problems == []
    assert new["world.yaml"].count("#") == files["world.yaml"].count("#")
    assert "The dragon's trust" in new["world.yaml"]
    name = "tests/friends.yaml"
    assert "[faith: +5]" in new[name]
    assert (await run_playtest(package_of(new), name, new[name])).passed
    assert not (await run_playtest(package_of(new), name, files[name])).passed


def test_merging_takes_both_changes_unless_they_touch():
    base = "a\nb\nc\nd\n"
    assert merged(base, "A\nb\nc\nd\n", "a\nB\nc\n") == "A\nB\nc\n"
    assert merged(base, "A\nb\nc\nd\n", "A\nb\nc\nD\n") == "A\nb\nc\nD\n"
    assert merged(base, base + "mine\n", base + "theirs\n") is None
    assert merged(base, "a\nd\n", "a\nb\nC\nd\n") is None
    mine, theirs = "A\nb\nmine\nd\n", "a\nb\ntheirs\nd\n"
    assert merged(base, mine, theirs) is None
    assert merged(base, mine, theirs, "theirs") == "A\nb\ntheirs\nd\n"
