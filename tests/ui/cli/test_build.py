import json
import signal
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

from support.command import run_command
from support.inventor import Inventor, goal_of, job_of
from support.model_server import Hold, ModelServer, Refusal, Reply
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.studio.builder import Builds

PREMISE = "a drowned city ruled by bell-ringers"


class InventingServer(ModelServer):
    """The first review of a batch of several waits at `hold`, if there is one."""

    def __init__(self):
        super().__init__(chunk_size=2000)
        self.inventor, self.hold, self.refusal = Inventor(), None, None

    @property
    def default(self):
        answer = self.refusal or self.inventor.answer(self.requests[-1].messages)
        if self.hold and not self.hold.reached.is_set() and '"concept": 2' in answer:
            return Reply(self.hold, answer)
        return answer

    @default.setter
    def default(self, _):
        pass


@pytest.fixture
def server():
    with InventingServer() as server:
        yield server


@pytest.fixture
def flags(server, tmp_path):
    model = "--base-url", server.base_url, "--model", "test", "--parallel", "1"
    return *model, "--data-dir", str(tmp_path / "data")


@pytest.mark.skipif(sys.platform == "win32", reason="It sends signals.")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_the_same_command_resumes_and_repeats_no_finished_call(server, flags, tmp_path, ending):
    server.hold = Hold()
    words = "build", PREMISE, "-o", str(tmp_path / "world"), "--concepts", "4", *flags
    command = [sys.executable, "-c", "from taleloom.ui.cli import main; main()", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert server.hold.reached.wait(30)
            process.send_signal(getattr(signal, ending))
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert "Writing concepts: 1 of 6" in said
    if ending == "SIGINT":
        assert process.returncode == 130
        assert "run the same command" in said and "Traceback" not in said
    assert not (tmp_path / "world").exists()
    done = run_command(*words)
    assert (done.returncode, done.stderr[:8]) == (0, "Resuming")
    repeated = [job_of(each) for each, n in Counter(server.inventor.prompts).items() if n > 1]
    assert repeated == ["scores"]
    assert len(goals := [*map(goal_of, server.inventor.asked("concept"))]) == len(set(goals)) == 6
    assert run_command("check", tmp_path / "world").returncode == 0
    assert "| 1 | 6 | 6 (100%) |" in (tmp_path / "world/build-report.md").read_text("utf-8")


def test_a_refusing_server_and_a_cap_each_say_how_to_go_on(server, flags, tmp_path):
    words = "build", PREMISE, "-o", tmp_path / "world", "--concepts", 2, *flags
    server.refusal = Refusal(401, "No.")
    refused = run_command(*words, "--max-cost", 0.001, "--prices", "1,4")
    assert refused.returncode == 1
    assert "costing about" in refused.stderr and "needs a key" in refused.stderr
    server.refusal = None
    capped = run_command(*words)
    assert "its cap is 0.001" in capped.stderr and "--max-cost" in capped.stderr
    id = capped.stderr.split("--resume ")[1][:8]
    assert id in run_command("build", "--resume", "nonsense", *flags).stderr
    report = json.loads(
        run_command("build", "--resume", id, "--max-cost", 1, "--json", *flags).stdout
    )
    assert (report["id"][:8], report["kept"], report["calls"]) == (id, 2, 11)
    assert report["cost"] == (report["prompt_tokens"] + 4 * report["reply_tokens"]) / 1e6
    assert load_world(tmp_path / "world").world.name == "Low Tide"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ((PREMISE, "-o", "."), "not empty"),
        ((PREMISE, "-o", "mine.txt"), "is a file"),
        ((PREMISE, "-o", "mine.txt/world"), "cannot be written"),
        ((PREMISE,), "name a folder"),
        ((" ", "-o", "new"), "what the world is about"),
        (("x" * 2001, "-o", "new"), "2000 characters"),
        ((PREMISE, "-o", "new", "--concepts", 1), "--concepts"),
        ((PREMISE, "-o", "new", "--max-tokens", 0), "--max-tokens"),
        ((PREMISE, "-o", "new", "--max-cost", 1), "needs --prices"),
        ((PREMISE, "-o", "new", "--prices", "nan,1"), "two prices"),
        ((PREMISE, "--resume", "a"), "has its premise"),
    ],
)
def test_bad_input_is_refused_before_any_call(server, flags, tmp_path, words, said):
    (tmp_path / "mine.txt").write_text("mine")
    done = run_command("build", *words, *flags, cwd=tmp_path)
    assert done.returncode and said in " ".join(done.stderr.replace("│", "").split())
    assert not server.requests


def test_an_estimate_needs_no_model_and_a_build_does(tmp_path):
    words = "build", PREMISE, "--concepts", 70, "--data-dir", tmp_path / "data"
    likely = json.loads(run_command(*words, "--estimate", "--json", "--prices", "1,1").stdout)
    assert (likely["tasks"], likely["cost"]) == (100, likely["tokens"] / 1e6)
    assert "No model has been chosen" in run_command(*words, "-o", tmp_path / "world").stderr


def test_the_tiny_model_builds_a_world_that_passes_check_and_plays(tmp_path):
    data, world = ("--data-dir", tmp_path / "data"), tmp_path / "world"
    words = PREMISE, "--concepts", 2, "--model", "embedded:tiny", "-o", world, "--json"
    done = run_command("build", *words, *data)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    with closing(Store(tmp_path / "data/taleloom.db")) as store:
        graph = Builds(store.works).graph(report["id"])
    kept = [node for node in graph.nodes if node.kept]
    assert len(kept) == 2 and graph.links
    lore = " ".join(entry.text for entry in load_world(world).world.entries.values())
    assert all(node.definition.startswith(node.name) and node.definition in lore for node in kept)
    assert run_command("check", world).returncode == 0
    played = run_command("test", world, *data)
    assert played.returncode == 0, played.stdout
