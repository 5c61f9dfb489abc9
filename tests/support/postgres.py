"""Fixtures for PostgreSQL. A run has one cluster, started by the first test that wants it."""

import os

import pytest

from .cluster import MISSING, Cluster, binaries

_CLUSTER = pytest.StashKey[Cluster]()


def pytest_configure(config):
    # A developer's own database must never be what a command under test opens.
    os.environ.pop("TALELOOM_DATABASE", None)
    if hasattr(config, "workerinput"):
        config.stash[_CLUSTER] = Cluster(config.workerinput["cluster"])
    else:
        config.stash[_CLUSTER] = Cluster()
        config.add_cleanup(config.stash[_CLUSTER].close)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["cluster"] = str(node.config.stash[_CLUSTER].folder)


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
