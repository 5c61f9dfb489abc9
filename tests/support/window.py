"""`taleloom play` on a display of its own, with xdotool for hands.

Run as a script, this is the command itself, which also notes in a file what each frame shows.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab


@contextmanager
def display():
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1700x1100x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with os.fdopen(read) as told:
                yield f":{int(told.readline())}"
        finally:
            server.terminate()


class Player:
    def __init__(self, display, folder, *arguments, **environment):
        self.display, self._notes = display, folder / "frame.json"
        self._notes.unlink(missing_ok=True)
        self._errors = folder / "stderr.txt"
        self._env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8"}
        self._env |= {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_WINDOW_POS": "0,0"} | environment
        command = [sys.executable, "-P", __file__, self._notes, "play", *arguments]
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*command, "--data-dir", folder / "data"], env=self._env, stderr=errors
            )

    def __enter__(self):
        try:
            self.until(lambda: self.frame["words"], "a first frame")
            self._id = str(self.frame["id"])
            self.xdotool("mousemove", "5", "5", "windowfocus", "--sync", self._id)
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, kind, *_):
        self.process.terminate()
        try:
            code = self.process.wait(30)
        finally:
            self.process.kill()
        assert kind or (code, "Traceback" in self.errors) == (0, False), self.errors

    @property
    def errors(self):
        return self._errors.read_text()

    @property
    def frame(self):
        return json.loads(self._notes.read_text()) if self._notes.exists() else {"words": []}

    @property
    def text(self):
        return " ".join(" ".join(self.frame["words"]).split())

    def until(self, holds, what, seconds=40):
        deadline = time.monotonic() + seconds
        while not (found := holds()):
            assert self.process.poll() is None, self.errors
            assert time.monotonic() < deadline, f"Waited for {what}: {self.text}\n{self.errors}"
            time.sleep(0.03)
        return found

    def sees(self, words):
        self.until(lambda: words in self.text, repr(words))

    def misses(self, words):
        self.until(lambda: words not in self.text, f"{words!r} to go")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._env, check=True, timeout=30)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--delay", "4", "--", text)

    def enter(self, text):
        self.type(text)
        self.press("Return")

    def narrate(self, reply):
        self.sees("You are the narrator")
        self.enter(reply)
        self.misses("You are the narrator")

    def control(self, name, seconds=40):
        return self.until(lambda: self.frame["controls"].get(name), f"a control {name!r}", seconds)

    def click(self, name):
        self.xdotool("mousemove", *self.control(name), "click", "1")

    def resize(self, width, height):
        self.xdotool("windowsize", self._id, width, height)
        self.until(lambda: self.frame["size"] == [width, height], "the new size")

    def screenshot(self):
        return ImageGrab.grab((0, 0, *self.frame["size"]), xdisplay=self.display)


def _main():
    import pygame

    from taleloom.ui.cli import main
    from taleloom.ui.window.app import Window

    notes, paint = Path(sys.argv.pop(1)), Window.paint
    painted = 0

    def paint_and_note(window):
        nonlocal painted
        paint(window)
        painted += 1
        controls = window.frame.controls.items()
        frame = {
            "number": painted,
            "id": pygame.display.get_wm_info()["window"],
            "size": pygame.display.get_window_size(),
            "words": window.frame.words,
            "controls": {name: it.seen.center for name, it in controls if it.seen},
        }
        (draft := notes.with_suffix(".new")).write_text(json.dumps(frame))
        draft.replace(notes)

    Window.paint = paint_and_note
    main()


if __name__ == "__main__":
    _main()
