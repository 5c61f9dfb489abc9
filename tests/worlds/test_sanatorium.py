"""Random walks through the sanatorium, for what no single playtest can show."""

import random

import pytest

from taleloom.runtime.engine import Engine
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.steps import Act, Narration, Say, Setup
from taleloom.spec.loading import load_world
from taleloom.spec.rule import End
from taleloom.spec.triggers import Says

WORLD = load_world(BUNDLED / "sanatorium").world
COMMANDS = [
    keyword.rstrip("*")
    for rule in WORLD.rules.values()
    for form in rule.forms
    if isinstance(form, Says)
    for keyword in form.keywords
]
CLOSING_LINES = {
    thens[-2].notify.strip()
    for rule in WORLD.rules.values()
    for thens in (rule.then, rule.otherwise)
    if thens and isinstance(thens[-1], End)
}


def walk(seed, typing):
    """Yields the line after each step of a player who presses, or types, anything at all."""
    chance, engine = random.Random(seed), Engine(WORLD, Setup(seed=str(seed)))
    line = engine.greet(0)
    for _ in range(400):
        if line.state.ending:
            return
        if chance.random() < typing:
            said = Say(" ".join(chance.sample(COMMANDS, 3)))
            line = engine.finish_turn(line, [said], Narration(("Snow falls.",)))
        else:
            offered = [item for item in WORLD.actions.items() if engine.offers(item[1], line.state)]
            assert 2 <= len(offered) <= 7
            id, action = chance.choice(offered)
            line = engine.take(
                line, Act(id, chance.choice(engine.choices(action, line.state) or [None]))
            )
        yield line


@pytest.mark.parametrize("typing", [0, 0.5])
@pytest.mark.parametrize("seed", range(25))
def test_any_way_of_playing_closes_on_an_ending(seed, typing):
    lines = list(walk(seed, typing))
    assert [refusal for line in lines for refusal in line.head.refused] == []
    assert lines[-1].state.ending
    passages = [notice.text for notice in lines[-1].head.notices if notice.style == "story"]
    assert [text for text in passages if text in CLOSING_LINES] == passages[-1:]


@pytest.mark.parametrize(
    ("said", "start"),
    [
        ("I put on the skis", {"scene": "house", "solved": False, "bag": ["skis"], "moves": 14}),
        ("I take him inside", {"damper_open": True}),
        ("I burn the book", {"bag": ["night book"]}),
        ("I give him my coat", {}),
        ("I keep my coat", {}),
    ],
)
def test_a_typed_ending_comes_after_the_narrator(said, start):
    outside = {"solved": True, "scene": "outside", "location": "Terrace"}
    engine = Engine(WORLD, Setup(seed="1", start=outside | start))

    def say(text):
        return engine.finish_turn(engine.greet(0), [Say(text)], Narration(("Snow falls.",)))

    closing = say(said).head.notices[-1]
    assert closing.text in CLOSING_LINES
    assert not closing.early
    assert say(f"What if {said}?").state.ending is None


def test_only_the_entry_for_a_solved_mystery_names_the_cause():
    telling = {
        id: str(entry.condition)
        for id, entry in WORLD.entries.items()
        if any(word in entry.text for word in ("monoxide", "furnace", "damper", "fumes"))
    }
    assert telling == {"truth": "solved"}


def test_what_is_always_sent_suits_a_small_context():
    always = " ".join(entry.text for entry in WORLD.entries.values() if not entry.triggered)
    assert len(always.split()) <= 250
