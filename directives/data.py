"""Effects that a model wrote as JSON: patches, maps of changes, and a structured reply's lists."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, get_args

from pydantic_core import from_json

from ..spec.effects import Effect, Operation, Refusal, Stage, Write
from ..spec.paths import Path, format_path
from ..spec.values import BadValueError, Value, as_json, as_text, check_size
from ..spec.world import World
from .clauses import read_directive, unknown_variable
from .grammar import parse_change
from .heads import OPERATION, SIGN, Head, Heads
from .prose import GAP

# How a change that is written as a string begins: "-5", "set inn".
ORDER = rf'(?:{SIGN} ?\.?\d|(?:{OPERATION})[ "])'
# A world that has this variable keeps all that patches change inside it.
_PATCH_ROOT = "game_state"
_PATCHES: dict[str, Operation] = {
    "replace": "set",
    "insert": "set",
    "delta": "add",
    "remove": "delete",
}


def load(text: str, repair: bool = False) -> Value:
    """JSON as models write it, or None. To repair it is to close what was cut off."""
    readers: list[Callable[[str], Value]] = [from_json, lambda text: parse_change(text).value]
    if repair:
        readers.append(lambda text: from_json(text, allow_partial=True))
    for read in readers:
        with suppress(ValueError, TypeError):
            return read(text.replace(GAP, ""))
    return None


class Data:
    def __init__(self, world: World, heads: Heads) -> None:
        self._world = world
        self._heads = heads

    def patch(self, steps: Value, rooted: bool) -> Iterator[Effect]:
        root = (_PATCH_ROOT,) if rooted and _PATCH_ROOT in self._world.variables else ()
        for step in _objects(steps):
            pointer, word = _text(step, "path"), _text(step, "op")
            keys = pointer.removeprefix("/").split("/") if pointer.strip("/") else []
            name, *inner = (*root, *(k.replace("~1", "/").replace("~0", "~") for k in keys)) or [""]
            operation = _PATCHES.get(word.lower())
            if word == "insert" and inner[-1:] == ["-"]:
                operation, inner = "push", inner[:-1]
            if operation:
                value = None if operation == "delete" else step.get("value")
                yield self._write(name, operation, value, tuple(inner))
            else:
                reason = "a patch's op must be replace, insert, delta or remove"
                yield Refusal(f"{word} {pointer}", "malformed", reason)

    def orders(self, maps: Value) -> Iterator[Effect]:
        """`{"health": "-5", "place": "set inn"}`. Any other value is set."""
        for changes in _objects(maps):
            for name, value in changes.items():
                if _is_order(value):
                    yield from self._directive(name, as_text(value))
                else:
                    yield self._write(name, "set", value)

    def are_orders(self, maps: Value) -> bool:
        """Whether this is nothing but changes, and about this world."""
        each = maps if isinstance(maps, list) else [maps]
        pairs = [pair for changes in _objects(maps) for pair in changes.items()]
        return (
            all(isinstance(changes, dict) for changes in each)
            and all(_is_order(value) for _, value in pairs)
            and any(self._heads.path(name) for name, _ in pairs)
        )

    def structured(self, reply: dict[str, Value]) -> Iterator[Effect]:
        changes = reply.get("stateChanges")
        if isinstance(changes, dict) and "variableId" not in changes:
            changes = [{"variableId": name, "value": value} for name, value in changes.items()]
        for change in _objects(changes):
            operation = _text(change, "operation").lower() or "set"
            yield self._write(_text(change, "variableId"), operation, change.get("value"))
        for cue in _objects(reply.get("audioEffects")):
            words = [as_json(_text(cue, "trackId") or "all"), _text(cue, "action")]
            for word, key in (("volume", "volume"), ("fade", "fadeDuration")):
                words += [word, amount] if (amount := _text(cue, key)) else []
            yield from self._directive("audio", " ".join(words), is_tag=True)
        handles = reply.get("sceneImages")
        for handle in handles if isinstance(handles, list) else [handles]:
            if isinstance(handle, str) and handle.strip():
                yield Stage("image", handle.strip(), f"[image: {handle}]")

    def _directive(self, name: str, text: str, is_tag: bool = False) -> Iterator[Effect]:
        head = Head(name, None if is_tag else self._heads.path(name), 0)
        return read_directive(self._world, self._heads, head, [text], f"[{name}: {text}]")

    def _write(self, name: str, operation: Any, value: Value, inner: Path = ()) -> Effect:
        source = f"[{format_path((name, *inner))}: {operation}]"
        if not (path := self._heads.path(name)):
            return Refusal(source, "unknown-variable", unknown_variable(self._world, name))
        if operation not in get_args(Operation):
            return Refusal(source, "malformed", f"there is no operation called '{operation}'")
        if "" in (path := path + inner):
            return Refusal(source, "malformed", "its path has an empty part")
        if operation == "toggle" or (value is None and operation == "delete"):
            return Write(path, operation, None, source)
        if value is None:
            return Refusal(source, "malformed", "it has no value")
        try:
            check_size(value)
        except BadValueError as error:
            return Refusal(source, "bad-value", str(error))
        return Write(path, operation, value, f"{source[:-1]} {as_json(value)}]")


def _is_order(value: Value) -> bool:
    return isinstance(value, str) and bool(re.match(ORDER, f'{value}"'))


def _objects(value: Any) -> list[dict[str, Value]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _text(holder: dict[str, Value], key: str) -> str:
    value = holder.get(key)
    return "" if isinstance(value, list | dict) else as_text(value).strip()
