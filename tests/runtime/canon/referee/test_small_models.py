"""For a small model, the entailment model judges. Failing that, the questions are narrow."""

from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import package
from taleloom.directives import Reply
from taleloom.runtime.canon.proposing import Proposer
from taleloom.runtime.canon.referee import Referee, inferring, reader
from taleloom.runtime.canon.referee.amounts import named_amount
from taleloom.runtime.canon.referee.case import Case
from taleloom.runtime.canon.referee.english import about_you, sentences, things
from taleloom.runtime.canon.referee.guides import Clause, flag_clauses, number_clauses
from taleloom.runtime.canon.referee.matters import matters_in
from taleloom.runtime.models import ModelError
from taleloom.spec.state import State

WORLD = package("""
    variables:
      health: {start: 50, guide: Falls 6 when the player is bitten.}
      gold: 30
      place: {start: road, options: [road, tavern]}
    rules:
      dog: {when: story shows "a dog attacks the player", then: [notify: Woof]}
""").world
CAST = {"user": "Ann"}


def start(world):
    return State("", {id: variable.start for id, variable in world.variables.items()})


async def ruled(model, said, text, world=WORLD, remark=print):
    calls = []
    referee, judge = Referee(world, remark), Proposer(model, calls.append)
    ruling = await referee.rule(judge, start(world), CAST, said, Reply(text, ()))
    return ruling, calls


async def test_the_entailment_model_judges_and_the_narrator_is_left_alone(tiny):
    text = "You walk into the tavern and pay twelve gold for a bed. A dog bites your leg."
    ruling, calls = await ruled(tiny, "", text)
    assert {(write.path[0], write.operation, write.value) for write in ruling.writes} == {
        ("health", "subtract", 6),
        ("gold", "subtract", 12),
        ("place", "set", "tavern"),
    }
    assert ruling.shown == ("a dog attacks the player",) and ruling.seconds and not calls


async def test_another_language_or_a_failed_download_falls_back_to_the_model(tiny, monkeypatch):
    world = package("variables: {体力: 50, 所持金: 3}").world
    ruling, calls = await ruled(tiny, "走る", "転んで、体力を失った。", world)
    assert len(calls) == 1 and {write.path for write in ruling.writes} <= {("体力",)}

    def offline(_):
        raise ModelError("download", "It could not be downloaded.")

    monkeypatch.setattr(reader, "open_encoder", offline)
    remarks = []
    _, calls = await ruled(tiny, "", "You find gold.", remark=remarks.append)
    assert len(calls) == 1 and "could not be downloaded" in remarks[-1]


def test_a_large_world_takes_a_bounded_number_of_questions():
    class Doubtful:
        labels, asked = ("entailment", "not_entailment"), 0

        def logits(self, pairs):
            self.asked += len(pairs)
            return np.array([[-4.0, 4.0]])

        def embed(self, texts):
            return np.ones((len(texts), 2))

    guide = "Rises when you win. Falls when you lose."
    lines = (f"  v{n}: {{start: 1, guide: {guide}}}" for n in range(300))
    world, model = package("\n".join(["variables:", *lines])).world, Doubtful()
    matters = list(matters_in(world, start(world), CAST, Reply("", ())))
    case = Case("Ann", "I wait.", "Time passes. " * 500, matters, {})
    inferring.infer(reader.Encoders(model, model), case, Event())
    assert 10 < model.asked < 50


@pytest.mark.parametrize(("good_news", "moves"), [(-3, "add subtract"), (-9, "subtract add")])
def test_good_news_alone_decides_which_way_a_stirred_feeling_goes(good_news, moves):
    class Gloomy:
        labels = ("entailment", "not_entailment")

        def logits(self, pairs):
            bad = any(word in pairs[0][1] for word in ("disappointed", "cold"))
            return np.array([[5 if bad else good_news, 0]])

        def embed(self, texts):
            return np.ones((len(texts), 2))

    for name, move in zip(("trust", "anger"), moves.split(), strict=True):
        world = package(f"variables: {{it: {{name: Ada's {name}, start: 5}}}}").world
        matters = list(matters_in(world, start(world), CAST, Reply("", ())))
        case = Case("Ann", "I give it back.", "Ada weeps.", matters, {})
        ruling = inferring.infer(reader.Encoders(Gloomy(), Gloomy()), case, Event())
        assert [write.operation for write in ruling.writes] == [move]


@pytest.mark.parametrize(
    ("guide", "clauses"),
    [
        (
            "Falls 10-30 when injured, and rises with rest.",
            [(False, "You are injured.", 17), (True, "This is about rest.", None)],
        ),
        (
            "+5 if the player praises her, -10 when Ann lies",
            [(True, "You praise Ada.", 5), (False, "You lie.", 10)],
        ),
        ("If she catches you out, drop it a point.", [(False, "Ada catches you out.", 1)]),
        ("Casting a spell costs three.", [(False, "This is about casting a spell.", 3)]),
        ("Sleep brings it up.", [(True, "This is about sleep.", None)]),
        ("The dykes. Falls when they leak.", [(False, "The dykes leak.", None)]),
        ("The player's wits. Falls when they drink.", [(False, "You drink.", None)]),
        ("How brave you are.", []),
    ],
)
def test_guides_are_read_in_several_styles(guide, clauses):
    assert number_clauses(about_you(guide, "Ann"), "Ada") == [Clause(*each) for each in clauses]


def test_a_flags_guide_may_ask_or_tell():
    assert flag_clauses("Is the door open? Cleared when somebody bolts it.") == [
        Clause(True, "The door is open."),
        Clause(False, "Somebody bolts it."),
    ]


def test_amounts_are_read_in_words_and_figures():
    assert named_amount(["Two men want two hundred and fifty gold."], "gold") == 250
    assert named_amount(["It costs 1,200 of your coins."], "coins") == 1200
    assert named_amount(["Six men come."], "gold", bare=True) is None


WORDS = 'if when rises falls is whether until true off the you 5 - + , . ? " “ ( \n and or by'


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3)).map(" ".join))
def test_any_guide_or_prose_can_be_read(text):
    for clause in number_clauses(about_you(text, text[:3]), "\\1") + flag_clauses(text):
        assert clause.amount is None or clause.amount >= 0
    assert all(each.strip() for each in [*sentences(text), *things(text)])
