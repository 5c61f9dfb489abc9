"""With TALELOOM_TEST_POSTGRES=1, each SQLite file's place is taken by a database of its own."""

import os
from hashlib import sha256

from filelock import FileLock

from taleloom.runtime.store import database

from .cluster import Cluster

SWITCH = "TALELOOM_TEST_POSTGRES"
FOLDER = "TALELOOM_TEST_CLUSTER"


def url_for(file):
    cluster = Cluster(os.environ[FOLDER])
    name = "f" + sha256(bytes(file.resolve())).hexdigest()[:32]
    with FileLock(cluster.folder / f"{name}.lock"):
        if not cluster.run(f"SELECT 1 FROM pg_database WHERE datname = '{name}'"):
            cluster.create(name=name)
    return cluster.url(name)


def redirect_stores():
    def on_postgres(file):
        from taleloom.runtime.store.postgres import Postgres

        # Some commands look for the file first.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        return Postgres(url_for(file))

    database.Sqlite = on_postgres
