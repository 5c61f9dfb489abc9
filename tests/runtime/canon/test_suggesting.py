"""Suggestions: of what the player has read, checked, and never of another reply."""

import json
from itertools import count

import pytest

from support.troupe import Troupe
from taleloom.runtime.canon.passages import Passage
from taleloom.runtime.canon.proposing import Proposer
from taleloom.runtime.canon.suggesting import sifted, suggest
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Act, Revise, Say

WORLD = """
    greetings: Dawn at gate0.
    entries:
      truth: {text: The porter is a ghost.}
    variables:
      doom: {start: 777, player: hidden}
    actions:
      rest: {label: Rest}
    rules:
      rest: {when: action rest, then: [doom = 778]}
      fall: {when: doom > 800, then: [end: You fall.]}
    """
GOOD = ["I knock.", '"Who is there?"', "*climbs the wall*"]


def about_the_last_gate(prompt):
    gate = prompt.rpartition("gate")[2][0]
    return json.dumps({"choices": [f"I open gate{gate}.", *GOOD]})


def troupe(suggester=about_the_last_gate):
    gates = count(1)

    def narrator(prompt):
        return f"You reach gate{next(gates)}. [doom: +{100 if 'I jump' in prompt else 1}]"

    return Troupe(Aids(suggestions=True), narrator=narrator, suggester=suggester)


async def told(story):
    with story.watch():
        await story.canon.caught_up()
        with story.watch() as events:
            return events.get_nowait().status.canon


async def first(story):
    suggested = (await told(story)).suggested
    assert not suggested or suggested.step == story.line.latest_reply().head.id
    return suggested and suggested.choices[0]


async def test_each_reply_has_its_own_and_none_outlasts_it(store):
    story = await (cast := troupe()).begin(store, WORLD)
    assert await first(story) == "I open gate0."
    await story.play(Say("I walk on."))
    assert await first(story) == "I open gate1."
    await story.regenerate()
    assert await first(story) == "I open gate2."
    await story.swipe(0)
    assert (await first(story), len(cast.asked["suggester"])) == ("I open gate1.", 3)

    await story.play(Revise(story.line.head.id, "text", "You reach gate9."))
    assert await first(story) == "I open gate9."
    await story.play(Act("rest"))
    assert await first(story) is None
    await story.take_back()
    assert await first(story) == "I open gate9."
    await story.play(Say("I jump."))
    assert story.state.ending and await first(story) is None

    asked = "".join(cast.asked["suggester"])
    assert len(cast.asked["suggester"]) == 4 and "I walk on." in asked
    assert not any(hidden in asked for hidden in ("ghost", "doom", "777"))
    await story.close()


async def test_a_bad_answer_is_repaired_once_and_then_shown_as_a_trouble(store):
    answers = iter([{"choices": ["[doom: 1]", "I wait."]}, {"choices": GOOD}, {}, {"choices": 3}])
    story = await (cast := troupe(lambda _: json.dumps(next(answers)))).begin(store, WORLD)
    assert await first(story) == GOOD[0]
    assert "One has brackets." in cast.asked["suggester"][1]
    await story.play(Say("I walk on."))
    status = await told(story)
    assert (status.suggested, [each.aid for each in status.troubles]) == (None, ["suggester"])
    await story.close()


async def test_watchers_hear_that_they_were_turned_off(store):
    story = await (cast := troupe(lambda _: "")).begin(store, WORLD)
    assert (await told(story)).suggests
    cast.aids = Aids()
    assert not (await told(story)).suggests
    await story.close()


@pytest.mark.parametrize(
    ("choice", "fault"),
    [
        (" … ", "empty"),
        ({"text": "I run."}, "empty"),
        ("i KNOCK!", "repeats"),
        ("I walk on", "repeats"),
        ("I run and " * 20, "too long"),
        ("I drink. [health: +5]", "brackets"),
        ("I ask {{char}}.", "brackets"),
        ("I search the desk and find a letter.", "turns out"),
        ("I push the door, but it sticks.", "turns out"),
        ("扉を押す。すると、開いた。", "turns out"),
    ],
)
def test_a_choice_that_will_not_do_is_left_out(choice, fault):
    kept, [found] = sifted([*GOOD, choice], said="I walk on.")
    assert kept == GOOD and fault in found


def test_choices_are_tidied_and_held_to_the_storys_script():
    offered = ["1. I  go\nand find Ada.", '- "Suddenly, and it hurt?"', "2.5 coins, I offer."]
    tidy = ["I go and find Ada.", '"Suddenly, and it hurt?"', "2.5 coins, I offer."]
    assert sifted(offered + GOOD)[0] == [*tidy, GOOD[0]]
    japanese = ["扉を開ける。", "窓から外を見る。"]
    assert sifted([*japanese, "I wait."], ideographic=True)[0] == japanese


async def test_the_real_tiny_model_is_asked_narrowly(tiny):
    text = "The inn is empty but for an old innkeeper. A map lies on the table by the cellar door."
    spent = []
    choices = await suggest(
        Proposer(tiny, spent.append), [Passage("", 0, 0, "text", "", text)], "Ines"
    )
    assert 2 <= len(choices) == len(set(choices)) <= len(spent)
