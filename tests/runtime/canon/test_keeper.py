"""Whatever fails, is stopped or is asked for twice around the canon, play goes on as it should."""

import asyncio
import json
import threading
from functools import partial

import pytest

from support.troupe import Troupe, within
from taleloom.runtime.canon import corrections, keeper
from taleloom.runtime.canon.annotations import Observation, Pin
from taleloom.runtime.canon.journal import journal
from taleloom.runtime.canon.remembering import Rememberer
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.model import ContextFullError, ModelError
from taleloom.runtime.steps import Revise, Say

NOTHING = '{"facts": []}'
STRICT = Aids(ledger=True, continuity="strict")


def rain(_prompt):
    return "Rain falls."


async def pin(story, text):
    await story.canon.annotate(partial(corrections.pin, text=text))


class Gate:
    """A thread that comes to it waits until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self._reached, self.opened, method = (
            threading.Event(),
            threading.Event(),
            getattr(owner, name),
        )

        def gated(*args):
            self._reached.set()
            assert self.opened.wait(20)
            return method(*args)

        monkeypatch.setattr(owner, name, gated)

    async def reached(self):
        assert await asyncio.to_thread(self._reached.wait, 20)


async def test_a_turn_does_without_a_memory_that_fails_and_says_so(store, monkeypatch):
    story = await Troupe(narrator=rain).begin(store)
    await pin(story, "It is winter.")
    with monkeypatch.context() as broken:
        broken.setattr(Rememberer, "remember", lambda *_: 1 / 0)
        assert await story.play(Say("Hello."))
        assert story.canon.trouble("canon").code == "fault"
    await story.play(Say("Hello."))
    assert story.canon.trouble("canon") is None


async def test_a_stop_while_the_story_is_being_remembered_makes_no_call(store, monkeypatch):
    models = Troupe(narrator=rain)
    story = await models.begin(store)
    await pin(story, "It is winter.")
    gate = Gate(monkeypatch, Rememberer, "remember")
    turn = asyncio.create_task(story.play(Say("Hello.")))
    await gate.reached()
    story.stop()
    gate.opened.set()
    assert (await turn, models.asked["narrator"]) == ([], [])
    assert await story.retry()


async def test_closing_does_not_wait_for_an_encoder_to_download(store, monkeypatch):
    monkeypatch.setattr(keeper, "_SECONDS_TO_CLOSE", 0.01)
    monkeypatch.setattr(Rememberer, "index_some", lambda *_: (True, None))
    gate = Gate(monkeypatch, Rememberer, "index_some")
    story = await Troupe(Aids(meaning=True)).begin(store)
    story.canon.wake()
    await gate.reached()
    await asyncio.wait_for(story.close(), 10)
    gate.opened.set()


async def test_a_reply_that_the_server_will_not_read_does_not_hold_up_later_ones(store):
    def observer(prompt):
        if "Dawn" in within("narration", prompt):
            raise ModelError("filtered", "The server's filter refused it.")
        return NOTHING

    story = await Troupe(Aids(ledger=True), narrator=rain, observer=observer).begin(store)
    for _ in range(3):
        await story.play(Say("On."))
        await story.canon.caught_up()
    assert [each.depth for each in (await story.canon.read()).having(Observation)] == [1, 2, 3]


async def test_two_tabs_that_edit_one_note_do_not_make_two(store):
    story = await Troupe().begin(store)
    await pin(story, "It is winter.")
    [old] = (await story.canon.read()).having(Pin)
    edits = (partial(corrections.rewrite, id=old.id, text=text) for text in ("Spring.", "Fall."))
    _, second = await asyncio.gather(*map(story.canon.annotate, edits), return_exceptions=True)
    assert isinstance(second, RefusedError)
    assert [each.body.text for each in (await story.canon.read()).having(Pin)] == ["Spring."]


async def test_pins_that_leave_no_room_are_named_as_the_cause(store):
    story = await Troupe(narrator=rain).begin(store, "settings: {context: 2000}")
    await pin(story, "冬" * 1900)
    with pytest.raises(ContextFullError, match="pinned notes"):
        await story.play(Say("Hello."))


async def test_the_strict_check_waits_for_a_call_under_way_and_does_not_repeat_it(store):
    begun, written = asyncio.Event(), asyncio.Event()

    async def observer(_prompt):
        begun.set()
        await written.wait()
        return NOTHING

    models = Troupe(STRICT, narrator=rain, observer=observer)
    story = await models.begin(store)
    with story.watch() as events:
        await begun.wait()
        turn = asyncio.create_task(story.play(Say("Hello.")))
        while '"checking"' not in (await events.get()).model_dump_json():
            pass
        await asyncio.sleep(0.05)
        written.set()
        await turn
    assert [within("narration", each) for each in models.asked["observer"]] == ["Dawn.", rain("")]
    await story.close()


async def test_the_strict_check_makes_no_call_once_the_ledger_is_off(store):
    def narrator(prompt):
        models.aids = Aids()
        return rain(prompt)

    models = Troupe(STRICT, narrator=narrator, observer=lambda _: NOTHING)
    story = await models.begin(store)
    assert await story.play(Say("Hello."))
    assert models.asked["observer"] == []


async def test_one_stop_skips_both_the_strict_check_and_the_referee(store):
    async def observer(_prompt):
        story.stop()
        await asyncio.Event().wait()

    aids = Aids(referee=True, ledger=True, continuity="strict")
    models = Troupe(aids, narrator=rain, observer=observer, referee=lambda _: "{}")
    story = await models.begin(store, "greetings: Dawn.\nvariables: {wet: false}")
    assert await story.play(Say("Hello."))
    assert models.asked["referee"] == []
    await story.close()


async def test_the_player_keeps_their_facts_under_a_new_name(store):
    key = {"quote": "take the key", "subject": "key", "relation": "owned_by", "value": "you"}
    answer = json.dumps({"facts": [key]})
    story = await Troupe(Aids(ledger=True), observer=lambda _: answer).begin(
        store, "greetings: You take the key."
    )
    await story.set_persona("Sam", "")
    await story.canon.caught_up()
    role = {"subject": "Sam", "kind": "person", "relation": "role", "value": "a thief"}
    await story.canon.annotate(partial(corrections.add_fact, **role))
    await story.set_persona("Alex", "")
    read = journal(await story.canon.read(), Aids(), "player")
    assert [(f.subject, f.value) for f in read.facts] == [("key", "Alex"), ("Alex", "a thief")]
    assert [each.name for each in read.entities] == ["Alex", "key"]


@pytest.mark.parametrize("how", ["delete", "strike", "reword"])
async def test_an_auditors_flag_goes_with_the_fact_that_its_repair_would_tell(store, how):
    blind = {
        "quote": "Tom is blind",
        "subject": "Tom",
        "relation": "has_property",
        "value": "blind",
    }
    story = await Troupe(
        Aids(ledger=True, auditor=True),
        narrator=lambda _: "Tom reads aloud.",
        observer=lambda p: json.dumps({"facts": [blind] * ("blind" in within("narration", p))}),
        auditor=lambda _: '{"findings": [{"quote": "Tom reads", "fact": 1}]}',
    ).begin(store, "greetings: Tom is blind.")
    await story.play(Say("On."))
    await story.canon.caught_up()
    canon = await story.canon.read()
    [fact], [flag] = canon.ledger.truth.claims, canon.flags
    if how == "delete":
        await story.play(Revise(flag.finding.against.node, "text", ""))
    else:
        text = {"text": "tall"} if how == "reword" else {}
        await story.canon.annotate(partial(getattr(corrections, how), id=fact, **text))
    assert (await story.canon.read()).flags == []
    await story.close()


@pytest.mark.parametrize(("paid", "chores"), [(False, 20), (True, 5)])
async def test_paid_answers_that_keep_failing_are_asked_for_less_and_less(store, paid, chores):
    models = Troupe(Aids(suggestions=True), paid=paid, narrator=rain, suggester=lambda _: "?")
    story = await models.begin(store)
    for _ in range(20):
        await story.play(Say("On."))
        await story.canon.caught_up()
    # Each has one repair.
    assert len(models.asked["suggester"]) == 2 * chores
    story.canon.retry()
    await story.canon.caught_up()
    assert len(models.asked["suggester"]) == 2 * (chores + 1)


async def test_an_aid_that_is_turned_off_is_no_longer_a_trouble(store):
    models = Troupe(Aids(ledger=True), narrator=rain, observer=lambda _: "?")
    story = await models.begin(store)
    for aids in (models.aids, Aids()):
        models.aids = aids
        await story.play(Say("On."))
        await story.canon.caught_up()
        assert bool(story.canon.trouble("observer")) == aids.ledger
