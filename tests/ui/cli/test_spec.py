import json
import os
import subprocess
import sys

from support.world_spec import SPEC


def printed(*words):
    command = sys.executable, "-c", "from taleloom.ui.cli import main; main()", "spec", *words
    narrow = {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "LC_ALL": "C"}
    done = subprocess.run(command, env=os.environ | narrow, capture_output=True, check=True)
    return done.stdout.decode("utf-8")


def test_the_spec_is_printed_whole_in_utf8_on_any_console():
    assert not SPEC.isascii()
    assert printed() == SPEC


def test_the_schema_is_json():
    assert json.loads(printed("--schema"))["required"] == ["format", "name"]
