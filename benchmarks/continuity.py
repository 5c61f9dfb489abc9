"""How many planted contradictions are flagged, and how many innocent stories.

`facts` gives the checks generated histories. `prose` has an observer read the model-labelled
stories in continuity/ first. Tune on `tuning`, and only score on `held-out`.
"""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path
from statistics import median

import yaml
from continuity_histories import history

from taleloom.runtime.canon.continuity import CHECKS, contradictions
from taleloom.runtime.canon.declared import declared
from taleloom.runtime.canon.ledger import Delta, Ledger, Source
from taleloom.runtime.canon.observer import observe
from taleloom.runtime.canon.passages import Passage
from taleloom.runtime.canon.proposing import Proposer
from taleloom.runtime.models import Connection, open_model
from taleloom.spec.loading import load_world

DATA = Path(__file__).with_suffix("")


class Story:
    def __init__(self, opening: Delta) -> None:
        self.ledger = Ledger()
        self.ledger.apply(opening, "world", Source("", 0))
        # The checks that flagged each passage.
        self.flags: list[set[str]] = []

    def add(self, delta: Delta) -> None:
        self.flags.append({finding.check for finding in contradictions(self.ledger, delta)})
        depth = len(self.flags)
        self.ledger.apply(delta, f"passage {depth}", Source(f"step {depth}", depth))


class Tally:
    """A fault counts as found if its own check flags its passage. Any flag is a false alarm."""

    def __init__(self) -> None:
        self._stories: Counter[tuple[str, bool]] = Counter()
        self._flagged: Counter[tuple[str, bool]] = Counter()
        self._wrong: Counter[str] = Counter()

    def add(self, check: str, planted: bool, story: Story, name: str) -> None:
        flagged = check in story.flags[-1] if planted else any(story.flags)
        for row in check, "all":
            self._stories[row, planted] += 1
            self._flagged[row, planted] += flagged
        if flagged != planted:
            self._wrong[f"{'Missed' if planted else 'False alarm'}, {check}: {name}"] += 1

    def show(self, wrong: bool) -> None:
        def rate(key: tuple[str, bool]) -> str:
            flagged, stories = self._flagged[key], self._stories[key]
            return f"{flagged} of {stories} ({flagged / stories:.1%})"

        print("| Check | Found | False alarms |\n|---|---|---|")
        for row in (*CHECKS, "all"):
            print(f"| {row} | {rate((row, True))} | {rate((row, False))} |")
        for name, times in self._wrong.items() if wrong else ():
            print(f"{name} (x{times})")


def from_facts(histories: int) -> Tally:
    tally = Tally()
    for check in CHECKS:
        for planted in True, False:
            for number in range(histories):
                case, opening, deltas = history(check, planted, number)
                story = Story(opening)
                for delta in deltas:
                    story.add(delta)
                tally.add(check, planted, story, case)
    return tally


async def from_prose(split: str, connection: Connection) -> Tally:
    tally, world, seconds = Tally(), load_world(DATA / "world.yaml").world, list[float]()
    stories = yaml.safe_load((DATA / f"{split}.yaml").read_text(encoding="utf-8"))
    model = await open_model(connection)
    proposer, player = Proposer(model, lambda _: None), world.player
    try:
        for check, labelled in stories.items():
            for label, replies in ((k, each) for k, told in labelled.items() for each in told):
                story = Story(declared(world, {"user": player}))
                for depth, text in enumerate(replies, 1):
                    passage = Passage(f"step {depth}", depth, depth, "text", world.character, text)
                    began = time.monotonic()
                    found = await observe(proposer, story.ledger, world, player, [passage])
                    seconds.append(time.monotonic() - began)
                    story.add(found.delta)
                tally.add(check, label == "planted", story, " / ".join(replies))
    finally:
        await model.close()
    print(f"{model.name}: {len(seconds)} replies, in {median(seconds):.2f} s each (median)")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=("facts", "prose"))
    parser.add_argument("--histories", type=int, default=250, help="of each check and label")
    parser.add_argument("--split", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--model", default="embedded:tiny")
    parser.add_argument("--base-url")
    parser.add_argument("--wrong", action="store_true", help="list the misses and false alarms")
    options = parser.parse_args()
    if options.source == "facts":
        tally = from_facts(options.histories)
    else:
        connection = Connection(model=options.model, base_url=options.base_url)
        tally = asyncio.run(from_prose(options.split, connection))
    tally.show(options.wrong)


if __name__ == "__main__":
    main()
