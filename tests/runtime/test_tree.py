"""Regenerate, swipe, edit, undo and continue: the state always follows the text."""

import random

import pytest

from support.play import begin, package, playtest, source
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import SNAPSHOT_EVERY, Act, Revise, Say, Set, Tell
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WORLD = """
    greetings:
      - "Hello, {{name}}."
      - {text: "Rich {{name}}, with {{gold}}. [hp: -1]", start: {gold: 50}}
    variables:
      hp: 10
      gold: 5
      name: {start: stranger, player: write}
    actions:
      buy: {if: gold >= 3}
    audio: {tracks: {bell: {type: sfx, sound: "builtin:bell"}}}
    rules:
      buy: {when: action buy, then: gold -= 3}
      luck: {when: player says "luck", then: gold += roll("d6")}
    """


async def test_what_was_done_since_a_reply_follows_it_to_each_variant():
    await playtest(
        WORLD,
        """
        steps:
          - {say: a, reply: "A. [gold: +1]"}
          - {action: buy, expect: {state: {gold: 3}}}
          - {regenerate: "B. [gold: +10]", expect: {state: {gold: 12}, prompt_has: ["gold: 5"]}}
          - {swipe: 0, expect: {text: A., state: {gold: 3}}}
          - {edit: "C. [gold: -5]", expect: {state: {gold: 0}}}
        """,
    )


async def test_a_greeting_expands_after_what_the_player_set_and_leaves_that_as_text():
    await playtest(
        WORLD,
        """
        steps:
          - {set: {name: "{{hp}} [hp: +5]"}}
          - {action: buy}
          - {greeting: 1, expect: {text: "Rich {{hp}} [hp: +5], with 47.", state: {hp: 9}}}
          - {reload: true, expect: {state: {gold: 47}}}
          - {swipe: 0, expect: {text_has: [Hello], state: {gold: 2, hp: 10}}}
        """,
    )


async def test_continue_adds_to_the_reply_and_settles_it_as_one():
    await playtest(
        WORLD,
        """
        steps:
          - {say: a, reply: "[hp: -1] The door [gold: +"}
          - continue: "opens. [hp: -2]"
            expect: {text: The door opens., state: {hp: 7, gold: 5}, prompt_order: [The door, Continue]}
          - {continue: Dust., expect: {text: "The door opens.\\n\\nDust.", state: {hp: 7}}}
          - {action: buy}
          - {continue: Sold., expect: {text: Sold., state: {gold: 2}}}
        """,
    )


async def test_undo_takes_back_exchanges_and_then_actions():
    await playtest(
        WORLD,
        """
        steps:
          - {action: buy}
          - {say: a, reply: "A. [hp: -1]"}
          - {say: b, reply: "B. [hp: -1]"}
          - {say: c, reply: "C. [hp: -1]"}
          - {undo: 2, expect: {text: A., state: {hp: 9}}}
          - {undo: 1, expect: {state: {hp: 10, gold: 2}}}
          - {undo: 5, expect: {state: {gold: 5}}}
        """,
    )


async def test_rewording_a_reply_can_keep_its_directives(store):
    story = await begin(store, WORLD, "A tpyo. [hp: -4]", "More.")
    await story.play(Say("a"))
    await story.edit("A typo.", keep_directives=True)
    await story.go_on()
    assert (story.line.head.text, story.state.variables["hp"]) == ("A typo.\n\nMore.", 6)
    await story.edit("Fine. [hp: +1]", keep_directives=True)
    assert (story.line.head.text, story.state.variables["hp"]) == ("Fine.", 11)


async def test_impossible_moves_are_refused(store):
    story = await begin(store, WORLD)
    moves = [
        story.regenerate(),
        story.restore_checkpoint("none"),
        story.swipe(2),
        story.rewind(story.line.head.id),
    ]
    moves += [story.play(Say(" ")), story.play(Say("x" * 100_001))]
    for move in moves:
        with pytest.raises(RefusedError):
            await move
    assert len(story.line) == 1


@pytest.mark.parametrize("seed", range(3))
async def test_any_play_reopens_exactly_as_it_was(store, seed):
    chance = random.Random(seed)
    replies = [f"Reply {n}. [hp: {chance.randint(-3, 3):+}] [gold: +2]" for n in range(400)]
    story = await begin(store, WORLD, *replies)
    moves = [
        *[lambda: story.play(Say(chance.choice(["luck", "wait"])))] * 6,
        lambda: story.play(Act("buy")),
        lambda: story.play(Set({"name": f"N{chance.random()}"})),
        story.regenerate,
        story.go_on,
        story.undo,
        lambda: story.swipe(0),
        lambda: story.edit("Edited. [hp: set 1]"),
    ]
    while len(story.line) < SNAPSHOT_EVERY + 10:
        try:
            await chance.choice(moves)()
        except RefusedError:
            continue
        if chance.random() < 0.2:
            reopened = await Story.open(store, story.id, source(None))
            assert reopened.state == story.state
            assert reopened.line.since(0) == story.line.since(0)


async def test_an_action_that_one_variant_refuses_comes_back_with_the_other():
    await playtest(
        WORLD,
        """
        steps:
          - {say: a, reply: A.}
          - {action: buy}
          - {regenerate: "Robbed. [gold: 0]", expect: {state: {gold: 0}}}
          - {swipe: 0, expect: {state: {gold: 2}}}
        """,
    )


async def test_a_regenerate_does_not_reroll_the_actions_after_it():
    world = """
        variables: {a: 0, b: 0}
        rules:
          cast: {when: action cast, then: a = roll("d1000000")}
          heard: {when: narrator says "dice", then: b = roll("d1000000")}
        """
    *_, cast, again = await playtest(
        world, "steps: [{say: a, reply: A.}, {action: cast}, {regenerate: Dice.}]"
    )
    assert cast.state["a"] == again.state["a"] != again.state["b"] != 0


async def test_a_greeting_can_be_edited():
    await playtest(
        WORLD,
        'steps: [{edit: "Hi {{hp}}. [hp: -2]", expect: {text: "Hi {{hp}}.", state: {hp: 8}}}]',
    )


async def test_kept_variables_outlast_undo_and_greetings_and_some_the_story(store):
    world = """
        greetings: [A., {text: B., start: {hero: Bo}}]
        variables:
          hp: 5
          hero: {start: nobody, keep: setup}
          wins: {start: 0, keep: player}
        """
    await playtest(
        world,
        """
        steps:
          - {greeting: 1}
          - {greeting: 0, expect: {state: {hero: nobody}}}
          - {say: a, reply: "A. [hero: Ada] [hp: 1]"}
          - {regenerate: B., expect: {state: {hero: Ada, hp: 5}}}
          - {undo: 1, expect: {state: {hero: Ada}}}
          - {greeting: 1, expect: {state: {hero: Ada}}}
          - {reload: true, expect: {state: {hero: Ada}}}
        """,
    )
    first = await Story.begin(store, package(world), source(None), source="mill")
    await first.edit("Won. [wins: 3] [hero: Ada]")
    second = await Story.begin(store, package(world), source(None), source="mill")
    other = await Story.begin(store, package(world), source(None), source="other")
    assert second.state.variables == {"hp": 5, "hero": "nobody", "wins": 3}
    assert other.state.variables["wins"] == 0


async def test_an_earlier_message_can_be_reworded_or_deleted_and_the_state_stays(store):
    model = ScriptedModel()
    model.replies += ["FIRST. [hp: -1]", "SECOND.", "THIRD."]
    story = await begin(store, WORLD, model=model)
    (first,) = await story.play(Say("TYPO"))
    await story.play(Say("b"))
    for input in (Revise(first.id, "said", "MENDED"), Revise(first.id, "text", ""), Tell("NOTE")):
        await story.play(input)
    await story.play(Say("c"))
    prompt = str(model.prompt)
    assert [word for word in ("TYPO", "FIRST", "MENDED", "SECOND", "NOTE") if word in prompt] == [
        *("MENDED", "SECOND", "NOTE")
    ]
    assert story.state.variables["hp"] == 9


async def test_a_checkpoint_leads_back_to_a_branch_that_was_left(store):
    story = await begin(store, WORLD, "A. [hp: -1]", "B. [hp: -5]")
    await story.play(Say("a"))
    await story.save_checkpoint("one", "Before the door")
    await story.undo()
    await story.play(Say("b"))
    story = await Story.open(store, story.id, source(None))
    await story.restore_checkpoint("one")
    assert (story.line.head.text, story.state.variables["hp"]) == ("A.", 9)
    await story.forget_checkpoint("one")
    assert store.load(story.id).checkpoints == []


async def test_taking_back_undoes_one_move_at_a_time(store):
    story = await begin(store, WORLD, "A. [hp: -1]")
    for input in (Say("a"), Act("buy"), Set({"hp": 1}, forced=True)):
        await story.play(input)
    for left in [(9, 2), (9, 5), (10, 5), (10, 5)]:
        await story.take_back()
        assert (story.state.variables["hp"], story.state.variables["gold"]) == left
