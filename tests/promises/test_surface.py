"""Whatever a release offered is still offered."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Literal

import pytest
import typer
from promises.surface import HOW, Schemas, command_tree, compare, offered, python_tree, recorded
from pydantic import create_model
from typer.main import get_command


@pytest.fixture(scope="module")
def now():
    return offered()


def test_nothing_is_taken_away_or_newly_required(now):
    broken, _ = compare(recorded(), now)
    assert not broken, "\n".join(["A release promised otherwise:", *broken])


def test_all_that_is_offered_is_recorded(now):
    _, new = compare(recorded(), now)
    assert not new, "\n".join([f"To promise these for good, run `{HOW}`:", *new])


@pytest.mark.parametrize(
    "path",
    [
        "commands > book > write > --chapters",
        "routes > SOCKET /api/stories/{}/socket",
        "routes > GET /api/stories/{}/steps > ?count",
        "routes > GET /api/stories > 200 > :array > :object > title",
        "routes > POST /api/personas > body > :object > description",
        "websocket commands > :type=greet > fresh",
        "websocket messages > :type=update > status > :object > ending",
        "world > :object > variables > :object > * > :object > max_change",
        "playtest > :object > steps > :array > :object > continue",
        'models.json > :object > roles > :object > keys > ="referee"',
        "environment > TALELOOM_METRICS_TOKEN",
        "problem codes > unknown-variable",
        "agent file > :object > temperature",
        "python > begin_story > seed",
    ],
)
def test_each_part_of_the_real_surface_is_watched(now, path):
    less = deepcopy(now)
    *way, last = path.split(" > ")
    tree = less["tree"]
    for label in way:
        tree = tree.get(label) or tree[f"{label}!"]
        tree = less["shapes"][tree] if isinstance(tree, str) else tree
    taken = tree.pop(last)
    [broken], new = compare(now, less)
    assert broken.endswith(f"> {last} is gone") and not new
    assert compare(less, now) == ([], [broken.removesuffix(" is gone")])
    tree[f"{last}!"] = taken
    assert compare(now, less) == ([broken.replace("is gone", "is now required")], [])


def test_the_next_release_s_world_names_every_key(now):
    def words(tree):
        return {word for key, sub in tree.items() for word in (key.rstrip("!"), *words(sub))}

    keys = {word for word in words(now["tree"]["world"]) if word.isidentifier()}
    text = (Path(__file__).parent / "sources/worlds/every-key/world.yaml").read_text("utf-8")
    assert len(keys) > 100 and keys - set(re.findall(r"(\w+):", text)) == set()


def _model(name="Seat", **fields):
    shapes, schema = {}, create_model("Room", seat=create_model(name, **fields)).model_json_schema()
    return {"tree": Schemas(schema["$defs"], shapes, True).tree(schema), "shapes": shapes}


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        ({"name": "Chair", "row": (Literal["a", "b"], "a")}, None),
        ({"row": (Literal["a", "b", "c"], "a"), "number": (int, 0)}, None),
        ({"row": (Literal["a"], "a")}, 'row > ="b" is gone'),
        ({"row": Literal["a", "b"]}, "row is now required"),
        ({"row": (Literal["a", "b"], "a"), "number": int}, "number is now required"),
    ],
)
def test_a_changed_model_is_judged(changed, broken):
    found, _ = compare(_model(row=(Literal["a", "b"], "a")), _model(**changed))
    assert found == ([f":object > seat > :object > {broken}"] if broken else [])


def test_a_changed_function_or_command_is_judged():
    def sail(port: str = "Quay", knots: int = 3): ...
    def swapped(knots: int = 3, port: str = "Quay"): ...
    def insistent(port: Annotated[str, typer.Option()], knots: int = 3): ...

    def of_command(function):
        app = typer.Typer(add_completion=False)
        app.command()(function)
        return command_tree(get_command(app))

    def broken(tree, function):
        return compare({"tree": tree(sail)}, {"tree": tree(function)})[0]

    assert broken(python_tree, swapped) == [
        "knots > in place 1 is gone",
        "port > in place 0 is gone",
    ]
    assert "port is now required" in broken(python_tree, insistent)
    assert broken(of_command, swapped) == []
    assert broken(of_command, insistent) == ["--port is now required"]
