"""A step's prompt, built again from what the step kept, and what it shares with the one before."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from os.path import commonprefix

from ...spec.state import State
from ..cast import cast_of
from ..engine import Engine
from ..line import Line
from ..models.model import ContextFullError
from ..prompt import Moment, Prompt, PromptBuilder
from ..prompt.tokens import count_tokens
from ..steps import Setup, Step
from .model import PromptTrace, SectionTrace


class Prompts:
    """Of steps that were made with one version of a world. It takes the engine for its own."""

    def __init__(self, engine: Engine, noted: Mapping[str, str]) -> None:
        """`noted` has the texts of the story's summaries and pins."""
        self._engine, self._noted = engine, noted

    @cached_property
    def _builder(self) -> PromptBuilder:
        return PromptBuilder(self._engine)

    def again(self, setup: Setup, line: Line) -> tuple[Prompt | None, State]:
        """The prompt of the line's head, if it had one, and the state from which it was built."""
        engine, head, before = self._engine, line.head, line.earlier
        was = head.narration and head.narration.prompted
        if not (before and was and was.window):
            return None, line.state
        engine.set_up(replace(setup, version=line.state.version))
        then = datetime.fromtimestamp(was.at or 0)
        engine.cast = cast_of(engine.world, setup.persona, lambda: then)
        turn = engine.start_turn(before, head.inputs)
        moment = Moment(before, turn, head.said, "", was.move, was.at, was.wishes, was.revised)
        moment = moment._replace(party=was.party)
        if was.remembered:
            moment = moment._replace(memory=was.remembered.with_texts(self._noted))
        try:
            prompt = self._builder.build(moment, was.window.room, was.model, was.directives)
        except ContextFullError:
            return None, turn.state
        return prompt, turn.state


def prompt_trace(prompt: Prompt, before: Prompt | None, step: Step) -> PromptTrace:
    pieces, earlier = _laid_out(prompt), _laid_out(before) if before else []
    left = len(commonprefix(["".join(pieces), "".join(earlier)]))
    sections = []
    for section, piece in zip(prompt.sections, pieces, strict=True):
        kind, role, text, entries = section
        reused = min(max(left - (len(piece) - len(text)), 0), len(text))
        counts = {"tokens": count_tokens(text), "reused": reused}
        sections.append(SectionTrace(kind=kind, role=role, text=text, entries=[*entries], **counts))
        left -= len(piece)
    assert prompt.prompted.window and step.narration
    return PromptTrace(
        model=prompt.prompted.model,
        sections=sections,
        tokens=prompt.tokens,
        room=prompt.prompted.window.room,
        reused_tokens=sum(count_tokens(s.text[: s.reused]) for s in sections if s.reused),
        usage=step.narration.usage,
    )


def _laid_out(prompt: Prompt) -> list[str]:
    """Each section after what parts it from the one before, as a chat template would have it."""
    pieces, role = [], None
    for section in prompt.sections:
        pieces.append(("\n\n" if section.role == role else f"\0{section.role}\0") + section.text)
        role = section.role
    return pieces
