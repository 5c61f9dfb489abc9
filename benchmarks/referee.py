"""How often the referee changes exactly the right variables, in the right direction.

The turns in referee/ are model-labelled. Tune on `tuning` and on `development`, which is set in
other worlds, and only score on `held-out`.
Each gives the values `before` it that differ from the world's start, `say`, `reply` and `changes`:
up or down for a number, gained or lost for a list, and the new value for a flag or a text.
"""

import argparse
import json
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import yaml

DATA = Path(__file__).with_suffix("")
SPLITS = ("tuning", "development", "held-out")
TARGET = 0.7

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Turn:
    before: Json
    say: str
    reply: str
    changes: Json


@dataclass(frozen=True, slots=True)
class Scored:
    turn: Turn
    found: Json
    seconds: float

    @property
    def right(self) -> bool:
        return self.found == self.turn.changes


def read_turns(split: str, world: str) -> list[Turn]:
    text = (DATA / split / f"{world}.yaml").read_text(encoding="utf-8")
    return [Turn(**turn) for turn in yaml.safe_load(text)]


def direction(old: Any, new: Any) -> Any:
    if isinstance(new, bool | str):
        return new
    if isinstance(new, list):
        gained = any(new.count(item) > old.count(item) for item in new)
        lost = any(old.count(item) > new.count(item) for item in old)
        return "gained and lost" if gained and lost else "gained" if gained else "lost"
    return "up" if new > old else "down"


def changes(before: Json, after: Json) -> Json:
    return {id: direction(old, after[id]) for id, old in before.items() if old != after[id]}


def play(world: str, scripts: list[Json], *flags: str) -> list[Json]:
    """The `--json` lines of all the scripts, from one run, so that the model loads once."""
    command = shutil.which("taleloom", path=sysconfig.get_path("scripts")) or "taleloom"
    with TemporaryDirectory() as folder:
        files = [Path(folder) / f"{number}.yaml" for number in range(len(scripts))]
        for file, script in zip(files, scripts, strict=True):
            file.write_text(yaml.safe_dump(script), encoding="utf-8")
        arguments = [command, "test", DATA / "worlds" / f"{world}.yaml", *files, *flags, "--json"]
        run = subprocess.run(arguments, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if run.returncode:
        sys.exit(f"`taleloom test` failed on {world}.")
    return [json.loads(line) for line in run.stdout.splitlines()]


def score(world: str, turns: list[Turn], model: str) -> list[Scored]:
    """Each turn is a story of its own, so that no mistake or scene carries over."""
    scripts = [{"state": t.before, "steps": [{"say": t.say, "reply": t.reply}]} for t in turns]
    lines = play(world, scripts, "--referee", "--model", model)
    if any("referee_seconds" not in step for step in lines[1::2]):
        sys.exit(f"The referee gave no ruling on a turn of {world}, so there is no score.")
    return [
        Scored(turn, changes(opening["state"], step["state"]), step["referee_seconds"])
        for turn, opening, step in zip(turns, lines[::2], lines[1::2], strict=True)
    ]


def narrate(world: str, turns: list[Turn], model: str) -> list[Json]:
    """One story, with the referee at work between turns, where it could spoil the cache."""
    steps = [step for turn in turns for step in ({"force": turn.before}, {"say": turn.say})]
    return play(world, [{"steps": steps}], "--live", "--referee", "--model", model)[2::2]


def share(scored: list[Scored]) -> str:
    right = sum(each.right for each in scored)
    return f"{right}/{len(scored)} ({right / len(scored):.0%})"


def report(name: str, scored: list[Scored]) -> None:
    quiet = [each for each in scored if not each.turn.changes]
    seconds = median(each.seconds for each in scored)
    print(
        f"{name}: {share(scored)} right, {share(quiet)} of those with no change,"
        f" median {seconds:.2f} s",
        flush=True,
    )


def report_misses(scored: list[Scored]) -> None:
    for each in scored:
        if not each.right:
            turn = each.turn
            print(f"  > {turn.say}\n    {turn.reply}\n    before   {turn.before}")
            print(f"    labelled {turn.changes}\n    found    {each.found}")


def report_live(stories: list[list[Json]]) -> None:
    seconds = median(line["narration_seconds"] for story in stories for line in story)
    later = [line for story in stories for line in story[1:]]
    cached = sum(line["cached_tokens"] or 0 for line in later)
    sent = sum(line["prompt_tokens"] for line in later)
    print(
        f"live: median narration {seconds:.2f} s,"
        f" {cached / sent:.0%} of prompt tokens cached after the first turn"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="tuning")
    parser.add_argument("--world", help="default: all of the split's")
    parser.add_argument("--model", default="embedded:tiny")
    parser.add_argument("--misses", action="store_true", help="list the wrong turns")
    parser.add_argument("--live", type=int, metavar="N", help="also narrate N turns of each world")
    options = parser.parse_args()
    if options.misses and options.split == "held-out":
        parser.error("--misses is for the other splits: held-out turns must stay unseen.")
    if options.live is not None and options.live < 2:
        parser.error("--live needs at least 2 turns, since the first has no cache.")

    worlds = sorted(path.stem for path in (DATA / options.split).glob("*.yaml"))
    if options.world and options.world not in worlds:
        parser.error(f"The {options.split} worlds are {', '.join(worlds)}.")
    worlds = [options.world] if options.world else worlds
    turns = {world: read_turns(options.split, world) for world in worlds}
    print(f"{options.model} on the model-labelled {options.split} turns", flush=True)
    everything: list[Scored] = []
    for world in worlds:
        scored = score(world, turns[world], options.model)
        report(world, scored)
        if options.misses:
            report_misses(scored)
        everything += scored
    report("all", everything)
    if options.live:
        report_live([narrate(w, turns[w][: options.live], options.model) for w in worlds])
    if sum(each.right for each in everything) / len(everything) < TARGET:
        sys.exit(f"Under the target of {TARGET:.0%}.")


if __name__ == "__main__":
    main()
