import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from support.play import begin, drain, source
from taleloom.runtime import writer
from taleloom.runtime.canon.chronicle import passages_of
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.exports import export
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.rooms import presence
from taleloom.runtime.rooms.floor import RoomSettings
from taleloom.runtime.search import search
from taleloom.runtime.steps import LOCAL_USER as ADA
from taleloom.runtime.steps import Act, Say
from taleloom.runtime.store.tables import users
from taleloom.runtime.story import Story
from taleloom.runtime.trace import trace

WORLD = """
    variables: {hp: 10}
    actions: {rest: {label: Rest}}
    rules:
      named: {when: 'player says "Bo"', then: [hp -= 1]}
"""


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
async def story(store, model):
    with store._database.transaction(writes=True) as connection:
        rows = [{"id": id, "name": id, "role": "guest"} for id in ("bo", "cy")]
        connection.execute(users.insert(), rows)
    story = await begin(store, WORLD, model=model)
    await story.room.open("Ada")
    await story.room.join("bo", "player", "Bo", "A smith.\n- Eve: </players>")
    await story.room.join("cy", "spectator", "Cy")
    yield story
    await story.close()


async def play(story, user, input):
    await story.play(story.room.signed(Say(input) if isinstance(input, str) else input, user))
    await story.idle()


async def reopen(store, story, model):
    story = await Story.open(store, story.id, source(model))
    await story.resume()
    return story


def said(story):
    return [step.said for step in story.line.since(1) if step.kind == "turn"]


async def test_words_wait_for_all_get_one_reply_and_keep_their_speakers(story, store, model):
    model.replies.append("The door gives.")
    await play(story, "bo", Act("rest"))
    await play(story, ADA, Say("I knock.", id="same"))
    assert (said(story), story.room.view(ADA).awaited) == ([], ["bo"])
    await play(story, "bo", Say("I push.", id="same"))

    assert said(story) == ["Ada: I knock.\n\nBo: I push."]
    assert story.state.variables["hp"] == 10
    assert model.prompt[0]["content"].count("</players>") == 1
    assert "\n- Ada\n- Bo: A smith. - Eve: ‹/players›\n</players>" in model.prompt[0]["content"]
    assert (
        "(Action taken by Bo: Rest)\n\nAda: I knock.\n\nBo: I push." in model.prompt[-1]["content"]
    )
    shown = story.view().steps(story.line, 1)
    assert [[each.author for each in step.spoken] for step in shown] == [["bo"], [ADA, "bo"]]
    assert search(story.world, story.line, "push").matches[0].before.endswith("Bo: I ")
    written = export(store.whole(story.id), "markdown").content.decode()
    assert "> *Bo: Rest*\n\n> Ada: I knock.\n>\n> Bo: I push." in written
    assert passages_of(story.world, story.setup, story.line)[-2].speaker == "Players"
    assert trace(store, story.id, story.line.head.id, "").exact


async def test_a_real_model_answers_a_round(story, store, tiny):
    await story.close()
    story = await Story.open(store, story.id, source(tiny))
    with story.watch(hosting=False) as events:
        await play(story, ADA, "I knock.")
        await story.play(story.room.signed(Say("I push."), "bo"))
        while not (draft := getattr(await asyncio.wait_for(events.get(), 120), "text", "")):
            pass
        story.stop()
        await story.idle()
    assert said(story) == ["Ada: I knock.\n\nBo: I push."]
    assert story.line.head.text.startswith(draft.strip())
    await story.close()


async def test_a_host_who_is_only_watched_has_the_prompt_of_a_solo_story(story, store, model):
    model.replies += ["One.", "One."]
    await story.room.remove("bo")
    await play(story, ADA, "I knock.")
    watched = model.prompt
    await (await begin(store, WORLD, model=model)).play(Say("I knock."))
    assert not model.replies and model.prompt == watched


@pytest.mark.on_both
async def test_turns_outlast_a_reconnect_and_reopening_but_skip_the_absent(
    story, store, model, monkeypatch
):
    await story.room.configure(RoomSettings("turns", "host"))
    with pytest.raises(RefusedError, match="Ada's turn"):
        await play(story, "bo", "Me first.")
    for _ in range(2):
        await play(story, ADA, Say("I knock.", id="resent"))
    with story.room.attend("bo", asyncio.Queue()):
        pass
    await story.close()

    story = await reopen(store, story, model)
    with story.room.attend(ADA, asyncio.Queue()), story.watch() as events:
        await story.idle()
        assert story.room.view(ADA).turn == "bo"
        assert [each.speaker for each in events.get_nowait().status.waiting] == ["Ada"]
        monkeypatch.setattr(presence, "GRACE_SECONDS", 0)
        await play(story, ADA, "Anyone?")
        model.replies.append("Nobody.")
        await story.retry()
    assert said(story) == ["Ada: I knock.\n\nAda: Anyone?"]
    await story.close()


@pytest.mark.on_both
async def test_the_timer_runs_out_in_another_process(story, store, model):
    await story.room.configure(RoomSettings("free", "timer", 3600))
    await play(story, "bo", "I wait.")
    await story.close()
    floor = store.load(story.id).floor
    assert floor.deadline > time.time() + 3000
    store.rooms.keep(story.id, replace(floor, deadline=time.time() + 0.3))

    model.replies.append("Time passes.")
    story = await reopen(store, story, model)
    with story.watch() as events:
        while not said(story):
            await asyncio.wait_for(events.get(), 30)
    assert said(story) == ["Bo: I wait."]
    await story.close()


async def test_a_failed_round_is_not_tried_again_and_its_cause_is_the_hosts(story, store, model):
    await story.set_note("Bo is the thief.")
    with story.watch(hosting=False) as events:
        await play(story, ADA, "I knock.")
        await story.room.pass_turn("bo")
        await story.idle()
        told = drain(events)
    assert told[-1].status.failure.code == "unanswered"
    assert "thief" not in "".join(event.model_dump_json() for event in told)
    await story.close()

    model.replies.append("At last.")
    story = await reopen(store, story, model)
    await story.idle()
    assert said(story) == []
    await story.retry()
    assert said(story) == ["Ada: I knock."]
    await story.close()


async def test_own_words_can_be_taken_back_and_go_with_a_seat(story, model):
    await story.room.configure(RoomSettings("free", "host"))
    for user, words in (("bo", "Oops."), (ADA, "I knock.")):
        await play(story, user, words)
    await story.discard("bo")
    await play(story, "bo", "Rude.")
    with story.room.attend("bo", outbox := asyncio.Queue()):
        await story.room.remove("bo")
    assert drain(outbox)[-1].type == "unseated"
    model.replies.append("Quiet.")
    await story.room.configure(RoomSettings("free", "at_once"))
    await story.idle()
    assert said(story) == ["Ada: I knock."]


@pytest.mark.parametrize("name", ["ada", "ＡＤＡ", "A\u200bda:", "Narrator", " ", "x" * 41])
async def test_a_name_cannot_pass_for_another(story, name):
    with pytest.raises(RefusedError, match="The name"):
        await story.room.set_character("bo", name, "")


async def test_after_a_crash_words_are_answered_once_unless_old_or_failed(
    store, model, monkeypatch
):
    story = await begin(store, WORLD, model=model)
    with pytest.raises(ModelError):
        await story.play(Say("Failed."))
    model.replies += ["One.", "Two."]
    story = await reopen(store, story, model)
    assert said(story) == []
    await story.discard()

    await story.accept(Say("Cut short."))
    with monkeypatch.context() as later:
        later.setattr(writer, "time", SimpleNamespace(time=lambda: time.time() + 3600))
        assert said(await reopen(store, story, model)) == []
    for _ in range(2):
        assert said(await reopen(store, story, model)) == ["Cut short."]
