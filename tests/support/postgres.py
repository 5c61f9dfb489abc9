"""Fixtures for PostgreSQL. A run has one cluster, started by the first test that wants it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from taleloom.runtime.store import Store
from taleloom.runtime.store.tables import metadata

from .cluster import MISSING, Cluster, binaries
from .redirect import FOLDER, SWITCH, redirect_stores, url_for

_CLUSTER = pytest.StashKey[Cluster]()

sqlite_only = pytest.mark.skipif(bool(os.environ.get(SWITCH)), reason="It holds only on SQLite.")


def pytest_configure(config):
    config.addinivalue_line("markers", "on_both: its `location` is SQLite, and then PostgreSQL")
    # A developer's own database must never be what a command under test opens.
    os.environ.pop("TALELOOM_DATABASE", None)
    if hasattr(config, "workerinput"):
        config.stash[_CLUSTER] = Cluster(config.workerinput["cluster"])
    else:
        config.stash[_CLUSTER] = Cluster()
        config.add_cleanup(config.stash[_CLUSTER].close)
    if os.environ.get(SWITCH):
        config.stash[_CLUSTER].start()
        os.environ[FOLDER] = str(config.stash[_CLUSTER].folder)
        here = Path(__file__).parent
        paths = here / "all_on_postgres", here.parent, os.environ.get("PYTHONPATH")
        os.environ["PYTHONPATH"] = os.pathsep.join(str(path) for path in paths if path)
        redirect_stores()


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["cluster"] = str(node.config.stash[_CLUSTER].folder)


def pytest_generate_tests(metafunc):
    if "location" in metafunc.fixturenames and metafunc.definition.get_closest_marker("on_both"):
        # A real model is too slow to ask twice.
        once = os.environ.get(SWITCH) or "tiny" in metafunc.fixturenames
        engines = ["sqlite"] if once else ["sqlite", "postgres"]
        metafunc.parametrize("location", engines, indirect=True)


def need_postgres():
    if not binaries():
        (pytest.fail if os.environ.get("TALELOOM_TEST_NEEDS_POSTGRES") else pytest.skip)(MISSING)


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """Other workers use it too: a test that stops a server makes a `Cluster` of its own."""
    need_postgres()
    cluster = pytestconfig.stash[_CLUSTER]
    cluster.start()
    return cluster


@pytest.fixture
def postgres_url(postgres):
    """A new, empty database."""
    url = postgres.create()
    yield url
    postgres.drop(url)


@pytest.fixture
def location(request, tmp_path):
    """A new database: SQLite, or each engine in turn for a test marked `on_both`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield tmp_path / "stories.db"
        return
    cluster = request.getfixturevalue("postgres")
    url = cluster.create(f"TEMPLATE {request.getfixturevalue('_migrated')}")
    yield url
    cluster.drop(url)


@pytest.fixture(scope="session")
def _migrated(postgres):
    """Copying it is quicker than migrating."""
    name = f"migrated_{os.getpid()}"
    Store(postgres.create(name=name)).close()
    return name


def sql(location, statement):
    """Runs it behind the store's back, with foreign keys unchecked. Returns any rows."""
    if isinstance(location, Path) and os.environ.get(SWITCH):
        location = url_for(location)
    if isinstance(location, Path):
        with closing(sqlite3.connect(location)) as connection, connection:
            return connection.execute(statement).fetchall()
    import psycopg

    with psycopg.connect(location, options="-c session_replication_role=replica") as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def kept_in(file):
    """The bytes of an SQLite file and its log; or, where PostgreSQL stands in for it, the rows."""
    if os.environ.get(SWITCH):
        return repr([sql(file, f"SELECT * FROM {name}") for name in metadata.tables]).encode()
    return b"".join(each.read_bytes() for each in file.parent.glob(f"{file.name}*"))
