"""A call that has cost something is counted, though no reply came of it."""

import asyncio
from contextlib import nullcontext

import pytest

from support.play import begin, package
from taleloom.runtime.models import ModelError
from taleloom.runtime.models.model import Finish, Reasoning
from taleloom.runtime.models.roles import Lineup
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Say
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WORLD = "greetings: Dawn."


class Thinker(ScriptedModel):
    def __init__(self):
        super().__init__()
        self.name, self.thinking, self.done = "thinker", asyncio.Event(), asyncio.Event()
        self.done.set()

    async def stream(self, request):
        yield Reasoning("Hm.")
        self.thinking.set()
        await self.done.wait()
        yield Finish("length", prompt_tokens=70, reply_tokens=2048)


def calls(store, story):
    return {total.model: total.calls for total in store.totals(story.id)}


async def test_a_reply_spent_on_thinking(store):
    story = await begin(store, WORLD, model=Thinker())
    with pytest.raises(ModelError, match="empty"):
        await story.play(Say("a"))
    assert [(total.calls, total.reply_tokens) for total in store.totals(story.id)] == [(1, 2048)]
    with story.watch() as events:
        assert events.get_nowait().status.failure.code == "empty-reply"


async def test_one_stopped_before_its_first_word(store):
    (model := Thinker()).done.clear()
    story = await begin(store, WORLD, model=model)
    playing = asyncio.create_task(story.play(Say("a")))
    await model.thinking.wait()
    story.stop()
    assert (await playing, calls(store, story)) == ([], {"thinker": 1})


async def test_one_that_the_fallback_made_up_for(store):
    (other := ScriptedModel()).replies.append("A.")
    lineup = Lineup(lambda: nullcontext(Thinker()), lambda _: nullcontext(other))
    story = await Story.begin(store, package(WORLD), lambda _: lineup)
    await story.play(Say("a"))
    assert calls(store, story) == {"thinker": 1, "scripted": 1}


async def test_but_not_one_that_was_never_answered(store):
    story = await begin(store, WORLD)
    with pytest.raises(ModelError):
        await story.play(Say("a"))
    assert calls(store, story) == {}
