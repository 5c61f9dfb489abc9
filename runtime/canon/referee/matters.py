"""What there is to decide about a reply, and the writes that a decision comes to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ....directives import Reply
from ....spec.effects import Operation, Write
from ....spec.keywords import fold
from ....spec.macros import expand
from ....spec.panels import name_of
from ....spec.paths import Path, format_path
from ....spec.state import State
from ....spec.values import BadValueError, Kind, Value, as_json, convert, is_number, kind_of
from ....spec.variables import Settings, Variable
from ....spec.world import World

Move = Literal["rises", "falls", "becomes", "gains", "loses"]

_DEEPEST = 4
# A longer text is a document or a picture that an interface keeps, not a fact of the story.
LONGEST_TEXT = 300


@dataclass(frozen=True, slots=True)
class Matter:
    """One value that the narrator may change: a variable, or a field inside one."""

    path: Path
    kind: Kind
    value: Value
    settings: Settings
    # In words, from the variable inwards, such as ("Crew", "ada", "trust").
    names: tuple[str, ...]
    # Its own, or else that of the nearest object around it.
    guide: str

    @property
    def id(self) -> str:
        return format_path(self.path)

    @property
    def items(self) -> list[Value]:
        return self.value if isinstance(self.value, list) else []

    def write(self, move: Move, value: Value, quote: str) -> Write | None:
        """None if it is so already. Raises `BadValueError` if it makes no sense here."""
        if not (found := self._operation(move, value)):
            return None
        operation, value = found
        sign = {"add": "+", "subtract": "-"}.get(operation, f"{operation} ")
        source = f"[{self.id}: {sign}{as_json(value)}] “{' '.join(quote.split())[:200]}”"
        return Write(self.path, operation, value, source)

    def _operation(self, move: Move, value: Value) -> tuple[Operation, Value] | None:
        match self.kind, move:
            case "number", "rises" | "falls":
                amount = convert(value, "number")
                assert is_number(amount)
                return ("add" if move == "rises" else "subtract", abs(amount)) if amount else None
            case "number" | "flag" | "text", "becomes":
                value = self._allowed(convert(value, self.kind))
                return None if fold(as_json(value)) == fold(as_json(self.value)) else ("set", value)
            case "list", "gains" if name_of(value).strip():
                if self._held(value) is not None:
                    return None
                named = any(isinstance(item, dict) for item in self.items)
                return "push", {"name": value} if named else self._allowed(value)
            case "list", "loses":
                return None if (item := self._held(value)) is None else ("delete", item)
            case _:
                raise BadValueError(f"'{move}' does not apply to it")

    def _held(self, name: Value) -> Value:
        return next((i for i in self.items if fold(name_of(i)) == fold(name_of(name))), None)

    def _allowed(self, value: Value) -> Value:
        if not isinstance(value, str):
            return value
        if not (options := self.settings.options):
            return value.strip()[:LONGEST_TEXT]
        if found := next((option for option in options if fold(option) == fold(value)), None):
            return found
        raise BadValueError(f"{as_json(value)[:60]} is not one of its options")


def matters_in(
    world: World, state: State, cast: Mapping[str, str], reply: Reply
) -> Iterator[Matter]:
    """Those in play, less any that a directive in the reply has dealt with."""
    directed = [_folded(effect.path) for effect in reply.effects if isinstance(effect, Write)]

    def within(
        variable: Variable, path: Path, value: Value, names: tuple[str, ...], guide: str
    ) -> Iterator[Matter]:
        settings, access = variable.settings_at(path[1:]), variable.access("ai", path[1:])
        if access == "hidden" or _folded(path) in directed or len(path) > _DEEPEST:
            return
        name = settings.name if len(path) == 1 or format_path(path[1:]) in variable.fields else ""
        names, guide = (*names, name or path[-1].replace("_", " ")), settings.guide or guide
        if isinstance(value, dict):
            for key, part in value.items():
                yield from within(variable, (*path, key), part, names, guide)
        elif any(other[: len(path)] == _folded(path) for other in directed):
            return
        elif access == "write" and (kind := kind_of(value)) and _is_open(variable, value):
            guide = expand(guide, state.scope("referee"), cast).strip()
            yield Matter(path, kind, value, settings, names, guide)

    for id, variable in world.variables.items():
        if world.is_active(id, state):
            value = variable.seen_by("ai", state.variables.get(id))
            yield from within(variable, (id,), value, (), "")


def _is_open(variable: Variable, value: Value) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_TEXT
    return not (variable.once_true and value is True)


def _folded(path: Path) -> Path:
    return tuple(map(fold, path))
