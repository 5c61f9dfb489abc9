from contextlib import closing

import psycopg
import pytest

from support.cluster import GUARDED, Cluster
from support.command import run_command
from support.play import begin
from support.postgres import need_postgres, sql
from taleloom.runtime.errors import StoreError
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"


def spy(monkeypatch, owner, name, before):
    real = getattr(owner, name)

    def spied(*given, **named):
        before(*given)
        return real(*given, **named)

    monkeypatch.setattr(owner, name, spied)


async def test_a_story_outlasts_a_crash_of_the_server():
    need_postgres()
    with Cluster() as cluster, closing(Store(cluster.create())) as store:
        story = await begin(store, "variables: {hp: 5}", "A. [hp: -1]", "B. [hp: -1]")
        await story.play(Say("a"))
        idle = Store(cluster.url(psycopg.conninfo.conninfo_to_dict(store.conninfo)["dbname"]))
        cluster.stop("immediate")
        with pytest.raises(StoreError, match="Check that PostgreSQL is running"):
            await story.play(Say("b"))
        with pytest.raises(StoreError, match="Check that PostgreSQL is running"):
            Store(cluster.url("any"))
        cluster.start()
        await story.play(Say("b"))
        # One that slept through it all never hears of it.
        with closing(idle):
            assert idle.load(story.id).line.state.variables == {"hp": 3}


async def test_a_turn_is_few_round_trips(postgres_url, monkeypatch):
    with closing(Store(postgres_url.replace("postgresql:", "postgres:"))) as store:
        story, sent = await begin(store, "variables: {hp: 5}", "A. [hp: -1]"), []
        # At the driver, since prepared statements pass SQLAlchemy by.
        spy(monkeypatch, psycopg.Cursor, "execute", lambda _, query, *__: sent.append(query))
        spy(monkeypatch, psycopg.Connection, "commit", lambda _: sent.append("COMMIT"))
        await story.play(Say("a"))
        assert any(query.startswith("INSERT INTO steps") for query in sent) and len(sent) <= 11


async def test_a_connection_lost_within_a_turn_loses_nothing(postgres_url, monkeypatch):
    def cut(cursor, query, *_):
        if query.startswith("INSERT INTO steps"):
            process = cursor.connection.info.backend_pid
            sql(postgres_url, f"SELECT pg_terminate_backend({process}, 5000)")

    with closing(Store(postgres_url)) as store:
        story = await begin(store, "variables: {hp: 5}", "A. [hp: -1]", "B. [hp: -2]")
        with monkeypatch.context() as patch:
            spy(patch, psycopg.Cursor, "execute", cut)
            with pytest.raises(StoreError, match="Check that PostgreSQL is running"):
                await story.play(Say("a"))
        await story.retry()
        line = store.load(story.id).line
        assert (line.head.said, line.state.variables) == ("a", {"hp": 3})


def test_a_database_that_will_not_do_is_refused_untouched(postgres, postgres_url):
    def refused(url, advice):
        before = sql(url, TABLES)
        with pytest.raises(StoreError, match=advice):
            Store(url)
        assert sql(url, TABLES) == before

    refused(postgres.create("ENCODING LATIN1 TEMPLATE template0"), "LATIN1.*createdb -E UTF8")
    sql(postgres_url, "CREATE TABLE recipes (name text)")
    refused(postgres_url, "not a Taleloom database. Make an empty")
    sql(postgres_url, "DROP TABLE recipes")
    Store(postgres_url).close()
    sql(postgres_url, "UPDATE alembic_version SET version_num = '9999'")
    refused(postgres_url, "newer Taleloom")
    with pytest.raises(StoreError, match=r"does not exist\. Make it first"):
        Store(postgres.url("absent"))


def test_a_password_comes_from_the_environment_and_is_never_shown(postgres, monkeypatch, tmp_path):
    postgres.run(f"CREATE ROLE {GUARDED} LOGIN PASSWORD 'se@sa/me'")
    postgres.create(name="locked")

    def said(url):
        monkeypatch.setenv("TALELOOM_DATABASE", url)
        done = run_command("recall", "Mara", "who", "--data-dir", tmp_path, cwd=tmp_path)
        assert "sesa" not in done.stderr and "sa/me" not in done.stderr
        return done.stderr

    def url(password):
        return postgres.url("locked", f"{GUARDED}:{password}")

    assert "Check the user and the password" in said(url("sesame"))
    assert "Make this user the database's owner" in said(url("se%40sa%2Fme"))
    postgres.run(f"ALTER DATABASE locked OWNER TO {GUARDED}")
    assert "Mara" in said(url("se%40sa%2Fme"))
    for bare in ("se@sa/me", "sesa/me", "se@sesame", "sesame%zz"):
        assert "cannot be read" in said(url(bare))
    right = url("sesame")
    for typo in ("postgresql:/", "postgresql//", "postgre://", ""):
        assert "must be an SQLite file" in said(right.replace("postgresql://", typo))
    assert "must be an SQLite file" in said("dbname=locked password=sesame")
    assert list(tmp_path.iterdir()) == []
