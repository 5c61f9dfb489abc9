"""Kills a real server at random moments of play, and then fills its disk.

usage: python benchmarks/faults.py [--kills N] [--fills N] [--seed N] [--postgres]

Four players send, regenerate and edit as fast as they are answered. After each SIGKILL the server
starts again, and the database is held to all that the players were told. The disk is a small tmpfs
where this user may mount one, and otherwise a limit on the size of the server's files. On
PostgreSQL the tables are on that disk, and its log is not. Last, the stories are harmed on purpose,
to show that the checks can fail.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.cluster import Cluster
from support.faults import HARMS, Table, file_size_limit, table

MESSAGES_BEFORE_A_KILL = 150


@contextmanager
def small_disk() -> Iterator[Path | None]:
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def filled(disk: Path, spare: int) -> Iterator[None]:
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file:
        with suppress(OSError):
            while True:
                file.write(bytes(2**20))
        file.truncate(os.fstat(file.fileno()).st_size - spare)
    try:
        yield
    finally:
        ballast.unlink()


def report(label: str, figure: object) -> None:
    print(f"{label:<46}{figure}", flush=True)


def kill(played: Table, kills: int) -> list[str]:
    stages, faults, made = Counter[str](), list[str](), 0
    while made < kills and not faults:
        stages.update(played.kill(MESSAGES_BEFORE_A_KILL))
        faults, made = played.faults(), made + 1
    moves = sum((player.moves for player in played.players), Counter[str]())
    report("Kills", made)
    report("  moves completed", ", ".join(f"{moves[m]} {m}" for m in ("say", "regenerate", "edit")))
    for stage, count in stages.most_common():
        report(f"  players cut off {stage}", count)
    report("  faults", faults or 0)
    return faults


def fill(played: Table, disk: Path | None, fills: int, chance: random.Random) -> list[str]:
    told, faults = Counter[str](), list[str]()
    for _ in range(fills):
        # So that the disk fills at another write each time.
        spare = 4096 * chance.randrange(40)
        full = filled(disk, spare) if disk else file_size_limit(played.app.pid, spare)
        told.update(played.play_while(full))
        faults += played.faults()
    played.kill(0)
    faults += played.faults() + [f"unclear: {said!r}" for said in told if "disk" not in said]
    report(f"Full disks ({'tmpfs' if disk else 'RLIMIT_FSIZE'})", fills)
    for said, count in told.items():
        report(f"  players told, {count} times", said)
    report("  faults", faults or 0)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--fills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true")
    asked = parser.parse_args()
    with ExitStack() as stack:
        disk = stack.enter_context(small_disk())
        cluster = stack.enter_context(Cluster(durable=True)) if asked.postgres else None
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def seated(home: Path, options: str = "") -> AbstractContextManager[Table]:
            database = cluster.create(options) if cluster else home / "taleloom.db"
            return table(home, database, seed=asked.seed)

        with seated(folder / "killed") as played:
            faults = kill(played, asked.kills)
        if cluster and not disk:
            report("Full disks", "not tried: PostgreSQL's needs the right to mount a tmpfs")
        else:
            if cluster and disk:
                (space := disk / "tables").mkdir()
                shutil.chown(space, "nobody")
                cluster.run(f"CREATE TABLESPACE small LOCATION '{space}'")
            with seated((disk or folder) / "filled", "TABLESPACE small") as played:
                faults += fill(played, disk, asked.fills, random.Random(asked.seed))
        with seated(folder / "harmed") as played:
            missed = played.harms_missed()
        report("Harms done on purpose, and found", f"{len(HARMS) - len(missed)} of {len(HARMS)}")
    sys.exit(bool(faults or missed))


if __name__ == "__main__":
    main()
