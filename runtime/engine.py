"""Inputs and replies to steps. Every function here is pure, apart from the new steps' ids."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .. import rules
from ..audio import follow
from ..directives import Reply, parse_reply
from ..rules import Findings, Log, Outcome, Rulebook
from ..rules.happenings import Called
from ..spec.effects import Refusal, Stage
from ..spec.evaluate import Scope, evaluate, holds
from ..spec.keywords import fold
from ..spec.macros import expand
from ..spec.problems import did_you_mean
from ..spec.state import Cause, State
from ..spec.values import BadValueError, Value, as_text, same, whole
from ..spec.world import Action, Greeting, World
from .cast import cast_of
from .errors import RefusedError
from .line import Line
from .steps import (
    SNAPSHOT_EVERY,
    Act,
    Adapt,
    Greet,
    Input,
    Keep,
    Narration,
    PlayOn,
    Revise,
    Ruling,
    Set,
    Setup,
    Step,
    StepKind,
    Tell,
    Wait,
    new_id,
    typed_in,
)
from .unjudged import tell_unjudged

_SENTENCE_ENDS = tuple('.!?…"”*_)。！？」』')
_PLAYING_ON = "The story had ended, and the player chooses to play on. Tell what comes after."


class Engine:
    """A world as one story plays it."""

    def __init__(self, world: World, setup: Setup, log: Log | None = None) -> None:
        self.world = world
        self._log = log
        self.rulebook = Rulebook(world)
        self.greetings = world.greetings or (Greeting(text=""),)
        self._partly_hidden = {
            id: variable
            for id, variable in world.variables.items()
            if variable.player != "hidden"
            and any(field.player == "hidden" for field in variable.fields.values())
        }
        self._last_read: tuple[str, Reply] | None = None
        self.set_up(setup)

    def set_up(self, setup: Setup) -> None:
        self.setup = setup
        self.cast = cast_of(self.world, setup.persona)

    def greet(self, index: int, replayed: Sequence[Step] = (), edited: str | None = None) -> Line:
        """Open with a greeting. Its macros expand last, so they see what the player has set."""
        greeting = self.greetings[index]
        narration = Narration((greeting.text if edited is None else edited,))
        reply = self.read(narration)
        seed, version = self.setup.seed, self.setup.version
        state = State(seed, version=version, greeting=index, messages=int(bool(reply.text)))
        outcome = self._outcome(state)
        rules.begin(outcome, greeting.start | self.setup.start, reply.effects)
        remembered = outcome.state.scope("greeting")
        memory = dict(remembered.memory)
        if edited is None:
            expand(reply.text, remembered, self.cast)
            outcome.put("memory", (), remembered.memory)
        opening = self._add(None, outcome, "greeting", [Greet(index)], narration=narration)
        line = self.replay(opening, replayed)

        def expanded(text: str) -> str:
            scope = replace(line.state.scope("greeting"), memory=dict(memory))
            return expand(text, scope, self.cast).strip() if edited is None else text

        staged = [replace(s, at=len(expanded(reply.text[: s.at]))) for s in opening.head.staged]
        step = replace(opening.head, text=expanded(reply.text), staged=tuple(staged))
        return Line.of([step, *line.since(1)])

    def start_turn(self, line: Line, inputs: Sequence[Input]) -> Outcome:
        """The part of a turn that comes before the model. Nothing of it is kept until the rest."""
        outcome = self._outcome(line.state)
        rules.start_turn(outcome, typed_in(inputs))
        return outcome

    def finish_turn(
        self, line: Line, inputs: Sequence[Input], narration: Narration, family: str | None = None
    ) -> Line:
        return self.settle(line, self.start_turn(line, inputs), inputs, narration, family)

    def settle(
        self,
        line: Line,
        outcome: Outcome,
        inputs: Sequence[Input],
        narration: Narration,
        family: str | None = None,
    ) -> Line:
        """The rest of a turn that `start_turn` began. It uses up the outcome."""
        prompted, reply = narration.prompted, self.read(narration)
        for id in prompted.woken:
            outcome.put("woken", (id,), outcome.state.messages)
        if prompted.memory is not None:
            outcome.put("memory", (), prompted.memory)
        outcome.refused += prompted.refused
        if narration.ruling is None and reply.text and self.world.statements:
            tell_unjudged(outcome, line.latest_reply().head)
        findings = _findings(line, narration.ruling)
        rules.finish_turn(outcome, typed_in(inputs), reply.text, reply.effects, findings)
        told = {"narration": narration, "text": reply.text}
        return self._add(line, outcome, "turn", inputs, family, **told)

    def read(self, narration: Narration) -> Reply:
        """Each part is parsed alone, so a directive cut off in one cannot swallow the next."""
        text, effects = "", []
        for number, part in enumerate(narration.parts):
            last = self._last_read
            reply = last[1] if last and last[0] == part else parse_reply(part, self.world)
            if number >= narration.rewritten:
                text = join_prose(text, whole(reply.text))
            before = max(len(text) - len(reply.text), 0)
            effects += [
                replace(effect, at=effect.at + before) if isinstance(effect, Stage) else effect
                for effect in reply.effects
            ]
        return Reply(text, tuple(effects))

    def has_read(self, raw: str, reply: Reply) -> None:
        """A reply that was parsed as it streamed need not be parsed again."""
        self._last_read = raw, reply

    def take(self, line: Line, input: Input) -> Line:
        """A step that needs no model."""
        outcome = self._outcome(line.state)
        match input:
            case Act():
                if (choice := self._allow(input, line.state)) is not input.choice:
                    input = replace(input, choice=choice)
                rules.act(outcome, input.action, input.choice)
                label = self.label(input.action, line.state)
                if not isinstance(input.choice, dict | None):
                    chosen = self.world.choice_name(input.action, input.choice)
                    label = f"{label.rstrip('.…: ')}: {chosen}"
                return self._add(line, outcome, "action", [input], label=label)
            case Set(values, forced):
                rules.write_for_player(outcome, values, forced)
                if outcome.refused and not outcome.changes:
                    raise RefusedError(outcome.refused[0])
            case Tell(text):
                outcome.tell(text, Cause("player"))
            case Revise(step):
                if not line.up_to(step):
                    raise RefusedError(Refusal("The edit", "not-possible", "its message is gone"))
            case PlayOn() if line.state.ending is not None:
                outcome.put("ending", (), None, Cause("player"))
                outcome.tell(_PLAYING_ON, Cause("player"))
            case Adapt() if outcome.changes:
                pass
            case Keep(values):
                rules.carry_over(outcome, values)
                if self.setup.version:  # They may have been kept in an older version of the world.
                    rules.adapt(outcome, self.setup.version)
            case Wait(seconds) if line.state.next_timer():
                rules.pass_time(outcome, seconds)
            case _:
                return line
        return self._add(line, outcome, "other", [input])

    def adapted(self, line: Line) -> Line:
        """The line, with one more step if its state is from another version of the world."""
        return line if line.state.version == self.setup.version else self.take(line, Adapt())

    def replay(self, line: Line, steps: Sequence[Step]) -> Line:
        """Do again, on another variant, what was done since a reply."""
        line = self.adapted(line)
        for step in steps:
            try:
                line = self.take(line, step.inputs[0])
            except RefusedError as error:
                # It stays in the line, doing nothing, for the next variant to try.
                outcome = self._outcome(line.state)
                outcome.refused.append(error.refusal)
                line = self._add(line, outcome, "other", step.inputs)
        return line

    def keep(self, line: Line, left: Line, variant: Step | None = None) -> Line:
        """Bring along `keep` variables that changed on the line left, and not in the variant."""
        line = self.adapted(line)
        kept = {id for id, variable in self.world.variables.items() if variable.keep}
        if kept:
            kept &= _written(left.since(max(left.shared_with(line), 1)))
            kept -= _written([variant] if variant else [])
        old, new = left.state.variables, line.state.variables
        values = {id: old[id] for id in sorted(kept) if not same(old[id], new[id])}
        return self.take(line, Keep(values)) if values else line

    def choices(self, action: Action, state: State) -> list[Value] | None:
        if action.choose is None:
            return self.world.exits(action, state)
        try:
            options = evaluate(action.choose.tree, self._for_buttons(state))
        except BadValueError:
            return []
        return list(options) if isinstance(options, list | dict) else []

    def _new_id(self) -> str:
        return new_id()

    def _outcome(self, state: State) -> Outcome:
        outcome = Outcome(self.rulebook, state, self.cast, self._log)
        if state.version != self.setup.version:
            rules.adapt(outcome, self.setup.version)
        return outcome

    def _for_buttons(self, state: State) -> Scope:
        """Without hidden fields. A world that names a hidden variable here means to show it."""
        seen = {
            id: variable.seen_by("player", state.variables.get(id))
            for id, variable in self._partly_hidden.items()
        }
        scope = state.scope("buttons")
        scope.variables = state.variables | seen
        return scope

    def offers(self, action: Action, state: State) -> bool:
        return holds(action.condition, state.scope("action")) and self.choices(action, state) != []

    def label(self, id: str, state: State) -> str:
        action = self.world.actions.get(id)
        if not (action and action.label):
            return id.replace("_", " ")
        if "{{" not in action.label:
            return action.label.strip()
        return expand(action.label, self._for_buttons(state), self.cast).strip()

    def _allow(self, act: Act, state: State) -> Value:
        """The choice as the world spells it, if the action can be taken."""

        def refused(code: str, reason: str) -> RefusedError:
            return RefusedError(Refusal(f"The action '{act.action}'", code, reason))

        action = self.world.actions.get(act.action)
        if action is None:
            if self.rulebook.woken_by(Called("action", act.action)):
                return act.choice
            hint = did_you_mean(act.action, self.world.actions).lower().rstrip("?")
            raise refused("unknown-action", "there is no such action" + (hint and f" ({hint}?)"))
        is_met = holds(action.condition, state.scope("action"))
        if (options := self.choices(action, state) if is_met else []) == []:
            raise refused("not-offered", "it is not possible just now")
        if options is None:
            # A world's own interface may send details with any action.
            return act.choice if isinstance(act.choice, dict) else None
        folded = fold(as_text(act.choice))
        for option in options:
            if option == act.choice or fold(as_text(option)) == folded:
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
        id, depth = self._new_id(), line.head.depth + 1 if line else 0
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
            staged=tuple(outcome.staged),
            channels=tuple(outcome.channels),
            snapshot=outcome.state if depth % SNAPSHOT_EVERY == 0 else None,
            **told,
        )
        return Line(step, line, outcome.state)


def asks_for_turn(step: Step, state: State) -> bool:
    """Whether the narrator is to follow this step, which led to this state.

    One such turn cannot ask for another, except an epilogue, or the narrator might never stop.
    """
    if not state.narrate:
        return False
    changed = {change.part for change in step.changes}
    asked = step.kind == "action" or "ending" in changed
    return asked or (bool(step.inputs) and "narrate" in changed)


def join_prose(before: str, after: str) -> str:
    """Go on in the same sentence if it was cut off, and in a new paragraph if it was not."""
    if not before or not after:
        return before or after
    if before.endswith(_SENTENCE_ENDS):
        return f"{before}\n\n{after}"
    unspaced = before[-1] >= "\u2e80" and not "\uac00" <= before[-1] <= "\ud7ff"
    return before + ("" if unspaced or after[0] in ",.;:!?" else " ") + after.lstrip()


def _findings(line: Line, ruling: Ruling | None) -> Findings | None:
    if ruling is None:
        return None
    since = line.since(len(line.latest_reply())) if ruling.writes else ()
    earlier = [change for step in since if step.kind == "action" for change in step.changes]
    return Findings(ruling.writes, ruling.shown, earlier)


def _written(steps: Sequence[Step]) -> set[str]:
    return {
        change.path[0] for step in steps for change in step.changes if change.part == "variables"
    }
