from contextlib import closing

import pytest

from support.notes import HISTORY, PEOPLE, indexer
from support.play import begin, package
from support.troupe import Troupe
from taleloom.runtime.canon.annotations import Annotation, Correction, Observation, Summary
from taleloom.runtime.canon.ledger import Amendment, Assertion, Delta
from taleloom.runtime.canon.proposing import proposer
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.studio.books import origins
from taleloom.studio.books.records import Steering
from taleloom.studio.books.standing import Standing
from taleloom.studio.notes import Notebooks, Reading, read_source

WORLD = """
    description: A ferry at night.
    greetings: The ferry waits.
    variables: {coins: 3}
    entries:
      narrator: |
        You narrate a ghost story. The river is black. The player owes Tomas {{coins}} coins.
        Never speak for {{user}}. Write in the second person. Short is best.
        Tolls are high. A toll is [coins: -1]. {{unknown}}
      later: {if: coins < 1, text: The ferryman is a ghost.}
    facts:
      lamp: {kind: item, held_by: you}
    secrets:
      drowned: {text: Tomas drowned long ago., known_by: [Tomas]}
"""


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "books.db")) as store:
        yield store


def truths(origin):
    ledger = Standing(origin).ledger
    assert not {"you", "i", "me", "player"} & set(ledger.names())
    return {ledger.sentence(each) for each in ledger.truth.current()}


def test_a_world_gives_its_facts_and_lore_and_none_of_its_orders():
    origin = origins.of_world(package(WORLD), "Ines")
    assert truths(origin) == {"lamp is held by Ines", "Tomas drowned long ago."}
    assert [(each.text, each.hidden) for each in origin.lore[:2]] == [
        ("The river is black. Ines owes Tomas 3 coins.\nTolls are high.", False),
        ("The ferryman is a ghost.", True),
    ]
    assert [each.secret for each in Standing(origin).ledger.guarded()] == ["drowned"]
    assert origins.suggested_by_world(package(WORLD)) == ("Test", "en", "A ferry at night.")


@pytest.mark.parametrize("name", ["halcyon", "hinatamaru", "sanatorium"])
def test_a_bundled_world_can_begin_a_book(name):
    world = load_world(BUNDLED / name)
    origin = origins.of_world(world)
    truths(origin)
    told = " ".join(each.text for each in origin.lore)
    assert len(origin.lore) > 4
    assert not any(
        each in told for each in ("{{", "narrat", "he player", "語り手", "あなた", "Never ")
    )
    assert Steering(**origins.suggested_by_world(world)._asdict()).title == world.world.name


async def played(store):
    story = await begin(store, WORLD, "The lamp sinks. [coins: -1]", "Tomas rows on.")
    await story.play(Say("I drop the lamp"))
    await story.play(Say("I wait"))
    await story.close()
    return story.id


async def test_a_story_with_no_observer_carries_its_events_over(store):
    id = await played(store)
    origin = origins.of_story(store, id)
    turns = (
        "The ferry waits.",
        "Rowan: I drop the lamp\nThe lamp sinks.",
        "Rowan: I wait\nTomas rows on.",
    )
    assert origin.past == (*turns, "How things stood at the end. coins: 2.")
    events = [each.summary for each in Standing(origin).ledger.events.values()]
    assert events[1] == "Rowan: I drop the lamp The lamp sinks."
    retold = origins.of_story(store, id, retell=True)
    assert (retold.episodes, retold.past) == (turns, ())


async def test_a_story_carries_its_corrected_ledger_and_its_summaries(store):
    id = await played(store)
    step = store.load(id).line.since(1)[0]
    claims = (
        Assertion(subject="lamp", relation="status", value="lost"),
        Assertion(subject="Player", relation="located_in", value="Quay"),
        Assertion(subject="Tomas", relation="status", value="dead"),
    )
    at = {"step": step.id, "depth": 1}
    seen = Annotation(**at, span=(1, 1), body=Observation(Delta(claims=claims)))
    fixes = (
        Amendment(target=f"{seen.id}:claims:2", struck=True),
        Amendment(target="entity:quay", text="Old Quay"),
    )
    summary = Annotation(**at, span=(0, 1), body=Summary("The player lost the lamp."))
    store.annotations.add(
        id, [seen, summary, *(Annotation(**at, body=Correction(f)) for f in fixes)]
    )
    origin = origins.of_story(store, id, player="Ines")
    assert truths(origin) == {"lamp is lost", "Ines is in Old Quay", "Tomas drowned long ago."}
    assert origin.past[:2] == ("Ines lost the lamp.", "Ines: I wait\nTomas rows on.")
    assert "lamp is held by Rowan" in truths(origins.of_story(store, id, retell=True))


async def test_notes_give_only_what_is_confirmed(store):
    notebooks = Notebooks(store.works)
    id = notebooks.create("Saltmere")
    for text in (PEOPLE, HISTORY):
        notebooks.add(id, read_source("", text.encode()))
    async with proposer(Troupe(builder=indexer)("builder"), lambda _: None) as model:
        await Reading(store.works, id).run(model, lambda _: None, local=True)
    with pytest.raises(RefusedError, match="confirmed"):
        origins.of_notes(store.works, id)
    notebooks.decide(id, notebooks.finds(id, "pending", None, 100).sightings, "confirmed")
    origin = origins.of_notes(store.works, id)
    ledger = Standing(origin).ledger
    assert ledger.entity("the Keeper").name == "Mara Voss"
    assert ["harbour" in each.value for each in ledger.guarded()] == [True]
    assert "dusk" in origin.lore[0].text
    title, language, premise = origins.suggested_by_notes(store.works, id)
    assert (title, language, "bell-ringer" in premise) == ("Saltmere", "en", True)
