"""Random voyages of the Hinata Maru, for what no single playtest can show."""

import random

import pytest

from taleloom.runtime.engine import Engine
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.steps import Act, Narration, Say, Setup
from taleloom.spec.loading import load_world
from taleloom.spec.triggers import Says

WORLD = load_world(BUNDLED / "hinatamaru").world
GOODS = list(WORLD.variables["hold"].start)
NAMES = [*GOODS, *WORLD.variables["place"].options, *WORLD.speakers]
VERBS = [
    keyword
    for rule in WORLD.rules.values()
    for form in rule.forms
    if isinstance(form, Says)
    for keyword in form.keywords
]


def move(engine, line, chance, typing, actions):
    if chance.random() < typing:
        said = "、".join(f"{chance.choice(NAMES)}を{chance.choice(VERBS)}" for _ in range(3))
        return engine.finish_turn(line, [Say(said)], Narration(("波の音がする。",)))
    id = chance.choice([id for id in actions if engine.offers(WORLD.actions[id], line.state)])
    choices = engine.choices(WORLD.actions[id], line.state)
    return engine.take(line, Act(id, chance.choice(choices or [None])))


@pytest.mark.parametrize("typing", [0, 0.5])
@pytest.mark.parametrize("seed", range(8))
def test_any_voyage_keeps_honest_books_and_reaches_an_ending(seed, typing):
    chance, engine = random.Random(seed), Engine(WORLD, Setup(seed=str(seed)))
    line = engine.greet(seed % 2)
    while not line.state.ending:
        assert len(line) < 300
        line = move(engine, line, chance, typing, WORLD.actions)
        now = line.state.variables
        assert line.head.refused == ()
        assert min(now["hold"].values()) >= 0
        assert now["load"] <= now["room"]


@pytest.mark.parametrize("place", WORLD.variables["place"].options)
def test_a_port_never_buys_back_what_it_sells(place):
    engine = Engine(WORLD, Setup(seed="1", start={"place": place, "money": 500}))
    line = engine.take(engine.take(engine.greet(0), Act("buy")), Act("haggle"))
    bought = line.state.variables
    assert bought["load"] == 3
    assert not engine.offers(WORLD.actions["sell"], line.state)
    said = Say(f"{bought['here']['makes']}を売る")
    line = engine.finish_turn(line, [said], Narration(("問屋は笑った。",)))
    assert line.state.variables["money"] == bought["money"]


def test_the_chart_draws_the_routes_that_can_be_sailed():
    chart = next(panel for panel in WORLD.panels if panel.type == "map")
    drawn = {frozenset((id, to)) for id, place in chart.places.items() for to in place.links}
    for id, port in WORLD.variables["ports"].start.items():
        assert {to for route in drawn if id in route for to in route} - {id} == set(port["exits"])
        assert all(good in chart.places[id].description for good in [port["makes"], *port["wants"]])
