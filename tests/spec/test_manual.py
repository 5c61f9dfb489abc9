"""The creator's manual stays true: its examples load, and it names all that the format has."""

import re
from pathlib import Path

import pytest

from taleloom.spec.expressions import FUNCTIONS
from taleloom.spec.loading import load_world
from taleloom.spec.rule import VERBS, Rule
from taleloom.spec.triggers import Form, Trigger
from taleloom.spec.variables import Variable
from taleloom.spec.world import Action, Entry, Greeting, Theme, World, WorldSettings

MANUAL = (Path(__file__).parents[2] / "docs" / "worlds.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


def section(heading):
    return MANUAL.partition(f"# {heading}\n")[2].partition("\n##")[0]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_loads_without_a_warning(example, tmp_path):
    head = "" if example.startswith("format:") else "format: 1\nname: Example\n"
    path = tmp_path / "example.yaml"
    path.write_text(head + example, encoding="utf-8")
    assert load_world(path).warnings == ()


@pytest.mark.parametrize(
    ("heading", "models"),
    [
        ("Top level", [World, WorldSettings, Theme]),
        ("Greetings", [Greeting]),
        ("Entries", [Entry]),
        ("Variables", [Variable]),
        ("Actions", [Action]),
        ("Rules", [Rule]),
        ("Changes and verbs", VERBS.values()),
    ],
)
def test_a_section_names_every_key(heading, models):
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    assert {key for key in keys if f"`{key}`" not in section(heading)} <= {"extras"}


def test_every_function_is_described():
    assert [name for name in FUNCTIONS if f"`{name}(" not in section("Expressions")] == []


def test_the_table_of_triggers_shows_every_form():
    cells = re.findall(r"^\| (`.*?) \|", section("Triggers"), re.MULTILINE)[1:]
    shown = {type(Trigger(when).form) for cell in cells for when in re.findall("`(.*?)`", cell)}
    assert shown == set(Form.__args__)
