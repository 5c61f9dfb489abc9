import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError
from taleloom.ui.cli import app


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("TALELOOM_DATA_DIR", str(tmp_path / "data"))
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path / "here/home"))


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_a_new_world_is_clean_passes_its_playtest_and_exports_whole():
    assert run("new", "mill").exit_code == 0
    assert run("check", "mill").output == "mill: no problems.\n"
    assert run("test", "mill").output.endswith("1 passed, 0 failed\n")
    assert run("export", "mill", "-o", "mill.zip").output == "Wrote mill to mill.zip\n"


def test_its_first_line_leads_an_editor_to_the_schema():
    run("new", "mill")
    lead, _, file = Path("mill/world.yaml").read_text("utf-8").splitlines()[0].partition("=")
    assert lead == "# yaml-language-server: $schema"
    assert json.loads(Path("mill", file).read_bytes()) == json.loads(run("spec", "--schema").output)


@pytest.mark.parametrize(
    ("name", "folder", "title"),
    [
        ("Night Train", "Night Train", None),
        ("夜の汽車", "夜の汽車", None),
        ("Ada's #3, {{user}}", "Ada's #3, {{user}}", None),
        ('Act 1: "Go"', "act-1-go", None),
        ("no", "no", None),
        ("null", "null", None),
        ("007", "007", None),
        ("-x", "-x", None),
        ("con", "con-world", None),
        ("???", "world", None),
        ("a\nformat: 2", "a-format-2", None),
        ("長" * 300, "長" * 40, None),
        ("sanatorium", "sanatorium", None),
        ("stories/new/The Mill/", "stories/new/The Mill", "The Mill"),
        ("~/mill", "home/mill", "mill"),
        (".", ".", "here"),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_any_name_gives_a_world_and_commands_that_work(name, folder, title):
    output = run("new", "--", name).output
    package = load_world(Path(folder))
    assert (package.world.name, package.warnings) == (title or name, ())
    (check,) = (line for line in output.splitlines() if line.startswith("  taleloom check"))
    result = run(*shlex.split(check, comments=True)[1:])
    assert result.output.startswith((title or name)[:1])
    assert result.output.endswith(": no problems.\n")


@pytest.mark.parametrize("taken", ["mill", "mill/world.yaml", "mill/notes.txt"])
def test_nothing_is_overwritten(taken):
    Path(taken).parent.mkdir(exist_ok=True)
    Path(taken).write_text("mine")
    with pytest.raises(LoadError, match="nothing was written"):
        run("new", "mill")
    assert {path: path.read_text() for path in Path().rglob("*") if path.is_file()} == {
        Path(taken): "mine"
    }


def test_a_blank_name_is_refused():
    result = run("new", " ")
    assert result.exit_code == 2 and "needs a name" in result.output
    assert list(Path().iterdir()) == []
