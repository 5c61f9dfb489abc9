"""The observer for a small model: code asks closed questions, and the encoder answers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import package
from support.troupe import Troupe
from taleloom.runtime.canon.declared import declared
from taleloom.runtime.canon.ledger import Ledger, Source
from taleloom.runtime.canon.observer.narrow import read_closely
from taleloom.runtime.canon.observer.scene import Scene
from taleloom.runtime.canon.passages import Passage
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Say

WORLD = """
    player: Ada
    greetings: Tom hands you a silver coin. Then a beam falls on Tom and kills him.
    facts:
      tom: {subject: Tom, kind: person, shown: true}
      mill: {subject: the mill, kind: place, shown: true}
      key: {subject: the key, kind: item, shown: true}
      crown: {subject: the iron crown, kind: item}
    secrets:
      poison: {text: The abbot poisoned the well., known_by: [Tom]}
    """
LOADED, LEDGER = package(WORLD).world, Ledger()
LEDGER.apply(declared(LOADED, {"user": "Ada"}), "world", Source("", 0))


def read(text, answer=1.0, said="I kill Tom."):
    """With an encoder that gives one answer to everything, so that only code stands guard."""
    asked = []
    told = Passage("s", 1, 1, "said", "Ada", said), Passage("s", 1, 1, "text", "Narrator", text)
    scene = Scene.of(LEDGER, LOADED, "Ada", told)
    return read_closely(scene, lambda *pair: asked.append(pair) or answer), asked


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Tom dies.", ("Tom", "status", "dead")),
        ("You lose the key.", ("the key", "status", "lost")),
        ("You pick up a rusty nail from the floor.", ("rusty nail", "owned_by", "Ada")),
        ("*You walk to the mill.*", ("Ada", "located_in", "the mill")),
    ],
)
def test_a_cue_is_a_fact_only_if_the_encoder_agrees(text, claim):
    assert [(c.subject, c.relation, c.value) for c in read(text)[0].delta.claims] == [claim]
    assert not read(text, 0.6)[0].delta.claims


@pytest.mark.parametrize(
    "text",
    [
        "Tom ducks.",
        '"Tom is dead," she says.',
        "If he slips, Tom dies.",
        "Is Tom dead?",
        "You dream of the war. Tom dies.",
        "Tom is dead tired.",
        "You do not go to the mill.",
    ],
)
def test_what_is_said_tried_or_dreamt_is_never_asked_about(text):
    assert not read(text)[0].delta.claims


def test_speech_goes_to_the_last_one_named_only_while_nobody_else_has_acted():
    speech = '"The abbot poisoned the well."'
    assert [report.speaker for report in read(f"Tom sighs. {speech}")[0].delta.reports] == ["Tom"]
    assert not read(f"Tom sighs. A beggar looks up. {speech}")[0].delta.reports


def test_the_player_can_pass_on_a_secret_but_not_confirm_it():
    [report] = read("Tom nods.", said="The abbot poisoned it!")[0].delta.reports
    assert (report.listeners, report.guess) == (("Tom",), True) and "well" not in report.value


def test_a_long_reply_gets_a_bounded_number_of_questions():
    found, asked = read(" ".join(f"Tom sees dead man {n}." for n in range(300)), 0)
    assert len(asked) == 60 and found.dropped == ("The end of the reply was not read.",)


_WORDS = """Tom you the key mill crown dies takes loses stays at goes to your Mara abbot poisoned
well tells everything " . ? * ( \\ 鍵 。 later hours İ""".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from(_WORDS), min_size=1, max_size=25).map(" ".join))
def test_any_text_is_read_and_what_is_found_quotes_it(text):
    delta = read(text)[0].delta
    assert all(is_quoted(p.quote, text) for p in (*delta.claims, *delta.reports, *delta.events))
    assert "iron" not in repr(delta)


async def test_the_tiny_model_keeps_a_ledger_and_flags_the_dead(store, tiny):
    models = Troupe(Aids(ledger=True), narrator=lambda _: "Tom opens the door.", observer=tiny)
    story = await models.begin(store, WORLD)
    await story.play(Say("On."))
    await story.canon.caught_up()
    canon = await story.canon.read()
    assert canon.ledger.shown.holds("entity:silver coin", "owned_by", canon.ledger.player)
    assert [flag.finding.check for flag in canon.flags] == ["dead-acts"]
