"""Records what this version promises: what it offers, or with --fixtures, what it saves."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)


def record_fixtures(force):
    from promises.fixtures import make_fixtures
    from promises.reading import RELEASES

    release = RELEASES / version("taleloom")
    if release.exists() and not force:
        sys.exit(
            f"{release.name} has its fixtures, and later versions must open them as they are. "
            "Raise the version in pyproject.toml, or add --force if it was never released."
        )
    make_fixtures(release)
    print(f"Wrote {release}.")


def record_surface(force):
    from promises.surface import RECORD, compare, offered, record, recorded

    now = offered()
    broken, new = compare(recorded(), now) if RECORD.exists() else ([], [])
    print(*broken, *(f"{each} is new" for each in new), sep="\n")
    if broken and not force:
        sys.exit("Nothing was recorded. Put these back, or add --force if no release had them.")
    record(now)
    print(f"Wrote {RECORD}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fixtures", action="store_true", help="make this version's fixtures")
    parser.add_argument("--force", action="store_true", help="replace what was never released")
    options = parser.parse_args()
    (record_fixtures if options.fixtures else record_surface)(options.force)


if __name__ == "__main__":
    main()
