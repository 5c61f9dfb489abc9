import json
import re

import pytest
import yaml
from pydantic import BaseModel, ConfigDict

from support.world_files import HEAD, MILL, brief, problems_at, problems_in, save, world_of
from taleloom.spec.loading import load_model, load_world, read_yaml
from taleloom.spec.problems import LoadError


def indented_with(text, unit):
    return re.sub(r"^(  )+", lambda found: unit * (len(found[0]) // 2), text, flags=re.M)


SAVED = {
    "hard spaces": indented_with(MILL, "\xa0 ").replace("name: ", "name:\xa0"),
    "markers": f"---\n{MILL}...\n---\n",
    "json": json.dumps(load := yaml.safe_load(MILL), indent="\t"),
    "dumped": yaml.safe_dump(load, width=20, sort_keys=False),
    "flow": yaml.safe_dump(load, width=30, default_flow_style=True, sort_keys=False),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_world_is_the_same_however_it_was_saved(tmp_path, way):
    clean = load_world(save(tmp_path, MILL))
    saved = load_world(save(tmp_path, SAVED[way]))
    assert (saved.world, saved.warnings) == (clean.world, ())


def test_text_stays_text(tmp_path):
    world = world_of(
        tmp_path,
        """
        language: no
        entries:
          007: {text: null, keywords: [on, 12:30, 007, 1.10, null, 2024-01-01]}
        variables: {code: 007, on: true, count: 7, word: no, time: 12:30, quoted: {type: text, start: "7"}}
        description: ~
        author: null
        """,
    )
    assert (world.language, world.description, world.author) == ("no", "", "")
    assert world.entries["007"].text == "null"
    assert world.entries["007"].keywords == ("on", "12:30", "007", "1.10", "null", "2024-01-01")
    starts = {id: variable.start for id, variable in world.variables.items()}
    assert starts == {
        "code": "007", "on": True, "count": 7, "word": "no", "time": "12:30", "quoted": "7",
    }  # fmt: skip


PROSE = [
    "Room #3",
    "灯塔 🕯 #3 is dark",
    "#1 fan",
    "Clue: a vial",
    "Day 1: dawn: cold",
    "Beware:",
    "*sighs* He leaves.",
    "*sighs*",
    "*sighs",
    "**Bold** move",
    "[OOC] Hello",
    "[OOC]",
    "[OOC: be brief]",
    "{{user}} wakes.",
    "{{user}}",
    "{{user}}: Hello.",
    '"Hello," she said.',
    '"Hello," she said. "It\'s late."',
    "'Tis the night",
    "& so it goes",
    "!Hola amigo",
    "> He said so",
    "@home",
    "`code` here",
    "% of it",
]
PLACES = [
    ("description: {}", lambda world: world.description),
    ("greetings:\n  - {}", lambda world: world.greetings[0].text),
    ("entries:\n  a: {}", lambda world: world.entries["a"].text),
    ("entries:\n  a:\n    place: top\n    text: {}", lambda world: world.entries["a"].text),
    (
        "rules:\n  a:\n    when: every turn\n    then:\n      - notify: {}",
        lambda world: world.rules["a"].then[0].notify,
    ),
]


@pytest.mark.parametrize(("template", "read"), PLACES)
@pytest.mark.parametrize("prose", PROSE)
def test_prose_is_shown_corrected_and_the_correction_works(tmp_path, prose, template, read):
    lines = (HEAD + template.format(prose)).split("\n")
    [problem] = problems_at(save(tmp_path, "\n".join([*lines, "author: Me"])))
    assert (problem.line, problem.code, problem.severity) == (len(lines), "needs-quotes", "error")
    lines[-1] = re.match(" *", lines[-1])[0] + problem.hint.removeprefix("Write: ")
    assert read(load_world(save(tmp_path, "\n".join(lines))).world) == prose


@pytest.mark.parametrize(
    ("line", "corrected"),
    [
        ("a: {text: Pay, then go, place: top}", 'a: {text: "Pay, then go", place: top}'),
        ("a: {text: One, two, three}", 'a: {text: "One, two, three"}'),
        ("a: {text: Hi {{user}}, place: top}", 'a: {text: "Hi {{user}}", place: top}'),
        ("a: {text: x, keywords: [orc, #vault]}", 'a: {text: x, keywords: [orc, "#vault"]}'),
        ("a: Clue: a vial   # mine", 'a: "Clue: a vial"   # mine'),
        ('a: "C:\\Users"', "a: 'C:\\Users'"),
        ("a: 'It's late'", 'a: "It\'s late"'),
        ('a: "Never closed', 'a: "Never closed"'),
        ("a: He said\n    only This: go", 'a: "He said only This: go"'),
    ],
)
def test_only_what_needs_quotes_gets_them(tmp_path, line, corrected):
    [problem] = problems_in(tmp_path, f"entries:\n  {line}\n  b: Fine.\n")
    assert (problem.line, problem.hint) == (4, f"Write: {corrected}")


def test_every_kind_of_problem_is_told_at_once(tmp_path):
    problems = problems_in(
        tmp_path,
        """
        description: Clue: a vial
        theme:
          accent: #aa0000
        entries:
          a: *sighs* again
          b: |
            Fine: *all* of "this" #3
          a: Twice.
          c: {text: x, keyword: y}
        rules:
          r:
            when: player says "room #3"
            then:
              - note += "key: brass"
              - play: nothing
        """,
    )
    assert brief(problems) == [
        (3, "needs-quotes"), (5, "needs-quotes"), (7, "needs-quotes"), (10, "duplicate-key"),
        (11, "unknown-key"), (14, "needs-quotes"), (16, "needs-quotes"), (17, "unknown-track"),
    ]  # fmt: skip
    assert "lines 7 and 10" in problems[3].message


def test_real_comments_raise_no_alarm(tmp_path):
    world = world_of(
        tmp_path,
        """
        description: A tale # 3 acts
        author: Me   #1 of many
        entries: #none yet
        variables:
          hp: 5 #3 hits
          mood: calm #start
          word: "Room" #3
        rules:
          r:
            when: every turn #always
            then: hp -= 1 #ouch
        """,
    )
    assert (world.description, world.author) == ("A tale", "Me")


def test_a_hash_that_may_be_a_comment_is_only_a_warning(tmp_path):
    [problem] = problems_in(tmp_path, "description: Open the #vault door")
    assert problem.severity == "warning"
    assert problem.hint.endswith('description: "Open the #vault door"')


@pytest.mark.parametrize(
    ("body", "line", "code", "says"),
    [
        ("entries:\n  a: x\n\tb: y", 5, "bad-indent", "tab"),
        ("entries:\n    a: x\n  b: y", 5, "bad-indent", "b: y"),
        ("entries:\n  a:\n    text: x\n      place: top", 6, "bad-indent", "place: top"),
        ("entries:\n  a: x\n  b:y\n  c: z", 5, "bad-yaml", "b: y"),
        ("entries:\n  a: x\nand some more\ntags: a", 5, "bad-yaml", "no key"),
        ("tags: [a, b,\nauthor: x\nlanguage: y", 3, "bad-yaml", "bracket"),
        ("tags: [a, b\nauthor: x", 3, "bad-yaml", "tags: [a, b]"),
        ("theme: {font: sans\nauthor: x", 3, "bad-yaml", "{font: sans}"),
        ("entries:\n  a: {text: x, keywords: [a}", 4, "bad-yaml", "bracket"),
        ("theme:\n  <<: *base", 4, "unknown-anchor", "&base"),
        ("---\nname: Other", 4, "bad-yaml", "second document"),
        ("author: \x07", 3, "bad-character", "U+0007"),
        ("author: &me x\ndescription: *mee", 4, "unknown-anchor", "'me'"),
        ("varaibles: {a: 1}", 3, "unknown-key", "'variables'"),
        ("entries:\n  a:\n    content: x", 5, "unknown-key", "'text'"),
        ("variables:\n  a: {start: 1, min:0}", 4, "unknown-key", "min: 0"),
        ("variables:\n  a: {gold: 1}", 4, "unknown-key", "under `start`"),
        ("entries:\n  a:\n    place: top", 4, "missing-key", "`text`"),
        ("entries:\n  a: {text: x, place: tpo}", 4, "bad-choice", "'top'"),
        ("entries:\n  a: {text: x, depth: -1}", 4, "out-of-range", "at least 0"),
        ("entries:\n  a: {text: x, enabled: maybe}", 4, "wrong-type", "true or false"),
        ("entries:\n  - a\n  - b", 3, "wrong-type", "not a list"),
        ("rules:\n a:\n  when: turn 1\n  then:\n   tell: x\n   turn: 1", 8, "unknown-key", "turn"),
        ("variables:\n  a:5", 3, "wrong-type", "a space"),
        ("variables:\n  a:\n    start:5", 4, "bad-yaml", "a space"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_on_its_line(tmp_path, body, line, code, says):
    [problem] = problems_at(save(tmp_path, HEAD + body))
    assert (problem.line, problem.code) == (line, code)
    assert says in str(problem)


@pytest.mark.parametrize(
    ("data", "line", "code"),
    [
        (b"", 1, "empty-file"),
        (b"just words", 1, "unknown-format"),
        (b"name: A playtest\nsteps: [{action: wait}]", 1, "unknown-format"),
        (b"{\\rtf1 format: 1}", 1, "bad-encoding"),
        ("format: 1\nname: Café\n".encode("cp1252"), 2, "bad-encoding"),
        (b"format: 2\nname: x", 1, "unknown-format"),
    ],
)
def test_a_file_that_is_no_world(tmp_path, data, line, code):
    assert brief(problems_at(save(tmp_path, data))) == [(line, code)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"format": 1,\n"name": "x",\n"tags": [\n"a",\n{}]}', (5, "wrong-type")),
        ('{"format": 1,\n"name": "x",\n"name": "y"}', (3, "duplicate-key")),
        ('{"format": 1,\n"name": "x"\n"tags": []}', (3, "bad-json")),
        ('{"spec": "a card", "data": {}}', (1, "unknown-format")),
        ('{"format": 1, "name": "x",\n"variables": {"a": NaN}}', (2, "wrong-type")),
    ],
)
def test_json_problems_have_lines(tmp_path, text, expected):
    assert brief(problems_at(save(tmp_path, text, "world.json"))) == [expected]


def test_json_may_have_comments_and_last_commas():
    text = b'// mine\n{"a": ["http://x,]", /* one\nmore */ 2,],\n"b": 1,\n}'
    document = read_yaml(text, "s.json")
    assert (document.data, document.line(("b",))) == ({"a": ["http://x,]", 2], "b": 1}, 4)


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")
    say: str
    wait: float = 0


class Script(BaseModel):
    steps: list[Step]


def test_any_model_loads_from_lines_of_json():
    line = json.dumps({"say": "🕯 #3: go", "wait": 1.5})
    script = load_model(f"steps:\n  - {line}\n  - say: no\n".encode(), "s.yaml", Script)
    assert script.steps == [Step(say="🕯 #3: go", wait=1.5), Step(say="no")]


def test_any_model_gets_the_same_errors():
    with pytest.raises(LoadError) as raised:
        load_model(b"steps:\n  - sya: x\n  - {say: x, wait: long}\n", "s.yaml", Script)
    assert [str(problem) for problem in raised.value.problems] == [
        "s.yaml:2: error: 'sya' is not a key of item 1 of `steps`. Did you mean 'say'? "
        "[unknown-key]",
        "s.yaml:3: error: `wait` must be a number, not 'long'. Write a number. [wrong-type]",
    ]


def test_a_place_leads_to_its_line_or_the_nearest():
    document = read_yaml(b"steps:\n  - &a\n    say: x\n\n  - *a\n", "s.yaml")
    places = [("steps", 1), ("steps", 1, "say"), ("steps", 1, "gone"), ("steps", 9), ()]
    assert [document.line(place) for place in places] == [5, 3, 5, 1, 1]
