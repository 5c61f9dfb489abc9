"""How long `taleloom check` takes on a small world, against a Python that only imports pydantic.

usage: python benchmarks/start.py [RUNS]

The two are started in turn, and each figure is a median. The target is 10 times at most.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from taleloom.runtime.library import BUNDLED

MOST = 10
TALELOOM = str(Path(sys.executable).with_name("taleloom"))
# An installed package has its bytecode, so the first run must be free to write it.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], folder: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    began, before = time.perf_counter(), used()
    subprocess.run(command, check=True, capture_output=True, cwd=folder, env=ENVIRONMENT)
    return time.perf_counter() - began, used() - before


def main(runs: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        timed([TALELOOM, "new", "small"], folder)
        commands = {
            "import pydantic": [sys.executable, "-c", "import pydantic"],
            "check a new world": [TALELOOM, "check", "small"],
            "check sanatorium": [TALELOOM, "check", str(BUNDLED / "sanatorium")],
        }
        rounds = [[timed(each, folder) for each in commands.values()] for _ in range(runs + 1)]
    clocks, processors = (
        [median(times[at][kind] for times in rounds[1:]) for at in range(len(commands))]
        for kind in (0, 1)
    )
    print(f"{'':18} {'clock':>14} {'processor':>16}")
    for name, clock, processor in zip(commands, clocks, processors, strict=True):
        print(
            f"{name:18} {clock * 1000:5.0f} ms {clock / clocks[0]:4.1f}×"
            f" {processor * 1000:7.0f} ms {processor / processors[0]:4.1f}×"
        )
    return max(clocks) <= MOST * clocks[0]


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 21) else f"Over {MOST} times.")
