"""A whole turn in a world of 10,000 entries, against the plainest search for its keywords alone.

usage: python benchmarks/turns.py [FOLDER]

FOLDER holds a `world.json` and a `script.yaml` to play, in place of those from `workload.py`.
A turn is all that a playtest's step does: the input made durable, recall, the prompt, the reply
streamed through the parser, rules, and the durable commit. No figure includes a model.
"""

import asyncio
import sys
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from workload import write_workload

from taleloom.runtime.playtest import play, read_script
from taleloom.spec.loading import load_world

TARGET = 10
# By then the history is full and recall is at work, as in most turns of a long story.
WARM_UP = 100
# Turns and scans take turns, so that both meet the same machine.
SCAN_EVERY = 25


def scan(keywords: list[str], text: str) -> float:
    began, lowered = perf_counter(), text.lower()
    found = [keyword for keyword in keywords if keyword in lowered]
    seconds = perf_counter() - began
    assert found, "the workload's messages name no keyword"
    return seconds


async def measure(folder: Path) -> bool:
    package = load_world(folder / "world.json")
    script = read_script((folder / "script.yaml").read_bytes(), "script.yaml")
    entries = package.world.entries
    keywords = [keyword.lower() for entry in entries.values() for keyword in entry.keywords]
    turns, scans, prompts, told, since = [], [], [], "", perf_counter()
    async for played in play(package, script):
        if played.number > WARM_UP and played.step:
            turns.append(perf_counter() - since)
            prompts.append(played.report.prompt or [])
            if played.number % SCAN_EVERY == 0:
                # What the engine searched on this turn: the last two messages.
                scans.append(scan(keywords, f"{told} {played.step.say}"))
        told, since = played.report.text, perf_counter()

    texts = ["".join(message["content"] for message in prompt) for prompt in prompts]
    reused = sum(len(commonprefix(pair)) for pair in pairwise(texts)) / sum(map(len, texts[1:]))
    ratio = mean(scans) / mean(turns)
    print(f"{len(entries):,} entries, {len(keywords):,} keywords, {len(turns)} turns")
    for name, seconds in (("a whole turn", turns), ("`in` alone", scans)):
        print(f"{name:<13} mean {mean(seconds) * 1000:.2f} ms, median {median(seconds) * 1000:.2f}")
    print(f"by the means, a turn is {ratio:.1f} times as fast (target {TARGET})")
    print(f"{reused:.0%} of each prompt repeats the front of the last")
    return ratio >= TARGET


if __name__ == "__main__":
    with TemporaryDirectory() as made:
        if not sys.argv[1:]:
            write_workload(Path(made), entries=10_000, turns=WARM_UP + 500)
        sys.exit(not asyncio.run(measure(Path(sys.argv[1] if sys.argv[1:] else made))))
