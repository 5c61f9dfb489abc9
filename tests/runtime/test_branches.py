"""The tree as a whole: rerolling any turn, moving about, the map, and what holds on every branch."""

import pytest

from support.play import begin, drain, source
from taleloom.runtime.branches import nodes
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.exports import export
from taleloom.runtime.models import ModelError
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.search import MOST_LISTED, search
from taleloom.runtime.steps import Act, PlayOn, Revise, Say, Set
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WORLD = """
    greetings: [Dawn., Dusk.]
    variables:
      hp: 10
      name: {start: nobody, player: write}
      secret: {start: HIDDEN, player: hidden, ai: hidden}
    actions: {rest: {label: Rest}}
    rules:
      rest: {when: action rest, then: hp += 1}
      die: {when: hp <= 0, then: {end: You fall.}}
    """


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
async def story(store, model):
    return await begin(store, WORLD, model=model)


async def say(story, model, words, reply):
    model.replies.append(reply)
    return (await story.play(Say(words)))[0]


def texts(story):
    return [step.text for step in story.line.since(0) if step.text]


def mapped(store, story):
    return nodes(story.world, store.tree(story.id), story.line, story.checkpoints)


async def test_rerolling_an_earlier_turn_starts_a_branch_and_loses_nothing(store, story, model):
    first = await say(story, model, "a", "A. [hp: -1]")
    last = await say(story, model, "b", "LATER. [hp: -2]")
    model.replies.append("A again. [hp: -5]")
    await story.regenerate(first.id, "Make it rain {{secret}}.")
    assert model.prompt[-1]["content"].endswith("Make it rain {{secret}}.\n</player-wishes>")
    assert "LATER" not in str(model.prompt)
    assert (texts(story), story.state.variables["hp"]) == (["Dawn.", "A again."], 5)

    await say(story, model, "c", "C.")
    assert "rain" not in str(model.prompt)
    await story.go(last.id)
    assert (texts(story), story.state.variables["hp"]) == (["Dawn.", "A.", "LATER."], 7)
    assert store.load(story.id).line.head == last


async def test_a_reroll_that_fails_leaves_the_story_where_it_was(store, story, model):
    first = await say(story, model, "a", "A.")
    last = await say(story, model, "b", "B.")
    with story.watch() as events, pytest.raises(ModelError):
        await story.regenerate(first.id)
    assert story.line.head == store.load(story.id).line.head == last
    assert drain(events)[-1].status.failure


async def test_no_move_reaches_into_another_story(store, story, model):
    other = await begin(store, WORLD, "Theirs.")
    (theirs,) = await other.play(Say("a"))
    greeting = story.line.head.id
    for move in story.go(theirs.id), story.regenerate(theirs.id), story.regenerate(greeting):
        with pytest.raises(RefusedError):
            await move


async def test_going_to_a_step_brings_the_writes_that_followed_it(story, model):
    first = await say(story, model, "a", "A.")
    await story.play(Set({"name": "Ada"}))
    await story.play(Act("rest"))
    await story.greet(1, fresh=True)
    await story.go(first.id)
    assert (story.state.variables["name"], story.state.variables["hp"]) == ("Ada", 10)


async def test_the_map_shows_each_thing_once_however_often_it_was_swiped(store, story, model):
    for index in (1, 0, 1, 0):
        await story.swipe(index)
    first = await say(story, model, "a", "*A*.")
    await story.play(Set({"name": "Ada"}))
    await story.play(Act("rest"))
    model.replies.append("B. [hp: -20]")
    await story.regenerate()
    for index in (0, 1, 0):
        await story.swipe(index)
    await story.play(Revise(first.id, "said", "mended"))
    await story.save_checkpoint("c", "Here")

    found = mapped(store, story)
    names = {node.id: node.text or node.said for node in found}
    told = [(names.get(n.parent), names[n.id], n.turn, n.on_line, n.ended) for n in found]
    assert sorted(told, key=str) == sorted(
        [
            (None, "Dawn.", 0, True, False),
            (None, "Dusk.", 0, False, False),
            ("Dawn.", "A.", 1, True, False),
            ("Dawn.", "B.", 1, False, True),
            ("A.", "Rest", 1, True, False),
            ("B.", "Rest", 1, False, False),
        ],
        key=str,
    )
    assert [(n.said, n.checkpoints) for n in found if n.on_line][1:] == [
        ("mended", []),
        ("Rest", ["Here"]),
    ]
    order = [node.id for node in found]
    assert all(order.index(n.parent) < order.index(n.id) for n in found if n.parent)


async def test_an_ending_can_be_played_past_and_undone(story, model):
    await say(story, model, "a", "A. [hp: -10]")
    assert story.state.ending == "You fall."
    await story.play(PlayOn())
    assert await story.play(PlayOn()) == []
    await say(story, model, "b", "B.")
    assert story.state.ending is None and "play on" in model.prompt[-1]["content"]
    await story.undo(2)
    assert story.state.variables["hp"] == 10


async def test_the_note_and_the_persona_last_and_reach_the_prompt(store, story, model):
    with story.watch() as events:
        await story.set_note("Be kind to {{user}}. {{secret}}")
        await story.set_persona(" Ines ", "A keeper.")
        _, noted, renamed = drain(events)
    assert noted.status.note.startswith("Be kind") and renamed.world.player == "Ines"
    story = await Story.open(store, story.id, source(model))
    await say(story, model, "a", "A.")
    assert "A keeper." in model.prompt[0]["content"]
    assert "Be kind to Ines." in model.prompt[-1]["content"] and "HIDDEN" not in str(model.prompt)


async def test_every_call_is_counted_once_whatever_became_of_its_reply(store, story, model):
    first = await say(story, model, "a", "A")
    model.replies += ["B", "and more."]
    (second,) = await story.regenerate()
    (longer,) = await story.go_on()
    await story.edit("C.")
    await story.undo()
    (total,) = store.totals(story.id)
    assert (total.model, total.calls, total.estimated) == ("scripted", 3, True)
    spent = [step.narration.usage.prompt_tokens for step in (first, second, longer)]
    assert total.prompt_tokens == spent[0] + spent[2] and spent[2] > 2 * spent[1] > 0


@pytest.mark.parametrize(
    ("text", "query", "match"),
    [
        ("The *old* CAFÉ is shut.", "old cafe", "old CAFÉ"),
        ("Straße und cafe\u0301.", "CAFÉ strasse", "cafe\u0301"),
        ("It’s 100% (so).", "it's 100% (", "It’s 100% ("),
        ("港でｶﾞﾗｽを買う。", "ガラス", "ｶﾞﾗｽ"),
        ("他们到了长安。", "长安", "长安"),
    ],
)
async def test_search_finds_words_however_they_are_typed(story, model, text, query, match):
    step = await say(story, model, "go", text)
    (found,) = search(story.world, story.line, query).matches
    assert (found.step, found.turn, found.part, found.text) == (step.id, 1, "text", match)
    assert found.before + found.text + found.after == text.replace("*", "")


async def test_search_reads_what_the_player_reads(story, model):
    first = await say(story, model, "the bell", "A bell. [name: bellman]")
    await story.play(Revise(first.id, "text", ""))
    assert [match.part for match in search(story.world, story.line, "bell").matches] == ["said"]
    assert (
        search(story.world, story.line, "bellman").count
        == search(story.world, story.line, " ").count
        == 0
    )
    for _ in range(MOST_LISTED // 2):
        await say(story, model, "bell", "Bell.")
    found = search(story.world, story.line, "bell")
    assert (found.count, len(found.matches), found.matches[0].turn) == (201, MOST_LISTED, 101)


async def test_what_a_world_hides_on_screen_is_not_found_mapped_or_exported(store):
    world = """
        rewrites:
          plan: {find: '/<plan>.*<.plan>/', where: screen}
          meter: {find: '/<m>(.+)<.m>/', replace: '<style>b{}</style><div>Fear <b>$1</b></div>', where: screen, html: true}
        """
    story = await begin(store, world, "<plan>Betray her.</plan>She smiles.\n\n<m>9</m>")
    await story.play(Say("a"))
    assert [search(story.world, story.line, word).count for word in ("betray", "fear 9")] == [0, 1]
    assert mapped(store, story)[-1].text == "She smiles. Fear 9"
    assert export(store.whole(story.id), "markdown").content.endswith(
        b"> a\n\nShe smiles.\n\nFear 9\n"
    )
