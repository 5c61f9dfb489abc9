"""A story on a real HTTP model server: streams, stops, failures, resends and watchers."""

import asyncio

import pytest

from support.model_server import DROP, Hold, ModelServer, Refusal, Reply
from support.play import begin, drain, source
from taleloom.runtime.errors import StoreError
from taleloom.runtime.models import Connection, ModelError, open_model
from taleloom.runtime.steps import Act, Say
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WORLD = """
    greetings: Hello.
    variables:
      hp: 10
      culprit: {start: BUTLER, player: hidden}
      crew: {start: {ada: {trust: 1, secret: SPY}}, fields: {"*.secret": {player: hidden}}}
    audio: {tracks: {bell: {type: sfx, sound: "builtin:bell"}}}
    rules:
      pray: {when: player says "pray", then: hp += 1}
      double: {when: action double, then: hp *= 2}
      UNMASK: {when: action accuse, then: [culprit = "COOK", {play: bell}]}
      arm: {when: action arm, then: {start_timer: fuse, seconds: 0.1}}
      blast: {when: timer fuse, then: [hp = 0, {notify: Bang.}]}
    """


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
async def model(server):
    model = await open_model(Connection(model="test", base_url=server.base_url))
    yield model
    await model.close()


@pytest.fixture
async def story(store, model):
    story = await begin(store, WORLD, model=model)
    yield story
    await story.close()


async def until(events, wanted):
    async with asyncio.timeout(30):
        while not wanted(event := await events.get()):
            pass
    return event


async def streamed(events, text):
    so_far = ""
    while text not in so_far:
        so_far += (await until(events, lambda event: event.type == "append")).text


async def test_prose_streams_in_numbered_events_and_no_directive_shows(story, server):
    server.queue("The stair [hp: -3] gives way beneath you.")
    with story.watch() as events:
        await story.play(Say("I climb"))
        seen = drain(events)
    appended = [event.text for event in seen if event.type == "append"]
    assert len(appended) > 2 and "".join(appended) == "The stair gives way beneath you."
    assert [event.number - seen[0].number for event in seen] == list(range(len(seen)))
    (step,) = seen[-1].steps
    assert [(change.label, change.old, change.new) for change in step.changes] == [("Hp", 10, 7)]


async def test_a_stopped_reply_is_kept_with_its_complete_directives(story, server):
    server.queue(Reply("[hp: -1] You fall [hp: -5", hold := Hold(), "] far."))
    with story.watch() as events:
        turn = asyncio.create_task(story.play(Say("I jump")))
        await streamed(events, "You fall")
        story.stop()
        (step,) = await turn
    assert (step.text, step.narration.finish, story.state.variables["hp"]) == (
        "You fall",
        "stopped",
        9,
    )
    assert await asyncio.to_thread(hold.abandoned.wait, 30)


async def test_closing_keeps_the_reply_under_way(story, server, store):
    server.queue(Reply("Half a reply ", Hold()))
    with story.watch() as events:
        turn = asyncio.create_task(story.play(Say("a")))
        await streamed(events, "reply")
    await story.close()
    assert turn.done() and store.load(story.id).line.head.text == "Half a reply"


@pytest.mark.parametrize(
    "failure", [Refusal(401, "Bad key"), Reply("Half [hp: -5] a", DROP), Reply("<think>Hm")]
)
async def test_a_failed_call_keeps_the_words_and_changes_nothing(
    story, server, store, model, failure
):
    server.queue(failure, "Heard.")
    with story.watch() as events, pytest.raises(ModelError):
        try:
            await story.play(Say("I pray"))
        finally:
            status = drain(events)[-1].status
    assert status.failure.message and status.unanswered and status.pending == ["I pray"]
    reopened = await Story.open(store, story.id, source(model))
    assert (reopened.state.turn, reopened.state.variables["hp"]) == (0, 10)
    (step,) = await reopened.retry()
    assert (step.said, step.text, reopened.state.variables["hp"]) == ("I pray", "Heard.", 11)
    assert store.load(story.id).pending == []


async def test_unanswered_words_join_the_next_or_can_be_taken_back(story, server, store):
    server.queue(Refusal(401, "No"), "A.", Refusal(401, "No"))
    with pytest.raises(ModelError):
        await story.play(Say("One"))
    assert (await story.play(Say("Two")))[0].said == "One\n\nTwo"
    with pytest.raises(ModelError):
        await story.play(Say("Three"))
    await story.discard()
    assert store.load(story.id).pending == []


async def test_a_resend_is_applied_once_even_after_a_restart(story, store, model):
    await asyncio.gather(*(story.play(Act("double", id="same")) for _ in range(3)))
    reopened = await Story.open(store, story.id, source(model))
    await reopened.play(Act("double", id="same"))
    assert reopened.state.variables["hp"] == 20


async def test_an_action_accepted_before_a_crash_is_taken_afterwards(story, store, model):
    await story.accept(Act("double"))
    reopened = await Story.open(store, story.id, source(model))
    await reopened.resume()
    assert reopened.state.variables["hp"] == 20


async def test_an_action_waits_for_the_reply_and_a_latecomer_sees_the_draft(story, server):
    server.queue(Reply("Wait for ", hold := Hold(), "it. [hp: -4]"))
    with story.watch() as events:
        turn = asyncio.create_task(story.play(Say("a")))
        await streamed(events, "Wait for")
    await story.accept(action := Act("double"))
    answer = asyncio.create_task(story.answer(action.id))
    with story.watch() as late:
        assert late.get_nowait().status.draft.text.startswith("Wait for")
    hold.release()
    await asyncio.gather(turn, answer)
    assert story.state.variables["hp"] == 12


async def test_the_clock_runs_only_while_someone_watches(story):
    await story.play(Act("arm"))
    await asyncio.sleep(0.3)
    assert (story.state.clock, story.state.variables["hp"]) == (0, 10)
    with story.watch() as events:
        update = await until(events, lambda event: event.type == "update" and event.steps)
    assert [notice.text for notice in update.steps[0].notices] == ["Bang."]


async def test_players_get_nothing_hidden_and_creators_get_it_all(story, server):
    server.queue('A. [crew: merge {"bo": {"secret": "THIEF"}}] [mana: +1]')
    with story.watch("player") as player, story.watch("creator") as creator:
        await story.play(Say("a"))
        await story.play(Act("accuse"))
        played, made = ("".join(e.model_dump_json() for e in drain(q)) for q in (player, creator))
    for secret in ("BUTLER", "COOK", "SPY", "THIEF", "UNMASK", "culprit", "mana"):
        assert secret not in played and secret in made
    assert "trust" in played


async def test_a_full_context_is_met_with_less_history(story, server):
    server.queue(*["word " * 400] * 6)
    for _ in range(6):
        await story.play(Say("go"))
    error = {"type": "exceed_context_size_error", "message": "Too long", "n_ctx": 2048}
    server.queue(Refusal(400, {"error": error}), "Fits.")
    (step,) = await story.play(Say("go"))
    refused, accepted = (len(str(request.messages)) for request in server.requests[-2:])
    assert step.text == "Fits." and accepted < 2048 * 3.5 < refused


async def test_two_programs_cannot_both_write_one_story(story, store, model):
    other = await Story.open(store, story.id, source(model))
    await story.play(Act("double"))
    with pytest.raises(StoreError, match="Another running Taleloom"):
        await other.play(Act("accuse"))
    assert store.load(story.id).line.head == story.line.head


async def test_every_move_works_on_the_real_tiny_model(store):
    model = await open_model(Connection(model="embedded:tiny"))
    try:
        world = f"{WORLD}settings: {{reply_length: 24}}"
        story = await begin(store, world, model=model)
        with story.watch() as events:
            (first,) = await story.play(Say("I pray, and look around."))
            assert any(event.type == "append" for event in drain(events))
        (second,) = await story.regenerate(first.id, "Mention the rain.")
        (longer,) = await story.go_on()
    finally:
        await model.close()
    assert first.text and second.family == first.id
    (total,) = store.totals(story.id)
    assert (total.calls, total.estimated) == (3, False)
    assert 0 < total.cached_tokens < total.prompt_tokens and 3 <= total.reply_tokens <= 3 * 24
    assert longer.text.startswith(second.text) and len(longer.text) > len(second.text)
    assert store.load(story.id).line.state == story.state


async def test_a_caller_that_gives_up_mid_commit_does_not_jam_the_story(story, store, monkeypatch):
    loop, commit = asyncio.get_running_loop(), store.commit

    def commit_while_cancelled(*arguments):
        loop.call_soon_threadsafe(move.cancel)
        return commit(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(store, "commit", commit_while_cancelled)
        await asyncio.wait([move := asyncio.create_task(story.play(Act("double")))])
    await story.play(Act("double"))
    assert move.cancelled() and story.state.variables["hp"] == 40


async def test_inputs_that_wait_are_played_in_the_order_they_came(story, server):
    server.queue("A.", "B.")
    inputs = [Say("one"), Say("two"), Act("double"), Say("three")]
    for input in inputs:
        await story.accept(input)
    await asyncio.gather(*(story.answer(input.id) for input in inputs))
    assert [step.label or step.said for step in story.line.since(1)] == [
        "one\n\ntwo",
        "double",
        "three",
    ]


async def test_the_view_has_pictures_speakers_and_only_the_fields_that_a_player_may_see(store):
    world = """
        variables:
          doors: {start: {hall: 1, SECRET: 2}, fields: {SECRET: {player: hidden}}}
          clue: {start: 1, player: hidden}
        actions: {go: {label: "Go {{doors}}", choose: doors}}
        panels: [{type: bar, variable: clue}, {type: grid, variable: doors}]
        speakers: {ada: {portrait: ada.png, faces: {sad: sad.png}}}
        images: {map: map.png, late: {source: late.png, if: turn > 5}}
        backgrounds: {day: {source: day.png, default: true}, night: night.png}
        """
    reply = "[speaker: Ada] [face: sad] One.\n\n[image: Map] [image: map] [image: late]\n\nTwo. [bg: night]"
    story = await begin(store, world, reply)
    with story.watch() as events:
        (step,) = await story.play(Say("a"))
        snapshot, *_, update = drain(events)
    (shown,) = update.steps
    assert [getattr(piece, "source", None) for piece in shown.pieces] == [None, "map.png", None]
    assert (shown.portrait, len(step.refused)) == ("sad.png", 1)
    assert [event.status.background.source for event in (snapshot, update)] == [
        "day.png",
        "night.png",
    ]
    assert "SECRET" not in snapshot.model_dump_json() and "clue" not in snapshot.model_dump_json()
