from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from support.play import begin, package, source
from support.postgres import sql, sqlite_only
from taleloom.runtime.errors import NoSuchStoryError, StoreError
from taleloom.runtime.steps import Revise, Say
from taleloom.runtime.store import Store
from taleloom.runtime.store.copying import tallies
from taleloom.runtime.store.database import Database
from taleloom.runtime.store.tables import REVISION, metadata
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both


def test_the_migrations_make_exactly_the_tables(location, monkeypatch):
    with closing(Database(location)) as database:
        with database.transaction(writes=True) as connection:
            made = tallies(connection, metadata.sorted_tables)
            metadata.drop_all(connection)
            connection.exec_driver_sql("DROP TABLE alembic_version")
        # To a later version, today's tables come only of the migrations.
        monkeypatch.setattr("taleloom.runtime.store.database.REVISION", "9999")
        Database(location, revision=REVISION).close()
        with database.transaction() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []
            assert tallies(connection, metadata.sorted_tables) == made
    assert database.conninfo or sql(location, "PRAGMA journal_mode") == [("wal",)]


def test_every_table_can_be_copied_row_by_row():
    for table in metadata.sorted_tables:
        # PostgreSQL's counter would be left behind.
        assert table.primary_key and table.autoincrement_column is None, table
        assert {column.type.python_type for column in table.c} <= {str, int, float, bool, bytes}
        assert all(key.deferrable for key in table.foreign_keys if key.column.table is table)


async def test_a_story_keeps_its_own_version_of_the_world_and_its_media(store, location):
    ids = []
    for hp, picture in ((1, b"old"), (1, b"old"), (2, b"old"), (2, b"new")):
        world = package(f"cover: a.png\nvariables: {{hp: {hp}}}")
        world = replace(world, media={"a.png": lambda picture=picture: picture})
        ids.append((await Story.begin(store, world, source(None))).id)
    assert [store.load(id).world.variables["hp"].start for id in ids] == [1, 1, 2, 2]
    assert [store.media(id, "a.png") for id in ids] == [b"old", b"old", b"old", b"new"]
    counts = "SELECT (SELECT count(*) FROM worlds), (SELECT count(*) FROM files)"
    assert sql(location, counts) == [(3, 2)]


async def test_any_text_comes_back_as_it_went_in(store):
    words = "'); DROP TABLE steps; -- %s :name 灯 🕯 \u2028"
    story = await begin(store, "variables: {}", f"{words} \ud83d.")
    await story.play(Say(f"{words}\0\ud83d."))
    step = store.load(story.id).line.head
    assert (step.said, step.text) == (f"{words}\ufffd.", f"{words} \ufffd.")
    assert store.catalog.summaries()[0].excerpt == step.text


async def test_a_failed_commit_leaves_no_half_turn(store, location):
    story = await begin(store, "variables: {hp: 5}", "A. [hp: -1]")
    trigger = "CREATE TRIGGER fail BEFORE INSERT ON steps"
    if store.conninfo:
        body = "$$ BEGIN RAISE 'disk is full'; END $$ LANGUAGE plpgsql"
        sql(
            location,
            f"CREATE FUNCTION f() RETURNS trigger AS {body}; {trigger} EXECUTE FUNCTION f()",
        )
    else:
        sql(location, f"{trigger} BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
    with pytest.raises(StoreError, match="disk is full"):
        await story.play(Say("my words"))
    saved = store.load(story.id)
    assert saved.line.state == story.state and story.state.variables == {"hp": 5}
    assert [input.text for input in saved.pending] == ["my words"]
    assert sql(location, "SELECT count(*) FROM steps") == [(1,)]


@pytest.mark.parametrize(
    "damage",
    ["UPDATE steps SET body = '{' WHERE parent IS NULL", "DELETE FROM steps WHERE parent IS NULL"],
)
async def test_a_damaged_story_is_an_error_and_never_a_shorter_story(store, location, damage):
    story = await begin(store, "variables: {}", "A.")
    await story.play(Say("a"))
    sql(location, damage)
    with pytest.raises(StoreError, match="damaged"):
        store.load(story.id)
    with pytest.raises(NoSuchStoryError):
        store.load("another")


@sqlite_only
async def test_a_garbled_row_that_a_turn_reads_is_explained(tmp_path):
    with closing(Store(file := tmp_path / "a.db")) as store:
        story = await begin(store, "variables: {}", "A.", "B.")
        [first] = await story.play(Say("a"))
        await story.regenerate()
        sql(file, f"UPDATE steps SET id = CAST(x'ff' AS TEXT) WHERE id = '{first.id}'")
        with pytest.raises(StoreError, match="damaged"):
            await story.discard()


@sqlite_only
def test_a_database_is_named_by_path_or_url(tmp_path):
    odd = tmp_path / "100% 灯?" / "a.db"
    Store(odd).close()
    Store(f"sqlite:///{tmp_path / 'b.db'}").close()
    assert odd.exists() and (tmp_path / "b.db").exists()
    with pytest.raises(StoreError, match="SQLite"):
        Store("mysql://nowhere/db")


async def test_the_excerpt_holds_nothing_that_was_hidden_or_deleted(store):
    world = "rewrites: {plan: {find: '/<plan>.*<.plan>/', where: screen}}"
    story = await begin(store, world, "<plan>Betray her.</plan>She smiles.", "Oops.")
    await story.play(Say("a"))
    (step,) = await story.play(Say("b"))
    await story.play(Revise(step.id, "text", ""))
    assert store.catalog.summary(story.id).excerpt == "She smiles."
