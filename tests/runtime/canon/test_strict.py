"""The strict mode: a reply that contradicts the ledger is written again before anyone sees it."""

import asyncio
import json

from support.play import drain
from support.troupe import Troupe, within
from taleloom.runtime.canon import reading
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.steps import Say

WORLD = "greetings: Brann is dead."
WRONG, RIGHT = "Brann pours the tea.", "The kettle stands cold."


def observer(prompt):
    text = within("narration", prompt)
    facts = [{"subject": "Brann", "relation": "status", "value": "dead", "quote": text}]
    events = [{"summary": text, "actors": ["Brann"], "quote": text}]
    return json.dumps(
        {
            "entities": [{"name": "Brann", "kind": "person"}] if "Brann" in text else [],
            "facts": facts if "is dead" in text else [],
            "events": events if "pours" in text else [],
        }
    )


async def played(store, *replies, continuity="strict", **roles):
    queue = list(replies)

    def narrator(_prompt):
        if isinstance(reply := queue.pop(0), Exception):
            raise reply
        return reply

    aids = Aids(ledger=True, continuity=continuity)
    models = Troupe(aids, **{"narrator": narrator, "observer": observer} | roles)
    story = await models.begin(store, WORLD)
    with story.watch() as events:
        await story.play(Say("Tea?"))
        await story.canon.caught_up()
        return story, models, drain(events)


def last_status(events):
    return next(event.status for event in reversed(events) if event.type == "update")


async def test_a_contradiction_is_repaired_unseen_and_the_reply_is_observed_once(store):
    story, models, events = await played(store, WRONG, RIGHT)
    assert story.line.head.text == RIGHT
    assert not any("pours" in event.model_dump_json() for event in events)
    assert "Brann" in within("player-wishes", models.asked["narrator"][1])
    assert len(models.asked["observer"]) == 3
    canon = await story.canon.read()
    assert [each.depth for each in canon.sight.placed] == [0, 1]
    assert canon.flags == []
    drafts = (event.status.draft for event in events if event.type == "update")
    assert {draft.stage for draft in drafts if draft} == {"writing", "checking", "repairing"}


async def test_when_no_try_passes_the_best_is_shown_with_its_flag(store):
    story, models, events = await played(store, WRONG, WRONG, WRONG)
    assert (story.line.head.text, len(models.asked["narrator"])) == (WRONG, 3)
    assert [flag.step for flag in last_status(events).canon.flags] == [story.line.head.id]


async def test_a_repair_that_fails_keeps_the_first_reply(store):
    story, _, events = await played(store, WRONG, ModelError("busy", "The server is busy."))
    assert story.line.head.text == WRONG
    assert any(event.type == "remark" and "busy" in event.text for event in events)


async def test_a_check_that_fails_is_shown_and_lets_the_reply_through(store):
    story, _, events = await played(store, WRONG, observer=lambda _prompt: "No idea.")
    assert story.line.head.text == WRONG
    assert [trouble.aid for trouble in last_status(events).canon.troubles] == ["observer"]


async def test_without_it_the_reply_is_shown_and_then_flagged(store):
    story, _, events = await played(store, WRONG, continuity="flag")
    [flag] = last_status(events).canon.flags
    assert (flag.quote, flag.against) == (WRONG, story.line.head.parent)


async def test_a_flag_lapses_far_back_and_returns_with_a_rewind(store, monkeypatch):
    monkeypatch.setattr(reading, "_FLAGGED", 2)
    story, _, _ = await played(store, WRONG, RIGHT, RIGHT, continuity="flag")
    for flags in (1, 0):
        await story.play(Say("On."))
        await story.canon.caught_up()
        assert len((await story.canon.read()).flags) == flags
    await story.undo()
    assert len((await story.canon.read()).flags) == 1
    await story.close()


async def test_stopping_the_check_keeps_the_reply(store):
    begun = asyncio.Event()

    async def stuck(prompt):
        if "pours" in prompt:
            begun.set()
            await asyncio.Event().wait()
        return observer(prompt)

    aids = Aids(ledger=True, continuity="strict")
    story = await Troupe(aids, narrator=lambda _: WRONG, observer=stuck).begin(store, WORLD)
    turn = asyncio.create_task(story.play(Say("Tea?")))
    await begun.wait()
    story.stop()
    assert [step.text for step in await turn] == [WRONG]
    await story.close()
