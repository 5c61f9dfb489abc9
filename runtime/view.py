"""The one gate between a story and those who watch it."""

from dataclasses import dataclass
from typing import Literal

from ..audio import mix
from ..rules import Notice
from ..spec.effects import Cue
from ..spec.paths import Path
from ..spec.state import State
from ..spec.values import Value, same
from ..spec.variables import Variable
from .engine import Engine
from .events import (
    ActionView,
    ChangeView,
    CreatorDetail,
    Draft,
    Failure,
    NoticeView,
    Status,
    StepView,
    TrackView,
    VariableView,
    Variants,
    WorldView,
)
from .line import Line
from .steps import Step

Role = Literal["player", "creator"]

_SHOWN_AS = {"number": "counter", "flag": "flag", "list": "list"}


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a story stands, with nothing hidden."""

    line: Line
    variants: Variants
    pending: list[str]
    draft: Draft | None
    failure: Failure | None


def notice_view(notice: Notice) -> NoticeView:
    return NoticeView(text=notice.text, style=notice.style, early=notice.early)


@dataclass(frozen=True, slots=True)
class View:
    """Players get no hidden value, no rule's name, and no raw reply."""

    engine: Engine
    role: Role

    def world(self) -> WorldView:
        world = self.engine.world
        tracks = {
            id: TrackView.model_validate(track, from_attributes=True)
            for id, track in world.audio.tracks.items()
        }
        return WorldView(
            name=world.name,
            description=world.description,
            language=world.language,
            accent=world.theme.accent,
            font=world.theme.font,
            tracks=tracks,
        )

    def step(self, step: Step) -> StepView:
        raw = "\n".join(step.narration.parts) if step.narration else ""
        detail = CreatorDetail(raw=raw, fired=list(step.fired), refused=list(step.refused))
        return StepView(
            id=step.id,
            kind=step.kind,
            said=step.label or step.said,
            text=step.text,
            speaker=step.speaker,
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
            ending=state.ending,
            variants=standing.variants,
            pending=standing.pending,
            unanswered=standing.draft is None and (bool(standing.pending) or state.narrate),
            draft=standing.draft,
            failure=standing.failure,
        )

    def _seen(self, variable: Variable, value: Value, inner: Path = ()) -> Value:
        return value if self.role == "creator" else variable.seen_by("player", value, inner)

    def _variables(self, state: State) -> list[VariableView]:
        return [
            VariableView.model_validate(
                {
                    **{key: getattr(variable, key) for key in ("icon", "color", "min", "max")},
                    "id": id,
                    "name": _name(id, variable),
                    "show": variable.show or _SHOWN_AS.get(variable.type or "", "text"),
                    "value": value,
                }
            )
            for id, variable in self.engine.world.variables.items()
            if (value := self._seen(variable, state.variables.get(id))) is not None
        ]

    def _changes(self, step: Step) -> list[ChangeView]:
        net: dict[Path, tuple[Value, Value]] = {}
        for change in step.changes:
            if change.part == "variables":
                net[change.path] = (net.get(change.path, (change.old,))[0], change.new)
        views = []
        for (id, *inner), values in net.items():
            variable = self.engine.world.variables[id]
            old, new = (self._seen(variable, value, tuple(inner)) for value in values)
            if variable.show != "none" and not same(old, new):
                label = " · ".join([_name(id, variable), *inner])
                views.append(ChangeView(variable=id, label=label, old=old, new=new))
        return views


def _name(id: str, variable: Variable) -> str:
    return variable.name or id[:1].upper() + id[1:].replace("_", " ")
