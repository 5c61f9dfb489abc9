"""`taleloom play --text`: a story in the terminal, or through a pipe."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from ...runtime.errors import RefusedError, StoreError
from ...runtime.events import Event, Snapshot
from ...runtime.models import ModelError
from ...runtime.steps import Act, PlayOn, Say
from ...runtime.story import Story
from .printer import Printer
from .teller import Teller

_PROMPT = "> "
_HELP = """Type what you do or say, or the number of an action or a suggestion.
  /again      Ask for another reply, or for one that failed
  /swipe [N]  Show the next version of the reply or greeting, or version N
  /undo       Take back the last move
  /continue   Have the narrator go on
  /state      Show every value
  /say TEXT   Say something that looks like a number or a command
  /quit       Leave
Ctrl-C stops a reply."""


async def play_text(story: Story) -> None:
    """Until /quit or the end of the input. Closing the story is left to the caller."""
    with story.watch() as events:
        await _Terminal(story, events).play()


class _Terminal:
    def __init__(self, story: Story, events: asyncio.Queue[Event]) -> None:
        opening = events.get_nowait()
        assert isinstance(opening, Snapshot)
        self._story, self._events = story, events
        self._printer = Printer(sys.stdout)
        # What a world rewrites for the screen is known only when the reply is complete.
        self._teller = Teller(self._printer, opening, streams=not story.world.rewrites)
        self._interactive = sys.stdin.isatty() and self._printer.is_terminal
        self._typed: asyncio.Queue[str | None] = asyncio.Queue()
        self._typed_so_far: Callable[[], str] = str
        self._at_prompt = self._prompt_hidden = self._moving = False

    async def play(self) -> None:
        with self._keyboard():
            async with asyncio.TaskGroup() as tasks:
                listener = tasks.create_task(self._listen())
                await self._story.resume()
                self._catch_up()
                self._teller.standing()
                self._printer.line("/help lists the commands.", "dim")
                while (typed := await self._ask()) not in (None, "/quit", "/exit"):
                    await self._move(typed or "")
                listener.cancel()

    @contextmanager
    def _keyboard(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        with ExitStack() as stack:
            before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(self._stop))
            stack.callback(signal.signal, signal.SIGINT, before)
            if self._interactive and sys.platform != "win32":
                import termios

                # Leaving in the middle of a line would leave the terminal without its echo.
                modes = termios.tcgetattr(sys.stdin)
                stack.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, modes)
                with suppress(ImportError):
                    import readline

                    self._typed_so_far = readline.get_line_buffer
            yield

    def _stop(self) -> None:
        if self._moving or self._teller.status.draft:
            self._story.stop()
        else:
            self._typed.put_nowait(None)

    async def _listen(self) -> None:
        while True:
            self._tell(await self._events.get())

    def _catch_up(self) -> None:
        while not self._events.empty():
            self._tell(self._events.get_nowait())

    def _tell(self, event: Event) -> None:
        """A timer may speak while the player is typing."""
        if self._at_prompt and not self._prompt_hidden and self._teller.is_news(event):
            self._prompt_hidden = True
            if self._interactive:
                self._printer.clear_prompt()
        self._teller.tell(event)
        if self._at_prompt and self._prompt_hidden and not self._teller.status.draft:
            self._prompt_hidden = False
            self._teller.standing()
            if self._interactive:
                self._printer.prompt(_PROMPT + self._typed_so_far())

    async def _ask(self) -> str | None:
        loop = asyncio.get_running_loop()

        def read() -> None:
            typed = self._read_line()
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._typed.put_nowait, typed)

        # A daemon, because a read cannot be cancelled and must not keep the program alive.
        threading.Thread(target=read, daemon=True).start()
        self._at_prompt, self._prompt_hidden = True, False
        typed = await self._typed.get()
        self._at_prompt = False
        if typed is None:
            self._printer.line()
        elif not self._interactive:
            self._printer.line(_PROMPT + typed.strip())
        return typed and typed.strip()

    def _read_line(self) -> str | None:
        try:
            if self._interactive:
                return input(_PROMPT)
            # Unbuffered: at exit, Python would wait for the lock of a buffer that is being read.
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
                return pipe.readline().decode("utf-8-sig", "replace") or None
        except UnicodeError:
            return ""
        except (EOFError, OSError):
            return None

    async def _move(self, typed: str) -> None:
        if not typed:
            return
        self._moving, moved = True, True
        try:
            moved = await self._obey(typed)
        except RefusedError as error:
            moved = False
            self._printer.line(str(error), "trouble")
        except (ModelError, StoreError) as error:
            self._catch_up()
            if not self._teller.status.failure:
                self._printer.line(str(error), "trouble")
        finally:
            self._moving = False
        self._catch_up()
        if moved:
            self._teller.standing()

    async def _obey(self, typed: str) -> bool:
        """False if the story stands as it did."""
        story, status, line = self._story, self._teller.status, self._printer.line
        word, _, rest = typed.partition(" ")
        offers, suggestions = self._teller.offers(), self._teller.suggestions()
        match word.lower():
            case "/again":
                await (story.retry() if status.unanswered else story.regenerate())
            case "/swipe":
                return await self._swipe(rest.strip())
            case "/undo":
                before = story.line
                await (story.discard() if status.pending else story.take_back())
                undone = bool(status.pending) or story.line is not before
                line("(Taken back.)" if undone else "There is nothing to take back.", "dim")
                return undone
            case "/continue":
                await (story.go_on() if status.ending is None else story.play(PlayOn()))
            case "/say":
                await story.play(Say(rest))
            case "/state":
                self._teller.state()
                return False
            case "/help":
                line(_HELP)
                return False
            case _ if word.startswith("/"):
                line(f"There is no command {word}. /help lists them.", "trouble")
                return False
            case _ if number := _number(typed, len(offers)):
                label, action, choice = offers[number - 1]
                line(f"({label})", "dim")
                await story.play(Act(action, choice))
            case _ if number := _number(typed, len(offers) + len(suggestions)):
                words = suggestions[number - len(offers) - 1]
                line(f"({words})", "dim")
                await story.play(Say(words))
            case _:
                await story.play(Say(typed))
        return True

    async def _swipe(self, which: str) -> bool:
        index, count = self._teller.status.variants.index, self._teller.status.variants.count
        number = _number(which, count) if which else (index + 1) % count + 1
        if count == 1:
            self._printer.line("There is only this version. /again asks for another.", "dim")
        elif not number:
            self._printer.line(f"The versions run from 1 to {count}.", "trouble")
        else:
            self._printer.line(f"(Version {number} of {count}.)", "dim")
            await self._story.swipe(number - 1)
        return count > 1 and bool(number)


def _number(typed: str, most: int) -> int:
    """0 unless it is a number from 1 to `most`."""
    return int(typed) if typed.isdecimal() and len(typed) < 9 and int(typed) <= most else 0
