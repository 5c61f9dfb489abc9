"""Whatever is swiped, edited or rewound, a prompt holds nothing from another branch."""

import asyncio
import json
import random
import re
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from support.troupe import Troupe, within
from taleloom.runtime.canon.annotations import Pin
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Revise, Say
from taleloom.runtime.story import Story
from taleloom.runtime.transcript import transcript

WORLD = """
    greetings: [Dawn at mark0a., Dusk at mark0b.]
    settings: {context: 1500, reply_length: 100}
    """
THINGS = [a + b for a in ("oak", "tin", "wax", "fog") for b in ("gate", "bell", "well", "mill")]
ROAD = "The road goes on between wet hedges, and the cart creaks under its load of salt. " * 5
SECTIONS = "story-so-far", "recalled", "facts", "pinned-notes"


def marks(text):
    return set(re.findall(r"mark\d+[ab]?", text))


class Game:
    """Every text has a mark of its own, which whatever is drawn from it repeats."""

    def __init__(self, seed):
        self.chance, self._numbers = random.Random(seed), count(1)
        self.pins = {}
        self.models = Troupe(
            Aids(summaries=True, ledger=True),
            local=bool(seed % 2),
            narrator=lambda _prompt: f"{self.words()} {ROAD}",
            summarizer=self.summarise,
            observer=self.observe,
        )

    def words(self):
        return f"Wren saw the {self.chance.choice(THINGS)} at mark{next(self._numbers)}."

    async def late(self):
        """Answers come at any time, some after the story has left their branch."""
        await asyncio.sleep(self.chance.choice([0, 0, 0, 0.01]))

    async def summarise(self, prompt):
        await self.late()
        found = sorted(marks(within("part", prompt)))
        return f"Wren saw the road: {' '.join(self.chance.sample(found, min(len(found), 12)))}."

    async def observe(self, prompt):
        await self.late()
        said = within("narration", prompt).partition(".")[0]
        fact = {"subject": "Wren", "relation": "fact", "value": said, "quote": said}
        return json.dumps({"entities": [{"name": "Wren", "kind": "person"}], "facts": [fact]})

    async def move(self, story, store):
        chance, steps = self.chance, story.line.since(0)
        narrated = [step for step in steps if step.narrated]
        old, recent = chance.choice(narrated), chance.choice(narrated[-4:])
        part, text = chance.choice(["said", "text"]), chance.choice([self.words(), ""])
        elsewhere = chance.choice([step for step in store.tree(story.id) if step.narrated][-25:])
        moves = {
            lambda: story.play(Say(self.words())): 20,
            lambda: story.regenerate(): 3,
            lambda: story.regenerate(recent.id): 1,
            lambda: story.go_on(): 1,
            lambda: story.swipe(chance.randrange(2)): 2,
            lambda: story.edit(self.words()): 1,
            lambda: story.play(Revise(old.id, part if old.said else "text", text)): 3,
            lambda: story.undo(chance.randint(1, 2)): 1,
            lambda: story.take_back(): 1,
            lambda: story.rewind(recent.id): 1,
            lambda: story.go(elsewhere.id): 1,
            lambda: self.pin(story): 1,
        }
        with suppress(RefusedError):
            await chance.choices(list(moves), list(moves.values()))[0]()

    async def pin(self, story):
        text, head = f"mark{next(self._numbers)}", story.line.head
        self.pins[text] = head.id
        await story.canon.annotate(lambda canon: [canon.chronicle.on(head.depth, Pin(text))])

    def allowed(self, steps):
        read = " ".join(f"{each.said} {each.text}" for each in transcript(steps))
        ids = {step.id for step in steps}
        return marks(read) | {mark for mark, step in self.pins.items() if step in ids}


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_from_another_branch_reaches_the_prompt(store, seed):
    game, seen = Game(seed), Counter()
    story, prompts = await game.models.begin(store, WORLD), game.models.asked["narrator"]
    for number in range(110):
        asked = len(prompts)
        await game.move(story, store)
        for prompt in prompts[asked:]:
            assert marks(prompt) <= game.allowed(story.line.since(0)), f"move {number}"
            seen.update(section for section in SECTIONS if marks(within(section, prompt)))
        if game.chance.random() < 0.6:
            await story.canon.caught_up()
        if number % 40 == 39:
            await story.close()
            story = await Story.open(store, story.id, game.models)
    await story.close()
    assert min(seen[section] for section in SECTIONS) >= 3, seen
