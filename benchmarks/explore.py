"""How fast `taleloom explore` plays the bundled worlds, and whether it finds anything in them.

usage: python benchmarks/explore.py [SEEDS [WORLD…]]

Speed is in seconds of processor time, and includes the planning and the search for dead ends.
"""

import sys
from time import process_time

from taleloom.runtime.explore import explore
from taleloom.runtime.library import find_world
from taleloom.runtime.playtest import read_script
from taleloom.spec.loading import load_world
from taleloom.ui.cli.explore import DEFAULT_TURNS


def main(seeds: str = "1", *names: str) -> None:
    for name in names or ("sanatorium", "halcyon", "hinatamaru"):
        package = load_world(find_world(name, None))
        playtests = [read_script(read(), file) for file, read in package.tests.items()]
        for seed in range(int(seeds)):
            began = process_time()
            found = explore(package.world, playtests, DEFAULT_TURNS, str(seed))
            speed = found.turns / (process_time() - began)
            print(
                f"{name}, seed {seed}: {found.turns:,} turns, {speed:,.0f} a second,"
                f" {found.narrated / found.turns:.0%} narrated, {len(found.findings)} findings",
                flush=True,
            )
            for finding in found.findings:
                print(f"  {finding.message} {finding.why}")


if __name__ == "__main__":
    main(*sys.argv[1:])
