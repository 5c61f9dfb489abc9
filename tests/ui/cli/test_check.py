import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from support.world_files import HEAD, MILL, save
from taleloom.ui.cli.check import check


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(check)
    return lambda *words: CliRunner().invoke(app, [*map(str, words), "--data-dir", str(tmp_path)])


def test_a_sound_world_gets_one_line(run, tmp_path):
    result = run(save(tmp_path, MILL))
    assert (result.exit_code, result.output) == (0, "The Mill at Öst: no problems.\n")


def test_a_warning_is_shown_and_passes(run, tmp_path):
    path = save(tmp_path, HEAD + "actions: {go: Go}")
    result = run(path)
    assert result.exit_code == 0
    assert result.output.startswith(f"{path}:3: warning: ")
    assert result.output.endswith("Test: 1 warning.\n")


def test_an_error_fails(run, tmp_path):
    path = save(tmp_path, HEAD + "autor: Me\nactions: {go: Go}")
    result = run(path)
    assert result.exit_code == 1
    assert result.output.startswith(f"{path}:3: error: ")
    assert result.output.endswith("Found 1 error and 1 warning.\n")


def test_json(run, tmp_path):
    path = save(tmp_path, HEAD + "autor: Me")
    result = run(path, "--json")
    problem = {
        "code": "unknown-key",
        "message": "'autor' is not a key at the top of this file.",
        "hint": "Did you mean 'author'?",
        "severity": "error",
        "at": ["autor"],
        "file": str(path),
        "line": 3,
    }
    assert (result.exit_code, json.loads(result.output)) == (
        1,
        {"ok": False, "problems": [problem]},
    )


def test_a_world_is_found_by_name(run, tmp_path):
    (tmp_path / "worlds").mkdir()
    save(tmp_path / "worlds", MILL, "mill.yaml")
    assert json.loads(run("mill", "--json").output) == {"ok": True, "problems": []}
    result = run("mil")
    assert result.exit_code == 1
    assert "Did you mean 'mill'?" in result.output


def test_a_world_cannot_steer_the_terminal(run, tmp_path):
    result = run(save(tmp_path, 'format: 1\nname: "a\\e[2J\\nb"'))
    assert result.output == "a\\x1b[2J\\nb: no problems.\n"


def test_it_starts_without_what_only_other_commands_need(tmp_path):
    main = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from taleloom.ui.cli import main; main()"
    command = sys.executable, "-c", main, "check", save(tmp_path, MILL)
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    loaded = set(output.split())
    heavy = {"asyncio", "rich", "numpy", "sqlalchemy", "fastapi", "openai", "PIL", "pygame"}
    assert "no problems" in output and "taleloom.spec.checks" in loaded
    assert not loaded & {*heavy, "taleloom.runtime.models", "taleloom.rules", "taleloom.studio"}
