"""What the window knows and has open, and what its controls ask for. It draws nothing."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic_core import from_json

from ...runtime.asking import checked_text
from ...runtime.canon.remarks import remarks
from ...runtime.errors import RefusedError
from ...runtime.events import Snapshot, StepView
from ...runtime.models.status import ModelStatus
from ...runtime.state_view import VariableView
from ...runtime.steps import Act, Asked, PlayOn, Say, Set
from ...runtime.story import Story
from ...runtime.trace import Trace
from ...spec.problems import Problem
from ...spec.values import Value, as_json
from .durations import seconds_in
from .editor import Editor
from .frame import Scroll
from .reading import Reading
from .session import Broken, Earlier, Heard, Move, News, Problems, Session, Told, Waiting

Tab = Literal["State", "Create", "Inspect"]
_TOLD_SECONDS = 6


@dataclass(frozen=True, slots=True)
class Question:
    """What the text box is for. `answer` may raise `ValueError`, and the text then stays."""

    title: str
    hint: str
    editor: Editor
    answer: Callable[[str], object]


class Desk:
    def __init__(self, session: Session, player: Snapshot, creator: Snapshot) -> None:
        self.session = session
        # The story is read as a player sees it. Only the creator's tabs show what is hidden.
        self.reading, self.creator = Reading(player), Reading(creator)
        self.model = ModelStatus(state="preparing")
        self.problems: tuple[Problem, ...] = ()
        self.broken: dict[str, str] = {}
        self.told: Told | None = None
        self.told_until = math.inf
        self.waiting = False
        self.tab: Tab = "State"
        # A narrow window shows the story or a tab, and not both.
        self.tab_in_front = False
        self.story_scroll, self.side_scroll = Scroll(following=True), Scroll()
        self.trace: Trace | None = None
        self.page = "Prompt"
        self.find = ""
        self.unfolded: set[str] = set()
        # None follows the latest step.
        self._inspected: str | None = None
        self._traced: tuple[str, str] | None = None
        self._read_back = ""
        said = [step.said for step in player.steps if step.kind == "turn" and step.said]
        self._saying = Question("", "What do you do?", Editor(history=said), self._say)
        hint = "The reply, with any [directives]"
        self._replying = Question("You are the narrator", hint, Editor(), self._reply)
        self._asked: Question | None = None

    @property
    def question(self) -> Question:
        return self._asked or (self._replying if self.waiting else self._saying)

    @property
    def busy(self) -> bool:
        return self.reading.status.draft is not None

    @property
    def by_hand(self) -> bool:
        return self.session.by_hand or self.model.state == "unchosen"

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def inspected(self) -> StepView:
        steps = self.reading.steps
        return next((step for step in steps if step.id == self._inspected), steps[-1])

    def hear(self, news: News) -> None:
        match news:
            case Heard(role, event):
                before = self.reading.status.canon
                (self.creator if role == "creator" else self.reading).hear(event)
                if said := remarks(before, self.reading.status.canon):
                    self.tell(said[-1], "warning")
            case Told(text, style):
                self.tell(text, style)
            case Earlier(before, steps):
                self.reading.prepend(before, steps)
                self.story_scroll.hold()
                self._read_back = ""
            case Problems(problems):
                self.problems = problems
                if self.waiting and not self.errors:
                    self.tell("The world will reload once the reply is given or cancelled.")
                elif self.errors:
                    self.dismiss()
            case Broken(invariants):
                self.broken = invariants
            case Waiting(for_reply):
                self.waiting = for_reply
            case Trace():
                self.trace = news if news.step == self.inspected.id else self.trace
            case ModelStatus():
                if news.remark and news.remark != self.model.remark:
                    self.tell(news.remark, "warning")
                self.model = news

    def fetch(self) -> None:
        """Ask for what has come into view."""
        first = self.reading.steps[0]
        if first.depth and self.story_scroll.offset < 200 and self._read_back != first.id:
            self._read_back = first.id
            self.session.read_back(first.id)
        if self.tab == "Inspect" and self._traced != (wanted := (self.inspected.id, self.find)):
            self._traced = wanted
            self.session.trace(*wanted)

    def tell(self, text: str, style: str = "info") -> None:
        """Bad news stays until it is dismissed."""
        self.told = Told(text, style)
        lasts = style in ("danger", "warning")
        self.told_until = math.inf if lasts else time.monotonic() + _TOLD_SECONDS

    def describe(self, text: str) -> None:
        self.told, self.told_until = Told(text), math.inf

    def dismiss(self) -> None:
        self.told, self.told_until = None, math.inf

    def submit(self) -> None:
        question = self.question
        self.dismiss()
        try:
            question.answer(question.editor.text)
        except (ValueError, RefusedError) as error:
            self.tell(str(error), "danger")
        else:
            question.editor.sent()
            self._asked = None

    def escape(self) -> None:
        if self._asked:
            # A complaint about the answer goes with the question.
            self._asked = None
            self.dismiss()
        elif self.busy:
            self.session.stop()
        elif self.told:
            self.dismiss()
        else:
            self.tab, self.tab_in_front = "State", False

    def show(self, tab: Tab) -> None:
        again = tab == self.tab and self.tab_in_front
        self.tab, self.tab_in_front = ("State", False) if again else (tab, True)
        self.side_scroll, self._inspected = Scroll(), None

    def move(self, move: Move) -> None:
        if self.told_until == math.inf:
            self.dismiss()
        self.story_scroll.following = True
        self.session.move(move)
        if self.waiting:
            self.tell("That will be done once the reply is given or cancelled.")

    def act(self, action: str, choice: Value = None) -> None:
        self._play(Act(action, choice))

    def play_on(self) -> None:
        self._play(PlayOn())

    def regenerate(self) -> None:
        if not self.busy:
            self.move(Story.regenerate)

    def undo(self) -> None:
        if not self.busy:
            self.move(Story.take_back)

    def swipe(self, by: int) -> None:
        variants = self.reading.status.variants
        if not self.busy and 0 <= (index := variants.index + by) < variants.count:
            self.move(lambda story: story.swipe(index))

    def take_back(self) -> None:
        """The words that have no reply go back into the text box."""
        self._saying.editor.insert("\n\n".join(self.reading.status.pending))
        self.move(Story.discard)

    def begin_again(self) -> None:
        self.story_scroll = Scroll(following=True)
        self.session.begin_again()
        self.tell("This is a new story. The last one is kept in the library.")

    def switch_narrator(self) -> None:
        self.session.by_hand = not self.session.by_hand

    def ask_value(self, variable: VariableView) -> None:
        old = variable.value

        def answer(text: str) -> None:
            self._play(Set({variable.id: text if isinstance(old, str) else _value(text)}, True))

        if isinstance(old, bool):
            self._play(Set({variable.id: not old}, True))
        else:
            shown = old if isinstance(old, str) else as_json(old)
            self._ask(f"Set {variable.id}{_bounds(variable)}", "The new value", answer, shown)

    def ask_time(self) -> None:
        def answer(text: str) -> None:
            seconds = seconds_in(text)
            self.tell(f"Skipped {text.strip()}.")
            self.move(lambda story: story.wait(seconds))

        self._ask("Skip time", "How long? Such as 30s, 5m or 2h", answer)

    def ask_playtest(self) -> None:
        def answer(text: str) -> None:
            self.session.save_playtest(text.strip())

        self._ask("Save as a playtest", "What does it show?", answer)

    def ask_find(self) -> None:
        def answer(text: str) -> None:
            self.find = text.strip()

        self._ask("Find entries and rules", "Part of a name, or nothing for all", answer, self.find)

    def inspect(self, step: str) -> None:
        self.tab, self.tab_in_front = "Inspect", True
        self._inspected = None if step == self.reading.steps[-1].id else step

    def turn_to(self, page: str) -> None:
        self.page, self.side_scroll = page, Scroll()

    def unfold(self, key: str) -> None:
        self.unfolded ^= {key}

    def _ask(self, title: str, hint: str, answer: Callable[[str], None], text: str = "") -> None:
        self._asked = Question(title, hint, Editor(text), answer)
        self._asked.editor.select_all()

    def _play(self, input: Asked) -> None:
        self.move(lambda story: story.play(input))

    def _say(self, text: str) -> None:
        if text.strip():
            self._play(Say(checked_text(text)))
            self.tab_in_front &= self.tab != "State"

    def _reply(self, text: str) -> None:
        if text.strip():
            self.session.reply(checked_text(text))
            self.story_scroll.following = True


def _value(text: str) -> Value:
    """What is not JSON goes as text, for the engine to convert or refuse."""
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:
        return text


def _bounds(variable: VariableView) -> str:
    limits = {"at least": variable.min, "at most": variable.max}
    return "".join(f", {word} {n:.15g}" for word, n in limits.items() if n is not None)
