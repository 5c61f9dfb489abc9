"""The column of story, and what can be done at its end."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...runtime.events import ActionView, Figure, Markup, NoticeView, Piece, Prose, StepView
from ...runtime.markup import text_in
from ...runtime.state_view import ChangeView
from ...runtime.story import Story
from ...spec.panels import name_of
from ...spec.values import Value, as_text
from ..stages import STAGES
from .desk import Desk
from .fonts import Style
from .kit import Kit, Span
from .markdown import closed, markdown
from .sheet import Sheet, apart, centred, flow, row
from .workbench import broken

_SHARES = {"sm": 0.35, "md": 0.7, "lg": 0.9, "full": 1}
_GAP = 16


class Transcript:
    """For one kit and one width. A step is laid out once."""

    def __init__(self, kit: Kit, desk: Desk, width: int) -> None:
        self.kit, self.width = kit, width
        self._desk = desk
        self._laid: dict[str, tuple[StepView, Sheet]] = {}

    def sheet(self) -> tuple[Sheet, int]:
        """With how far down to scroll for what is new."""
        reading, sheet, goal = self._desk.reading, Sheet(self.width, 1), 0
        status, steps = reading.status, reading.revised()
        if not steps[0].depth:
            sheet.add(self._title(), 8)
        laid, self._laid = self._laid, {}
        for step in steps:
            if status.draft and step.id == status.draft.replaces:
                sheet.add(self._said(step), 28)
                break
            known = laid.get(step.id)
            self._laid[step.id] = known if known and known[0] == step else (step, self._step(step))
            if step.said or not step.depth:
                goal = sheet.height if step.depth else 0
            sheet.add(self._laid[step.id][1], 28 if step.said else _GAP)
        for words in status.pending:
            goal = sheet.height
            sheet.add(self._words([Prose(text=words)]), 28)
        for part in self._writing() if status.draft else self._choosing():
            sheet.add(part, _GAP)
        sheet.height += 20
        urgent = status.draft or status.failure or status.ending is not None
        return sheet, sheet.height if urgent else goal

    def _title(self) -> Sheet:
        kit, world = self.kit, self._desk.reading.world
        cover = kit.figure(world.cover, self.width // 3, 150)
        width = self.width - (cover.width and cover.width + 22)
        style = kit.prose._replace(size=kit.size + 8, bold=True)
        name = kit.rich([(world.name, style)], width, 1.3)
        return Sheet(self.width).add(row([cover, name], 22)).add(kit.rule(self.width), 18)

    def _step(self, step: StepView) -> Sheet:
        sheet = Sheet(self.width).add(self._said(step))
        for notice in (notice for notice in step.notices if notice.early):
            sheet.add(self._notice(notice), _GAP)
        if step.speaker or step.portrait:
            kit = self.kit
            name = kit.label(step.speaker, kit.plain._replace(bold=True), self.width - 70)
            sheet.add(row([kit.picture(step.portrait, 52, 52, 26), name], 12), _GAP)
        pieces = [Prose(text=step.text)] if step.pieces is None else step.pieces
        sheet.add(self._pieces(pieces, self.kit.prose, self.width), 12)
        for notice in (notice for notice in step.notices if not notice.early):
            sheet.add(self._notice(notice), _GAP)
        notes = [self._change(change) for change in step.changes if change.listed]
        if cause := {"length": "Cut off", "stopped": "Stopped"}.get(step.finish):
            notes.append(self.kit.label(cause, self.kit.quiet._replace(italic=True), self.width))
        return sheet.add(flow(notes, self.width, 18, 0), 8)

    def _said(self, step: StepView) -> Sheet:
        if not step.said:
            return Sheet(0)
        return self._words(step.said_pieces or [Prose(text=step.said)])

    def _words(self, pieces: Sequence[Piece]) -> Sheet:
        kit = self.kit
        # Chinese and Japanese have no italics.
        slanted = not self._desk.reading.world.language.startswith(("ja", "zh"))
        style = kit.prose._replace(color=kit.colors.accent, italic=slanted)
        sheet = Sheet(self.width).put(kit.icon("said", style.color, 18), 0, kit.size * 0.84 - 9)
        return sheet.put(self._pieces(pieces, style, self.width - 28), 28, 0)

    def _pieces(self, pieces: Sequence[Piece], style: Style, width: int) -> Sheet:
        sheet = Sheet(width)
        for piece in pieces:
            match piece:
                case Prose():
                    sheet.add(markdown(self.kit, piece.text, style, width), 14)
                case Markup():
                    sheet.add(markdown(self.kit, text_in(piece.html), style, width), 14)
                case Figure():
                    sheet.add(self._figure(piece, width), 14)
        return sheet

    def _figure(self, figure: Figure, width: int) -> Sheet:
        kit, room = self.kit, round(width * _SHARES[figure.size])
        shown = kit.figure(figure.source, room, 420) if figure.kind == "image" else Sheet(0)
        if not shown.height:
            what = figure.alt or figure.source
            shown = kit.chip(f"The window cannot show this {figure.kind}: {what}", width)
        x = (width - shown.width) * ("left", "center", "right").index(figure.placement) / 2
        caption = centred(kit.text(figure.caption, kit.quiet, width), width)
        return Sheet(width).add(shown, x=x).add(caption, 6)

    def _notice(self, notice: NoticeView) -> Sheet:
        kit, tone = self.kit, self.kit.colors.tone(notice.style)
        if notice.style == "story" and not (notice.title or notice.image):
            return markdown(kit, notice.text, kit.prose, self.width)
        picture = kit.figure(notice.image, self.width // 3, 130)
        width = self.width - 28 - (picture.width and picture.width + 16)
        title = kit.text(notice.title, kit.value._replace(color=tone, bold=True), width)
        words = Sheet(width).add(title).add(markdown(kit, notice.text, kit.value, width), 2)
        return kit.card(
            row([picture, words], 16),
            self.width,
            None if notice.style in ("info", "story") else tone,
        )

    def _change(self, change: ChangeView) -> Sheet:
        quiet, old, new = self.kit.quiet, change.old, change.new
        strong = quiet._replace(color=self.kit.colors.ink, bold=True)
        spans: list[Span] = [(f"{change.label} ", quiet)]
        if isinstance(old, list) and isinstance(new, list):
            gained = [f"+ {name_of(item)}" for item in new if item not in old]
            lost = [f"− {name_of(item)}" for item in old if item not in new]
            spans.append((_short(", ".join(gained + lost) or "changed"), strong))
        else:
            spans += [(f"{_short(old)} → ", quiet), (_short(new), strong)]
        return self.kit.rich(spans, self.width)

    def _writing(self) -> Iterator[Sheet]:
        kit, desk, draft = self.kit, self._desk, self._desk.reading.status.draft
        assert draft
        yield from map(self._notice, draft.notices)
        yield markdown(kit, closed(draft.text), kit.prose, self.width)
        doing = "Waiting for the model" if desk.model.state == "preparing" else STAGES[draft.stage]
        if not desk.waiting:
            yield kit.text(f"{desk.reading.aside or doing}…", kit.quiet, self.width)

    def _choosing(self) -> Iterator[Sheet]:
        kit, desk, width = self.kit, self._desk, self.width
        status = desk.reading.status
        if desk.by_hand and (detail := desk.creator.steps[-1].detail):
            for refusal in detail.refused:
                warning = kit.quiet._replace(color=kit.colors.warning)
                yield kit.text(f"Refused {refusal.source}: {refusal.reason}", warning, width)
        if desk.by_hand:
            yield broken(kit, desk, width)
        if status.failure or status.unanswered:
            yield self._owed()
        if status.ending is not None:
            yield self._ending(status.ending)
        yield self._tools()
        if status.actions and status.ending is None:
            yield kit.rule(width)
            yield actions(kit, desk, status.actions, width)

    def _owed(self) -> Sheet:
        kit, desk, width = self.kit, self._desk, self.width - 28
        failure = desk.reading.status.failure
        words = f"{failure.message} {failure.hint}" if failure else "The narrator has not replied."
        retry = partial(desk.move, Story.retry)
        buttons = [kit.button("Try again" if failure else "Get a reply", retry, width)]
        if desk.reading.status.pending:
            buttons.append(kit.tool("Take back my words", desk.take_back))
        content = Sheet(width).add(kit.text(words, kit.plain, width)).add(flow(buttons, width), 8)
        return kit.card(content, self.width, kit.colors.danger if failure else None)

    def _ending(self, ending: str) -> Sheet:
        kit, desk, width = self.kit, self._desk, self.width - 28
        title = kit.prose._replace(size=kit.size + 6, color=kit.colors.accent, italic=True)
        buttons = [
            kit.button("Begin again", desk.begin_again, width),
            kit.button("Play on", desk.play_on, width),
        ]
        content = Sheet(width)
        for part in (kit.label("The End", title, width), kit.text(ending, kit.prose, width - 30)):
            content.add(centred(part, width), 8)
        return kit.card(content.add(centred(row(buttons), width), 16).padded(0, 10), self.width)

    def _tools(self) -> Sheet:
        kit, desk = self.kit, self._desk
        status, swipes = desk.reading.status, []
        index, count = status.variants.index, status.variants.count
        if count > 1:
            swipes = [
                kit.arrow("left", partial(desk.swipe, -1), "Previous reply", index > 0),
                kit.label(f"{index + 1} / {count}", kit.quiet, 99),
                kit.arrow("right", partial(desk.swipe, 1), "Next reply", index + 1 < count),
            ]
        tools = []
        if status.ending is None:
            tools.append(kit.tool("Continue", partial(desk.move, Story.go_on), "more"))
        if any(step.kind == "turn" for step in desk.reading.steps):
            tools.append(kit.tool("Regenerate", desk.regenerate, "again"))
        if desk.reading.steps[-1].depth:
            tools.append(kit.tool("Undo", desk.undo, "undo"))
        left = row(swipes, 0) if swipes else Sheet(1)
        return apart(left, row(tools, 2), self.width)


def actions(kit: Kit, desk: Desk, offered: list[ActionView], width: int) -> Sheet:
    plain = [
        kit.button(a.label, partial(desk.act, a.id), width) for a in offered if a.choices is None
    ]
    sheet = Sheet(width).add(flow(plain, width, 8, 8))
    style = kit.value._replace(color=kit.colors.soft)
    choosing = [(a, kit.text(a.label, style, width // 3)) for a in offered if a.choices]
    indent = max((label.width + 14 for _, label in choosing), default=0)
    for action, label in choosing:
        buttons = [
            kit.button(
                name,
                partial(desk.act, action.id, choice),
                width - indent,
                f"{action.label}: {name}",
            )
            for choice, name in zip(action.choices or (), action.choice_names, strict=True)
        ]
        sheet.add(
            Sheet(width).put(label, 0, 7).put(flow(buttons, width - indent, 8, 8), indent, 0), 8
        )
    return sheet


def _short(value: Value) -> str:
    text = ("yes" if value else "no") if isinstance(value, bool) else as_text(value) or "–"
    return text if len(text) <= 60 else f"{text[:59]}…"
