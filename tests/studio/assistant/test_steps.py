"""The assistant with a small model."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.assisting import BLANK, CELLAR, Script, ask
from taleloom.runtime.playtest import play, read_script
from taleloom.studio.editing import package_of

HORROR = (
    "Make a survival horror with health, sanity and hunger; "
    "at zero sanity the narrator describes hallucinations"
)


def small(*preferred):
    """It picks one of these where it can, and else the first option."""

    def answer(request):
        words = "night falls" if "worse" in request.messages[-1]["content"] else "Some words"
        options = request.schema["properties"]["answer"].get("enum", [words])
        return json.dumps({"answer": next((p for p in preferred if p in options), options[0])})

    return Script(answer, small=True)


def at(data, path):
    for key in path.split("."):
        data = (data or {}).get(key)
    return data


async def test_the_real_tiny_model_makes_a_survival_horror_that_plays(tiny):
    result = await ask(tiny, HORROR, BLANK)
    assert (result.examined.problems, result.notes) == ([], "")
    package = package_of(result.files)
    world = package.world
    assert list(world.entries) == ["narrator", "setting"] and world.greetings
    assert list(world.variables) == ["health", "sanity", "hunger"]
    assert all(
        each.guide.startswith("Rises") and each.type == "number"
        for each in world.variables.values()
    )
    assert [each.file for each in result.answer.playtests] == ["tests/sanity-low.yaml"]

    script = b"""steps:
      - {say: I wait., reply: Quiet., expect: {prompt_lacks: hallucinations}}
      - {say: I look., reply: "Eyes. [sanity: -500]", expect: {state: {sanity: 0}}}
      - {say: I run., reply: "Dawn. [sanity: +5]", expect: {prompt_has: hallucinations}}
      - {say: I rest., reply: Calm., expect: {prompt_lacks: hallucinations}}
    """
    assert [step.misses async for step in play(package, read_script(script, "a.yaml"))] == [[]] * 5


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        (
            "Make a shop with gold. The player starts with 35 gold. A potion costs 10 gold.",
            {
                "variables.gold.start": 35,
                "actions.buy_potion.if": "gold >= 10",
                "rules.buy_potion.then": ["gold -= 10", 'inventory += "potion"'],
            },
        ),
        (
            "Create a romance with affection, and when affection reaches 80 she confesses",
            {
                "rules.affection_high.when": ["affection >= 80"],
                "rules.affection_high.then": [{"tell": "This happens now: she confesses."}],
            },
        ),
        (
            "Add a countdown of 12 turns; when it runs out the bomb explodes and the story ends",
            {
                "variables.countdown.start": 12,
                "rules.countdown_runs.then": ["countdown -= 1"],
                "rules.countdown_low.then": [{"end": "The bomb explodes and the story ends."}],
            },
        ),
        (
            "Add a character named Mira Voss, a blacksmith with one eye",
            {"entries.mira_voss.text": "Mira Voss, a blacksmith with one eye.\nSome words"},
        ),
        ("Lower the maximum of nerve to 4", {"variables.nerve": {"start": 4, "min": 0, "max": 4}}),
        ("Nerve should go from -5 to 20", {"variables.nerve": {"start": 6, "min": -5, "max": 20}}),
        ("Please remove the rule about the stairs", {"rules.panic": None}),
        ("Rename nerve to courage", {"rules.panic.when": ["courage <= 0"]}),
        (
            "Track oxygen from 0 to 10 and an inventory",
            {"variables.oxygen.max": 10, "variables.inventory.start": []},
        ),
        ("Add thirst that rises by 3 every turn", {"rules.thirst_over_time.then": ["thirst += 3"]}),
        (
            'When the player says "pray", nerve rises by 2 and notify the player that it helps',
            {"rules.player_says_pray.when": ['player says "pray"']},
        ),
        ("End the story when nerve drops below 0", {"rules.nerve_low.when": ["nerve <= 0"]}),
        (
            "Could you warn the player when nerve falls below 3?",
            {"rules.nerve_low.then": [{"notify": "Nerve is below 3."}]},
        ),
        ("The mayor is a vampire", {"entries.mayor_vampire.text": "The mayor is a vampire."}),
    ],
)
async def test_other_requests_are_done_in_steps(request_, expected):
    result = await ask(small("story"), request_)
    assert {path: at(result.data, path) for path in expected} == expected
    assert (result.examined.problems, result.notes) == ([], "")


async def test_the_models_choices_decide_kinds_and_ranges():
    assert (await ask(small("list"), "Track clues")).data["variables"]["clues"]["start"] == []
    dread = (await ask(small("trouble"), "Track dread")).data["variables"]["dread"]
    assert (dread["start"], dread["max"]) == (0, 100)
    assert (
        dread["guide"] == "Rises by up to 10 when night falls. Falls by up to 10 when Some words."
    )


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ("Make it harsher", "I could not do “Make it harsher”"),
        ("Make an interface with a big bar", "needs a larger model"),
        ("体力と正気度のあるホラーを作って", "only English"),
        ("Remove the gore", "which part"),
        ("Remove the nerve variable", "would break `rules.panic`"),
        ("When nerve reaches 50, the story ends", "keep it from reaching 50"),
        ("Add nerve", "has `nerve` already"),
    ],
)
async def test_what_it_cannot_do_it_says(request_, why):
    result = await ask(small(), request_)
    assert not result.edits
    assert result.answer.text.startswith("Nothing was changed.")
    assert why in result.notes


async def test_a_playtest_of_an_existing_rule_is_shown_as_observed():
    (ran,) = (await ask(small(), "Write a playtest for panic")).answer.playtests
    assert ran.observed == ['notices: ["You run for the stairs."]']


async def test_a_question_is_answered_from_the_parts_that_it_names():
    model = Script("He rowed out.", small=True)
    result = await ask(model, "Where is the keeper?")
    assert (result.answer.text, list(result.edits)) == ("He rowed out.", [])
    assert "on Tuesday" in model.prompt(0) and "panic" not in model.prompt(0)


@pytest.mark.parametrize("said", ["", '{"answer": 7}', '{"answer": "[health: +1] {{x'])
async def test_answers_that_cannot_be_used_give_way_to_defaults(said):
    result = await ask(Script(said, small=True), HORROR, BLANK)
    assert list(result.data["variables"]) == ["health", "sanity", "hunger"]
    assert result.examined.problems == []
    assert "defaults stand in" in result.notes


WORDS = """add|make a|track|remove|rename|when|at|if|nerve|it|gold|zero|5|-3|full|to|by|with|and|,|;|"|the
|story ends|rises|drops below|runs out|every|0 turns|costs|buy|for|named|Mira|maximum|starts|notify|the player says
|countdown|playtest|{{|[|true|\\|a|é|from 9 to 9|up to 0"""


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS.replace("\n", "").split("|")), min_size=1, max_size=9))
async def test_any_request_leaves_a_world_with_no_error(words):
    assert (await ask(small(), " ".join(words), CELLAR)).examined.playable
