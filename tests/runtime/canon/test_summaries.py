"""Summaries: made before the history is cut, checked, layered, and never in the entries' way."""

import asyncio
import re
from dataclasses import replace
from itertools import count, pairwise

import pytest

from support.troupe import Troupe, within
from taleloom.runtime.archive import copy_story
from taleloom.runtime.canon.annotations import Pin, Summary
from taleloom.runtime.canon.proposing import Proposer, UnfitError
from taleloom.runtime.canon.summaries import cover, layer_of
from taleloom.runtime.canon.summaries.writing import judged, summarise
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.steps import Revise, Say, new_id
from taleloom.runtime.story import Story
from taleloom.runtime.trace import trace

WORLD = """
    greetings: Dawn at day0.
    settings: {context: 1600, reply_length: 100}
    entries:
      inn: {keywords: [inn], text: The inn has a green door.}
    """
FILLER = "The road goes on between wet hedges, and the cart creaks under its load of salt. " * 2


def days(text):
    return [int(number) for number in re.findall(r"day(\d+)", text)]


def digest(prompt):
    told = days(within("part", prompt))
    return f"The cart goes on the road from day{min(told)} to day{max(told)}. {FILLER[:82]}"


def troupe(summarizer=digest, **more):
    numbers = count(1)

    def narrator(_prompt):
        return f"It is day{next(numbers)}. {FILLER}"

    return Troupe(
        Aids(summaries=True, recall=False), narrator=narrator, summarizer=summarizer, **more
    )


async def play(story, turns, said="On."):
    for _ in range(turns):
        await story.play(Say(said))
        await story.canon.caught_up()


def standing(story):
    with story.watch() as events:
        return events.get_nowait().status.canon


async def test_no_turn_is_ever_missing_from_both_the_summary_and_the_history(store):
    models = troupe()
    story = await models.begin(store, WORLD)
    await play(story, 110, "To the inn.")
    for turn, prompt in enumerate(models.asked["narrator"]):
        summary = within("story-so-far", prompt)
        bounds = days(summary)
        covered = {
            n for a, b in zip(bounds[::2], bounds[1::2], strict=True) for n in range(a, b + 1)
        }
        assert covered | set(days(prompt)) == set(range(turn + 1))
        assert "green door" in prompt
    canon = await story.canon.read()
    assert max(layer_of(each, canon) for each in cover(canon)) > 1
    assert len(models.asked["summarizer"]) < 110 / 4
    fronts = [within("story-so-far", prompt) for prompt in models.asked["narrator"]]
    assert sum(a != b for a, b in pairwise(fronts)) < 110 / 4
    assert trace(store, story.id, story.line.head.id).exact
    assert sum(total.calls for total in store.totals(story.id)) == sum(
        map(len, models.asked.values())
    )


async def test_a_short_story_has_none(store):
    models = troupe()
    await play(await models.begin(store, WORLD), 5)
    assert models.asked["summarizer"] == []


async def test_an_edit_and_a_pin_reach_the_prompt_and_outlast_reopening_and_copying(store):
    models = troupe()
    story = await models.begin(store, WORLD)
    await play(story, 26)

    def noted(canon):
        old = cover(canon)[0]
        edit = replace(
            old, id=new_id(), replaces=old.id, body=Summary("Salt was spilt.", edited=True)
        )
        return [edit, canon.chronicle.on(0, Pin("The mule is called Bishop."))]

    await story.canon.annotate(noted)
    await story.close()
    for id in (copy_story(store, story.id), story.id):
        await play(await Story.open(store, id, models), 1)
        prompt = models.asked["narrator"][-1]
        assert within("story-so-far", prompt).startswith("Salt was spilt.")
        assert within("pinned-notes", prompt) == "The mule is called Bishop."


async def test_rewording_a_message_has_its_summary_written_again_until_that_is_undone(store):
    models = troupe()
    story = await models.begin(store, WORLD)
    await play(story, 26)
    first = cover(await story.canon.read())[0]
    await story.play(Revise(story.line.since(0)[0].id, "text", "Dusk at day777."))
    await story.canon.caught_up()
    again = cover(await story.canon.read())[0]
    assert again.span[0] == 0
    assert 777 in days(again.body.text)
    await story.take_back()
    assert cover(await story.canon.read())[0] == first


async def test_a_summarizer_that_fails_is_shown_and_play_goes_on(store):
    models = troupe(lambda _prompt: "Sure! Here is a summary of the road and the cart.")
    story = await models.begin(store, WORLD)
    await play(story, 26)
    assert story.state.turn == 26
    assert cover(await story.canon.read()) == []
    [trouble] = standing(story).troubles
    assert (trouble.aid, trouble.failure.code) == ("summarizer", "unfit-answer")
    assert "talks to the reader" in trouble.failure.message

    models.roles["summarizer"] = digest
    story.canon.retry()
    await story.canon.caught_up()
    assert cover(await story.canon.read())[0].span[0] == 0
    assert standing(story).troubles == []


@pytest.mark.parametrize("local", [False, True])
async def test_a_slow_summarizer_never_holds_up_a_turn_and_a_local_one_gives_way(store, local):
    begun, freed, cancelled = asyncio.Event(), asyncio.Event(), []

    async def slow(prompt):
        begun.set()
        try:
            await freed.wait()
        except asyncio.CancelledError:
            cancelled.append(prompt)
            raise
        return digest(prompt)

    models = troupe(local=local)
    story = await models.begin(store, WORLD)
    await play(story, 10)
    models.roles["summarizer"] = slow
    for _ in range(15):
        await story.play(Say("On."))
    if local:
        begun.clear()
    await begun.wait()
    assert standing(story).working == "summarizer"
    cancelled.clear()
    await story.play(Say("On."))
    assert bool(cancelled) == local
    freed.set()
    await story.canon.caught_up()
    assert cover(await story.canon.read())
    assert standing(story).working is None


SOURCE = (
    "Ada promised the ferryman a silver coin. The ferry crossed the river. 艾达答应给船夫一枚银币。"
)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("**Summary:** Ada promised a silver coin.", "Ada promised a silver coin."),
        ("Ada promised a silver coin. The ferry cro", "Ada promised a silver coin."),
        ("摘要：艾达答应给船夫银币。", "艾达答应给船夫银币。"),
    ],
)
def test_a_summary_is_tidied(answer, kept):
    assert judged(answer, SOURCE, 60) == kept


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("", "empty"),
        ("<summary></summary> …", "empty"),
        ("Here's the summary: Ada promised a coin.", "talks to the reader"),
        ("Ada promised a silver coin. Would you like more?", "talks to the reader"),
        ("I'm sorry, but Ada's ferry is beyond me.", "talks to the reader"),
        ("好的，艾达答应给船夫一枚银币。", "talks to the reader"),
        ("Ada promised a coin. " * 40, "too long"),
        ("A dragon burned seven villages before breakfast.", "not in this part"),
    ],
)
def test_a_summary_is_rejected(answer, fault):
    with pytest.raises(UnfitError, match=fault):
        judged(answer, SOURCE, 60)


async def test_the_tiny_model_summarises_or_is_refused_with_a_reason(tiny):
    spent = []
    told = [
        "Ada: I ask the ferryman to take me across.",
        "The ferryman wants a silver coin. Ada pays him, and they cross the river in the fog.",
        "On the far bank Ada finds her brother's lantern lying in the reeds, still warm.",
    ]
    try:
        result = await summarise(Proposer(tiny, spent.append), told, 60, "Ada")
    except ModelError as error:
        assert error.code == "unfit-answer"
    else:
        assert result == judged(result, " ".join(told), 60)
    assert spent[0].model == "embedded:tiny" and spent[0].reply_tokens > 0
