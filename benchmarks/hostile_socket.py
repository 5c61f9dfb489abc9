"""Sends a real server junk and odd values, over its websocket and to its routes.

usage: python benchmarks/hostile_socket.py [--bursts N] [--each N] [--seed N] [--postgres]

A fault is a status of 500 or more, a traceback in the log, a dropped connection, half a minute
without an answer, or a story that cannot be played afterwards. Routes that name a model's server or
switch on an aid get only sound requests, so that nothing leaves this machine.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.cluster import Cluster
from support.hostile import siege
from support.inventor_server import InventorServer
from support.walk import CALLS, furnish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bursts", type=int, default=600, help="of five frames")
    parser.add_argument("--each", type=int, default=30, help="requests to each route")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true")
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = folder / "taleloom.db"
        if asked.postgres:
            database = stack.enter_context(Cluster()).create()
        run = stack.enter_context(siege(folder, "--database", database, seed=asked.seed))
        inventor = stack.enter_context(InventorServer())
        things = furnish(run.app, folder, run.owner, run.ada, run.narrator, inventor)
        run.limits()
        if asked.bursts:
            run.socket(asked.bursts)
        if asked.each:
            run.routes(CALLS, things, asked.each)
        run.require_playable(things["story"])
    print(*run.faults, sep="\n")
    for answer, count in sorted(run.answers.items()):
        print(f"Answered {answer:<10}{count:>7,}")
    print(f"{'Faults':<19}{len(run.faults):>7,}")
    sys.exit(bool(run.faults))


if __name__ == "__main__":
    main()
