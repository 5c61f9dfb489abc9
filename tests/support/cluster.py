"""A private, throwaway PostgreSQL, for tests and benchmarks. It listens on a socket of its own.

    with Cluster(durable=True) as cluster:
        store = Store(cluster.create())

A keeper process (this file, run as a script) waits for the owner's lock, and then stops the server
and removes its folder. So nothing is left even if the owner is killed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

MISSING = "PostgreSQL is not installed (on Debian: apt-get install postgresql)."
# The one role that is asked for a password.
GUARDED = "guarded"


def binaries():
    """The folder of the newest PostgreSQL, or None."""
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


class Cluster:
    """Given a `folder`, it joins the cluster that another process owns."""

    def __init__(self, folder=None, *, durable=False):
        self.folder = Path(folder or tempfile.mkdtemp(prefix="taleloom-pg-"))
        self._home = self.folder / "home"
        self._data = self._home / "data"
        self._durable = durable
        self._owned = None if folder else FileLock(self.folder / "owner.lock")
        if self._owned:
            self._owned.acquire()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Does nothing if it is running."""
        with FileLock(self.folder / "start.lock"):
            if not self._home.exists():
                self._make()
            if not (self._data / "postmaster.pid").exists():
                self._run("pg_ctl", "start", "--wait", "--log", self._home / "log")

    def stop(self, mode="fast"):
        """`immediate` is as a crash."""
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def close(self):
        try:
            self.stop("immediate")
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)
            if self._owned:
                self._owned.release()

    def url(self, name, user="taleloom"):
        return f"postgresql://{user}@/{name}?host={quote(str(self._home))}&port=5432"

    def run(self, statement, name="postgres"):
        import psycopg

        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def create(self, options="", name=None):
        """The URL of a new, empty database."""
        name = name or f"t{uuid.uuid4().hex}"
        # For so small a database it takes half the time. PostgreSQL 15 brought the choice.
        quick = "STRATEGY FILE_COPY" if float(binaries().parent.name) >= 15 else ""
        self.run(f"CREATE DATABASE {name} {options} {quick}")
        return self.url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {url.partition('@/')[2].partition('?')[0]} WITH (FORCE)")

    def _make(self):
        if not binaries():
            raise RuntimeError(MISSING)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        keeper = [sys.executable, "-I", __file__, self.folder]
        subprocess.Popen(keeper, start_new_session=True, **quiet)
        self._home.mkdir(mode=0o700)
        if os.geteuid() == 0:
            self.folder.chmod(0o711)
            shutil.chown(self._home, "nobody")
        self._run("initdb", "--username=taleloom", "--encoding=UTF8", "--no-locale", "--no-sync")
        (self._data / "pg_hba.conf").write_text(
            f"local all {GUARDED} scram-sha-256\nlocal all all trust\n"
        )
        settings = ["listen_addresses = ''", f"unix_socket_directories = '{self._home}'"]
        settings += ["port = 5432"]
        if not self._durable:
            settings += ["fsync = off", "full_page_writes = off", "autovacuum = off"]
            settings += ["wal_level = minimal", "max_wal_senders = 0", "max_connections = 300"]
        with (self._data / "postgresql.conf").open("a") as file:
            file.write("\n".join(settings) + "\n")

    def _run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        done = subprocess.run(
            [binaries() / program, "--pgdata", self._data, *arguments],
            cwd=self._home,
            env={"LC_ALL": "C"},
            capture_output=True,
            text=True,
            **(user if os.geteuid() == 0 else {}),
        )
        if done.returncode:
            log = self._home / "log"
            raise RuntimeError(f"{program}: {done.stderr}{log.read_text() if log.exists() else ''}")


if __name__ == "__main__":
    import fcntl

    with Path(sys.argv[1], "owner.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        Cluster(sys.argv[1]).close()
