import io
from functools import partial

import pytest

from support.ledgers import DROPPED, mystery, observe
from support.play import begin, drain, package
from taleloom.runtime.canon import corrections
from taleloom.runtime.canon.annotations import Summary
from taleloom.runtime.canon.journal import journal
from taleloom.runtime.canon.remarks import remarks
from taleloom.runtime.canon.status import status_of
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.events import CanonStatus, Failure, Trouble
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.steps import Say
from taleloom.ui.cli.printer import Printer
from taleloom.ui.cli.teller import Teller

HIDDEN = "vane", "viper", "poisoner", "morwen", "drown", "unseen", "flee", '"lie"', "raven"


@pytest.fixture
async def story(store):
    story = await mystery(store, "The ale stays in its cask.")
    yield story
    await story.close()


async def read(story, role="player"):
    return journal(await story.canon.read(), Aids(), role)


async def do(story, make, *arguments):
    await story.canon.annotate(lambda canon: make(canon, *arguments))
    return await read(story)


def fact(facts, value):
    return next(each for each in facts if each.value == value)


def entity(book, name):
    return next(each for each in book.entities if each.name == name)


def now(book, subject):
    return [each.value for each in book.facts if each.subject == subject and not each.until]


def leaks(book):
    return [word for word in HIDDEN if word in book.model_dump_json().lower()]


async def test_a_player_reads_what_was_shown_and_heard_and_a_creator_all(story):
    book, whole = await read(story), await read(story, "creator")
    assert leaks(book) == [] and leaks(whole) == list(HIDDEN)
    assert now(book, "brass key") == ["the stranger"]
    assert fact(book.facts, "The miller left town.").told_by == "the stranger"
    was, cellar = fact(book.facts, "Taproom"), fact(book.facts, "Cellar")
    assert cellar.replaced == [was.id] and was.until.turn == 2
    assert (cellar.source.turn, cellar.source.quote) == (2, "Ada goes to the Cellar")
    assert cellar.source.step == story.line.earlier.head.id
    assert fact(book.facts, "dead").replaced == []

    behind = whole.behind
    assert entity(behind, "Lord Vane").met_as == "the stranger"
    assert entity(behind, "Morwen").met_as is None
    assert [(each.value, each.secret) for each in behind.truth if not each.shown] == [
        ("He drowned the miller.", "drowning")
    ]
    lie = fact(behind.beliefs, "The miller left town.")
    assert (lie.holder, lie.told_by, lie.lie) == ("Ada", "Lord Vane", True)
    assert [(each.source.turn, each.reasons) for each in behind.dropped] == [(1, [DROPPED])]


async def test_no_correction_gives_away_what_is_hidden(story):
    secret = fact((await read(story, "creator")).behind.truth, "He drowned the miller.")
    key = next(each for each in (await read(story)).facts if each.subject == "brass key")
    for change in [
        (corrections.reword, secret.id, "He drowned two."),
        (corrections.strike, secret.id),
        (corrections.strike, key.id),
        (corrections.describe, "Morwen", "Morwen Grey", [], "", "person"),
        (corrections.strike_entity, "Morwen Grey"),
        (corrections.describe, "the stranger", "the stranger", ["Hood"], "", "person"),
        (corrections.merge, "the stranger", "Tom"),
    ]:
        assert leaks(await do(story, *change)) == [], change
    assert len((await read(story)).corrections) == 2
    assert len((await read(story, "creator")).corrections) == 4


async def test_corrections_outlast_a_swipe_and_are_undone_one_by_one(story):
    book = await read(story)
    cellar, (thread,) = fact(book.facts, "Cellar"), book.threads
    await do(story, corrections.reword, cellar.id, "Attic")
    await do(story, corrections.reword, book.events[0].id, "Ada barred the door.")
    await do(story, corrections.reword, thread.id, "The hooded guest")
    await do(story, corrections.move_thread, thread.id, True)
    await do(story, corrections.add_fact, "Bran", "person", "has_property", "tall")
    await do(story, corrections.pin, "Ada limps.")
    await do(story, corrections.pin, "Tom poured.", story.line.head.id)
    await do(story, corrections.strike, cellar.id)
    await story.regenerate()

    book = await read(story)
    assert now(book, "Ada") == ["Taproom"]
    assert [event.summary for event in book.events] == ["Ada barred the door."]
    assert [(each.title, each.closed) for each in book.threads] == [("The hooded guest", True)]
    assert fact(book.facts, "tall").own and entity(book, "Bran").kind == "person"
    assert [pin.text for pin in book.pins] == ["Ada limps."]

    (struck,) = [each for each in book.corrections if each.struck]
    assert struck.was == "Ada: Attic"
    book = await do(story, corrections.withdraw, struck.id)
    book = await do(story, corrections.withdraw, fact(book.facts, "Attic").correction)
    assert now(book, "Ada") == ["Cellar"]
    book = await do(story, corrections.withdraw, book.threads[0].correction)
    assert [(each.title, each.closed) for each in book.threads] == [(thread.title, True)]
    assert not (await do(story, corrections.move_thread, thread.id, False)).threads[0].closed


async def test_an_added_fact_overrules_the_latest_reply_and_raises_no_flag_against_it(story):
    await observe(story, {"claims": [{"subject": "Ada", "relation": "status", "value": "well"}]})
    await observe(story, {"events": [{"summary": "Bran sang.", "actors": ["Bran"]}]})
    await do(story, corrections.add_fact, "Bran", "person", "status", "dead")
    book = await do(story, corrections.add_fact, "Ada", "other", "status", "ill")
    assert now(book, "Ada") == ["Cellar", "ill"]
    assert ["Bran" in flag.finding.message for flag in (await story.canon.read()).flags] == [False]


async def test_entities_are_renamed_merged_and_parted_again(story):
    await do(story, corrections.describe, "Ada", "Ada", ["Addie"], "Keeps the inn.", "person")
    await do(story, corrections.describe, "Tom", "Thomas", [], "", "person")
    book = await do(story, corrections.describe, "Addie", "Ada", ["Addie"], "Tired.", "person")
    assert (entity(book, "Ada").aliases, entity(book, "Thomas").kind) == (["Addie"], "person")

    book = await do(story, corrections.merge, "Thomas", "Ada")
    assert now(book, "Ada") == ["Cellar", "dead"] and book.events[-1].actors == ["Ada"]
    assert not {"Tom", "Thomas"} & {each.name for each in book.entities}
    book = await do(story, corrections.withdraw, entity(book, "Ada").correction)
    assert now(book, "Thomas") == ["dead"] and entity(book, "Ada").about == "Tired."
    assert now(await do(story, corrections.strike_entity, "Ada"), "Ada") == []


async def test_summaries_and_pins_are_edited_in_place_and_withdrawn(story):
    chronicle = (await story.canon.read()).chronicle
    parts = [chronicle.drawn_from(*span, Summary("Part.")) for span in [(0, 1), (2, 2)]]
    folded = chronicle.drawn_from(0, 2, Summary("All.", tuple(part.id for part in parts)))
    await story.canon.annotate(lambda _: [*parts, folded])
    (edited,) = (await do(story, corrections.rewrite, folded.id, "All of it.")).summaries
    assert (edited.text, edited.edited, edited.layer) == ("All of it.", True, 2)
    assert (edited.first.turn, edited.last.turn) == (0, 2)
    with pytest.raises(RefusedError, match="no longer"):
        await do(story, corrections.rewrite, parts[0].id, "Not in use.")
    book = await do(story, corrections.withdraw, edited.id)
    assert [each.id for each in book.summaries] == [part.id for part in parts]

    for letter in "abcd":
        book = await do(story, corrections.pin, letter * 2000)
    with pytest.raises(RefusedError, match="8,000 characters in all, and would have 8,001"):
        await do(story, corrections.pin, "e")
    book = await do(story, corrections.rewrite, book.pins[0].id, "e" * 2000)
    book = await do(story, corrections.withdraw, book.pins[0].id)
    assert sorted(pin.text[0] for pin in book.pins) == ["c", "d", "e"]


async def test_bad_changes_are_refused_with_their_cause(story):
    canon = await story.canon.read()
    describe = partial(corrections.describe, canon, "Ada", about="", kind="person")
    for change, cause in [
        (lambda: corrections.pin(canon, "x" * 2001), "2,001 characters, and may have 2,000"),
        (lambda: corrections.pin(canon, " \0"), "empty"),
        (lambda: corrections.pin(canon, "x", "elsewhere"), "not in this branch"),
        (lambda: corrections.strike(canon, "nothing"), "no longer"),
        (lambda: corrections.withdraw(canon, canon.sight.deltas[0].id), "no longer"),
        (lambda: corrections.move_thread(canon, "nothing", True), "no longer"),
        (lambda: corrections.merge(canon, "Ada", "ada"), "one already"),
        (lambda: corrections.merge(canon, "Ada", "Nobody"), "Nobody"),
        (lambda: describe("Tom", []), "merge the two"),
        (lambda: describe("?!", []), "punctuation"),
        (lambda: describe("Ada", [f"a{n}" for n in range(31)]), "30 at most"),
        (lambda: corrections.add_fact(canon, "", "other", "status", "ill"), "who or what"),
        (lambda: corrections.add_fact(canon, "Ada", "other", "owes", "Tom"), "located_in"),
        (lambda: corrections.add_fact(canon, "Ada", "other", "located_in", "cellar"), "already"),
        (lambda: corrections.repair_hint(canon, canon.chronicle.steps[1]), "no longer flagged"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            change()


async def test_a_flag_is_remarked_on_once_and_can_be_dismissed(story):
    status = status_of(await story.canon.read(), Aids())
    (flag,) = status.flags
    assert (flag.against, flag.against_depth) == (story.line.earlier.head.id, 2)
    down = Trouble(aid="observer", failure=Failure(code="busy", message="It is busy."))
    troubled = status.model_copy(update={"troubles": [down]})
    (remark,) = remarks(CanonStatus(), status)
    assert flag.quote in remark and flag.message in remark
    assert remarks(status, troubled) == [
        "The observer failed, and play goes on without it. It is busy."
    ]
    book = await do(story, corrections.strike, flag.id)
    assert (await story.canon.read()).flags == []
    await do(story, corrections.withdraw, book.corrections[0].id)
    assert [each.id for each in (await story.canon.read()).flags] == [flag.id]


async def test_the_terminal_remarks_on_a_trouble(story):
    out = io.StringIO()
    with story.watch() as events:
        teller = Teller(Printer(out), events.get_nowait(), streams=False)
        story.canon.report("summarizer", ModelError("busy", "It is busy."))
        update = drain(events)[-1]
    assert teller.is_news(update)
    teller.tell(update)
    teller.tell(update)
    assert out.getvalue().count("(The summarizer failed, and play goes on") == 1


async def test_a_correction_stays_with_its_fact_when_the_world_gains_another(store):
    bridge, mill = "bridge: {text: It fell., shown: true}", "mill: {text: It burnt., shown: true}"
    story = await begin(store, f"facts: {{{bridge}}}", "Dusk.")
    [fell] = (await story.canon.read()).ledger.shown.current()
    await story.play(Say("On."))
    await do(story, corrections.strike, fell.id)
    await story.change_world(package(f"facts: {{{mill}, {bridge}}}"))
    standing = (await story.canon.read()).ledger.shown.current()
    assert [claim.value for claim in standing] == ["It burnt."]
    await story.close()
