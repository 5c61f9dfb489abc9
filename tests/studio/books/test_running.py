import asyncio
import shutil
from contextlib import closing
from itertools import count

import pytest

from support.app_server import processes
from support.killed_book import kill_at_each_commit
from support.novelist import answer, begin_book, forgetful, novelist
from support.troupe import within
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.models import ModelError
from taleloom.runtime.models.roles import only
from taleloom.runtime.store import Store
from taleloom.studio.books.books import Books
from taleloom.studio.books.plans import Change, changed
from taleloom.studio.books.records import Origin, Steering
from taleloom.studio.books.running import run_book
from taleloom.studio.calls import Answered
from taleloom.studio.spending import Cap


@pytest.fixture
def books(tmp_path):
    with closing(Store(tmp_path / "books.db")) as store:
        yield Books(store.works)


@pytest.fixture
async def book(books):
    return await begin_book(books.works)


async def write(books, id, chapters=1, model=answer, **how):
    troupe = novelist(model)
    await run_book(books.works, id, troupe, chapters=chapters, **how)
    return [prompt for asked in troupe.asked.values() for prompt in asked]


def stubborn(prompt):
    """No version of its chapter has what was planned."""
    return answer(prompt.replace("must-happen>", "unread>"))


def world_of(books, id):
    """All that publishing changes, without the ids that differ from run to run."""
    standing = books.standing(id)
    ledger = standing.ledger
    return (
        [books.text(id, chapter.id) for chapter in standing.chapters],
        [*map(ledger.sentence, ledger.truth.current())],
        [*map(ledger.sentence, ledger.shown.current())],
        {who: [*map(ledger.sentence, held.current())] for who, held in ledger.beliefs.items()},
        [event.summary for event in ledger.events.values()],
        standing.threads(),
        [chapter.course for chapter in standing.chapters],
    )


async def test_arcs_close_on_their_conditions_and_a_finale_completes_the_book(books, book):
    await write(books, book, 6)
    books.steer(book, changed(books.head(book).steering, finish=True))
    await write(books, book, 50)
    head, line = books.head(book), books.line(book)
    assert head.complete and [c.course.arc.number for c in line] == [1] * 5 + [2] * 5 + [3] * (
        len(line) - 10
    )
    assert [c.met_in for c in line[4].course.arc.conditions] == [2, 3, 4, 5]
    assert all(
        is_quoted(c.quote, books.text(book, line[c.met_in - 1].id))
        for c in line[4].course.arc.conditions
    )
    assert [(t.planted_in, t.paid_off_in) for t in books.standing(book).threads()] == [
        (1, 2),
        (6, 7),
    ]
    assert [c.spent.calls for c in line[1:4]] == [10, 10, 10]
    assert sum(c.spent.calls for c in line) == head.spent.calls - 1
    assert await write(books, book) == []


async def test_nothing_is_planned_until_the_engine_is_confirmed(books):
    id = books.create(Steering(premise="A ferry."), Origin())
    await write(books, id, until="engine")
    head = books.head(id)
    assert head.steering.title == "The Salt Ferry"
    with pytest.raises(RefusedError, match="not been confirmed"):
        await write(books, id)
    with pytest.raises(RefusedError, match="scarcity"):
        books.set_engine(id, changed(head.engine, scarcity="TBD"), confirmed=True)
    cast = head.engine.cast[0], changed(head.engine.cast[1], name="Osric")
    books.set_engine(id, changed(head.engine, cast=cast), confirmed=True)
    ledger = books.standing(id).ledger
    assert [ledger.sentence(c) for c in ledger.guarded()] == ["Osric forged the lighthouse deed."]
    assert ledger.entity("Bram") is None


async def test_a_revision_is_kept_only_if_it_is_better(books, book):
    await write(books, book, model=forgetful)
    draft = books.manuscript(book, books.head(book).last)
    assert ([v.by for v in draft.versions], draft.kept) == (["writer", "reviser"], 1)

    def worse(prompt):
        text = stubborn(prompt)
        return (
            f"{text} {'Bram counted the same coins once more. ' * 9}"
            if within("draft", prompt) and text[0] != "{"
            else text
        )

    await write(books, book, model=worse)
    draft = books.head(book).draft
    assert (draft.stage, draft.kept, draft.revisions_left, len(draft.versions)) == (
        "blocked",
        0,
        0,
        2,
    )


async def test_a_blocked_draft_changes_nothing_and_can_be_mended_or_given_up(books, book):
    await write(books, book)
    before = world_of(books, book)
    await write(books, book, 3, stubborn)
    draft = books.head(book).draft
    assert draft.stage == "blocked" and "permit 2" in draft.blocks[0].message
    assert world_of(books, book) == before and await write(books, book) == []
    with pytest.raises(RefusedError, match="findings block"):
        books.publish(book)

    books.set_text(book, own := f"{draft.version.text}\r\n\r\nIt rained.\r\n")
    with pytest.raises(RefusedError, match="not been reviewed"):
        books.overrule(book, "Trust me.")
    await write(books, book)
    assert books.head(book).draft.version.by == "author"
    books.discard(book)
    assert [each.text for each in books.given_up(book)] == [own.replace("\r", "").strip()]
    assert world_of(books, book) == before

    await write(books, book, model=stubborn)
    assert books.retry(book).draft.stage == "writing"
    assert len(await write(books, book)) == 5 and books.head(book).chapters == 2


async def test_publishing_over_findings_is_on_the_record_and_adds_no_unproved_fact(books, book):
    await write(books, book, model=stubborn)
    blocks = books.head(book).draft.blocks
    books.overrule(book, "It is implied.")
    (ruling,) = books.publish(book).overruled
    assert (ruling.reason, [*ruling.findings]) == ("It is implied.", blocks)
    assert not any("permit" in fact for fact in world_of(books, book)[1])


async def test_the_author_can_edit_each_plan_and_code_checks_the_edit(books, book):
    await write(books, book, until="contract")
    draft = books.head(book).draft
    arc = changed(draft.course.arc, goal="Mara sinks the ledger.")
    books.set_course(book, changed(draft.course, arc=arc))
    crowded = changed(draft.contract, cast=("Mara", "Bram", "Ivo", "Una"))
    assert books.set_contract(book, crowded).draft.stage == "blocked"
    dies = Change(subject="Bram", relation="status", value="dead")
    books.set_contract(book, changed(draft.contract, changes=(dies,)))
    assert any(
        "Mara sinks the ledger." in prompt for prompt in await write(books, book, until="plan")
    )
    plan = books.head(book).draft.room.plan
    assert books.set_plan(book, changed(plan, beats=plan.beats[:1])).draft.stage == "blocked"
    books.set_plan(book, plan)
    await write(books, book, until="ready")
    assert books.head(book).chapters == 0
    books.publish(book)
    assert "Bram is dead" in world_of(books, book)[1]


async def test_a_contract_follows_its_condition_when_the_arc_is_edited(books, book):
    await write(books, book)
    await write(books, book, until="contract")
    course = books.head(book).draft.course
    first, *rest = course.arc.conditions

    def meets(*conditions):
        arc = changed(course.arc, conditions=conditions)
        return books.set_course(book, changed(course, arc=arc)).draft.contract.meets

    assert meets(*rest, first) == (3,)
    assert meets(*rest, changed(first, text="Mara pays double.")) == (3,)
    assert meets(*rest) == ()


async def test_rewriting_a_chapter_branches_from_the_one_before(books, book):
    await write(books, book, 3)
    old, before = books.line(book), world_of(books, book)
    books.rewrite(book, 2)
    prompts = await write(books, book, until="ready")
    assert world_of(books, book) == before
    assert not any("permit 3" in prompt for prompt in prompts)
    books.publish(book)
    line = books.line(book)
    assert (len(line), line[0].id) == (2, old[0].id) and line[1].id != old[1].id
    assert not any("permit 3" in fact for fact in world_of(books, book)[1])
    books.go_to(book, old[2].id)
    assert world_of(books, book) == before


async def test_an_unusable_answer_is_not_served_again_and_a_failed_review_is_asked_for_again(
    books, book
):
    with pytest.raises(ModelError, match="cannot be used"):
        await write(books, book, model=lambda _: "No.")
    assert books.head(book).failure.code == "unfit-answer"
    refusals = iter(("No.", "No."))
    await write(
        books,
        book,
        model=lambda p: next(refusals, None) or answer(p) if '"confusions"' in p else answer(p),
    )
    head = books.head(book)
    assert (head.chapters, head.failure, len(books.manuscript(book, head.last).versions)) == (
        1,
        None,
        1,
    )


async def test_retrying_a_draft_that_no_review_could_judge_keeps_its_text(books, book):
    await write(books, book, model=lambda p: "No." if '"confusions"' in p else answer(p))
    blocked = books.head(book).draft
    assert blocked.stage == "blocked"
    again = books.retry(book).draft
    assert (again.stage, again.version.text) == ("review", blocked.version.text)


async def test_a_cap_stops_a_run_and_an_edit_takes_the_draft_from_it(books, book):
    books.set_cap(book, Cap(tokens=books.head(book).spent.tokens + 1))
    with pytest.raises(ModelError, match="cap"):
        await write(books, book)
    books.set_cap(book, Cap())

    def interrupted(prompt):
        if within("must-happen", prompt):
            books.discard(book)
        return answer(prompt)

    with pytest.raises(ModelError, match="taken up somewhere else"):
        await write(books, book, model=interrupted)
    assert books.head(book).draft.stage == "contract"


async def test_a_prompt_pack_overrides_an_agent_for_its_book_alone(books, book, tmp_path):
    (pack := tmp_path / "prompts" / "noir").mkdir(parents=True)
    (pack / "hard.md").write_text("---\nrole: writer\n---\nWrite like rain on a tin roof.")
    assert not any("tin roof" in p for p in await write(books, book, data_dir=tmp_path))
    books.steer(book, changed(books.head(book).steering, prompt_pack="noir"))
    assert sum("tin roof" in p for p in await write(books, book, data_dir=tmp_path)) == 1


async def test_killed_in_any_commit_the_book_is_whole_and_no_stored_call_is_repeated(tmp_path):
    def answers(books):
        return len(books.works.records(id, Answered))

    with closing(Store(start := tmp_path / "start.db")) as store:
        id = await begin_book(store.works)
        await write(books := Books(store.works), id, 5)
        before, answered = world_of(books, id), answers(books)
    with closing(Store(shutil.copy(start, tmp_path / "whole.db"))) as store:
        calls = len(await write(books := Books(store.works), id, model=forgetful))
        after = world_of(books, id)
    stages, killer = set(), processes().Process(target=kill_at_each_commit, args=(start, id))
    killer.start()
    await asyncio.to_thread(killer.join)
    for commits in count(1):
        with closing(Store(tmp_path / f"{commits}.db")) as store:
            if (books := Books(store.works)).head(id).chapters == 6:
                assert world_of(books, id) == after
                break
            assert world_of(books, id) == before
            stages.add(books.head(id).draft.stage)
            stored = answers(books) - answered
            assert len(await write(books, id, model=forgetful)) == calls - stored
            assert world_of(books, id) == after
    assert stages == {"arc", "contract", "room", "writing", "review", "revision", "ready"}


async def test_the_tiny_model_goes_from_a_premise_to_a_chapter_or_a_block(books, tiny):
    steering = Steering(
        premise="A lighthouse keeper looks for her brother.", length=80, revisions=0
    )
    id = books.create(steering, Origin())
    await run_book(books.works, id, only(tiny), until="engine")
    books.set_engine(id, books.head(id).engine, confirmed=True)
    await run_book(books.works, id, only(tiny))
    head = books.head(id)
    draft = books.manuscript(id, head.last) if head.chapters else head.draft
    assert draft.stage == ("ready" if head.chapters else "blocked") and head.spent.calls > 5
    assert {opinion.stance for opinion in draft.room.opinions} == {"abstain"}
    assert "not-judged" in [finding.check for finding in draft.room.findings]
    proofs = draft.version.review.evidence.proofs
    assert proofs and all(is_quoted(p.quote, draft.version.text) for p in proofs if p.quote)
    assert head.failure is None
