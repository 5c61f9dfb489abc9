"""The story engine, arcs and contracts."""

import pytest

from support.plotting import ENGINE, LEARNS, amending, chapter, contract, sitting
from taleloom.runtime.canon.ledger import Assertion
from taleloom.runtime.models.model import ModelError
from taleloom.studio.books.planning import (
    contract_findings,
    draft_contract,
    draft_engine,
    engine_faults,
    open_arc,
)
from taleloom.studio.books.plans import Change, Direction, ThreadStep, changed
from taleloom.studio.books.records import Origin
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.room import hold_room
from taleloom.studio.books.standing import Standing

PARCEL = ThreadStep(title="The parcel", move="plant", timing="immediate")
PLANTED = {"chapters": [chapter(1, threads=(PARCEL,))]}
PAID = changed(PARCEL, move="pay_off")
IDLE = {"chapters": [chapter(n) for n in range(1, 6)]}
CLASHES = [chapter(n, conflict="clash", hook="crisis") for n in (1, 2)]


def status(name, value):
    return [Change(subject=name, relation="status", value=value)]


async def engine_of(at):
    return await draft_engine(at.steering, Standing(Origin()), at.roster, at.hire)


async def test_an_engine_enters_its_secrets_for_their_keepers_alone():
    drafted = await engine_of(sitting()[0])
    standing = Standing(Origin(deltas=(drafted.delta,)))
    assert drafted.engine == ENGINE
    assert [c.secret for c in standing.known_to("Bram", "deed")] == ["secret_1"]
    assert list(standing.known_to("Mara", "deed")) == []


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"scarcity": "TBD"}, "scarcity"),
        ({"situation": "[Protagonist] must fight."}, "situation"),
        ({"question": " "}, "question"),
        ({"opposition": "A rival."}, "any book's"),
    ],
)
async def test_a_vague_engine_is_sent_back_and_then_refused(change, why):
    at, asked = sitting(amending("story engine", lambda said, _: said | change))
    with pytest.raises(ModelError, match=why):
        await engine_of(at)
    assert len(asked["plotter"]) == 2


def test_a_placeholders_word_in_a_real_sentence_is_no_fault():
    assert engine_faults(changed(ENGINE, opposition="An unknown buyer; none can name him.")) == []


@pytest.mark.parametrize(
    ("given", "said", "finale"),
    [
        ({}, {}, False),
        ({"finish": True}, {}, True),
        ({"wanted": 5}, {}, True),
        ({"wanted": 50}, {}, False),
        ({"episodes": ("They met.",)}, {}, True),
        ({}, {"exhausted": 1}, True),
        ({}, {"exhausted": 9}, False),
    ],
)
async def test_a_finale_comes_when_called_for_and_answers_the_question(given, said, finale):
    arc = (await open_arc(sitting(amending("Plan arc", lambda a, _: a | said), **given)[0])).arc
    assert (arc.number, arc.first_chapter, arc.finale) == (2, 2, finale)
    assert ("burns the last note" in arc.conditions[-1].text) == finale


@pytest.mark.parametrize(
    ("said", "finish", "why"),
    [({"answer": ""}, True, "question"), ({"directions": [{"text": "A"}] * 2}, False, "stay open")],
)
async def test_an_arc_that_falls_short_is_refused(said, finish, why):
    with pytest.raises(ModelError, match=why):
        await open_arc(sitting(amending("Plan arc", lambda a, _: a | said), finish=finish)[0])


async def test_only_a_published_event_rules_a_direction_out_and_for_good():
    directions = [
        {"text": "Old", "status": "supported"},
        {"text": "Proved", "status": "Ruled out", "event": 1},
        {"text": "Unproved", "status": "ruled_out", "event": 7},
        {"text": "Open"},
    ]
    old = (Direction(text="Old", status="ruled_out", because="then"),)
    at, _ = sitting(
        amending("Plan arc", lambda a, _: a | {"directions": directions}), directions=old
    )
    assert {d.text: (d.status, d.because) for d in (await open_arc(at)).directions} == {
        "Old": ("ruled_out", "then"),
        "Proved": ("ruled_out", "c1:events:0"),
        "Unproved": ("endangered", ""),
        "Open": ("possible", ""),
    }


@pytest.mark.parametrize(
    ("given", "planned", "check"),
    [
        ({}, {}, ""),
        ({}, {"loss": "n/a"}, "blank"),
        ({}, {"cast": ["Mara", "Tomas Reed"]}, "dead-acts"),
        ({}, {"cast": ["Mara", "Tomas Reed"], "changes": status("Tomas Reed", "alive")}, ""),
        ({}, {"cast": ["Mara", "the ferrywoman"]}, "cast"),
        ({}, {"cast": ["the ferrywoman"]}, ""),
        ({}, {"cast": ["Mara", "Bram", "Ines", "Odo"]}, ""),
        ({"chapters": []}, {"cast": ["Mara", "Bram", "Ines", "Odo"]}, "budget"),
        ({"chapters": []}, {"obstacle": "Ines and Odo object."}, "budget"),
        ({"chapters": []}, {"obstacle": "Ines and Bram object."}, ""),
        ({}, {"introduces": ["tolls", "tides", "guilds"]}, "budget"),
        ({}, {"introduces": ["tolls", "tides", "the ferrywoman"]}, ""),
        ({}, {"changes": []}, "no-change"),
        ({}, {"changes": status("the sword", "lost")}, "no-change"),
        ({}, {"changes": [LEARNS]}, ""),
        ({}, {"changes": [changed(LEARNS, learned_by=("Bram",))]}, "no-change"),
        ({}, {"threads": [PAID]}, "thread"),
        (PLANTED, {"threads": [PAID]}, ""),
        (PLANTED, {"threads": [PARCEL]}, "thread"),
        ({"chapters": CLASHES}, {"conflict": "clash", "hook": "choice"}, "monotony"),
        ({"chapters": CLASHES}, {"conflict": "search", "hook": "crisis"}, "monotony"),
        ({"chapters": CLASHES[:1]}, {"conflict": "clash", "hook": "crisis"}, ""),
        (IDLE, {}, "arc"),
        (IDLE, {"meets": [0]}, ""),
        ({}, {"meets": [5]}, "arc"),
        (PLANTED | {"finale": True}, {"meets": [0, 1]}, "finale"),
        (PLANTED | {"finale": True}, {"meets": [0]}, ""),
        (PLANTED | {"finale": True}, {"meets": [0, 1], "threads": [PAID]}, ""),
        ({"episodes": ("A.", "B.")}, {}, "retelling"),
        ({"episodes": ("A.", "B."), "finale": True}, {"meets": [0, 1], "retells": 1}, "finale"),
    ],
)
def test_what_code_has_against_a_contract(given, planned, check):
    found = errors(contract_findings(sitting(**given)[0], contract(**planned)))
    assert [each.check for each in found] == [check] * bool(check)


async def test_a_contract_starts_from_what_is_owed():
    chapters = [*PLANTED["chapters"], chapter(2), chapter(3)]
    at, asked = sitting(chapters=chapters, intent="Wry.", focus="More Ines.", episodes=("A duel.",))
    assert contract_findings(at, await draft_contract(at)) == []
    [prompt] = asked["plotter"]
    owed = (
        "Mara pays. (LACKING)",
        "due at dawn",
        "The parcel [overdue",
        "Wry.",
        "More Ines.",
        "A duel.",
    )
    assert [each for each in owed if each not in prompt] == []


async def test_chapter_one_has_its_own_workshop():
    at, asked = sitting(chapters=[])
    await draft_contract(at)
    assert asked["plotter"][0].startswith(at.roster.agents["opening-planner"].prompt)
    assert "At most 3 people" in asked["plotter"][0]


@pytest.mark.parametrize(("learns", "calls", "left"), [(True, 2, []), (False, 3, ["dead-acts"])])
async def test_a_contract_is_repaired_a_few_times_at_most(learns, calls, left):
    def ghostly(said, prompt):
        return said if learns and "Take them out" in prompt else said | {"cast": ["Tomas Reed"]}

    at, asked = sitting(amending("contract", ghostly))
    assert [each.check for each in contract_findings(at, await draft_contract(at))] == left
    assert len(asked["plotter"]) == calls


async def test_a_secret_in_other_words_is_that_secret():
    change = {"value": "The lighthouse deed was forged by Bram", "learned_by": "Mara"}
    at, _ = sitting(amending("contract", lambda said, _: said | {"changes": [change]}))
    assert (await draft_contract(at)).changes == (LEARNS,)


async def test_prompts_do_not_grow_with_the_book():
    sizes = []
    for length in 150, 300:
        facts = (
            (n, Assertion(value=f"Mara paid the toll of day {n} in salt and rope."))
            for n in range(1, length)
        )
        at, asked = sitting(chapters=[chapter(n, fact) for n, fact in facts])
        await draft_contract(at)
        sizes.append(len(asked["plotter"][0]))
    assert sizes[1] < sizes[0] * 1.05


@pytest.mark.parametrize("answer", ["", "Sorry.", "{}", '{"title": [', '{"cast": 3, "plans": [1]}'])
@pytest.mark.parametrize(
    "stage", [engine_of, open_arc, draft_contract, lambda at: hold_room(at, contract())]
)
async def test_a_malformed_answer_is_a_plain_error(stage, answer):
    with pytest.raises(ModelError) as raised:
        await stage(sitting(lambda _: answer)[0])
    assert raised.value.code == "unfit-answer"
