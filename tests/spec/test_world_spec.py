"""`WORLD_SPEC.md` stays true: its examples run, and it says what the code has, and no more."""

import ast
import inspect
import re
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel
from typer.testing import CliRunner

from support.world_files import problems_at, problems_in, save, world_of
from support.world_spec import PLAYTESTS, WORLDS, column, section
from taleloom.directives import parse_reply
from taleloom.runtime.playtest import Script
from taleloom.spec import macros
from taleloom.spec.effects import Operation
from taleloom.spec.evaluate import BUILT_IN_NAMES
from taleloom.spec.expressions import FUNCTIONS, Assignment, Expression
from taleloom.spec.reference import meanings
from taleloom.spec.rule import VERBS
from taleloom.spec.sound import BUILTIN_SOUNDS
from taleloom.spec.triggers import Form, Trigger
from taleloom.spec.world import World
from taleloom.ui.cli import app


def keys_in(annotation, path):
    """Every key's path, with its field."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        verb = next((verb for verb, model in VERBS.items() if model is annotation), "")
        for name, field in annotation.model_fields.items():
            key = field.alias or name
            at = ".".join(filter(None, (path, verb * (key != verb), key)))
            if key != "extras" or not path:
                yield at, field
            yield from keys_in(field.annotation, at)
    for each in inner:
        yield from keys_in(each, path + {dict: ".ID", tuple: "[]"}.get(origin, ""))


def words_of(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [word for each in get_args(annotation) for word in words_of(each)]


KEYS = dict([*keys_in(World, ""), *keys_in(Script, "playtest")])


def test_every_key_is_in_its_own_section():
    assert KEYS.keys() - meanings().keys() == set()


def test_no_section_has_a_key_that_the_format_lacks():
    # Items, people and places share a table, whose rows say which they are for.
    shared = re.compile(r"(?<=panels\[\]\.)(items|people|places)(?=\.ID)")
    assert {shared.sub("", key) for key in meanings()} == {shared.sub("", key) for key in KEYS}


def test_a_row_gives_the_words_that_its_key_takes_its_default_and_whether_it_is_required():
    for path, field in KEYS.items():
        meaning = meanings()[path]
        assert [word for word in words_of(field.annotation) if f"`{word}`" not in meaning] == []
        default = None if field.is_required() or field.default_factory else field.default
        default = default[0] if default and isinstance(default, tuple) else default
        written = ["true" if default is True else str(default)] if default else []
        assert re.findall(r"Default: `(.*?)`", meaning) == written, path
        if path.rpartition(".")[2] not in VERBS and path != "variables.ID.start":
            assert meaning.startswith("Required.") == field.is_required(), path


@pytest.mark.parametrize("example", WORLDS, ids=range(len(WORLDS)))
def test_an_example_loads_without_a_warning(example, tmp_path):
    assert problems_at(save(tmp_path, example)) == []


def test_the_playtests_pass(tmp_path):
    (tmp_path / "tests").mkdir()
    for name, text in {"world.yaml": WORLDS[0], **PLAYTESTS}.items():
        save(tmp_path, text, name)
    result = CliRunner().invoke(app, ["test", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert f"{len(PLAYTESTS)} passed" in result.output


def around(line):
    """A world in which the line has its usual place."""
    key = line.partition(":")[0]
    variables = "variables:\n  coins: 1\n  bag: []\n  place: cellar\n"
    rule = {"when": "when: action go", "then": "then: coins += 1"}
    top = {"actions": "actions: {go: Go}"}
    if key == "crew":
        variables += f"  {line}\n"
    else:
        (rule if key in ("when", "if", "then") else top)[key] = line
    lines = [*top.values(), "rules:", "  go:", *(f"    {each}" for each in rule.values())]
    return variables + "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("wrong", "right"), list(zip(column("YAML traps"), column("YAML traps", 1), strict=True))
)
def test_a_trap_is_one_and_its_correction_is_sound(wrong, right, tmp_path):
    assert problems_in(tmp_path, around(wrong))
    assert problems_in(tmp_path, around(right)) == []


def test_every_form_of_trigger_is_shown():
    assert {type(Trigger(when).form) for when in column("Triggers")} == set(get_args(Form))


def test_every_function_is_shown_as_it_can_be_called():
    calls = column("Functions")
    assert {str(Expression(call)).partition("(")[0] for call in calls} == set(FUNCTIONS)


def test_the_expressions_and_changes_can_be_read():
    assert set(BUILT_IN_NAMES) < {str(Expression(each)) for each in column("Expressions", 1)}
    assert len({Assignment(each).operation for each in column("Changes")}) == 4


def test_every_built_in_sound_is_listed():
    listed = re.findall(r"^- `\w+`: (.*)", section("Sound"), re.M)
    assert sorted(re.findall(r"\w+", " ".join(listed))) == sorted(BUILTIN_SOUNDS)


def test_every_macro_is_shown_and_known(tmp_path):
    cases = ast.walk(ast.parse(inspect.getsource(macros)))
    with_arguments = {case.value.value for case in cases if isinstance(case, ast.MatchValue)}
    names = {*with_arguments, *macros.CAST_MACROS, *macros._FROM_CAST, *macros._FIXED, "if"}
    shown = " ".join(column("Macros"))
    assert with_arguments
    assert names - set(re.findall(r"\{\{(\w+)", shown.lower())) == set()
    world = f"""
    variables: {{health: 1, lit: false, crew: {{start: {{ada: {{trust: 1}}}}}}}}
    entries:
      ID: {{outlet: NAME, text: An entry.}}
      other: "{{{{outlet::NAME}}}}"
    actions: {{go: {{choose: [a]}}}}
    rules:
      go:
        when: [action go, player says "go"]
        then: {{tell: "{shown}"}}
    """
    assert problems_in(tmp_path, world) == []


def test_every_operation_is_shown_in_a_directive_that_is_read(tmp_path):
    world = world_of(
        tmp_path,
        "variables: {health: 1, mood: a, lit: false, bag: [], crew: {start: {ada: {trust: 1}}}}",
    )
    effects = []
    for directive in column("Directives"):
        reply = parse_reply(f"Words. {directive}", world)
        assert reply.text == "Words."
        effects += reply.effects
    assert len(effects) == len(column("Directives"))
    assert [effect for effect in effects if hasattr(effect, "reason")] == []
    assert {getattr(effect, "operation", "set") for effect in effects} == set(get_args(Operation))
