"""Inputs and replies to steps. Every function here is pure, apart from the new steps' ids."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from .. import rules
from ..audio import follow
from ..directives import Reply, parse_reply
from ..rules import Outcome, Rulebook
from ..spec.effects import Refusal, Stage
from ..spec.evaluate import evaluate, holds
from ..spec.keywords import fold
from ..spec.macros import expand
from ..spec.problems import did_you_mean
from ..spec.state import State
from ..spec.triggers import Named
from ..spec.values import BadValueError, Value, as_text
from ..spec.world import Action, Greeting, World
from .errors import RefusedError
from .line import Line
from .steps import (
    SNAPSHOT_EVERY,
    Act,
    Greet,
    Input,
    Narration,
    Set,
    Setup,
    Step,
    StepKind,
    Wait,
    new_id,
    words_of,
)

_SENTENCE_ENDS = tuple('.!?…"”*_)。！？」』')


class Engine:
    """A world as one story plays it."""

    def __init__(self, world: World, setup: Setup) -> None:
        self.world = world
        self.setup = setup
        self.rulebook = Rulebook(world)
        self.greetings = world.greetings or (Greeting(text=""),)
        self.cast = {
            "user": setup.persona.name or world.player,
            "char": world.character,
            "persona": setup.persona.description,
        }

    def greet(self, index: int, replayed: Sequence[Step] = ()) -> Line:
        """Open with a greeting. Its macros expand last, so they see what the player has set."""
        greeting = self.greetings[index]
        reply = parse_reply(greeting.text, self.world)
        outcome = Outcome(self.rulebook, State(self.setup.seed), self.cast)
        rules.begin(outcome, greeting.start | self.setup.start, reply.effects)
        opening = self._add(None, outcome, "greeting", [Greet(index)])
        line = self.replay(opening, replayed)
        text = expand(reply.text, line.state.scope("greeting"), self.cast).strip()
        step = replace(opening.head, text=text, narration=Narration((greeting.text,)))
        return Line.of([step, *line.since(1)])

    def start_turn(self, line: Line, inputs: Sequence[Input]) -> Outcome:
        """The part of a turn that comes before the model. Nothing of it is kept until the rest."""
        outcome = Outcome(self.rulebook, line.state, self.cast)
        rules.start_turn(outcome, words_of(inputs))
        return outcome

    def finish_turn(
        self, line: Line, inputs: Sequence[Input], narration: Narration, family: str | None = None
    ) -> Line:
        outcome = self.start_turn(line, inputs)
        reply = self.read(narration)
        rules.finish_turn(outcome, words_of(inputs), reply.text, reply.effects)
        told = {"narration": narration, "text": reply.text}
        return self._add(line, outcome, "turn", inputs, family, **told)

    def read(self, narration: Narration) -> Reply:
        """Each part is parsed alone, so a directive cut off in one cannot swallow the next."""
        replies = [parse_reply(part, self.world) for part in narration.parts]
        text = reduce(join_prose, (reply.text for reply in replies[narration.rewritten :]))
        return Reply(text, tuple(effect for reply in replies for effect in reply.effects))

    def take(self, line: Line, input: Input) -> Line:
        """An action, a write or a wait: a step that needs no model."""
        outcome = Outcome(self.rulebook, line.state, self.cast)
        match input:
            case Act():
                input = replace(input, choice=self._allow(input, line.state))
                rules.act(outcome, input.action, input.choice)
                label = self.label(input.action, line.state)
                if input.choice is not None:
                    label = f"{label.rstrip('.…: ')}: {as_text(input.choice)}"
                return self._add(line, outcome, "action", [input], label=label)
            case Set(values):
                rules.write_for_player(outcome, values)
                if outcome.refused and not outcome.changes:
                    raise RefusedError(outcome.refused[0])
            case Wait(seconds) if line.state.next_timer():
                rules.pass_time(outcome, seconds)
            case _:
                return line
        return self._add(line, outcome, "other", [input])

    def replay(self, line: Line, steps: Sequence[Step]) -> Line:
        """Do again, on another variant, what was done since a reply, as far as it is allowed."""
        for step in steps:
            try:
                line = self.take(line, step.inputs[0])
            except RefusedError:
                continue
        return line

    def choices(self, action: Action, state: State) -> list[Value] | None:
        if action.choose is None:
            return None
        try:
            options = evaluate(action.choose.tree, state.scope("choose"))
        except BadValueError:
            return []
        return list(options) if isinstance(options, list | dict) else []

    def offers(self, action: Action, state: State) -> bool:
        return holds(action.condition, state.scope("action")) and self.choices(action, state) != []

    def label(self, id: str, state: State) -> str:
        action = self.world.actions.get(id)
        if not (action and action.label):
            return id.replace("_", " ")
        return expand(action.label, state.scope("label"), self.cast).strip()

    def _allow(self, act: Act, state: State) -> Value:
        """The choice as the world spells it, if the action can be taken."""

        def refused(code: str, reason: str) -> RefusedError:
            return RefusedError(Refusal(f"The action '{act.action}'", code, reason))

        action = self.world.actions.get(act.action)
        if action is None:
            if self.rulebook.woken_by(Named("action", act.action)):
                return act.choice
            hint = did_you_mean(act.action, self.world.actions).lower().rstrip("?")
            raise refused("unknown-action", "there is no such action" + (hint and f" ({hint}?)"))
        if not self.offers(action, state):
            raise refused("not-offered", "it is not possible just now")
        options = self.choices(action, state)
        if options is None:
            return None
        for option in options:
            if option == act.choice or fold(as_text(option)) == fold(as_text(act.choice)):
                return option
        raise refused("bad-choice", f"it needs one of these choices: {as_text(options)}")

    def _add(
        self,
        line: Line | None,
        outcome: Outcome,
        kind: StepKind,
        inputs: Sequence[Input],
        family: str | None = None,
        **told: Any,
    ) -> Line:
        for cue, cause in outcome.cues:
            outcome.put("loops", (), follow(self.world, outcome.state.loops, cue), cause)
        id, depth = new_id(), len(line or ())
        step = Step(
            id=id,
            parent=line.head.id if line else None,
            depth=depth,
            family=family or id,
            kind=kind,
            inputs=tuple(inputs),
            changes=tuple(outcome.changes),
            fired=tuple(outcome.fired),
            notices=tuple(outcome.notices),
            refused=tuple(outcome.refused),
            cues=tuple(cue for cue, _ in outcome.cues),
            snapshot=outcome.state if depth % SNAPSHOT_EVERY == 0 else None,
            **told,
        )
        return Line(step, line, outcome.state)


def join_prose(before: str, after: str) -> str:
    """Go on in the same sentence if it was cut off, and in a new paragraph if it was not."""
    if not before or not after:
        return before or after
    if before.endswith(_SENTENCE_ENDS):
        return f"{before}\n\n{after}"
    unspaced = before[-1] >= "\u2e80" and not "\uac00" <= before[-1] <= "\ud7ff"
    return before + ("" if unspaced or after[0] in ",.;:!?" else " ") + after.lstrip()


def _speaker(reply: Reply) -> str:
    named = (e.name for e in reply.effects if isinstance(e, Stage) and e.part == "speaker")
    return "" if (name := next(named, "")).lower() == "narrator" else name
