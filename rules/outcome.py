"""One step as it is worked out: the state so far, and a record of how it got there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..spec.dice import Dice
from ..spec.effects import Cue, Refusal, Signal, Stage, Write
from ..spec.evaluate import Scope
from ..spec.macros import Expansion
from ..spec.paths import Path
from ..spec.patterns import SlowPatternError
from ..spec.rule import NoticeStyle
from ..spec.state import ENGINE, Cause, Change, State
from ..spec.values import BadValueError, Value, as_json, same, whole
from ..spec.variables import Audience
from .happenings import Changed, Happening
from .limits import ForbiddenError, Limits
from .log import Log
from .rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    style: NoticeStyle = "info"
    # Raised before the narrator answered.
    early: bool = False
    title: str = ""
    image: str = ""


class Outcome:
    """The state only moves through `put`, so replaying `changes` always gives `state`."""

    def __init__(
        self, rulebook: Rulebook, state: State, cast: Mapping[str, str], log: Log | None = None
    ) -> None:
        self.rulebook = rulebook
        self.world = rulebook.world
        self.cast = cast
        self.log = log
        self.state = state
        self.dice = Dice(state.seed, state.draws)
        self.choice: Value = None
        self.event: Value = None
        self.changes: list[Change] = []
        self.fired: list[str] = []
        self.notices: list[Notice] = []
        self.refused: list[Refusal] = []
        self.cues: list[tuple[Cue, Cause]] = []
        self.staged: list[Stage] = []
        self.channels: list[Signal] = []
        # What has happened that no rule has looked at yet.
        self.happenings: list[Happening] = []

    def scope(self) -> Scope:
        state = self.state
        memory = state.memory.copy()
        return Scope(
            state.variables, self.dice, state.turn, self.choice, state.greeting, self.event, memory
        )

    def expand(self, text: str) -> str:
        if "{{" not in text:
            return text.strip()
        scope = self.scope()
        expanded = (expansion := Expansion(scope, self.cast)).of(text).strip()
        if expansion.cut_because:
            self.refuse("A macro in a rule", "too-large", expansion.cut_because)
        self.put("memory", (), scope.memory)
        return expanded

    def count_draws(self) -> None:
        if self.dice.draws != self.state.draws:
            self.put("draws", (), self.dice.draws)

    def put(self, part: str, path: Path, new: Any, cause: Cause = ENGINE) -> None:
        old = self.state.read(part, path) if path else getattr(self.state, part)
        if old is new or same(old, new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            changes = [Change(part, *found, cause) for found in _differences(path, old, new)]
        else:
            changes = [Change(part, path, old, new, cause)]
        self.state = self.state.after(changes)
        self.changes += changes

    def tell(self, note: str, cause: Cause = ENGINE) -> None:
        """Leave a note for the next prompt."""
        if note and note not in self.state.notes:
            self.put("notes", (), [*self.state.notes, note], cause)

    def write(
        self, write: Write, cause: Cause, writer: Audience | None = None, since: State | None = None
    ) -> Refusal | None:
        """Change a variable within its limits, or say why not."""
        id = write.path[0]
        if id not in self.world.variables:
            return self.refuse(write.source, "unknown-variable", f"no variable is called '{id}'")
        before = self.state.variables.get(id)
        limits = Limits(self.world.variables[id], writer, since and since.variables.get(id))
        try:
            after = limits.apply(write, before)
        except BadValueError as error:
            code = "no-access" if isinstance(error, ForbiddenError) else "bad-value"
            return self.refuse(write.source, code, str(error))
        if not same(before, after):
            self.put("variables", (id,), after, cause)
            self.happenings.append(Changed(id, before, after))
        return None

    def set(
        self, values: Mapping[str, Value], cause: Cause, writer: Audience | None = None
    ) -> None:
        """Set variables, or paths in them, by the ids or names that a person wrote."""
        for written, value in values.items():
            source = f"{written} = {as_json(value)[:60]}"
            self.write(Write(self.world.path_to(written), "set", value, source), cause, writer)

    def cue(self, cue: Cue, cause: Cause) -> Refusal | None:
        """Queue a cue if its tracks exist, and for a directive, are the narrator's to play."""
        stops_all = (cue.action, cue.track) == ("stop", "all")
        for id in filter(None, (None if stops_all else cue.track, cue.chain)):
            track = self.world.audio.tracks.get(id)
            if track is None or (cause.kind == "directive" and not track.ai):
                return self.refuse(cue.source, "unknown-track", f"no track is called '{id}'")
        self.cues.append((cue, cause))
        return None

    def refuse(self, source: str, code: str, reason: str) -> Refusal:
        self.refused.append(Refusal(whole(source), code, whole(reason)))
        return self.refused[-1]

    def note_slow(self, error: SlowPatternError) -> None:
        self.refuse("A keyword", "slow-pattern", str(error))


def _differences(path: Path, old: Any, new: Any) -> Iterator[tuple[Path, Any, Any]]:
    """The narrowest changes, so that one field's change does not store its whole object."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if old.get(key) is not new.get(key):
                yield from _differences((*path, key), old.get(key), new.get(key))
    elif not same(old, new):
        yield path, old, new
