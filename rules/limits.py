"""Holding a write to its variable's settings: access, type, bounds and options."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from ..spec.effects import Write
from ..spec.keywords import fold
from ..spec.paths import Path, format_path, get, put
from ..spec.values import (
    MAX_NESTING,
    BadValueError,
    Kind,
    Number,
    Value,
    as_json,
    as_text,
    check_size,
    convert,
    fits,
    is_number,
    kind_of,
    same,
    tidy,
)
from ..spec.variables import Audience, Settings, Variable
from .operations import operate


class ForbiddenError(BadValueError):
    """The writer has no access to the value."""


@dataclass(slots=True)
class Limits:
    variable: Variable
    # Who writes. Rules and greetings, which may write anything, are nobody.
    writer: Audience | None = None
    # The variable as the narrator's turn found it, from which `max_change` is measured.
    anchor: Value = None

    def apply(self, write: Write, before: Value) -> Value:
        """The whole variable after the write. Raises `BadValueError` to refuse it."""
        inner = write.path[1:]
        if inner and (
            not all(inner) or len(inner) > MAX_NESTING or _makes_inherited_key(before, inner)
        ):
            raise BadValueError("its path is not valid")
        if self.writer:
            inner = _as_spelt(before, inner)
        if not self._writable(inner):
            raise ForbiddenError(self._forbidden(()))
        current, value = get(before, inner), write.value
        declared = self.variable.settings_at(inner).type
        kind = declared or kind_of(current)
        if write.operation == "set":
            value = _unquoted(value, kind)
            # In a field, "" is a place kept for anything, such as an empty hand.
            if inner and not declared and (self.writer is None or "" in (current, value)):
                kind = kind if fits(value, kind) else None
        self._keep_secrets(value, inner)
        after = put(before, inner, operate(current, write.operation, value, kind))
        if after is None:
            raise BadValueError("a whole variable cannot be deleted")
        if self.variable.once_true and before is True:
            return before
        check_size(after)
        return self._conform(after, before, ())

    def _writable(self, inner: Path) -> bool:
        return self.writer is None or self.variable.access(self.writer, inner) == "write"

    def _forbidden(self, inner: Path) -> str:
        who = "the narrator" if self.writer == "ai" else "the player"
        return f"{who} may not change {format_path(inner) or 'it'}"

    def _keep_secrets(self, value: Value, inner: Path) -> None:
        """Naming a hidden field is refused whatever its value, or a right guess would show."""
        if self.writer and self.variable.fields and isinstance(value, dict):
            for key, part in value.items():
                if self.variable.access(self.writer, (*inner, key)) == "hidden":
                    raise ForbiddenError(self._forbidden((*inner, key)))
                self._keep_secrets(part, (*inner, key))

    def _conform(self, new: Value, old: Value, inner: Path) -> Value:
        if new is old or new is None:
            return new
        settings = self.variable.settings_at(inner)
        bounded = (settings.min, settings.max, settings.max_change) != (None, None, None)
        if kind := settings.type or ("number" if bounded else None):
            new = convert(new, kind)
        if is_number(new):
            return self._clamp(new, settings, inner)
        if isinstance(new, dict):
            return self._conform_object(new, old, inner) if self.variable.fields else new
        if isinstance(new, list):
            return self._conform_list(new, old, settings, inner)
        return _option(new, settings)

    def _clamp(self, number: Number, settings: Settings, inner: Path) -> Number:
        if settings.max_change is not None and self.writer == "ai":
            found = get(self.anchor, inner)
            anchor = found if is_number(found) else 0
            number = min(max(number, anchor - settings.max_change), anchor + settings.max_change)
        if settings.min is not None:
            number = max(number, settings.min)
        return tidy(number if settings.max is None else min(number, settings.max))

    def _conform_object(self, new: dict[str, Value], old: Value, inner: Path) -> Value:
        """A write to a whole object keeps the fields that the writer may not touch."""
        before = old if isinstance(old, dict) else {}
        kept = {key: item for key, item in before.items() if not self._writable((*inner, key))}
        return kept | {
            key: self._conform_part(item, before.get(key), (*inner, key))
            for key, item in new.items()
        }

    def _conform_list(self, new: list[Value], old: Value, settings: Settings, inner: Path) -> Value:
        items = [_option(item, settings) for item in new]
        if self.variable.fields:
            # Items shift when one is removed; those that were there already are as they were.
            present = {id(item) for item in old} if isinstance(old, list) else set()
            items = [
                item
                if id(item) in present and isinstance(item, dict | list)
                else self._conform_part(item, get(old, (str(index),)), (*inner, str(index)))
                for index, item in enumerate(items)
            ]
        if not settings.unique:
            return items
        first: dict[str, Value] = {}
        for item in items:
            first.setdefault(fold(as_json(item)), item)
        return list(first.values())

    def _conform_part(self, new: Value, old: Value, inner: Path) -> Value:
        if not (isinstance(new, dict) and isinstance(old, dict | None)) and not same(new, old):
            if not self._writable(inner):
                raise ForbiddenError(self._forbidden(inner))
            if self.writer and isinstance(old, dict):
                # Its fields may have limits of their own, which must not go with it.
                raise BadValueError(f"{format_path(inner)} must stay an object")
        return self._conform(new, old, inner)


def _unquoted(value: Value, kind: Kind | None) -> Value:
    """Models and interfaces often give a list or an object as the text of its JSON."""
    if isinstance(value, str) and kind in ("list", "object"):
        with suppress(ValueError):
            if kind_of(parsed := from_json(value)) == kind:
                return parsed
    return value


def _option(value: Value, settings: Settings) -> Value:
    if not settings.options or value in settings.options:
        return value
    for option in settings.options:
        if fold(option) == fold(as_text(value)):
            return option
    raise BadValueError(f"{as_json(value)[:60]} is not one of: {', '.join(settings.options)}")


def _makes_inherited_key(value: Value, inner: Path) -> bool:
    """A world's interface reads the state in JavaScript, where these keys lead to its classes."""
    return any(
        key in ("__proto__", "prototype", "constructor") and get(value, inner[:depth]) is None
        for depth, key in enumerate(inner, 1)
    )


def _as_spelt(value: Value, inner: Path) -> Path:
    """`Ada.Trust` means the `ada.trust` that is there, and not a new key beside it."""
    spelt: list[str] = []
    for key in inner:
        if isinstance(value, dict) and key not in value:
            key = next((known for known in value if fold(known) == fold(key)), key)
        spelt.append(key)
        value = get(value, (key,))
    return tuple(spelt)
