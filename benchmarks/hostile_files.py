"""Whether a stranger's file can crash the loader, hang it, or cost more than its size.

usage: python benchmarks/hostile_files.py [fuzz|growth|limits [WORDS]]

fuzz    Damaged worlds, cards, lorebooks and chats are loaded, checked and begun as stories.
growth  Each family of slow files is timed at n and 10n, through the same steps.
limits  A file past each limit is given to `taleloom check`, under a cap on memory and time.

WORDS keeps the rows whose names hold them. Times are of the processor. It needs Linux.
"""

import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import HealthCheck, given, seed, settings

sys.path.insert(0, str(Path(__file__).parent))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from hostile.families import FAMILIES
from hostile.limits import LIMITS, MB

from support.damage import FILES, assert_plays_or_is_well_told
from taleloom.runtime.beginning import begin_story
from taleloom.runtime.steps import Setup
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError

CASES = 1500
SLOWEST_CASE = 2.0
N = 500
# Ten times the size may take this many times as long. Quadratic growth would give 100.
MOST_RATIO = 20
# Below this, a time is mostly noise.
LEAST_SECONDS = 0.002
CAP_MB, CAP_SECONDS = 512, 10

Rows = Iterator[tuple[str, bool]]


def fuzz(folder: Path, words: str) -> Rows:
    total = 0
    for kind in (kind for kind in FILES if words in kind):
        cases, fault = fuzzed(folder, kind)
        total, slowest = total + len(cases), max((seconds for _, seconds in cases), default=0)
        begun = sum(played for played, _ in cases)
        row = f"{kind:<22}{len(cases):>6} cases{begun:>6} begun, slowest {slowest * 1000:.0f} ms"
        yield f"{row} {fault}", not fault and slowest < SLOWEST_CASE
    yield f"{total:,} cases in all", total > 0


def fuzzed(folder: Path, kind: str) -> tuple[list[tuple[bool, float]], str]:
    name, contents = FILES[kind]
    cases: list[tuple[bool, float]] = []

    @seed(1)
    @settings(
        max_examples=CASES, deadline=None, database=None, suppress_health_check=[*HealthCheck]
    )
    @given(contents)
    def run(content: bytes) -> None:
        (folder / name).write_bytes(content)
        start = time.process_time()
        played = assert_plays_or_is_well_told(folder / name, store)
        cases.append((played, time.process_time() - start))

    with closing(Store(folder / "fuzz.db")) as store:
        try:
            run()
        except Exception as error:
            return cases, f"{error!r:.300} {getattr(error, '__notes__', '')}"
    return cases, ""


def growth(folder: Path, words: str) -> Rows:
    with closing(Store(folder / "growth.db")) as store:

        def seconds(name: str, content: str | bytes) -> float:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
            gc.collect()
            start = time.process_time()
            with suppress(LoadError):
                begin_story(store, load_world(folder / name), Setup(), "", 0)
            return time.process_time() - start

        # What is imported by now would be walked by every full collection.
        gc.freeze()
        for family, make in FAMILIES.items():
            if words in family:
                seconds(*make(10))
                small, large = seconds(*make(N)), seconds(*make(10 * N))
                ratio = large / max(small, LEAST_SECONDS)
                row = f"{family:<34}{small * 1000:>7.0f} ms{large * 1000:>7.0f} ms  x{ratio:.1f}"
                yield row, ratio <= MOST_RATIO


def limits(folder: Path, words: str) -> Rows:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP_MB * MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS,) * 2)

    for limit, (name, write, wanted) in LIMITS.items():
        if words not in limit:
            continue
        write(path := folder / name)
        command = [Path(sys.executable).with_name("taleloom"), "check", path]
        before = sum(os.times()[2:4])
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
        said, spent = done.stdout + done.stderr, sum(os.times()[2:4]) - before
        is_named = wanted in said and "Traceback" not in said and done.returncode in (0, 1)
        outcome = f"'{wanted}'" if is_named else f"exit {done.returncode}: {said[-150:]!r}"
        yield f"{limit:<36}{spent:>5.1f} s  {outcome}", is_named
        path.unlink()


def main(only: str = "", words: str = "") -> int:
    parts = {
        fuzz: "no crash, and every problem well told",
        growth: f"n = {N} and {10 * N}, at most x{MOST_RATIO}",
        limits: f"named within {CAP_MB} MB and {CAP_SECONDS} s",
    }
    if only not in ("", *(part.__name__ for part in parts)):
        sys.exit(__doc__)
    missed = 0
    for part, target in parts.items():
        if only in ("", part.__name__):
            print(f"{part.__name__}: {target}")
            with tempfile.TemporaryDirectory() as folder:
                for row, holds in part(Path(folder), words):
                    print(f"  {row}{'' if holds else '  MISSED'}", flush=True)
                    missed += not holds
    print(f"{missed} missed")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:3]))
