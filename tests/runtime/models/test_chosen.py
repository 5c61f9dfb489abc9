"""What model servers receive from an open story, as the settings change."""

import asyncio
import re

import pytest

from support.model_server import DROP, Hold, ModelServer, Refusal, Reply
from support.play import drain, package
from taleloom.runtime.models import Connection, ModelError, ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.models.connection import SAMPLING
from taleloom.runtime.models.pool import Keyed
from taleloom.runtime.prompt.tokens import count_messages
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.runtime.story import Story

WORLD = """
greetings: The mill is quiet.
variables: {flour: 10}
settings: {temperature: 0.3, top_p: 0.5, top_k: 7, reply_length: 300}
"""
TINY = Connection(model="embedded:tiny")


@pytest.fixture
def main():
    with ModelServer(default="The wheel turns.") as server:
        yield server


@pytest.fixture
def spare():
    with ModelServer(default="A spare voice. [flour: +1]", key="spare-key") as server:
        yield server


@pytest.fixture
def settings(tmp_path, main, spare):
    settings = ModelSettings(tmp_path)
    settings.save(Connection(model="big", base_url=main.base_url), "main-key", "Main")
    settings.save(Connection(model="small", base_url=spare.base_url), "spare-key", "Spare")
    return settings


@pytest.fixture
async def models(settings):
    models = ChosenModels(settings, None)
    yield models
    await models.close()


@pytest.fixture
async def story(tmp_path, models):
    store = Store(tmp_path / "stories.db")
    story = await Story.begin(store, package(WORLD), models.lineup)
    yield story
    await story.close()
    store.close()


def sampling(received):
    return {name: received.body[name] for name in SAMPLING if name in received.body}


def wishes(received):
    found = re.search(
        r"<player-wishes>(.*)</player-wishes>", received.messages[-1]["content"], re.S
    )
    return found and found[1]


async def test_sampling_is_the_connections_else_the_players_else_the_worlds(story, settings, main):
    await story.play(Say("One."))
    settings.prefer({"temperature": 0, "top_p": 0.8, "min_p": 0.05, "presence_penalty": -1})
    await story.play(Say("Two."))
    tuned = Connection(model="big", base_url=main.base_url, top_p=0.9, frequency_penalty=0.2)
    settings.save(tuned, name="Main", replaces="Main")
    settings.prefer({"min_p": None, "presence_penalty": None})
    await story.play(Say("Three."))
    assert list(map(sampling, main.requests)) == [
        {"temperature": 0.3, "top_p": 0.5, "top_k": 7},
        {"temperature": 0, "top_p": 0.8, "top_k": 7, "min_p": 0.05, "presence_penalty": -1},
        {"temperature": 0, "top_p": 0.9, "top_k": 7, "frequency_penalty": 0.2},
    ]


async def test_length_and_language_are_asked_for_last_and_leave_no_trace(story, settings, main):
    await story.play(Say("One."))
    settings.prefer({"length": "long", "language": "{{user}}'s Welsh"})
    await story.play(Say("Two."))
    settings.prefer({"length": "short", "language": None, "reply_length": 90})
    await story.play(Say("Three."))
    plain, long, short = main.requests
    assert [received.body["max_tokens"] for received in main.requests] == [300, 3072, 90]
    assert wishes(plain) is None
    assert "six paragraphs" in wishes(long) and "in {{user}}'s Welsh" in wishes(long)
    assert "short" in wishes(short) and "Welsh" not in str(short.messages)
    assert plain.messages[0] == long.messages[0] == short.messages[0]


@pytest.mark.parametrize(
    "failure",
    [
        Refusal(429, "Slow down", {"Retry-After": "50"}),
        Refusal(401, "No"),
        Reply("<think>Hm.</think>"),
        Reply("[flour: +5] ", DROP),
    ],
)
async def test_the_fallback_answers_when_no_word_came(
    story, models, settings, main, spare, failure
):
    settings.fall_back_on("Spare")
    main.queue(failure)
    with story.watch() as events:
        (step,) = await story.play(Say("Hello?"))
        remarks = [event.text for event in drain(events) if event.type == "remark"]
    assert (step.text, story.state.variables["flour"]) == ("A spare voice.", 11)
    assert (step.narration.usage.model, len(main.requests)) == ("small", 1)
    assert "fallback" in remarks[-1]
    told = models.status().stand_in
    assert (told.name, told.instead_of) == ("Spare", "Main")
    assert "main-key" not in str(spare.requests + spare.lookups)

    (step,) = await story.play(Say("Again?"))
    assert (step.narration.usage.model, models.status().stand_in) == ("big", None)


async def test_a_reply_that_has_begun_is_not_handed_over(story, settings, main, spare):
    settings.fall_back_on("Spare")
    main.queue(Reply("The wheel turns and ", DROP))
    with pytest.raises(ModelError) as caught:
        await story.play(Say("Hello?"))
    assert (caught.value.code, spare.requests) == ("cut-off", [])


async def test_when_both_fail_both_causes_are_told(story, models, settings, main, spare):
    settings.fall_back_on("Spare")
    main.queue(Refusal(402, "Pay up"))
    spare.key = "another"
    with pytest.raises(ModelError, match=r"out of credit.*failed too.*refused the key"):
        await story.play(Say("Hello?"))
    assert models.status().stand_in is None


async def test_a_smaller_fallback_gets_less_history_and_the_narrator_has_it_back(
    story, settings, main, spare
):
    small = Connection(model="big", base_url=spare.base_url, context=1500)
    settings.fall_back_on(settings.save(small))
    main.default = "The wheel turns. " * 40
    for turn in range(10):
        await story.play(Say(f"Turn {turn}."))
    main.queue(Refusal(500, "Down"))
    await story.play(Say("Hello?"))
    await story.play(Say("Back again."))
    (sent,) = spare.requests
    assert count_messages(sent.messages) + sent.body["max_tokens"] <= 1500
    assert "Turn 0." not in str(sent.messages)
    assert "Turn 0." in str(main.requests[-1].messages)


async def test_a_reply_under_way_outlives_its_connection(story, models, settings, main):
    main.queue(Reply("The wheel ", hold := Hold(), "stops."))
    saying = asyncio.create_task(story.play(Say("Hello?")))
    assert await asyncio.to_thread(hold.reached.wait, 30)
    settings.assign("narrator", "Spare")
    settings.remove("Main")
    assert models.status().name == "Spare"
    assert not await asyncio.to_thread(hold.abandoned.wait, 0.3)
    hold.release()
    assert (await saying)[0].text == "The wheel stops."
    assert (await story.play(Say("And now?")))[0].text == "A spare voice."


async def test_a_reply_that_waits_for_a_model_to_load_goes_to_a_new_choice(story, models, settings):
    settings.choose(TINY)
    with story.watch() as events:
        saying = asyncio.create_task(story.play(Say("Hello?")))
        while not (await events.get()).status.draft:
            pass
    await asyncio.sleep(0.05)
    assert models.status().state == "preparing"
    settings.assign("narrator", "Main")
    models.narrator_chosen()
    assert (await saying)[0].text == "The wheel turns."


async def test_the_tiny_model_stands_in_and_follows_the_settings(story, models, settings, tmp_path):
    settings.choose(Connection(model=str(tmp_path / "gone.gguf")))
    settings.fall_back_on(settings.save(TINY))
    settings.prefer({"reply_length": 16, "length": "long", "language": "English", "top_k": 1})
    (first,) = await story.play(Say("Describe the mill, inside and out, at great length."))
    usage = first.narration.usage
    assert (usage.model, usage.estimated) == ("embedded:tiny", False)
    assert first.text and (first.narration.finish, usage.reply_tokens) == ("length", 16)
    assert models.status().stand_in.cause.code == "model-file"

    trial = await models.test(Keyed(TINY, None))
    assert trial.text and trial.context == 4096
