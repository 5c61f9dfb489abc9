"""The tutorial is followed as it is written: its edits, its commands and its time in the window."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from support.window import Player, display
from taleloom.ui.cli import app

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
WORLD = Path("bakery/world.yaml")


def replace(old, new):
    text = WORLD.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    WORLD.write_text(text.replace(old, new), encoding="utf-8")


def edit(diff):
    lines = diff.splitlines(keepends=True)
    replace(*("\n" + "".join(ln[1:] for ln in lines if ln[0] != sign) for sign in "+-"))


def run(session):
    """What is shown is how the output starts."""
    command, _, shown = session.partition("\n")
    result = CliRunner().invoke(app, shlex.split(command)[2:], catch_exceptions=False)
    shown = shown.partition("…")[0]
    assert shown and result.output[: len(shown)] == shown, result.output


def play(command, folder):
    steps = TUTORIAL.partition(command)[2].partition("\n## ")[0]
    message, reply = re.findall(r"`((?:I|It) .*?)`", steps)
    old, new = re.findall(r"`(name: .*?)`", steps)
    offer, inspect, tab, create, save = re.findall(r"\*\*(.*?)\*\*", steps)
    name, file = re.findall(r"call it `(.*?)`.*?`(.*?)`", steps, re.S)[0]
    with display() as screen, Player(screen, folder, *shlex.split(command)[2:]) as player:
        player.click(offer)
        player.sees("like a duchess")
        player.enter(message)
        player.narrate(reply)
        player.sees("3 → 5")
        player.click(inspect)
        player.click(tab)
        player.sees("max_change")
        replace(old, new)
        player.sees(new.removeprefix("name: "))
        player.click(create)
        player.click(save)
        player.sees("What does it show?")
        player.enter(name)
        player.until(Path(file).exists, file)


def test_the_tutorial_leads_to_a_tested_world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TALELOOM_DATA_DIR", str(tmp_path / "data"))
    for block in re.finditer(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", TUTORIAL, re.S):
        file, kind, text = block.groups()
        match kind:
            case "diff":
                edit(text)
            case "console":
                run(text)
            case "sh":
                play(text, tmp_path)
            case _:
                Path(file).write_text(text, encoding="utf-8")
    assert CliRunner().invoke(app, ["test", "bakery.zip"]).output.endswith("3 passed, 0 failed\n")
