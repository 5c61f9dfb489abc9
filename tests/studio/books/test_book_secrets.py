"""Who knows what once a chapter is published, and what a long book does not pile up."""

import re
from contextlib import closing
from dataclasses import replace

import pytest

from support import plotting
from support.book_scenes import CONTRACT, PLAN, SECRET, saying, sit
from support.novelist import begin_book, novelist
from taleloom.runtime.canon.ledger import Assertion, Report
from taleloom.runtime.store import Store
from taleloom.studio.books.books import Books
from taleloom.studio.books.briefing import Archive
from taleloom.studio.books.planning import contract_findings
from taleloom.studio.books.plans import Change, ThreadStep, changed
from taleloom.studio.books.reviewing import review
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.running import run_book

HID = "Mira hid the tithe roll under the millstone."
PRIVATE = Change(subject="", relation="fact", value=HID, private=True)
LEARNED = Change(subject="", relation="fact", value=SECRET, secret="well", learned_by=("Mira",))


async def publish(standing, text, *changes, quote="", **given):
    """What blocked it."""
    proofs = [{"number": n, "verdict": "happens", "quote": quote or text} for n in (1, 2)]
    at, planned = sit(saying(claims=proofs, **given))[0], changed(CONTRACT, changes=changes)
    evidence = (await review(replace(at, standing=standing), planned, PLAN, text)).evidence
    standing.add(changed(plotting.chapter(standing.number), contract=planned, delta=evidence.delta))
    return [each.check for each in errors(evidence.findings)]


def knowers(standing, word):
    def knows(name):
        return any(word in standing.ledger.sentence(c) for c in standing.known_to(name, ""))

    return list(filter(knows, ("Mira", "Oda", "Tam")))


@pytest.fixture
def standing():
    return sit()[0].standing


@pytest.mark.parametrize("noted", [None, HID, "The tithe accounts are beneath a stone."])
async def test_a_private_change_stays_private_however_the_observer_notes_it(standing, noted):
    facts = [{"quote": HID, "value": noted}] if noted else []
    assert await publish(standing, HID, PRIVATE, facts=facts) == []
    assert knowers(standing, "tithe") == ["Mira"]
    assert await publish(standing, f"“{HID}” Oda said.") == ["cannot-know"]


async def test_one_more_learner_does_not_make_a_private_fact_common(standing):
    await publish(standing, HID, PRIVATE)
    await publish(standing, "Oda saw it.", changed(PRIVATE, private=False, learned_by=("Oda",)))
    await publish(standing, HID, facts=[{"quote": HID, "value": HID}])
    assert await publish(standing, f"“{HID}” Tam said.") == ["cannot-know"]
    assert knowers(standing, "tithe") == ["Mira", "Oda"]


async def test_the_one_who_is_loved_in_private_does_not_know(standing):
    loves = Change(subject="Mira", relation="loves", value="Oda", private=True)
    await publish(standing, "Mira loved her, and said nothing.", loves)
    assert knowers(standing, "loves") == ["Mira"]


async def test_a_secret_may_be_said_as_it_is_worked_out(standing):
    text = f"“{SECRET},” Mira said. Oda nodded, and then she was sure."
    assert await publish(standing, text, LEARNED, quote="she was sure") == []
    assert knowers(standing, "poisoned") == ["Mira", "Oda"]


async def test_a_secret_that_has_come_out_blocks_nobody(standing):
    assert await publish(standing, "The crier read it out.", changed(LEARNED, learned_by=())) == []
    assert await publish(standing, f"“{SECRET},” Tam said.") == []
    assert "SECRET, known to Oda" not in Archive(standing, "well", (), 900).parts["facts"]


async def test_the_observers_threads_do_not_pile_up(standing):
    for number in range(6):
        threads = [{"quote": "It snowed", "title": f"{word}{number}"} for word in ("wolf", "bell")]
        await publish(standing, "It snowed.", threads=threads)
    assert [each.title for each in standing.threads()] == ["wolf0", "wolf1", "wolf2", "wolf3"]


def test_a_book_with_many_threads_open_pays_one_off_to_plant_another():
    steps = tuple(ThreadStep(title=f"Debt {n}", move="plant") for n in range(10))
    at, _ = plotting.sitting(chapters=[plotting.chapter(1, threads=steps)])
    new, paid = ThreadStep(title="A bell", move="plant"), changed(steps[0], move="pay_off")
    for threads, found in ([new], ["thread"]), ([new, paid], []):
        faults = contract_findings(at, plotting.contract(threads=threads))
        assert [each.check for each in faults] == found


def test_old_things_and_old_hearsay_do_not_crowd_out_what_matters():
    held = (Assertion(subject=f"coin {n}", relation="owned_by", value="Mara") for n in range(200))
    told = plotting.chapter(1, Assertion(value="The mill has flooded."), *held)
    gossip = (Report(speaker="Odo", listeners=("Mara",), value=f"Cod is {n}.") for n in range(200))
    told = changed(told, delta=changed(told.delta, reports=tuple(gossip)))
    standing = plotting.sitting(chapters=[told])[0].standing
    assert "flooded" in Archive(standing, "the mill", ["Mara"], 900, "Mara").parts["facts"]


async def test_a_rewriting_is_told_nothing_of_the_chapters_that_it_replaces(tmp_path):
    with closing(Store(tmp_path / "books.db")) as store:
        books, id = Books(store.works), await begin_book(store.works)
        await run_book(store.works, id, novelist(), chapters=3)
        books.rewrite(id, 2)
        await run_book(store.works, id, troupe := novelist())
    asked = "\n".join(prompt for each in troupe.asked.values() for prompt in each)
    assert "permit 1 is held by Mara" in asked
    assert not re.search(r"(?i)(permit|crossing) 3|Chapter [23]:|\d\. Mara pays.*\(met\)", asked)
    blind = [p for p in troupe.asked["reviewer"] if "Retell the" in p or "speak for Mara" in p]
    assert len(blind) == 2
    assert "forged" in asked
    assert "forged" not in "".join(blind)
