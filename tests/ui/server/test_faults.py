"""A slice of `benchmarks/faults.py`."""

import sys

import pytest

from support.postgres import sqlite_only

if sys.platform != "linux":
    pytest.skip("It limits another process's files.", allow_module_level=True)

from support.faults import file_size_limit, table


@sqlite_only
def test_nothing_acknowledged_is_lost_to_a_kill_or_a_full_disk(tmp_path):
    with table(tmp_path, tmp_path / "taleloom.db", players=2) as played:
        played.kill(within=60)
        assert played.faults() == []
        told = played.play_while(file_size_limit(played.app.pid, 4096))
        assert all("disk is full" in said for said in told)
        assert played.faults() == []
