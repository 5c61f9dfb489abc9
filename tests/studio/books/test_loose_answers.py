"""Capable models shorten names, count from 0 and trim quotes. None of that may stop a chapter."""

import pytest

from support.book_scenes import CONTRACT as TOLL
from support.book_scenes import KEY, saying, sit
from support.book_scenes import PLAN as BARTER
from support.plotting import amending, chapter, contract, sitting
from taleloom.runtime.canon.ledger import Ledger, Mention, Source
from taleloom.runtime.canon.quotes import located
from taleloom.studio.books.callings import people_in, person_meant
from taleloom.studio.books.planning import contract_findings, draft_contract
from taleloom.studio.books.plans import Change, ThreadStep, changed
from taleloom.studio.books.reviewing import review
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.room import hold_room

TEXT = "“Don’t,” she said. Bram took the watch—still warm—and left. 剑闪了一下，沉进江底，不见了。"


def ledger_of(*names):
    ledger = Ledger()
    ledger.begin([Mention(name=name, kind="person") for name in names], Source("", 0))
    return ledger


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("the watch - still warm", "the watch—still warm"),
        ("Bram took the watch... and left", "Bram took the watch—still warm—and left"),
        ("剑闪了一下……不见了", "剑闪了一下，沉进江底，不见了"),
        ("and left … Bram took the watch", ""),
        ("Bram took the watch ... and wept", ""),
        ("she ... took ... left", ""),
        ("Bram took the key", ""),
        ("...", ""),
    ],
)
def test_a_quote_may_skip_words_and_may_not_invent_them(quote, found):
    assert located(quote, TEXT) == found


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Mara", "Mara Voss"),
        ("Captain Mara", "Mara Voss"),
        ("Odo (the quay boy)", "Odo"),
        ("Odo Finch", "Odo"),
        ("青禾", "沈青禾"),
        ("Voss", "Voss"),
        ("Mrs Voss", "Mrs Voss"),
        ("Ines Voss", "Ines Voss"),
        ("Mara's mother", "Mara's mother"),
        ("Odo's mother", "Odo's mother"),
    ],
)
def test_a_name_is_whom_it_can_only_mean(written, meant):
    assert person_meant(ledger_of("Mara Voss", "Aldous Voss", "Odo", "沈青禾"), written) == meant


def test_only_a_name_that_is_nobody_elses_becomes_an_alias():
    ledger = ledger_of("Mara Voss", "Aldous Voss", "Salt Annie")
    found = people_in(ledger, ["Ines Reed"], "Voss! Salt ran. Mara licked the salt, and Ines too.")
    assert {each.name: each.aliases for each in found} == {
        "Mara Voss": ("Mara",),
        "Ines Reed": ("Ines",),
    }


async def test_a_loosely_worded_contract_needs_no_repair():
    loose = {
        "cast": ["Mara", "Bram (the collector)", "Ines Reed", "Ines"],
        "conflict": "negotiation",
        "changes": [{"subject": "Ines", "relation": "Status", "value": "Drowned", "fact": ""}],
        "threads": [{"title": "The sealed parcel", "move": "payoff", "timing": None}],
        "meets": 1,
    }
    planted = chapter(1, threads=(ThreadStep(title="The parcel", move="plant"),))
    at, asked = sitting(amending("contract", lambda said, _: said | loose), chapters=[planted])
    planned = await draft_contract(at)
    assert (planned.cast, planned.meets) == (("Mara", "Bram", "Ines"), (0,))
    assert planned.changes == (Change(subject="Ines", relation="status", value="dead"),)
    assert planned.threads == (ThreadStep(title="The parcel", move="pay_off"),)
    assert (contract_findings(at, planned), len(asked["plotter"])) == ([], 1)


async def test_a_new_fact_about_the_same_things_is_not_the_secret():
    change = {"value": "Bram keeps the lighthouse deed in a safe", "learned_by": ["Mara"]}
    at, _ = sitting(amending("contract", lambda said, _: said | {"changes": [change]}))
    [planned] = (await draft_contract(at)).changes
    assert (planned.secret, planned.value) == ("", change["value"])


async def test_beats_and_opinions_may_be_counted_from_nought():
    def from_nought(said, _):
        for plan in said.get("plans", ()):
            plan["beats"][1] |= {"follows": [0], "makes": [0]}
        for opinion in said.get("opinions", ()):
            opinion["plan"] -= 1
        return said

    room = await hold_room(sitting(amending("plan", from_nought))[0], contract())
    assert (len(room.plans), room.findings) == (2, ())


async def test_the_registrar_mends_a_miscopied_quote_before_the_chapter_is_blamed():
    def model(prompt):
        quote = "Mira took ... brass key" if "cannot be used" in prompt else "Mira takes the key"
        claims = [{"number": 0, "verdict": "happens", "quote": quote}]
        return saying(claims=[*claims, {"number": 1, "verdict": "absent"}])(prompt)

    planned = changed(TOLL, changes=(KEY,))
    judged = await review(sit(model)[0], planned, BARTER, "Mira took the brass key.")
    assert judged.evidence.proofs[0].quote == "Mira took the brass key"
    assert not errors(judged.evidence.findings)


async def test_the_observer_adds_no_second_entity_for_a_shorter_name():
    text = "Ines took the ring."
    took = {"quote": text, "subject": "the ring", "relation": "owned_by", "value": "Ines"}
    change = Change(subject="the opal ring", relation="owned_by", value="Ines Reed")
    planned = changed(TOLL, cast=("Mira", "Ines Reed"), changes=(change,))
    at, _ = sit(saying(facts=[took]))
    before = set((ledger := at.standing.ledger).entities)
    ledger.apply((await review(at, planned, BARTER, text)).evidence.delta, "c1", Source("c1", 1))
    assert set(ledger.entities) - before == {"entity:ines reed", "entity:opal ring"}


async def test_last_words_come_between_the_blow_and_the_death():
    text = "The arrow struck Tam. “Go,” Tam said. Then Tam was dead."
    died = {"quote": "Tam was dead", "subject": "Tam", "relation": "status", "value": "dead"}
    claims = [{"number": 1, "verdict": "happens", "quote": "The arrow struck Tam"}]
    model = saying(facts=[died], claims=[*claims, {"number": 2, "verdict": "absent"}])
    planned = changed(TOLL, changes=(Change(subject="Tam", relation="status", value="dead"),))
    assert (await review(sit(model)[0], planned, BARTER, text)).evidence.findings == ()
