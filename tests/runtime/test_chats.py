"""A chat log becomes a story that can be swiped, played on and reopened."""

import json

import pytest

from support.cards import said, translated
from support.play import source
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import SNAPSHOT_EVERY, Say
from taleloom.runtime.story import Story
from taleloom.spec.chat import Exchange
from taleloom.spec.loading import load_world

HEADER = {
    "user_name": "unused",
    "character_name": "unused",
    "chat_metadata": {"variables": {"jars": "2"}, "note_prompt": "Jars: {{getvar::jars}}."},
}


def mine(text, **fields):
    return {"name": "Tam", "is_user": True, "mes": text, **fields}


def hers(text, **fields):
    return {"name": "Odile", "is_user": False, "mes": text, **fields}


LOG = [
    HEADER,
    hers("Evening.", swipes=["Morning.", "Evening."], swipe_id=1),
    mine("A secret.", is_system=True),
    mine("Honey?"),
    hers(" {{user}} [a: +1]\u2028", swipes=["No.", " {{user}} [a: +1]\u2028", "Yes."], swipe_id=1),
]


@pytest.fixture
def begin(store, tmp_path):
    async def begin(lines, model=None):
        path = tmp_path / "chat.jsonl"
        path.write_bytes("\n".join(json.dumps(each, ensure_ascii=False) for each in lines).encode())
        return await Story.begin(store, load_world(path), source(model))

    return begin


async def test_texts_are_kept_exactly_and_swipes_keep_their_order(begin):
    story = await begin(LOG)
    assert [step.text for step in story.line.since(0)] == ["Evening.", "", LOG[-1]["mes"]]
    assert (story.state.greeting, story.state.messages) == (1, 4)
    for index, text in enumerate(LOG[-1]["swipes"]):
        await story.swipe(index)
        assert (story.line.head.said, story.line.head.text) == ("Honey?", text)
    await story.greet(0)
    assert story.line.head.text == "Morning."


async def test_it_plays_on_with_its_note_and_without_what_was_hidden(begin):
    heard = []

    class Listening(ScriptedModel):
        def stream(self, messages, *args, **keys):
            heard.append(str(messages))
            return super().stream(messages, *args, **keys)

    model = Listening()
    model.replies.append("Take one.")
    story = await begin(LOG, model)
    await story.play(Say("Please."))
    assert story.line.head.text == "Take one."
    for sent in ("You are Odile", "with Tam", "Honey?", "Jars: 2."):
        assert sent in heard[0]
    assert "A secret." not in heard[0]


async def test_a_long_chat_reopens_in_the_same_state(begin, store):
    turns = SNAPSHOT_EVERY + 5
    story = await begin([HEADER, *[mine("On."), hers("On.")] * turns])
    reopened = await Story.open(store, story.id, source(None))
    assert reopened.state == story.state
    state = reopened.state
    assert (state.turn, state.messages, state.memory) == (turns, 2 * turns, {"jars": "2"})
    assert [step.depth for step in story.line.since(0) if step.snapshot] == [0, SNAPSHOT_EVERY]


def test_roles_need_not_alternate_and_the_shown_text_is_trusted():
    translation = translated(
        [
            mine("One."),
            mine("Two."),
            hers("Edited.", swipes=["A.", "B."], swipe_id=1),
            hers("B.", name="Pim", swipes=["A.", "B."], swipe_id=9, extra={"reasoning": "Hm."}),
            hers("Rain.", name="System", extra={"type": "narrator", "memory": "They met."}),
        ]
    )
    assert translation.chat
    assert translation.chat.exchanges == (
        Exchange(),
        Exchange("One."),
        Exchange("Two.", ("A.", "Edited."), 1),
        Exchange("", ("A.", "B."), 1, "Pim"),
        Exchange("", ("Rain.",)),
    )
    assert "They met." in translation.world["entries"]["summary"]
    assert "reasoning" in said(translation, "will-not-run")
