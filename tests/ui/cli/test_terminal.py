"""The terminal, as a process of its own with real pipes, signals and a real pty."""

import io
import json
import os
import random
import select
import signal
import subprocess
import sys

import pytest

from support import marked
from support.aids import narration_only
from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError
from taleloom.ui.cli.printer import Printer

WORLD = """
format: 1
name: "Inn\\e]0;title\\a"
greetings: ["A fire burns.\\e[2J", Snow falls.]
variables:
  health: {start: 50, min: 0, max: 100, show: bar}
  bag: [rope]
  secret: {start: 777, player: hidden}
actions:
  drink: {label: Drink, choose: '["ale", "poison"]'}
  knock: {label: Knock}
rules:
  poison: {when: action drink, if: choice == "poison", then: [health = 0, end: You die.]}
  knock: {when: action knock, then: [{start_timer: door, seconds: 0.2}]}
  door: {when: timer door, then: [notify: The door opens.]}
"""
DRIVER = """
import asyncio, sys
from pathlib import Path
from taleloom.runtime.models.model import Text
from taleloom.runtime.models.roles import only
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.store import Store
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_world
from taleloom.ui.cli.terminal import play_text

class Model(ScriptedModel):
    async def _recite(self):
        if self.replies[0] == "stall":
            self.replies.popleft()
            yield Text("The night is long and ")
            await asyncio.Event().wait()
        async for chunk in super()._recite():
            yield chunk

async def main():
    model = Model()
    model.replies += sys.argv[1:]
    story = await Story.begin(Store(Path("s.db")), load_world(Path("inn.yaml")), only(model))
    await play_text(story)
    await story.close()

asyncio.run(main())
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "inn.yaml").write_text(WORLD)
    children = []

    def start(*replies, io=subprocess.PIPE):
        command = [sys.executable, "-c", DRIVER, *replies]
        children.append(subprocess.Popen(command, cwd=tmp_path, stdin=io, stdout=io))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.wait()


def in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.partition(part)[2]


def test_a_piped_story_has_every_move_and_no_escape_sequence(start):
    child = start("You trip.\x1b[31m\x9b1m [health: -5] [bag: push key]", "You fly.", " Far.")
    typed = "/swipe\n/undo\nI run\n/again\n/continue\n/swipe 1\n/swipe 9\n/state\n/what\n/help\n/undo\nhello\n/undo\n2\n/continue\n/quit\nunread\n"
    said = child.communicate(typed.encode(), timeout=120)[0].decode()
    assert child.returncode == 0
    in_order(
        said,
        *("A fire burns.", "Health 50/100 · Bag rope", "1. Drink: ale", "3. Knock"),
        *("Version 2 of 2", "Snow falls.", "nothing to take back"),
        *("> I run", "You trip.", "Health 50 → 45 · Bag + key", "Health 45/100"),
        *("> /again", "You fly.", "Health 50/100", "> /continue", "Far."),
        *("Version 1 of 3", "You trip.", "from 1 to 3", "Turn 1", "Bag rope, key"),
        *("no command /what", "Ctrl-C", "Taken back", "Health 50/100"),
        *("> hello", "no reply to give", "/again asks again", "Taken back"),
        *("(Drink: poison)", "Health 50 → 0", "The end\nYou die.", "> /continue"),
    )
    assert said.count("You fly.") == said.count("The end") == 1
    for unwanted in "\x1b", "\x9b", "\a", "777", "[health", "unread":
        assert unwanted not in said


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pty.")
def test_on_a_terminal_ctrl_c_stops_a_reply_and_then_leaves(start):
    import termios

    ours, theirs = os.openpty()
    modes = termios.tcgetattr(theirs)
    child = start("stall", io=theirs)

    def read_until(*parts):
        seen = b""
        while not all(part.encode() in seen for part in parts) or (
            "> " in parts and not seen.endswith(b"> ")
        ):
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)
        return seen

    opening = read_until("/help", "> ")
    assert b"\x1b[2J" not in opening and b"\x1b]0" not in opening
    os.write(ours, b"I wait\n")
    read_until("The night is long")
    child.send_signal(signal.SIGINT)
    read_until("(Stopped.)", "> ")
    os.write(ours, b"3\n")
    read_until("! The door opens.", "> ")
    child.send_signal(signal.SIGINT)
    assert child.wait(60) == 0
    assert termios.tcgetattr(theirs) == modes
    os.close(ours)
    os.close(theirs)


def test_markup_in_every_text_is_printed_as_text(start, tmp_path):
    (tmp_path / "inn.yaml").write_text(json.dumps(marked.world()), encoding="utf-8")
    typed = f"{marked.marked('said')}\n/state\n1\n"
    told = start(*[marked.marked("reply")] * 2).communicate(typed.encode(), 60)[0].decode()
    assert not {"\x1b", "\x07", "\x9b"} & set(told)
    wanted = {"World.name", "said", "reply", "Variable.name", "Action.label", "End.end"}
    assert marked.labels_in(told, markdown=()) >= wanted


def test_a_problem_spells_out_the_escape_sequence_that_it_quotes(tmp_path):
    (world := tmp_path / "inn.yaml").write_text(WORLD + '"a\\e[2J": 1\n')
    with pytest.raises(LoadError) as raised:
        load_world(world)
    assert "'a\\x1b[2J'" in str(raised.value) and "\x1b" not in str(raised.value)


def test_text_is_wrapped_the_same_however_it_is_cut(monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            return True

    def printed(chunks):
        printer = Printer(screen := Screen())
        for chunk in chunks:
            printer.stream(chunk)
        printer.end_line()
        return screen.getvalue()

    monkeypatch.setenv("COLUMNS", "13")
    text = "The old door swings wide.\n\n扉が開いた。「誰だ」と彼は言った。"
    whole = printed([text])
    assert whole == "The old door\nswings wide.\n\n扉が開いた。\n「誰だ」と彼\nは言った。\n"
    draw = random.Random(1)
    for _ in range(50):
        cuts = sorted(draw.sample(range(len(text)), 9))
        assert printed(text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)) == whole


def test_the_real_tiny_model_narrates_and_the_story_is_there_next_time(tmp_path):
    def play(typed):
        command = [sys.executable, "-c", "from taleloom.ui.cli import main; main()", "play"]
        command += [tmp_path / "inn.yaml", "--text", "--model", "embedded:tiny"]
        command += ["--data-dir", tmp_path / "data"]
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.partition("> I sit by the fire.\n")[2].partition("\nHealth ")[0].split()

    narration_only(tmp_path / "data")
    (tmp_path / "inn.yaml").write_text(WORLD + "settings: {reply_length: 24}\n")
    streamed, kept = play("I sit by the fire.\n"), play("")
    assert kept and streamed[-len(kept) :] == kept
