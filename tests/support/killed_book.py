"""Runs that are killed, each in the middle of a later commit. It is for a process of its own."""

import asyncio
import math
import os
import shutil
import signal
from itertools import count

from sqlalchemy import event

from support.novelist import forgetful, novelist
from taleloom.runtime.store import Store
from taleloom.studio.books.running import run_book


def kill_at_each_commit(start, id):
    """Leaves 1.db, 2.db and so on beside `start`. A first run warms up what the forks share."""
    _write_until_killed(shutil.copy(start, start.with_name("warm.db")), id, math.inf)
    for commits in count(1):
        database = shutil.copy(start, start.with_name(f"{commits}.db"))
        if not (child := os.fork()):
            _write_until_killed(database, id, commits)
            os._exit(0)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            return


def _write_until_killed(database, id, commits):
    store = Store(database)

    @event.listens_for(engine := store._database._engine, "commit")
    def before_commit(connection):
        nonlocal commits
        if connection.info.pop("wrote", False) and (commits := commits - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(engine, "after_cursor_execute")
    def notice(connection, _cursor, statement, *_):
        if statement.startswith("UPDATE"):
            connection.info["wrote"] = True

    asyncio.run(run_book(store.works, id, novelist(forgetful)))
    store.close()
