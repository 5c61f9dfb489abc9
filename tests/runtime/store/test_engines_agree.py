"""Where SQLite and PostgreSQL differ by nature, the store does not."""

from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import select

from support.play import begin
from taleloom.runtime.errors import NoSuchStoryError, StoreError
from taleloom.runtime.events import Checkpoint
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Call, Record, SavedPersona
from taleloom.runtime.store.database import Database
from taleloom.runtime.store.tables import works

pytestmark = pytest.mark.on_both

ODD, KEPT = "a\0b\ud83d灯", "a\ufffdb\ufffd灯"


class Note(Record):
    stored_as = "note"
    text: str

    def filed(self):
        return self.text


async def test_nul_and_half_characters_are_replaced_in_any_text(store):
    story = await begin(store, "variables: {}")
    store.catalog.rename(story.id, ODD)
    assert store.catalog.summary(story.id).title == KEPT
    store.personas.save(SavedPersona("p" * 100, ODD, ODD, True))
    assert store.personas.all() == [SavedPersona("p" * 100, KEPT, KEPT, True)]
    work = store.works.create(ODD, Note(text=ODD), [Note(text=ODD)])
    assert [each.name for each in store.works.all(Note, ODD)] == [KEPT]
    # JSON has a spelling for NUL.
    assert store.works.records(work.id, Note, ODD) == [Note(text="a\0b\ufffd灯")]
    assert store.add_input(story.id, Say(ODD))
    for id in (ODD, story.id + "\0"):
        with pytest.raises(NoSuchStoryError):
            store.load(id)


async def test_numbers_keep_their_width_and_ties_their_order(store):
    story = await begin(store, "variables: {}")
    moment, step = 1798223838.1234567, story.line.head.id
    call = Call("m", 2**40, None, 2**53 + 1, 0.1 + 0.2, True, moment)
    marks = [Checkpoint(id=id, step=step, name="n", turn=2**33, made_at=moment) for id in "baB"]
    id = story.id
    for mark in marks:
        kept = store.set_checkpoint(id, mark.id, mark)
    assert kept == marks[::-1]
    store.add_calls(id, [call, call])
    (total,) = store.totals(id)
    assert (total.prompt_tokens, total.reply_tokens) == (2**41, 2**54 + 2)
    assert [each.seconds for each in store.whole(id).calls] == [0.1 + 0.2] * 2
    for wrong in (replace(call, reply_tokens=2**63), replace(call, seconds=float("nan"))):
        with pytest.raises(StoreError, match="number"):
            store.add_calls(id, [wrong])


def test_names_match_exactly_and_sort_by_code_point(store, location):
    names = ["a", "A", "a/b", "A/b", "a_", "ab", "a%", "a\\", "a\\/b", "é", "Z", "🕯", "ｚ"]
    for name in names:
        store.works.create(name, Note(text=""))
    for name, below in ("a", ["a/b"]), ("a_", []), ("a%", []), ("a\\", ["a\\/b"]):
        assert sorted(work.name for work in store.works.under(name)) == [name, *below]
    query = select(works.c.name).order_by(works.c.name)
    with closing(Database(location)) as database, database.transaction() as connection:
        assert list(connection.scalars(query)) == sorted(names)
        assert list(connection.scalars(query.where(works.c.name.startswith("A")))) == ["A", "A/b"]


def test_a_record_can_be_filed_under_a_long_text(store):
    long = "".join(chr(0x4E00 + n * 7919 % 20000) for n in range(4000))
    work = store.works.create("w", Note(text=""), [Note(text=long), Note(text=long + "!")])
    assert store.works.records(work.id, Note, long) == [Note(text=long)]
