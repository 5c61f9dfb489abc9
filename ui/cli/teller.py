"""A story's events as lines of text."""

from collections.abc import Sequence

from ...runtime.canon.remarks import remarks
from ...runtime.events import (
    Aside,
    Draft,
    Event,
    Figure,
    NoticeView,
    Piece,
    Prose,
    Snapshot,
    Status,
    StepView,
    Streamed,
    Update,
)
from ...runtime.markup import text_in
from ...runtime.state_view import ChangeView, VariableView
from ...spec.values import Value, as_text
from ..stages import STAGES
from .printer import Printer

_RECALLED = 3

_FINISHES = {"length": "(Cut off. /continue goes on.)", "stopped": "(Stopped.)"}


class Teller:
    """With `streams` false, a reply is told only once it is complete."""

    def __init__(self, printer: Printer, opening: Snapshot, streams: bool) -> None:
        self._printer = printer
        self._streams = streams
        self.status: Status = opening.status
        self._remarked = opening.status.canon
        self._line = {step.depth: step.id for step in opening.steps}
        # Of the reply being written: all that has come, how much is printed, and its notices.
        self._draft = self._printed = ""
        self._early: list[NoticeView] = []
        self._thinking = False
        printer.line(opening.world.name, "bold")
        told = [step for step in opening.steps if step.kind != "other" or step.notices]
        for step in told[-_RECALLED:]:
            if step.said:
                printer.line(f"\n> {step.said}", "dim")
            self._step(step)

    def is_news(self, event: Event) -> bool:
        """False for the mere passing of time."""
        if not isinstance(event, Update):
            return True
        seen = any(step.text or step.notices or _listed(step.changes) for step in event.steps)
        seen |= bool(remarks(self._remarked, event.status.canon))
        seen |= _suggested(event.status) not in ([], _suggested(self.status))
        parts = "actions", "ending", "draft", "failure"
        return seen or any(getattr(event.status, p) != getattr(self.status, p) for p in parts)

    def tell(self, event: Event) -> None:
        match event:
            case Snapshot():
                self._printer.line("\n(The world was reloaded.)", "dim")
                self._follow(event.steps, event.status)
            case Update():
                self._follow(event.steps, event.status)
            case Streamed():
                self._draft = (self._draft if event.type == "append" else "") + event.text
                self._stream()
            case Aside(type="remark"):
                self._printer.line(f"({event.text})", "dim")
                self._printed = ""
            case Aside() if not self._thinking:
                self._thinking = True
                self._printer.line("(Thinking…)", "dim")

    def offers(self) -> list[tuple[str, str, Value]]:
        """Each action and choice, as its label, its action's id and its choice."""
        offers: list[tuple[str, str, Value]] = []
        for action in self.status.actions:
            if action.choices is None:
                offers.append((action.label, action.id, None))
            for choice, name in zip(action.choices or (), action.choice_names, strict=True):
                offers.append((f"{action.label}: {name}", action.id, choice))
        return offers

    def suggestions(self) -> list[str]:
        """Their numbers follow those of the offers."""
        return _suggested(self.status)

    def standing(self) -> None:
        """What the player needs to know for the next move."""
        status, line = self.status, self._printer.line
        shown = [variable for variable in status.variables if variable.show != "none"]
        brief = [v for v in shown if v.pinned] or [v for v in shown if _is_brief(v.value)][:8]
        line()
        if brief:
            line(" · ".join(map(_variable, brief)), "dim")
        for number, (label, _, _) in enumerate(offers := self.offers(), 1):
            line(f"  {number}. {label}")
        for number, words in enumerate(self.suggestions(), len(offers) + 1):
            line(f"  {number}. {words}", "dim")
        if status.failure:
            line(f"{status.failure.message} {status.failure.hint}".strip(), "trouble")
        if status.unanswered:
            line("The narrator has not answered. /again asks again.", "dim")
        if status.ending is not None:
            line(f"The end\n{status.ending}".strip(), "bold")
            line("/undo takes the last move back, and /continue plays on.", "dim")

    def state(self) -> None:
        self._printer.line(f"Turn {self.status.turn}", "bold")
        for variable in self.status.variables:
            if variable.show != "none":
                self._printer.line(f"  {_variable(variable)}")

    def _follow(self, steps: Sequence[StepView], status: Status) -> None:
        for step in steps:
            if self._line.get(step.depth) != step.id:
                self._line = {at: id for at, id in self._line.items() if at < step.depth}
                self._line[step.depth] = step.id
                self._step(step)
        if status.draft and not self.status.draft:
            self._begin(status.draft)
        elif not status.draft:
            self._printer.end_line()
            self._draft, self._printed, self._early, self._thinking = "", "", [], False
        # The strict check shows no text meanwhile.
        stage, before = (s.draft.stage if s.draft else None for s in (status, self.status))
        if stage != before and stage in ("checking", "repairing"):
            self._printer.line(f"({STAGES[stage]}…)", "dim")
        # A remark would break into a reply, and so it waits.
        if not status.draft:
            for remark in remarks(self._remarked, status.canon):
                self._printer.line(f"({remark})", "dim")
            self._remarked = status.canon
        self.status = status

    def _begin(self, draft: Draft) -> None:
        self._early = draft.notices
        self._notices(draft.notices)
        # In a continue, this much has been read already.
        self._draft = self._printed = draft.text
        if draft.text:
            self._printer.line()

    def _stream(self) -> None:
        if self._streams and self._draft.startswith(self._printed):
            self._more(self._draft)

    def _more(self, text: str) -> None:
        if text and not self._printed:
            self._printer.line()
        self._printer.stream(text[len(self._printed) :])
        self._printed = text

    def _step(self, step: StepView) -> None:
        line = self._printer.line
        self._notices([n for n in step.notices if n.early and n not in self._early])
        pieces = step.pieces or []
        if self._printed and step.text.startswith(self._printed.rstrip()):
            self._more(step.text)
            pieces = [piece for piece in pieces if isinstance(piece, Figure)]
        elif step.text and self._printed:
            line("\n(The reply, as it is kept:)", "dim")
            pieces = pieces or [Prose(text=step.text)]
        elif step.pieces is None:
            pieces = [Prose(text=step.text)]
        for text in filter(None, map(_text_of, pieces)):
            line(f"\n{text}")
        self._printer.end_line()
        self._printed = ""
        if finish := _FINISHES.get(step.finish):
            line(finish, "dim")
        self._notices([notice for notice in step.notices if not notice.early])
        if changes := _listed(step.changes):
            line("\n" + " · ".join(map(_change, changes)), "notice")

    def _notices(self, notices: Sequence[NoticeView]) -> None:
        for notice in notices:
            text = ": ".join(filter(None, (notice.title, notice.text)))
            if notice.style == "story":
                self._printer.line(f"\n{text}")
            else:
                self._printer.line(f"\n! {text}", "notice")


def _suggested(status: Status) -> list[str]:
    suggested, busy = status.canon.suggested, status.draft or status.pending
    if not suggested or suggested.step != status.variants.step or busy or status.ending is not None:
        return []
    return suggested.choices


def _listed(changes: Sequence[ChangeView]) -> list[ChangeView]:
    return [change for change in changes if change.listed]


def _text_of(piece: Piece) -> str:
    if isinstance(piece, Prose):
        return piece.text.strip()
    if isinstance(piece, Figure):
        return f"[{piece.kind.capitalize()}: {piece.caption or piece.alt or piece.source}]"
    return " ".join(text_in(piece.html).split())


def _spelled(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_spelled, value)) or "none"
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key}: {_spelled(part)}" for key, part in value.items()) + ")"
    return "none" if value in (None, "") else as_text(value)


def _is_brief(value: Value) -> bool:
    return not isinstance(value, dict) and len(_spelled(value)) <= 40


def _variable(variable: VariableView) -> str:
    most = f"/{variable.max:.15g}" if variable.show == "bar" and variable.max is not None else ""
    return f"{variable.name} {_spelled(variable.value)}{most}"


def _change(change: ChangeView) -> str:
    old, new = change.old, change.new
    if isinstance(old, list) and isinstance(new, list):
        moved = [f"+ {_spelled(item)}" for item in new if item not in old]
        moved += [f"− {_spelled(item)}" for item in old if item not in new]
        if moved:
            return f"{change.label} {', '.join(moved)}"
    return f"{change.label} {_spelled(old)} → {_spelled(new)}"
