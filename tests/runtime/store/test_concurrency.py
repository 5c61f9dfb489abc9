"""Writers on connections of their own, which a database cannot tell from processes."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from support.play import begin, package, source
from support.postgres import sql
from taleloom.runtime.canon.annotations import Annotation, Pin
from taleloom.runtime.errors import StoreError
from taleloom.runtime.events import Checkpoint
from taleloom.runtime.steps import Say, new_id
from taleloom.runtime.store import Record, SavedPersona, Store
from taleloom.runtime.store.database import Database
from taleloom.runtime.store.tables import works
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WRITERS, ROUNDS = 4, 5


class Count(Record):
    stored_as = "count"
    n: int


def together(write, rounds=ROUNDS):
    """Each round's writers set off at the same moment. Returns what they return."""
    line = threading.Barrier(WRITERS)

    def run(n):
        line.wait(60)
        return write(n)

    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(run, range(WRITERS * rounds)))


def test_no_amendment_or_record_is_lost(store):
    id = store.works.create("w", Count(n=0)).id
    together(lambda n: store.works.amend(id, Count, lambda old: Count(n=old.n + 1), [Count(n=n)]))
    together(lambda n: store.works.commit(id, [Count(n=n)]))
    assert store.works.head(id, Count).n == WRITERS * ROUNDS
    assert sorted(r.n for r in store.works.records(id, Count)) == sorted([*range(20)] * 2)


def test_one_persona_is_the_default(store):
    together(lambda n: store.personas.save(SavedPersona(str(n // 2), "P", "", True)))
    assert sorted(each.is_default for each in store.personas.all()) == [False] * 9 + [True]


async def test_a_storys_rows_are_numbered_and_added_once(store, location):
    story = await begin(store, "variables: {}")
    id, step = story.id, story.line.head.id
    together(
        lambda n: store.annotations.add(id, [Annotation(step=step, depth=0, body=Pin(str(n)))])
    )
    assert len(store.annotations.of(id)) == 20
    said = [Say(str(n)) for n in range(10)]
    assert sum(together(lambda n: store.add_input(id, said[n // 2]))) == 10
    assert sql(location, "SELECT count(DISTINCT pending) FROM inputs") == [(10,)]
    together(lambda n: store.vectors(id).put({str(n // 4): b"v"}))
    assert len(store.vectors(id).get(list("012345"))) == 5
    mark = Checkpoint(id="c", step=step, name="n", turn=0, made_at=1)
    assert together(lambda _: store.set_checkpoint(id, "c", mark)) == [[mark]] * 20


async def test_of_those_who_move_one_head_one_wins(store):
    story = await begin(store, "variables: {}", "A.")
    await story.play(Say("a"))
    old = story.line

    def regenerate(_):
        step = replace(old.head, id=new_id())
        new = type(old).of([*store.tree(story.id)[:1], step], None)
        try:
            return store.commit(story.id, story.world, old, new, [step], [])
        except StoreError as error:
            assert "Another running Taleloom" in str(error)

    (variants,) = filter(None, together(regenerate, 1))
    assert variants == [old.head.id, store.load(story.id).line.head.id]


def test_files_are_pinned_once_and_never_erased_from_under_a_story(store, location):
    def play_and_erase(n):
        world = package(f"cover: a.png\nvariables: {{hp: {n % 2}}}")
        world = replace(world, media={"a.png": lambda: b"shared"})
        id = asyncio.run(Story.begin(store, world, source(None))).id
        if n < 16:
            store.catalog.delete(id)
            store.catalog.purge(id)
        return id

    assert [store.media(id, "a.png") for id in together(play_and_erase)[16:]] == [b"shared"] * 4
    counts = "SELECT (SELECT count(*) FROM worlds), (SELECT count(*) FROM files)"
    assert sql(location, counts) == [(2, 1)]


def test_a_reader_keeps_its_snapshot(store, location):
    count = select(func.count()).select_from(works)
    with closing(Database(location)) as database, database.transaction() as connection:
        assert connection.scalar(count) == 0
        store.works.create("w", Count(n=0))
        with database.transaction() as inner:
            assert (connection.scalar(count), inner.scalar(count)) == (0, 0)


def test_on_postgres_one_work_does_not_wait_for_another(postgres_url):
    with closing(Store(postgres_url)) as store, closing(Database(postgres_url)) as other:
        with other.transaction(writes=True, about="another"):
            store.works.create("w", Count(n=0))
        assert len(store.works.all(Count)) == 1


STARTING = """
import multiprocessing, sys, alembic.command, psycopg
from taleloom.runtime.store import Store
forking = multiprocessing.get_context("fork")
line = forking.Barrier(3)
started = [forking.Process(target=lambda: (line.wait(), Store(sys.argv[1]).close())) for _ in "abc"]
[each.start() for each in started], [each.join() for each in started]
sys.exit(any(each.exitcode for each in started))
"""


def test_processes_that_start_together_migrate_once(location, request):
    if isinstance(location, str):
        location = request.getfixturevalue("postgres_url")
    subprocess.run([sys.executable, "-c", STARTING, location], check=True)
    assert sql(location, "SELECT count(*) FROM users") == [(1,)]
