"""The one gate between a story and those who watch it."""

from dataclasses import dataclass
from typing import Any, Literal

from ..audio import mix
from ..rules import Notice
from ..spec.effects import Cue
from ..spec.evaluate import holds
from ..spec.macros import expand
from ..spec.paths import Path
from ..spec.state import State
from ..spec.values import Value, same
from ..spec.variables import Variable
from .display import pieces, speaker
from .engine import Engine
from .events import (
    ActionView,
    BackgroundView,
    ChangeView,
    ChannelView,
    Checkpoint,
    CreatorDetail,
    Draft,
    EntryView,
    Failure,
    InterfaceView,
    NoticeView,
    PanelView,
    Piece,
    Revision,
    Status,
    StepView,
    TrackView,
    VariableView,
    Variants,
    WorldView,
)
from .line import Line
from .steps import Revise, Step

Role = Literal["player", "creator"]

_SHOWN_AS = {"number": "counter", "flag": "flag", "list": "list"}


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a story stands, with nothing hidden."""

    line: Line
    variants: Variants
    pending: list[str]
    checkpoints: list[Checkpoint]
    draft: Draft | None = None
    failure: Failure | None = None


def notice_view(notice: Notice) -> NoticeView:
    return NoticeView.model_validate(notice, from_attributes=True)


@dataclass(frozen=True, slots=True)
class View:
    """Players get no hidden value, no rule's name, and no raw reply."""

    engine: Engine
    role: Role

    def world(self, id: str, state: State) -> WorldView:
        world, cast = self.engine.world, self.engine.cast
        tracks = {
            id: TrackView.model_validate(track, from_attributes=True)
            for id, track in world.audio.tracks.items()
        }
        seen = {variable.id for variable in self._variables(state)} | {""}
        panels = [
            PanelView.model_validate(panel, from_attributes=True)
            for panel in world.panels
            if panel.variable in seen
        ]
        entries = [
            EntryView(id=id, name=entry.name, text=entry.text)
            for id, entry in world.entries.items()
            if entry.player == "read"
        ]
        return WorldView(
            id=id,
            player=cast["user"],
            character=cast["char"],
            cover=world.cover,
            greetings=len(self.engine.greetings),
            panels=panels,
            ui=world.ui and InterfaceView(entry=world.ui.entry, files=world.ui.files),
            entries=entries,
            images={id: picture.source for id, picture in world.images.items()},
            name=world.name,
            description=world.description,
            language=world.language,
            accent=world.theme.accent,
            font=world.theme.font,
            tracks=tracks,
        )

    def steps(self, line: Line, first: int = 0) -> list[StepView]:
        views, later = [], 0
        for step in reversed(line.since(first)):
            views.append(self._step(step, later, line.state))
            later += bool(step.text) + bool(step.said)
        return views[::-1]

    def _step(self, step: Step, later: int, state: State) -> StepView:
        """`later` is how many messages follow it, which a world's rewrites may go by."""
        world = self.engine.world

        def shown(text: str, of: Any, depth: int = later) -> list[Piece] | None:
            def macros(text: str) -> str:
                return expand(text, state.scope("screen"), self.engine.cast)

            staged = step.staged if of == "narrator" else ()
            return pieces(world, text, of, staged, depth, macros) if text or staged else None

        revision = None
        if step.inputs and isinstance(revise := step.inputs[0], Revise) and not step.refused:
            new = shown(revise.text, "player" if revise.part == "said" else "narrator")
            revision = Revision(step=revise.step, part=revise.part, text=revise.text, pieces=new)
        name, portrait = speaker(world, step.staged) if step.narrated else ("", "")
        raw = "\n".join(step.narration.parts) if step.narration else ""
        detail = CreatorDetail(raw=raw, fired=list(step.fired), refused=list(step.refused))
        return StepView(
            id=step.id,
            kind=step.kind,
            said=step.label or step.said,
            text=step.text,
            said_pieces=shown(step.said, "player", later + 1),
            pieces=shown(step.text, "narrator"),
            speaker=name,
            portrait=portrait,
            inputs=[input.id for input in step.inputs],
            channels=[ChannelView(name=sent.name, text=sent.text) for sent in step.channels],
            revision=revision,
            finish=step.narration.finish if step.narration else "",
            notices=list(map(notice_view, step.notices)),
            changes=[] if step.kind == "greeting" else self._changes(step),
            detail=detail if self.role == "creator" else None,
        )

    def cue(self, cue: Cue) -> Cue:
        """Without its source, which may name a rule."""
        return Cue(cue.track, cue.action, cue.volume, cue.fade, cue.chain)

    def status(self, standing: Standing) -> Status:
        engine, state = self.engine, standing.line.state
        actions = [
            ActionView(id=id, label=engine.label(id, state), choices=engine.choices(action, state))
            for id, action in engine.world.actions.items()
            if engine.offers(action, state)
        ]
        return Status(
            turn=state.turn,
            variables=self._variables(state),
            actions=actions,
            mix=mix(engine.world, state),
            background=self._background(state),
            checkpoints=standing.checkpoints,
            ending=state.ending,
            variants=standing.variants,
            pending=standing.pending,
            unanswered=standing.draft is None and (bool(standing.pending) or state.narrate),
            draft=standing.draft,
            failure=standing.failure,
        )

    def _background(self, state: State) -> BackgroundView | None:
        backgrounds = self.engine.world.backgrounds
        defaults = (
            background
            for id, background in backgrounds.items()
            if background.default and holds(background.condition, state.scope(id))
        )
        shown = backgrounds.get(state.background or "") or next(defaults, None)
        return shown and BackgroundView.model_validate(shown, from_attributes=True)

    def _seen(self, variable: Variable, value: Value, inner: Path = ()) -> Value:
        return value if self.role == "creator" else variable.seen_by("player", value, inner)

    def _variables(self, state: State) -> list[VariableView]:
        return [
            VariableView.model_validate(
                {
                    **{key: getattr(variable, key) for key in ("icon", "color", "min", "max")},
                    "id": id,
                    "name": _name(id, variable),
                    "show": self._show(id, state),
                    "value": value,
                }
            )
            for id, variable in self.engine.world.variables.items()
            if (value := self._seen(variable, state.variables.get(id))) is not None
        ]

    def _show(self, id: str, state: State) -> str:
        world = self.engine.world
        variable = world.variables[id]
        if not world.is_active(id, state):
            return "none"
        return variable.show or _SHOWN_AS.get(variable.type or "", "text")

    def _changes(self, step: Step) -> list[ChangeView]:
        net: dict[Path, tuple[Value, Value]] = {}
        for change in step.changes:
            if change.part == "variables":
                net[change.path] = (net.get(change.path, (change.old,))[0], change.new)
        views = []
        for (id, *inner), values in net.items():
            variable = self.engine.world.variables[id]
            old, new = (self._seen(variable, value, tuple(inner)) for value in values)
            if not same(old, new):
                label, listed = " · ".join([_name(id, variable), *inner]), variable.show != "none"
                view = ChangeView(
                    variable=id, path=inner, label=label, listed=listed, old=old, new=new
                )
                views.append(view)
        return views


def _name(id: str, variable: Variable) -> str:
    return variable.name or id[:1].upper() + id[1:].replace("_", " ")
