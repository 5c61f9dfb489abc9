import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[3] / "scripts" / "protocol_types.py"


def run(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


def test_the_check_fails_once_the_types_differ_from_the_models(tmp_path):
    file = tmp_path / "protocol.ts"
    run(file)
    assert run("--check", file).returncode == 0

    types = file.read_text(encoding="utf-8")
    assert "  choice?: JsonValue;" in types
    file.write_text(types.replace("choice?", "choice"), encoding="utf-8")
    stale = run("--check", file)
    assert (stale.returncode, "out of date" in stale.stderr) == (1, True)
