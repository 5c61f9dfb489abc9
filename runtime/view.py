"""The one gate between a story and those who watch it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..audio import mix
from ..rules import Notice
from ..spec.effects import Cue
from ..spec.evaluate import holds
from ..spec.macros import expand
from ..spec.state import State
from .asking import refused
from .display import pieces, speaker
from .engine import Engine
from .events import (
    ActionView,
    BackgroundView,
    CanonStatus,
    ChannelView,
    Checkpoint,
    CreatorDetail,
    Draft,
    EntryView,
    Failure,
    InterfaceView,
    NoticeView,
    Piece,
    Revision,
    Spoken,
    Status,
    StepView,
    TrackView,
    Variants,
    WorldView,
)
from .line import Line
from .rewording import revisions
from .shown import Role
from .state_view import StateView
from .steps import Input, Revise, Say, Step


class Standing(NamedTuple):
    """Where a story stands, with nothing hidden."""

    line: Line
    variants: Variants
    pending: list[Say]
    checkpoints: list[Checkpoint]
    draft: Draft | None = None
    failure: Failure | None = None
    canon: CanonStatus = CanonStatus()


def notice_view(notice: Notice) -> NoticeView:
    return NoticeView.model_validate(notice, from_attributes=True)


def _spoken(input: Input, label: str = "") -> Spoken:
    text = input.text if isinstance(input, Say) else label
    return Spoken(author=input.author, speaker=input.speaker, text=text)


def _for_the_invited(standing: Standing) -> Standing:
    """A failure's own words may name the address of a model."""
    failure = standing.failure and Failure(
        code="unanswered", message="The narrator did not answer."
    )
    canon = standing.canon.model_copy(update={"flags": [], "troubles": [], "drawing": []})
    return standing._replace(checkpoints=[], failure=failure, canon=canon)


def _without(view: StepView, reworded: set[tuple[str, str]]) -> StepView:
    """Only the host can take back a deletion or a rewording, so only they get the old words."""
    gone: dict[str, Any] = {}
    if (view.id, "said") in reworded:
        gone |= {"said": "", "said_pieces": None, "spoken": []}
    if (view.id, "text") in reworded:
        gone |= {"text": "", "pieces": None}
    if view.revision and (view.revision.step, view.revision.part) in reworded:
        gone["revision"] = view.revision.model_copy(update={"text": "", "pieces": None})
    return view.model_copy(update=gone) if gone else view


@dataclass(frozen=True, slots=True)
class View:
    """Players get no hidden value, no rule's name, and no raw reply."""

    engine: Engine
    role: Role
    # The host's note, checkpoints and dealings with models are not for those whom they invite.
    hosting: bool = True
    _shown: list[Any] = field(default_factory=list, init=False, compare=False)

    @property
    def state(self) -> StateView:
        return StateView(self.engine.world, self.role)

    def world(self, id: str, state: State) -> WorldView:
        world, cast = self.engine.world, self.engine.cast
        tracks = {
            id: TrackView.model_validate(track, from_attributes=True)
            for id, track in world.audio.tracks.items()
        }
        entries = [
            EntryView(id=id, name=entry.name, text=entry.text)
            for id, entry in world.entries.items()
            if entry.player == "read"
        ]
        return WorldView(
            id=id,
            version=self.engine.setup.version,
            player=cast["user"],
            character=cast["char"],
            cover=world.cover,
            greetings=len(self.engine.greetings),
            panels=self.state.panels(state),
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

    def steps(self, line: Line, first: int, end: int | None = None) -> list[StepView]:
        """Those whose depth is from `first` up to `end`."""
        views, later, state = [], 0, line.state
        reworded: set[tuple[str, str]] = set()
        for step in reversed(line.since(first)):
            if end is None or step.depth < end:
                view = self._step(step, later, state)
                views.append(view if self.hosting else _without(view, reworded))
            if not self.hosting:
                reworded.update((each.step, each.part) for each in revisions([step]))
            later += bool(step.text) + bool(step.said)
        return views[::-1]

    def steps_before(self, line: Line, step: str, count: int) -> list[StepView]:
        if (found := line.up_to(step)) is None:
            raise refused("Reading back", "that step is not on the story's line")
        return self.steps(line, found.head.depth - count, found.head.depth)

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
            depth=step.depth,
            kind=step.kind,
            said=step.label or step.said,
            spoken=[
                _spoken(input, step.label)
                for input in step.inputs
                if input.speaker and (step.label or isinstance(input, Say))
            ],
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
            changes=[] if step.kind == "greeting" else self.state.changes(step),
            usage=step.narration.usage if step.narration and self.hosting else None,
            detail=detail if self.role == "creator" else None,
        )

    def cue(self, cue: Cue) -> Cue:
        """Without its source, which may name a rule."""
        return Cue(cue.track, cue.action, cue.volume, cue.fade, cue.chain)

    def status(self, standing: Standing) -> Status:
        engine, state = self.engine, standing.line.state
        standing = standing if self.hosting else _for_the_invited(standing)
        return Status(
            turn=state.turn,
            **self._of_state(state),
            checkpoints=standing.checkpoints,
            ending=state.ending,
            note=engine.setup.note if self.hosting else "",
            persona=engine.setup.persona,
            variants=standing.variants,
            pending=[say.text for say in standing.pending],
            waiting=list(map(_spoken, standing.pending)),
            unanswered=standing.draft is None and (bool(standing.pending) or state.narrate),
            draft=standing.draft,
            failure=standing.failure,
            canon=standing.canon,
        )

    def _of_state(self, state: State) -> dict[str, Any]:
        """A turn sends several updates, and only its last has another state."""
        if not self._shown or self._shown[0] is not state:
            engine = self.engine
            actions = [
                ActionView(
                    id=id,
                    label=engine.label(id, state),
                    choices=(choices := engine.choices(action, state)),
                    choice_names=[engine.world.choice_name(id, choice) for choice in choices or ()],
                )
                for id, action in engine.world.actions.items()
                if engine.offers(action, state)
            ]
            parts: dict[str, Any] = {"variables": self.state.variables(state), "actions": actions}
            parts |= {"mix": mix(engine.world, state), "background": self._background(state)}
            self._shown[:] = state, parts
        return self._shown[1]

    def _background(self, state: State) -> BackgroundView | None:
        backgrounds = self.engine.world.backgrounds
        defaults = (
            background
            for id, background in backgrounds.items()
            if background.default and holds(background.condition, state.scope(id))
        )
        shown = backgrounds.get(state.background or "") or next(defaults, None)
        return shown and BackgroundView.model_validate(shown, from_attributes=True)
