"""A seeded world of any size, and a playtest of any length for it.

Each entry has four keywords, and every second entry wants whole words. There are 30 variables and
a rule for every ten entries. A reply has about 1,500 characters, three keywords, three directives.
"""

import json
import random
from itertools import product
from pathlib import Path
from typing import Any

_PARTS = ["".join(part) for part in product("bcdfghjlmnprstvw", "aeiou")]
_WORDS = """ash and bridge cold the drifts ember from a gate hollow into you lantern of moss near
oar rain slate to thorn upon vale with wren yard her his was in burns sinks grey late""".split()  # noqa: SIM905
_VARIABLES = [f"gauge_{n}" for n in range(30)]


def write_workload(folder: Path, entries: int, turns: int) -> None:
    """As `world.json` and `script.yaml`."""
    chance = random.Random(1)
    names = [["".join(chance.choices(_PARTS, k=4)) for _ in range(4)] for _ in range(entries)]
    steps = [_step(chance, names) for _ in range(turns)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "world.json").write_text(json.dumps(_world(chance, names)), encoding="utf-8")
    (folder / "script.yaml").write_text(json.dumps({"steps": steps}), encoding="utf-8")


def _prose(chance: random.Random, length: int, names: list[str]) -> str:
    words = chance.choices(_WORDS, k=length) + [name.title() for name in names]
    chance.shuffle(words)
    return " ".join(words) + "."


def _world(chance: random.Random, names: list[list[str]]) -> dict[str, Any]:
    lore = {
        f"lore_{n}": {
            "keywords": keywords,
            "whole_words": n % 2 == 0,
            "depth": 2,
            "text": _prose(chance, 80, keywords[:1]),
        }
        for n, keywords in enumerate(names)
    }
    rules = {f"rule_{n}": _rule(chance) for n in range(len(names) // 10)}
    return {
        "format": 1,
        "name": "Benchmark",
        "entries": {"narrator": _prose(chance, 1200, []), **lore},
        "variables": {id: {"start": 500, "min": 0, "max": 1000} for id in _VARIABLES},
        "rules": rules,
        "settings": {"scan_depth": 2, "context": 32000, "reply_length": 1000},
    }


def _rule(chance: random.Random) -> dict[str, Any]:
    watched, tested = chance.choices(_VARIABLES, k=2)
    crosses = chance.choice(["rises above", "drops below"])
    return {
        "when": f"{watched} {crosses} {chance.randrange(1000)}",
        "if": f"{tested} > 400",
        "then": [{"notify": f"{watched} has crossed a line."}],
    }


def _step(chance: random.Random, names: list[list[str]]) -> dict[str, str]:
    said, *told = [chance.choice(keywords) for keywords in chance.sample(names, 4)]
    writes = [f"[{id}: {chance.randint(-9, 9) or 1:+}]" for id in chance.sample(_VARIABLES, 3)]
    reply = "\n".join([_prose(chance, 290, told), *writes])
    return {"say": _prose(chance, 15, [said]), "reply": reply}
