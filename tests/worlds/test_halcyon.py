"""The airship mystery keeps its secrets, and no way of playing it gets stuck."""

import random

import pytest

from taleloom.runtime.engine import Engine
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.steps import Act, Narration, Say, Setup
from taleloom.runtime.view import View
from taleloom.spec.loading import load_world

WORLD = load_world(BUNDLED / "halcyon").world
CLUES = [clue["name"] for clue in WORLD.variables["clues"].start.values()]
SUSPECTS = list(WORLD.variables["suspects"].start)
VERBS = ["search", "show", "compare", "ask", "hint", "hand her over", "name nobody", "think again"]
NOUNS = [*CLUES, *SUSPECTS, "the hold", "bridge", "cabin", "saloon", "galley", "swan", "sea"]


def walk(seed, typing):
    """Yields the line after each step of a player who presses, or types, anything at all."""
    chance, engine = random.Random(seed), Engine(WORLD, Setup(seed=str(seed)))
    line = engine.greet(seed % 3)
    for _ in range(400):
        if line.state.ending:
            return
        if chance.random() < typing:
            said = Say(" ".join([chance.choice(VERBS), *chance.sample(NOUNS, 2)]))
            line = engine.finish_turn(line, [said], Narration(("The engines hum.",)))
        else:
            offered = [item for item in WORLD.actions.items() if engine.offers(item[1], line.state)]
            weights = [0.05 if id in ("accuse", "hint") else 1 for id, _ in offered]
            [(id, action)] = chance.choices(offered, weights)
            choice = chance.choice(engine.choices(action, line.state) or [None])
            line = engine.take(line, Act(id, choice))
        yield line


@pytest.mark.parametrize("typing", [0, 0.5])
@pytest.mark.parametrize("seed", range(6))
def test_any_way_of_playing_closes_on_an_ending(seed, typing):
    lines = list(walk(seed, typing))
    assert [refusal for line in lines for refusal in line.head.refused] == []
    assert lines[-1].state.ending
    variables = lines[-1].state.variables
    assert [clue["name"] for clue in variables["evidence"]] == variables["held"]


@pytest.mark.parametrize("clue", CLUES)
def test_typing_the_name_of_a_clue_cites_it_and_no_other(clue):
    engine = Engine(WORLD, Setup(seed="1", start={"held": CLUES}))
    assert engine.start_turn(engine.greet(0), [Say(clue)]).state.variables["cited"] == [clue]


def test_nothing_that_the_browser_is_sent_at_the_start_gives_a_clue_away():
    engine = Engine(WORLD, Setup(seed="1"))
    state, view = engine.greet(0).state, View(engine, "player")
    shown = [view.world("halcyon", state), *view.state.variables(state)]
    sent = "".join(part.model_dump_json() for part in shown)
    assert "function Accusation" in sent
    assert [clue for clue in CLUES if clue in sent] == ["Passenger list"]
    assert [word for word in ("swan", "recipe", "140 kilos", "confess") if word in sent] == []
    source = "".join(WORLD.ui.files.values())
    assert [suspect for suspect in SUSPECTS if suspect in source] == []


def test_what_is_always_sent_suits_a_small_context():
    always = " ".join(entry.text for entry in WORLD.entries.values() if not entry.triggered)
    assert len(always.split()) <= 250
