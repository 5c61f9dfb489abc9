"""What a turn costs the engine, and how much of each prompt repeats the last one's front.

usage: python benchmarks/turns.py [TURNS]

Replies are scripted, so no figure here includes a model. Each turn commits to a real database.
"""

import asyncio
import random
import sys
import time
from os.path import commonprefix
from statistics import median

from taleloom.runtime.playtest import Script, play
from taleloom.spec.package import Package
from taleloom.spec.world import World

WORDS = ["ash", "bridge", "cold", "drifts", "ember", "from", "gate", "hollow", "into", "lantern"]
VARIABLES = 30


def prose(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(WORDS, k=words)) + "."


def make_world(chance: random.Random, size: int) -> World:
    lore = {f"e{n}": {"keywords": [f"name{n}"], "text": prose(chance, 80)} for n in range(size)}
    rules = {
        f"r{n}": {
            "when": f"v{n % VARIABLES} drops below {chance.randrange(1000)}",
            "then": [{"notify": "It fell."}],
        }
        for n in range(size // 10)
    }
    return World.model_validate(
        {
            "format": 1,
            "name": "Benchmark",
            "entries": {"narrator": prose(chance, 1000), **lore},
            "variables": {f"v{n}": 500 for n in range(VARIABLES)},
            "rules": rules,
        }
    )


def make_script(chance: random.Random, size: int, turns: int) -> Script:
    def turn() -> dict[str, str]:
        names = " ".join(f"name{n}" for n in chance.sample(range(size), 3))
        writes = [f"[v{n}: {chance.randint(-9, 9):+}]" for n in chance.sample(range(VARIABLES), 3)]
        return {"say": prose(chance, 15), "reply": " ".join([prose(chance, 250), names, *writes])}

    return Script.model_validate({"steps": [turn() for _ in range(turns)]})


async def measure(size: int, turns: int) -> str:
    chance = random.Random(1)
    package, script = Package(make_world(chance, size)), make_script(chance, size, turns)
    seconds, prompts, since = [], [""], time.perf_counter()
    async for played in play(package, script):
        seconds.append(time.perf_counter() - since)
        prompts.append("".join(message["content"] for message in played.report.prompt or ()))
        since = time.perf_counter()
    reused = sum(len(commonprefix(prompts[at : at + 2])) for at in range(len(prompts) - 1))
    share = reused / sum(map(len, prompts))
    return f"{size:>6,} entries: {median(seconds) * 1000:.1f} ms a turn, {share:.0%} reused"


if __name__ == "__main__":
    for entries in (100, 10_000):
        print(asyncio.run(measure(entries, int(sys.argv[1]) if sys.argv[1:] else 500)))
