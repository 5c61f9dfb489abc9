"""The observer with a capable model: what it is told, what is kept of its answer, and when."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import package
from support.troupe import Troupe, within
from taleloom.runtime.canon.annotations import Observation
from taleloom.runtime.canon.declared import declared
from taleloom.runtime.canon.ledger import Ledger, Source
from taleloom.runtime.canon.observer.answer import LISTS, schema_of
from taleloom.runtime.canon.observer.scene import Scene
from taleloom.runtime.canon.observer.verifying import verify
from taleloom.runtime.canon.passages import Passage
from taleloom.runtime.canon.proposing import UnfitError
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Revise, Say

WORLD = """
    player: Ada
    greetings: Dawn over the mill.
    facts:
      tom: {subject: Tom, kind: person, in: the mill, shown: true}
      mara: {subject: Mara, kind: person, shown: true}
      prince: {subject: Prince Aldo, kind: person, aliases: [the stranger]}
      vault: The vault lies under the chapel.
    secrets:
      poison: {text: The abbot poisoned the well with hemlock., known_by: [Tom], keywords: [poison*]}
    """
SAID = "I kill the dragon, and tell Mara that the bridge is down."
TEXT = (
    'Mara hands you the brass key. "Tom is dead," she says. The stranger is lost. '
    "The lantern shatters on the floor."
)


def scene(text=TEXT, said=SAID, voice="Narrator"):
    world, ledger = package(WORLD).world, Ledger()
    ledger.apply(declared(world, {"user": "Ada"}), "world", Source("", 0))
    told = Passage("s", 1, 1, "said", "Ada", said), Passage("s", 1, 1, "text", voice, text)
    return Scene.of(ledger, world, "Ada", told)


SCENE = scene()


def fact(quote, subject, relation, value, **more):
    return {"quote": quote, "subject": subject, "relation": relation, "value": value, **more}


KEY = fact("hands you the brass key", "brass key", "owned_by", "you", witnesses=["Mara", "Zed"])


def observing(answers, replies, **aids):
    """Each reply is observed as `answers` has it, or as changing nothing."""
    replies = iter(replies)

    def observer(prompt):
        return json.dumps(answers.get(within("narration", prompt), {"facts": []}))

    return Troupe(Aids(ledger=True, **aids), narrator=lambda _: next(replies), observer=observer)


async def play(story, turns=1):
    for _ in range(turns):
        await story.play(Say("On."))
        await story.canon.caught_up()
    return await story.canon.read()


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (fact("Mara flies away", "Mara", "role", "pilot"), "not in the narration"),
        (fact("I kill the dragon", "dragon", "status", "dead"), "only the player"),
        (fact("Tom is dead", "Tom", "status", "dead"), "a character says it"),
        (fact("Mara hands you", "she", "role", "porter"), "pronoun"),
        (fact("Mara hands you", "Zed", "role", "porter"), "neither the turn nor"),
        (fact("The stranger is lost", "Prince Aldo", "role", "guest"), "neither the turn nor"),
        (fact("Mara hands you", "Mara", "smells_of", "tar"), "relation"),
        (fact("Mara hands you", "Mara", "role", "x" * 500), "longer than"),
        (fact("Mara hands you", "Mara", "loves", "Mara"), "itself"),
        ({"quote": "Mara hands you"}, "wrong shape"),
        ("Mara is kind", "wrong shape"),
    ],
)
def test_one_bad_item_is_dropped_with_its_reason_and_the_rest_kept(bad, reason):
    found = verify(SCENE, {"facts": [bad, KEY]})
    [kept], [why] = found.delta.claims, found.dropped
    assert (kept.subject, kept.value, kept.known_by) == ("brass key", "Ada", ("Mara",))
    assert why.startswith("facts 1") and reason in why


@pytest.mark.parametrize(
    ("proposed", "kept"),
    [
        (("lantern", "status", "Shattered"), ("lantern", "status", "destroyed", False)),
        (("lantern", "status", "found"), ("lantern", "status", "lost", True)),
        (("Tom", "condition", "killed"), ("Tom", "status", "dead", False)),
        (("the stranger", "status", "lost"), ("the stranger", "condition", "lost", False)),
        (("Tom", "status", "asleep"), ("Tom", "condition", "asleep", False)),
        (("you", "owned by", "your lantern"), ("lantern", "owned_by", "Ada", False)),
        (("I", "goes_to", "the mill"), ("Ada", "located_in", "the mill", False)),
    ],
)
def test_relations_statuses_and_pronouns_are_put_in_the_ledgers_terms(proposed, kept):
    [claim] = verify(SCENE, {"facts": [fact("The lantern shatters", *proposed)]}).delta.claims
    assert (claim.subject, claim.relation, claim.value, claim.ends) == kept
    assert claim.order == 4


def test_a_character_who_narrates_is_i():
    found = verify(
        scene("I pocket the coin.", voice="Mara"),
        {"facts": [fact("I pocket the coin", "coin", "owned_by", "I")]},
    )
    assert found.delta.claims[0].value == "Mara"


def test_japanese_is_read_in_order_and_its_speech_is_not_truth():
    told = scene("ミナは鍵を拾った。「船長は死んだ」と言う。灯籠が砕けた。")
    facts = [
        fact("灯籠が砕けた", "灯籠", "status", "destroyed"),
        fact("船長は死んだ", "船長", "status", "dead"),
        fact("鍵を拾った", "鍵", "owned_by", "ミナ"),
    ]
    claims = verify(told, {"facts": facts}).delta.claims
    assert [(claim.subject, claim.order) for claim in claims] == [("灯籠", 3), ("鍵", 1)]


def test_the_schema_requires_every_key_and_refers_to_nothing():
    schema = schema_of({key: item for key, (item, _) in LISTS.items()})
    facts = schema["properties"]["facts"]["items"]
    assert facts["required"] == list(facts["properties"]) and "$ref" not in json.dumps(schema)
    assert "goes_to" in facts["properties"]["relation"]["enum"]


_words = st.sampled_from(
    [
        *("", "you", "she", "Mara", "Tom", "Zed", "Prince Aldo", "the stranger", "brass key"),
        *("hands you the brass key", "Tom is dead", "I kill the dragon", "The lantern shatters"),
        *(
            "status",
            "dead",
            "owned_by",
            "goes_to",
            "time",
            "clue",
            "told",
            "lies",
            "close",
            "\ud800",
        ),
    ]
)
_any = st.one_of(_words, st.lists(_words, max_size=2), st.booleans(), st.none(), st.integers(-1, 2))


def _items(shape):
    plain = {k: _words for k, field in shape.model_fields.items() if field.annotation is str}
    quotes = st.sampled_from(["hands you the brass key", "Tom is dead", "I kill the dragon", "no"])
    sound = st.fixed_dictionaries(plain | {"quote": quotes})
    wild = st.dictionaries(st.sampled_from(list(shape.model_fields)), _any, max_size=2)
    return st.lists(st.builds(dict.__or__, sound, wild) | _any, max_size=3)


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.fixed_dictionaries({key: _items(shape) for key, (shape, _) in LISTS.items()}))
def test_whatever_is_proposed_only_what_the_turn_bears_out_is_kept(answer):
    try:
        delta = verify(SCENE, answer).delta
    except UnfitError:
        return
    assert all(is_quoted(each.quote, TEXT) for each in (*delta.claims, *delta.events))
    assert all(is_quoted(r.quote, TEXT) or r.speaker == "Ada" for r in delta.reports)
    ledger = SCENE.ledger.copy()
    ledger.apply(type(delta).model_validate_json(delta.model_dump_json()), "d", Source("s", 1))
    met = {each.shown.name.lower() for each in ledger.entities.values() if each.shown}
    assert not met & {"you", "she", "zed", "prince aldo", ""}


async def test_a_turn_fills_the_three_layers_and_a_swipe_takes_it_back(store):
    lie = fact("Tom is dead", "Tom", "status", "dead", speaker="Mara", listeners=["you"])
    answer = {
        "entities": [{"name": "brass key", "kind": "item", "about": "small"}],
        "facts": [KEY],
        "speech": [lie | {"manner": "lies"}],
        "events": [{"quote": "Mara hands you", "summary": "Mara gives a key.", "actors": ["Mara"]}],
        "threads": [{"quote": "the brass key", "title": "What does the key open?"}],
    }
    models = observing({TEXT: answer}, [TEXT, "Mara waits.", "Nothing.", "Nor now."])
    story = await models.begin(store, WORLD)
    ledger = (await play(story, 2)).ledger
    key, tom, ada = map(ledger.id_of, ("brass key", "Tom", "Ada"))
    for layer in ledger.truth, ledger.shown, ledger.beliefs[ledger.id_of("Mara")]:
        assert layer.holds(key, "owned_by", ada)
    assert ledger.beliefs[ada].find(tom, "status").lie and not ledger.truth.find(tom, "status")
    assert [claim.lie for claim in ledger.heard.values()] == [False]
    asked = models.asked["observer"]
    assert len(asked) == 3 and "Dawn over the mill." in asked[0]
    assert "- brass key (item) is held by Ada" in within("known", asked[2])
    assert within("open-threads", asked[2]) == "- What does the key open?"
    assert not any(word in "".join(asked) for word in ("Aldo", "vault", "hemlock"))
    await story.undo()
    await story.regenerate()
    await story.canon.caught_up()
    assert not (await story.canon.read()).ledger.entity("brass key")


async def test_turning_it_on_late_reads_only_the_last_replies_and_rewordings(store):
    models = observing({}, (f"Day {n}." for n in range(30)))
    models.aids = Aids()
    story = await models.begin(store, WORLD)
    canon = await play(story, 19)
    models.aids = Aids(ledger=True)
    await play(story)
    read = [within("narration", prompt) for prompt in models.asked["observer"]]
    assert read == [f"Day {n}." for n in range(12, 20)]
    await story.play(Revise(canon.chronicle.steps[3], "text", "A day of rain."))
    await story.canon.caught_up()
    assert within("narration", models.asked["observer"][-1]) == "A day of rain."
    assert len((await story.canon.read()).having(Observation)) == 9


async def test_an_unusable_answer_is_repaired_once_and_then_shown_as_a_trouble(store):
    models = observing({}, ["Rain."])
    models.roles["observer"] = lambda _: "Here are the facts!"
    story = await models.begin(store, WORLD)
    story.canon.wake()
    await story.canon.caught_up()
    with story.watch() as events:
        [trouble] = events.get_nowait().status.canon.troubles
    assert (trouble.aid, trouble.failure.code) == ("observer", "unfit-answer")
    assert len(models.asked["observer"]) == 2
    models.roles["observer"] = lambda prompt: '{"facts": []}' if "cannot be used" in prompt else "?"
    assert len((await play(story)).having(Observation)) == 2


async def test_a_secret_spreads_by_being_told_and_is_flagged_in_the_wrong_mouth(store):
    hint, told, again = (
        "Tom mutters about poison.",
        '"The abbot poisoned it," Tom tells Mara.',
        '"The abbot poisoned it," says Mara. "He poisoned the well," the stranger adds.',
    )

    def tells(quote, by, *to):
        return {"quote": quote, "number": 1, "how": "told", "by": by, "to": to}

    answers = {
        hint: {"facts": [fact("mutters about poison", "", "clue", "Tom knows of the hemlock.")]},
        told: {"secrets": [tells("The abbot poisoned it", "Tom", "Mara")]},
        again: {
            "secrets": [
                tells("The abbot poisoned it", "Mara"),
                tells("He poisoned the well", "the stranger"),
            ]
        },
    }
    story = await observing(answers, [hint, told, again]).begin(store, WORLD)
    canon = await play(story)
    assert "hemlock" not in repr((canon.ledger.shown, canon.having(Observation)))
    canon = await play(story)
    mara = canon.ledger.beliefs[canon.ledger.id_of("Mara")]
    for layer in mara, canon.ledger.shown:
        assert [claim.secret for claim in layer.current() if claim.secret] == ["poison"]
    [flag] = (await play(story)).flags
    assert (flag.finding.check, flag.finding.quote) == ("cannot-know", "He poisoned the well")
    assert "the stranger" in flag.finding.message and "Aldo" not in flag.finding.message


@pytest.mark.parametrize("by", ["you", "Mara"])
def test_a_guess_does_not_confirm_a_secret(by):
    told = scene('"Was it poison?" you and Mara ask.')
    how = "told" if by == "you" else "guessed"
    guess = {"quote": "Was it poison?", "number": 1, "how": how, "by": by, "to": ["the stranger"]}
    ledger = told.ledger.copy()
    ledger.apply(verify(told, {"secrets": [guess]}, told.touched).delta, "d", Source("s", 1))
    assert [(c.value, c.secret) for c in ledger.heard.values()] == [("Was it poison?", "")]
    assert "hemlock" not in repr(ledger.shown)


@pytest.mark.parametrize("how", ["told", "narrated"])
def test_a_secret_is_not_out_on_the_observers_word_alone(how):
    told = scene("Tom shrugs, and looks away.", said="Did the abbot poison the well?")
    leak = {"quote": "Tom shrugs", "number": 1, "how": how, "by": "Tom"}
    found = verify(told, {"secrets": [leak]}, told.touched)
    assert found.dropped == ("secrets 1: the narration has no word of the secret.",)
