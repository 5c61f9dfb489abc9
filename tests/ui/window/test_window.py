"""The real window on an X display, used by keyboard and mouse."""

import io
import os
import subprocess
import sys
import time
import wave
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import window
from support.aids import narration_only
from support.model_server import Hold, ModelServer, Refusal, Reply
from support.window import Player
from taleloom.runtime.store import Store

TALELOOM = Path(sys.executable).with_name("taleloom")
WORLD = """\
format: 1
name: The Ferry
greetings: [The ferry waits in the *fog*.]
settings: {reply_length: 24}
images:
  lamp: lamp.png
entries:
  bell: {keywords: [bell], text: The bell is cracked.}
  ghost: {keywords: [ghost], text: It never speaks.}
variables:
  health: {start: 100, min: 0, max: 100, show: bar, color: "#1f4f9f"}
  oar: {start: none}
  secret: {start: 7, player: hidden}
actions:
  take: {label: Take, choose: [ash, oak]}
rules:
  take:
    when: action take
    then:
      - oar = choice
      - {start_timer: tide, seconds: 3000}
  tide:
    when: timer tide
    then: [notify: The tide turns.]
  drown:
    when: health <= 0
    then: [end: The river keeps you.]
audio:
  tracks:
    hum: {type: bgm, sound: hum.wav}
"""
BAR, LAMP = (31, 79, 153), (250, 200, 0)


@pytest.fixture(scope="module")
def display():
    with window.display() as name:
        yield name


@pytest.fixture
def world(tmp_path):
    (folder := tmp_path / "ferry").mkdir()
    (folder / "world.yaml").write_text(WORLD)
    Image.new("RGB", (80, 60), LAMP).save(folder / "lamp.png")
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((16000 * np.sin(np.arange(44100) / 20)).astype("<i2").tobytes())
    (folder / "hum.wav").write_bytes(content.getvalue())
    return folder


def pixels(player, color):
    return int((np.abs(np.asarray(player.screenshot(), int) - color).max(axis=2) < 8).sum())


def stories(folder):
    with closing(Store(folder / "data" / "taleloom.db")) as store:
        return store.catalog.summaries()


def run(*arguments, **options):
    return subprocess.run([TALELOOM, *arguments], capture_output=True, text=True, **options)


def test_a_creator_narrates_inspects_and_records_a_playtest(display, tmp_path, world):
    with Player(display, tmp_path, world, SDL_AUDIODRIVER="no-such-device") as player:
        player.sees("The ferry waits in the fog")
        assert "secret" not in player.text.lower()
        full = player.until(lambda: pixels(player, BAR), "the bar")

        player.enter("I ring the bell")
        player.narrate("It **cuts** you. [health: -50] [luck: +1] [audio: hum play] [image: lamp]")
        player.sees("Health 100 → 50")
        assert "It cuts you." in player.text
        assert "[health" not in player.text
        player.sees("Refused [luck: +1]")
        player.until(lambda: 0.45 < pixels(player, BAR) / full < 0.55, "the bar to halve")
        assert pixels(player, LAMP) > 4000

        player.press("F3")
        player.click("Section game-state")
        player.sees("health: 100")
        player.click("Entries")
        player.sees("ghost")
        player.click("Directives")
        player.sees("The reply as it came")
        player.click("Rules")
        player.sees("health <= 0 is false")
        player.click("Previous step")
        player.sees("Step 0")

        player.press("F2")
        player.sees("Skip time")
        player.click("Take: oak")
        player.sees("none → oak")
        player.click("Skip time")
        player.enter("soon")
        player.sees("'soon' is not a length of time")
        player.press("ctrl+a")
        player.enter("1h")
        player.sees("The tide turns.")
        player.click("Set secret")
        player.enter("many")
        player.sees("was refused")
        player.click("Set health")
        player.enter("0")
        player.sees("The river keeps you.")

        for saved in ("drowning.yaml", "drowning-2.yaml"):
            player.click("Save as a playtest")
            player.enter("Drowning")
            player.until((world / "tests" / saved).exists, saved)
        player.sees("Saved the playtest")
        player.press("Escape", "Escape")
        player.misses("Skip time")
        player.click("Begin again")
        player.misses("The river keeps you.")
        player.sees("100 / 100")

    script = (world / "tests" / "drowning.yaml").read_text()
    assert "ending: The river keeps you." in script
    assert run("test", world).returncode == 0
    (world / "world.yaml").write_text(WORLD.replace("health <= 0", "health < 0"))
    assert run("test", world).returncode == 1
    assert [story.ended for story in stories(tmp_path)] == [False, True]


def test_saves_reload_the_mixer_plays_and_the_story_is_resumed(display, tmp_path, world):
    file, heard = world / "world.yaml", tmp_path / "heard.raw"

    def peak():
        return np.abs(np.fromfile(heard, "<i2")[-4000:].astype(int)).max(initial=0)

    sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    with Player(display, tmp_path, world, **sound) as player:
        player.enter("I listen")
        assert peak() == 0
        player.narrate("Something hums. [audio: hum play] [health: -10]")
        player.until(lambda: peak() > 2000, "the music")
        player.click("Sound")
        player.until(lambda: peak() == 0, "silence")

        file.write_text(WORLD.replace("label: Take", "label: Grab"))
        player.control("Grab: oak")
        file.write_text(WORLD.replace("health <= 0", "helth <= 0"))
        player.sees("The last good version plays on.")
        player.sees("world.yaml:26")
        player.sees("Did you mean 'health'?")
        player.click("Grab: ash")
        player.sees("none → ash")
        file.write_text(WORLD)
        player.misses("The last good version")
        player.control("Take: oak")
        assert "Something hums." in player.text

        player.resize(480, 640)
        player.sees("90 / 100")

        def rests():
            before = player.frame["number"]
            time.sleep(0.5)
            return player.frame["number"] == before

        player.until(rests, "no more frames")

    file.write_text(WORLD.replace("label: Take", "label: Lift"))
    with Player(display, tmp_path, world) as player:
        player.sees("Something hums.")
        player.control("Lift: oak")
        player.press("Up")
        player.misses("What do you do?")
        assert player.text.count("I listen") == 2
    assert len(stories(tmp_path)) == 1


def test_a_model_streams_and_is_stopped_swiped_undone_and_retried(display, tmp_path, world):
    hold = Hold()
    replies = Reply("Thunder *rolls ", hold, "on.*"), "Rain falls. [health: -5]", Refusal(401, "No")
    narration_only(tmp_path / "data")
    with ModelServer(*replies, "At last.") as server:
        model = "--base-url", server.base_url, "--model", "test"
        with Player(display, tmp_path, world, *model) as player:
            player.type("row ")
            player.press("ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v", "BackSpace", "Return")
            player.sees("Thunder rolls")
            assert "row row" in server.requests[0].messages[-1]["content"]
            assert "*" not in player.text
            player.type("meanwhile")
            player.sees("meanwhile")
            player.press("Escape")
            player.sees("Stopped")
            assert hold.abandoned.wait(20)

            player.click("Regenerate")
            player.sees("2 / 2")
            player.sees("95 / 100")
            player.press("ctrl+comma")
            player.sees("1 / 2")
            player.sees("100 / 100")
            player.press("ctrl+u")
            player.misses("Thunder")

            player.press("Return")
            player.click("Try again")
            player.sees("At last.")
            assert "meanwhile" in server.requests[-1].messages[-1]["content"]

            player.press("F2")
            player.click("Narrate it myself")
            player.enter("And now?")
            player.narrate("My own words.")
            player.sees("My own words.")
            assert len(server.requests) == 4


def test_a_turn_on_the_real_tiny_model(display, tmp_path, world):
    narration_only(tmp_path / "data")
    with Player(display, tmp_path, world, "--model", "embedded:tiny") as player:
        player.enter("I step aboard.")
        player.control("Regenerate", seconds=600)
        player.press("F3")
        player.sees("The server counted")
        [story] = stories(tmp_path)
        assert story.turn == 1
        assert story.excerpt.split()[0].strip("*#") in player.text


def test_the_terminal_plays_the_same_stories_and_bad_flags_are_explained(tmp_path, world):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    env.pop("SDL_VIDEODRIVER", None)

    def play(*arguments, typed=""):
        return run("play", world, "--data-dir", tmp_path / "data", *arguments, input=typed, env=env)

    assert "Add --text" in play().stderr
    assert "No model has been chosen" in play("--text").stderr
    narration_only(tmp_path / "data")
    with ModelServer("The rope creaks.") as server:
        text = "--text", "--base-url", server.base_url, "--model", "test"
        assert "The rope creaks." in play(*text, typed="I board\n").stdout
        [first] = stories(tmp_path)
        assert "The rope creaks." not in play(*text, "--new").stdout
        assert "The rope creaks." in play(*text, "--story", first.id[:8]).stdout
    unknown = play("--story", "nothing")
    assert unknown.returncode == 1
    assert first.id[:8] in unknown.stderr
