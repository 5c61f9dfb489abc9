"""An export may hold any annotation that has the right shape. It is refused, or it plays."""

import json
import random

import pytest

from support.troupe import Troupe
from taleloom.runtime.archive import add_story, read_archive, write_archive
from taleloom.runtime.canon.journal import journal
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Say
from taleloom.runtime.story import Story
from taleloom.spec.problems import LoadError

pytestmark = pytest.mark.on_both

WORLD = """
    greetings: Tom waits at the mill.
    secrets:
      well: {text: Tom fouled the well., known_by: [Tom], cover: {text: It is sweet., told_by: Tom}}
    """
NAMES = "", " ", ".", "*", "you", "Tom", "Tom", "mill", "yard", "dead", "lost", "(", "ß", "\0"
RELATIONS = "", "fact", "status", "located_in", "located_in", "owned_by", "time", "odd"
NUMBERS = -(10**30), -9, -1, 0, 1, 2, 10**30
TURNS, SEEDS = 4, range(20, 32)


class Odd(random.Random):
    def some(self, make, most=3):
        return [make() for _ in range(self.randint(0, most))]

    def name(self):
        return self.choice(NAMES)

    def flags(self, *keys):
        return {key: self.random() < (0.7 if key == "shown" else 0.3) for key in keys}

    def id(self):
        note = f"n{self.randrange(12)}"
        return self.choice([note, f"{note}:claims:0", f"{note}:events:0", f"entity:{self.name()}"])

    def statement(self):
        return {key: self.name() for key in ("subject", "value", "quote")} | {
            "relation": self.choice(RELATIONS),
            "secret": self.choice(["", "", "well", "gone"]),
            "key": self.choice(["", "", "0"]),
            "order": self.choice(NUMBERS),
        }

    def delta(self):
        def names(*keys):
            return {key: self.some(self.name, 2) for key in keys}

        def claim():
            manner = {"manner": self.choice(["is", "goes", "stays"])}
            flags = self.flags("ends", "shown", "private")
            return self.statement() | names("known_by") | flags | manner

        def report():
            flags = self.flags("lie", "guess", "shown")
            return self.statement() | names("listeners") | flags | {"speaker": self.name()}

        def deed():
            relies = {"relies_on": self.some(self.statement, 1)}
            return {"summary": self.name(), "place": self.name()} | names("actors", "uses") | relies

        return {
            "entities": self.some(lambda: {"name": self.name()} | names("aliases")),
            "claims": self.some(claim, 8),
            "reports": self.some(report),
            "events": self.some(deed),
            "threads": self.some(lambda: {"title": self.name()}),
        }

    def finding(self):
        against = {"node": self.name(), "at": self.choice(NUMBERS)}
        words = dict.fromkeys(("check", "message", "quote", "repair"), self.name())
        return words | {"against": against, "claim": self.id()}

    def body(self):
        amendment = {"target": self.id(), "text": self.name(), "aliases": self.some(self.name)}
        bodies = {
            "observation": {"delta": self.delta(), "player": self.name()},
            "addition": {"delta": self.delta()},
            "correction": {"amendment": amendment | self.flags("struck"), "was": self.name()},
            "summary": {"text": self.name(), "parts": self.some(self.id, 1)},
            "audit": {"findings": self.some(self.finding)},
            "illustration": {"width": self.choice(NUMBERS), "height": 0, "entity": self.id()},
            "suggestions": {"choices": self.some(self.name)},
            "pin": {"text": self.name()},
            "withdrawal": {},
        }
        kind = self.choice([*bodies, *["observation"] * 8])
        return bodies[kind] | {"kind": kind}

    def annotation(self, number, steps):
        step = self.choice(steps)
        span = sorted(self.randint(0, step["depth"]) for _ in range(2))
        return {"id": f"n{number}", "step": step["id"], "depth": step["depth"]} | {
            "span": self.choice([None, span]),
            "replaces": self.choice([None, None, self.id()]),
            "body": self.body(),
        }


@pytest.fixture
async def exported(store):
    models = Troupe(narrator=lambda _: "Tom is lost in the yard.")
    story = await models.begin(store, WORLD)
    for _ in range(TURNS):
        await story.play(Say("Tom?"))
    await story.close()
    return json.loads(write_archive(store.whole(story.id))), models


def read(file, annotations, folder):
    (path := folder / "story.json").write_text(json.dumps(file | {"annotations": annotations}))
    return read_archive(path)


async def test_odd_annotations_trouble_neither_a_turn_nor_the_journal(store, exported, tmp_path):
    file, models = exported
    for seed in SEEDS:
        odd = Odd(seed)
        whole = read(file, [odd.annotation(n, file["steps"]) for n in range(12)], tmp_path)
        story = await Story.open(store, add_story(store, whole), models)
        assert await story.play(Say("I ask Tom about the mill."))
        await story.canon.caught_up()
        assert story.canon.trouble("canon") is None, seed
        assert journal(await story.canon.read(), Aids(), "creator").behind
        await story.close()


def test_two_annotations_with_one_id_are_refused(exported, tmp_path):
    file, _ = exported
    with pytest.raises(LoadError, match="two annotations have one id"):
        read(file, [Odd(seed).annotation(0, file["steps"]) for seed in range(2)], tmp_path)
