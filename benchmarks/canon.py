"""Whether the canon costs more for each turn, or for each fact, as a story or a world grows.

usage: python benchmarks/canon.py

Every turn of a story has been observed, with three facts and an event, and every fifth brings in a
person, a place and a thread. The model is scripted, and times are the processor's. Exits 1 if ten
times the size takes more than `MOST_FOR_A_TURN` times as long for a turn, or `MOST_IN_ALL` in all.
"""

import asyncio
import gc
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.play import begin
from taleloom.runtime.canon.annotations import Observation
from taleloom.runtime.canon.auditor import audit, audits_due
from taleloom.runtime.canon.ledger import Assertion, Deed, Delta, ThreadMove
from taleloom.runtime.canon.observer import observations_due, observe
from taleloom.runtime.canon.proposing import Proposer
from taleloom.runtime.canon.reading import CanonReader
from taleloom.runtime.canon.remembering import Occasion, Rememberer
from taleloom.runtime.canon.status import status_of
from taleloom.runtime.engine import Engine
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.spec.world import World

TURNS, RECORDS, TIMED = (300, 3_000), (1_000, 10_000), 30
MOST_FOR_A_TURN, MOST_IN_ALL = 3, 15
AIDS = Aids(recall=False, ledger=True, auditor=True, suggestions=True)
Times = dict[str, list[float]]


@contextmanager
def timed(times: Times, name: str) -> Iterator[None]:
    began = time.process_time()
    yield
    times.setdefault(name, []).append(time.process_time() - began)


def reply(turn: int) -> str:
    return f"Person{turn // 5} meets you at Place{turn // 5}. The toll is {turn} pence. " * 8


def observation(turn: int) -> Observation:
    person, place = f"Person{turn // 5}", f"Place{turn // 5}"
    seen = {"quote": reply(turn)[:30], "known_by": (person, "you")}
    claims = (
        Assertion(subject=person, relation="located_in", value=place, **seen),
        Assertion(subject="you", relation="located_in", value=place, **seen),
        Assertion(
            subject=person, value=f"The toll is {turn} pence.", private=turn % 9 == 0, **seen
        ),
    )
    deed = Deed(summary=f"{person} asks for {turn}.", actors=(person,), place=place)
    threads = (ThreadMove(title=f"Debt {turn // 5}"),)
    return Observation(Delta(claims=claims, events=(deed,), threads=threads))


async def of_story(store: Store, turns: int) -> Times:
    story = await begin(store, "greetings: [The road begins.]", *map(reply, range(turns + TIMED)))
    for turn in range(turns + TIMED):
        await story.play(Say(id=f"said-{turn}", text="I walk on."))
    await story.close()
    saved, times, model = store.load(story.id), Times(), ScriptedModel()
    engine, proposer = Engine(saved.world, saved.setup), Proposer(model, lambda _usage: None)
    *lines, _ = saved.line.back()
    lines.reverse()
    chronicle = CanonReader(store, story.id).read(engine, saved.line).chronicle
    noted = [chronicle.drawn_from(n + 1, n + 1, observation(n)) for n in range(len(lines))]
    store.annotations.add(story.id, noted[:turns])
    reader, rememberer = CanonReader(store, story.id), Rememberer(store.vectors(story.id))
    occasion = Occasion(saved.line.state, engine.cast, "I ask Person3 about the toll.", ())
    gc.collect()
    with timed(times, "Opening a story"):
        canon = reader.read(engine, lines[turns - 1])
        assert rememberer.remember(canon, AIDS, occasion).facts
    for line, note in zip(lines[turns:], noted[turns:], strict=True):
        with timed(times, "A turn: finding its chores"):
            canon = reader.read(engine, line)
            status_of(canon, AIDS)
            assert [*observations_due(canon, AIDS)] and [*audits_due(canon, AIDS)]
        passages = canon.chronicle.between(line.head.depth, line.head.depth)
        seen = proposer, canon.ledger, engine.world, chronicle.player, passages
        fact = {"quote": passages[-1].text[:30], "value": "It is dear."}
        model.replies += [json.dumps({"facts": [fact]}), '{"findings": []}']
        with timed(times, "A turn: observing it"):
            assert (await observe(*seen)).delta.claims
        with timed(times, "A turn: auditing it"):
            await audit(*seen)
        reader.add([note])
        with timed(times, "A turn: adding to the ledger"):
            reader.read(engine, line)
        with timed(times, "A turn: facts for its prompt"):
            assert rememberer.remember(reader.read(engine, line), AIDS, occasion).facts
    return times


async def of_world(store: Store, records: int) -> Times:
    story = await begin(store, "greetings: [The road begins.]")
    await story.close()
    saved, times = store.load(story.id), Times()
    for part in "facts", "secrets":
        declared = {
            f"record_{n}": {"text": f"He keeps the toll of bridge {n}.", "known_by": f"Man{n // 2}"}
            | ({"subject": f"Man{n}", "in": f"Inn{n // 10}"} if part == "facts" else {})
            for n in range(records)
        }
        world = World.model_validate({"format": 1, "name": "Tolls", part: declared})
        engine = Engine(world, saved.setup)
        occasion = Occasion(saved.line.state, engine.cast, "Hello, Man3.", ())
        gc.collect()
        with timed(times, f"Indexing a world's {part}"):
            canon = CanonReader(store, story.id).read(engine, saved.line)
            memory = Rememberer(store.vectors(story.id)).remember(canon, AIDS, occasion)
        assert memory.facts or memory.secrets
    return times


async def main(folder: str) -> bool:
    held = True
    with closing(Store(Path(folder, "canon.db"))) as store:
        for measure, sizes, unit in (of_story, TURNS, "turns"), (of_world, RECORDS, "records"):
            _, few, many = [await measure(store, size) for size in (20, *sizes)]
            print(f"{unit:32}{sizes[0]:>12,}{sizes[1]:>12,}")
            for name in few:
                small, large = median(few[name]) * 1000, median(many[name]) * 1000
                most = MOST_FOR_A_TURN if name.startswith("A turn") else MOST_IN_ALL
                held &= (fits := large <= most * small)
                times = f"{small:9.2f} ms{large:9.2f} ms{large / small:7.1f} times"
                print(f"  {name:30}{times}{'' if fits else '  MISSED'}")
    return held


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(scratch)))
