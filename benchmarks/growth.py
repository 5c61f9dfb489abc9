"""Time, memory and disk for a world and a story of the usual size, and of ten times that.

usage: python benchmarks/growth.py

Each is measured in a fresh process, after a tiny world has loaded all the code. Time is processor
time, the least of three runs. Memory is the peak that Python allocates. Replies are scripted.
"""

import asyncio
import json
import subprocess
import sys
import tracemalloc
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from workload import write_workload

from taleloom.runtime.models.roles import only
from taleloom.runtime.playtest import read_script
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_world

USUAL_ENTRIES, USUAL_TURNS, TIMES = 1000, 500, 10
# Timing is noisy, and tables that double in size are not always equally full.
MOST_RATIO = TIMES * 1.15


async def write_story(folder: Path) -> None:
    script, model = read_script((folder / "script.yaml").read_bytes(), ""), ScriptedModel()
    with closing(Store(folder / "story.db")) as store:
        story = await Story.begin(store, load_world(folder / "world.json"), only(model))
        for step in script.steps:
            model.replies += step.reply
            await story.play(Say(step.say or ""))
        await story.close()
    (folder / "id").write_text(story.id)


async def load(folder: Path) -> None:
    """From the file to a story that is ready for its first turn."""
    with TemporaryDirectory() as scratch, closing(Store(Path(scratch) / "new.db")) as store:
        story = await Story.begin(store, load_world(folder / "world.json"), only(ScriptedModel()))
        await story.close()


async def reopen(folder: Path) -> None:
    """And take a turn, for which recall reads the whole story."""
    model = ScriptedModel()
    model.replies.append("Rain.")
    with closing(Store(folder / "story.db")) as store:
        story = await Story.open(store, (folder / "id").read_text(), only(model))
        await story.play(Say("Where did I leave the lantern?"))
        await story.close()


async def measure(work: Callable[[Path], Awaitable[None]], tiny: Path, folder: Path) -> list[float]:
    await work(tiny)
    seconds = []
    for _ in range(3):
        began = process_time()
        await work(folder)
        seconds.append(process_time() - began)
    tracemalloc.start()
    await work(folder)
    return [min(seconds), tracemalloc.get_traced_memory()[1] / 1e6]


def made(folder: Path, entries: int, turns: int) -> Path:
    write_workload(folder, entries, turns)
    asyncio.run(write_story(folder))
    return folder


def figures(work: str, tiny: Path, folder: Path) -> list[float]:
    size = (folder / "story.db").stat().st_size / 1e6
    command = [sys.executable, __file__, work, str(tiny), str(folder)]
    return [*json.loads(subprocess.check_output(command)), size]


def main(scratch: Path) -> bool:
    tiny, met = made(scratch / "tiny", 10, 120), True
    cases = {
        "load": ("entries", [(USUAL_ENTRIES * n, 1) for n in (1, TIMES)]),
        "reopen": ("turns", [(100, USUAL_TURNS * n) for n in (1, TIMES)]),
    }
    for work, (unit, sizes) in cases.items():
        small, large = (figures(work, tiny, made(scratch / str(each), *each)) for each in sizes)
        print(f"{work}, {max(sizes[0]):,} and {max(sizes[1]):,} {unit}")
        names = "seconds", "memory, MB", "database, MB"
        for name, usual, tenfold in zip(names, small, large, strict=True):
            met &= (holds := tenfold / usual <= MOST_RATIO)
            line = f"  {name:<13} {usual:7.2f} {tenfold:7.2f}  {tenfold / usual:4.1f} times"
            print(line if holds else f"{line}  MISSED")
    return met


if __name__ == "__main__":
    if sys.argv[1:]:
        work = {"load": load, "reopen": reopen}[sys.argv[1]]
        print(json.dumps(asyncio.run(measure(work, *map(Path, sys.argv[2:])))))
    else:
        with TemporaryDirectory() as folder:
            sys.exit(not main(Path(folder)))
