"""Rewrites acceptance cases so that each plays its world after `taleloom import`.

usage: imported.py CASES.yaml FOLDER    (writes FOLDER/cases.yaml, with the worlds beside it)
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import yaml


def main(file: Path, folder: Path) -> None:
    command = shlex.split(os.environ.get("TALELOOM", "taleloom"))
    cases = yaml.safe_load(file.read_text(encoding="utf-8"))
    for number, case in enumerate(cases):
        if isinstance(case["world"], str):
            source = file.parent.parent / case["world"]
        else:
            source = folder / f"{number}-inline" / "world.json"
            source.parent.mkdir()
            source.write_text(json.dumps(case["world"]), encoding="utf-8")
        case["world"] = str(folder / str(number))
        arguments = ["import", str(source), "-o", case["world"]]
        subprocess.run([*command, *arguments], check=True, stdout=subprocess.DEVNULL)
    text = yaml.safe_dump(cases, allow_unicode=True, sort_keys=False)
    (folder / "cases.yaml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
