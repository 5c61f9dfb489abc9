"""`taleloom explore`, and what `taleloom test` knows of invariants and coverage."""

import json
import os
import subprocess
import sys

import pytest

from support.command import run_command
from support.mill import mill

UNPAID = ("coins >= 6 and", "coins >= 4 and")


@pytest.fixture
def taleloom(tmp_path):
    def run(*words, **environment):
        if not environment:
            return run_command(*words, "--data-dir", "data", cwd=tmp_path)
        main = "from taleloom.ui.cli import main; main()"
        done = subprocess.run(
            [sys.executable, "-c", main, *words, "--data-dir", "data"],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
        )
        assert "Traceback" not in done.stderr
        return done

    return run


def test_a_finding_is_a_playtest_that_fails_until_the_world_is_mended(taleloom, tmp_path):
    mill(tmp_path, UNPAID)
    (tmp_path / "tests").mkdir()
    (mine := tmp_path / "tests" / "invariant-solvent.yaml").write_text("steps: []")
    found = taleloom("explore", ".", "--turns", "600", "-o", "tests")
    assert found.returncode == 1 and "The Mill: 1 finding in" in found.stdout
    assert "invariant-solvent-2.yaml" in found.stdout and mine.read_text() == "steps: []"

    failed = taleloom("test", ".")
    assert failed.returncode == 1
    assert 'action "buy"\n    invariant solvent: `coins >= 0` is false (coins is -' in failed.stdout

    mill(tmp_path)
    mended = taleloom("test", ".", "--coverage")
    assert mended.returncode == 0 and "1 of 11 rules, 0 of 3 entries" in mended.stdout


def test_the_same_seed_gives_the_same_report_in_any_process(taleloom, tmp_path):
    mill(tmp_path, UNPAID)
    words = "explore", ".", "--turns", "150", "--json", "--seed"
    first, again = (taleloom(*words, "7", PYTHONHASHSEED=hashes).stdout for hashes in "12")
    assert first == again
    report = json.loads(first)
    assert not report["ok"] and report["coverage"]["rules"]["total"] == 11
    assert set(report["findings"][0]) == {"kind", "id", "message", "why", "playtest", "file"}


def test_a_sound_world_exits_with_0_in_spite_of_an_unreadable_playtest(taleloom, tmp_path):
    mill(tmp_path)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "bad.yaml").write_text("steps: 3")
    done = taleloom("explore", ".", "--turns", "1200")
    assert done.returncode == 0 and "bad.yaml cannot be read" in done.stderr
    assert "nothing found" in done.stdout and "2 of 2 endings" in done.stdout


def test_coverage_lists_what_no_playtest_reaches(taleloom, tmp_path):
    mill(tmp_path)
    start = "state: {opened: true, lit: true}\nsteps:\n"
    (tmp_path / "a.yaml").write_text(start + "- {say: 'Farewell, miller', reply: A bell.}")
    (tmp_path / "b.yaml").write_text("steps: [{action: carry}, {action: buy}]")
    said = taleloom("test", ".", "a.yaml", "b.yaml", "--coverage").stdout
    assert "3 of 11 rules, 2 of 3 entries, 1 of 6 actions, 1 of 2 endings" in said
    for missed in ("rule: buy", "entry: ghost", "action: buy", "ending: stay"):
        assert f"missed {missed}\n" in said
    assert "ending: leave" not in said and "entry: miller" not in said
