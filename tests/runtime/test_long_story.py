"""A long story is read, and sent, from its end."""

import random
import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from support.play import drain, package, source
from support.postgres import sql
from taleloom.runtime.audience import RECENT
from taleloom.runtime.engine import Engine
from taleloom.runtime.errors import RefusedError, StoreError
from taleloom.runtime.line import Line
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Narration, Prompted, Revise, Say, Set, Setup, Wait, Window
from taleloom.runtime.store import Whole, lines
from taleloom.runtime.store.lines import PAGE
from taleloom.runtime.story import Story
from taleloom.spec.chat import Chat, Exchange

pytestmark = pytest.mark.on_both

TURNS = 3 * PAGE


@pytest.fixture
async def story(store):
    exchanges = [Exchange(f"Words {n}", (f"Reply {n}.",)) for n in range(1, TURNS + 1)]
    chat = Chat(exchanges=(Exchange(replies=("Hello.",)), *exchanges))
    world = package("variables: {name: {start: a, player: write}}")
    begun = await Story.begin(store, replace(world, chat=chat), source(None))
    model = ScriptedModel()
    model.replies += [f"New {n}." for n in range(200)]
    return await Story.open(store, begun.id, source(model))


async def test_it_opens_with_its_last_steps_and_pages_back_to_the_greeting(story):
    with story.watch() as events:
        held = events.get_nowait().steps
    assert len(held) == RECENT
    while earlier := story.view().steps_before(story.line, held[0].id, 70):
        held = earlier + held
    assert [step.text for step in held] == ["Hello.", *(f"Reply {n + 1}." for n in range(TURNS))]
    with pytest.raises(RefusedError):
        story.view().steps_before(story.line, "elsewhere", 1)


async def test_early_steps_are_not_read_until_wanted_and_then_never_skipped(store, story, location):
    sql(location, f"DELETE FROM steps WHERE id = '{story.line.since(PAGE)[0].id}'")
    reopened = await Story.open(store, story.id, source(None))
    assert reopened.state.turn == TURNS
    with pytest.raises(StoreError, match="missing"):
        reopened.line.since(0)


@pytest.mark.parametrize("seed", range(2))
async def test_a_watcher_always_holds_the_end_of_the_line(store, story, seed):
    chance = random.Random(seed)

    def anywhere():
        return chance.choice(store.tree(story.id)).id

    moves = [
        lambda: story.play(Say("More")),
        lambda: story.play(Set({"name": str(chance.random())})),
        lambda: story.undo(chance.choice([1, 1, 70])),
        lambda: story.swipe(0),
        story.regenerate,
        lambda: story.regenerate(anywhere()),
        lambda: story.go(anywhere()),
    ]
    with story.watch() as events:
        held = events.get_nowait().steps
        for _ in range(60):
            with suppress(RefusedError):
                await chance.choice(moves)()
            for update in (event for event in drain(events) if event.type == "update"):
                held = [step for step in held if step.depth < update.keep]
                joins = held and (not update.steps or update.steps[0].depth == held[-1].depth + 1)
                held = [*held, *update.steps] if joins else update.steps
            assert len(held) >= min(RECENT, len(story.line))
            assert [step.id for step in held] == [s.id for s in story.line.since(held[0].depth)]


@pytest.mark.parametrize("move", ["restart", "reword", "reword nothing"])
async def test_the_far_past_is_not_read_on_the_event_loop(store, story, monkeypatch, move):
    readers, read = set(), lines.line_to

    def noted(*arguments):
        readers.add(threading.current_thread())
        return read(*arguments)

    monkeypatch.setattr(lines, "line_to", noted)
    step = store.tree(story.id)[1].id if move == "reword" else "elsewhere"
    with story.watch(), suppress(RefusedError):
        await (
            story.greet(0, fresh=True)
            if move == "restart"
            else story.play(Revise(step, "said", ""))
        )
    assert readers and threading.current_thread() not in readers


async def stored(store, world, step, aids=None):
    """A story of one kind of step, opened anew."""
    world = package(world)
    engine = Engine(world.world, Setup())
    line = engine.greet(0)
    for _ in range(TURNS):
        line = step(engine, line)
    id = store.create(Whole(world, "", engine.setup, line, line.since(0))).id
    (model := ScriptedModel()).replies.append("New.")
    return await Story.open(store, id, source(model, aids))


async def test_a_turn_reads_only_the_end_of_a_story_in_which_the_player_never_spoke(
    store, monkeypatch
):
    def narrated(engine, line):
        prompted = Prompted(window=Window(max(len(line) - 5, 0), 10**6))
        return engine.finish_turn(line, [], Narration(("On.",), prompted=prompted))

    story = await stored(store, "greetings: Dawn.", narrated, Aids(recall=False))
    monkeypatch.delattr(lines, "line_to")
    assert [step.text for step in await story.play(Say("At last"))] == ["New."]


async def test_a_timer_does_not_look_back_over_all_its_rings(store, monkeypatch):
    world = """
        greetings: Dawn.
        variables: {n: 0}
        rules:
          tick: {when: every 1 seconds, then: n += 1}
          bell: {when: n rises above 302, then: {notify: A bell., style: story}}
        """
    story = await stored(store, world, lambda engine, line: engine.take(line, Wait(1)))
    await story.wait(1)
    walked, earlier = [], Line.earlier.fget
    monkeypatch.setattr(Line, "earlier", property(lambda ln: walked.append(ln) or earlier(ln)))
    await story.wait(1)
    assert len(walked) < TURNS // 2 and store.catalog.summary(story.id).excerpt == "Dawn."
    await story.wait(1)
    assert store.catalog.summary(story.id).excerpt == "A bell."
