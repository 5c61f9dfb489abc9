"""A message that the player has reworded or deleted stays so, whatever is done with a reply."""

import pytest

from support.play import begin
from taleloom.runtime.archive import copy_story
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Revise, Say
from taleloom.runtime.trace import trace
from taleloom.runtime.transcript import transcript

WORLD = """
    variables: {hp: 10}
    rules: {run: {when: 'player says "run"', then: hp -= 1}}
    """


@pytest.fixture
def model():
    model = ScriptedModel()
    model.replies += ["FIRST.", "SECOND.", "THIRD.", "FOURTH."]
    return model


@pytest.fixture
async def story(store, model):
    story = await begin(store, WORLD, model=model)
    await story.play(Say("ONE"))
    await story.play(Say("TWO run"))
    return story


def read(story):
    return [text for p in transcript(story.line.since(1)) for text in (p.said, p.text) if text]


def sent(model):
    words = "ONE", "FIRST", "TWO", "SECOND", "MENDED"
    return [word for word in words if word in str(model.prompt)]


async def test_regenerating_answers_the_new_words_and_swiping_keeps_them(story, model):
    await story.play(Revise(story.line.head.id, "said", "MENDED"))
    await story.regenerate()
    assert sent(model) == ["ONE", "FIRST", "MENDED"]
    assert (read(story)[2:], story.state.variables["hp"]) == (["MENDED", "THIRD."], 10)
    await story.swipe(0)
    assert (read(story)[2:], story.state.variables["hp"]) == (["MENDED", "SECOND."], 9)


async def test_continuing_and_editing_keep_the_new_words_and_the_state(story, model):
    await story.play(Revise(story.line.head.id, "said", "MENDED"))
    await story.go_on()
    assert sent(model) == ["ONE", "FIRST", "SECOND", "MENDED"]
    await story.edit("Mine.")
    assert (read(story)[2:], story.state.variables["hp"]) == (["MENDED", "Mine."], 9)


async def test_regenerating_leaves_out_what_was_deleted_since(store, story, model):
    first, second = story.line.since(1)
    await story.play(Revise(first.id, "text", ""))
    await story.play(Revise(second.id, "said", ""))
    await story.regenerate()
    assert (sent(model), read(story)) == (["ONE"], ["ONE", "THIRD."])
    for id in (story.id, copy_story(store, story.id)):
        (again,) = (step for step in store.tree(id) if step.text == "THIRD.")
        assert trace(store, id, again.id).exact


async def test_rerolling_an_earlier_turn_answers_its_new_words(story, model):
    first, second = story.line.since(1)
    await story.play(Revise(first.id, "said", "MENDED"))
    await story.play(Revise(second.id, "said", "later"))
    await story.regenerate(first.id)
    assert (sent(model), read(story)) == (["MENDED"], ["MENDED", "THIRD."])


async def test_continuing_does_not_bring_back_a_deleted_reply(story, model):
    await story.play(Revise(story.line.head.id, "text", ""))
    await story.go_on()
    assert (sent(model), read(story)[2:]) == (["ONE", "FIRST", "TWO"], ["TWO run", "THIRD."])
