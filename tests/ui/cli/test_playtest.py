import json
import socket
import subprocess
import sys

import pytest

from support.command import run_command

WORLD = (
    "format: 1\nname: Mill\ngreetings: 水車.\nvariables: {hp: 10}\nsettings: {reply_length: 16}\n"
)
TURN = 'steps:\n  - {say: a, reply: "A. [hp: -1] [mana: +1]"}\n'


@pytest.fixture
def taleloom(tmp_path):
    (tmp_path / "world.yaml").write_text(WORLD, encoding="utf-8")

    def run(*words, script=None, apart=False):
        if script:
            (tmp_path / "s.yaml").write_text(script, encoding="utf-8")
            words = ("test", "world.yaml", "s.yaml", *words)
        if not apart:
            return run_command(*words, "--data-dir", "data", cwd=tmp_path)
        main = "from taleloom.ui.cli import main; main()"
        command = [sys.executable, "-c", main, *words, "--data-dir", "data"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr
        return done

    return run


def test_json_gives_a_line_for_the_opening_and_each_step(taleloom):
    done = taleloom("--json", "--prompts", script=TURN, apart=True)
    opening, turn = map(json.loads, done.stdout.splitlines())
    assert opening == {
        **{"text": "水車.", "state": {"hp": 10}, "ending": None, "prompt": None},
        **{key: [] for key in ("fired", "notices", "refused", "sounds", "playing")},
    }
    assert (turn["state"], turn["refused"][0]["source"]) == ({"hp": 9}, "[mana: +1]")
    assert turn["prompt"][-1]["role"] == "user" and done.returncode == 0


def test_every_kind_of_expectation_can_fail_and_says_where(taleloom):
    wrong = {
        **{"text": "B.", "text_has": "B", "text_lacks": "A", "state": {"hp": 3, "hpp": 1}},
        **{
            "fired": "x",
            "notices": "x",
            "refused": 0,
            "sounds": "x",
            "playing": "x",
            "ending": "x",
        },
        **{"prompt_has": "ZZ", "prompt_lacks": "hp", "prompt_order": ["hp: 10", "水車"]},
    }
    step = json.dumps({"say": "a", "reply": "A. [mana: +1]", "expect": wrong})
    done = taleloom(script=f"{TURN}  - {step.replace('hp: 10', 'hp: 9')}\n")
    assert done.returncode == 1 and 's.yaml:3: step 2, say "a"' in done.stdout
    assert [key for key in wrong if f"    {key}" not in done.stdout] == []
    for detail in ("state.hp: expected 3, got 9", "Did you mean 'hp'?", "[mana: +1] was refused"):
        assert detail in done.stdout


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("steps: [{say: a}]", "Add `reply:`"),
        ("steps: [{say: a, undo: 1}]", "has say and undo"),
        ("steps: [{sayy: a}]", "Did you mean 'say'?"),
        ("steps: [{regenerate: A.}]", "has not replied yet"),
        ("steps: [{wait: 1, reply: A.}]", "was not asked"),
        ("steps: [{wait: 1, expect: {prompt_lacks: x}}]", "no prompt"),
        ("state: {hp: lots}\nsteps: []", "not a number"),
    ],
)
def test_a_bad_script_names_the_cause(taleloom, script, cause):
    done = taleloom(script=script)
    assert done.returncode == 1 and cause in done.stdout + done.stderr


def test_mistakes_on_the_command_line_name_the_cause(taleloom):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        mistakes = {
            ("test", "sanatorum"): "Did you mean 'sanatorium'?",
            ("test", "world.yaml"): "has no playtests",
            ("test", "world.yaml", "absent.yaml"): "absent.yaml",
            ("test", "sanatorium", "--live"): "--live needs a model",
            ("test", "sanatorium", "--referee"): "--referee needs a model",
            ("chek", "world.yaml"): "check",
            ("--no-open", "--port", str(taken.getsockname()[1])): "is in use",
        }
        for words, cause in mistakes.items():
            done = taleloom(*words)
            assert done.returncode and cause in done.stderr


def test_live_has_the_real_tiny_model_narrate(taleloom):
    done = taleloom("--json", "--live", "--model", "embedded:tiny", script=TURN, apart=True)
    turn = json.loads(done.stdout.splitlines()[1])
    assert turn["text"] not in ("", "A.") and done.returncode == 0
    assert turn["narration_seconds"] > 0 and turn["referee_seconds"] > 0
