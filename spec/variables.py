"""Variables: what a world keeps count of, and who may see and change it."""

from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from .base import Amount, AnyValue, Color, Extras, Part, Text, Texts
from .expressions import Expression
from .paths import Path, parse_path
from .problems import FormatError
from .values import EMPTY, BadValueError, Kind, Value, convert, kind_of, resolve

Access = Literal["write", "read", "hidden"]
Audience = Literal["ai", "player"]
Show = Literal["bar", "counter", "text", "flag", "list", "grid", "relationships", "map", "none"]


class Settings(Part):
    """The limits on a variable, or on one path inside it."""

    name: Text = ""
    type: Kind | None = None
    min: Amount | None = None
    max: Amount | None = None
    # For text, the values that it may take; for a list, the items that it may hold.
    options: Texts = ()
    max_change: Amount | None = Field(default=None, ge=0)
    unique: bool = False
    guide: Text = ""
    ai: Access | None = None
    player: Access | None = None


NO_SETTINGS = Settings()


class Variable(Settings):
    shorthand = "start"

    start: AnyValue
    show: Show | None = None
    # It stays in view on a phone, while the drawer is shut.
    pinned: bool = False
    icon: Text = ""
    color: Color | None = None
    fields: dict[str, Settings] = {}
    # While it is not active the narrator neither sees nor writes it. Rules always can.
    enabled: bool = True
    condition: Expression | None = Field(default=None, alias="if")
    book: Text = ""
    # It is worked out again whenever what it reads changes, and nobody else writes it.
    formula: Expression | None = None
    # A flag that cannot go back to false.
    once_true: bool = False
    # `setup`: undo, swipes and a new greeting leave it as it is. `player`: new stories do too.
    keep: Literal["setup", "player"] | None = None
    extras: Extras = {}

    @classmethod
    def prepare(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Settle the type and the starting value, each from the other where one is missing."""
        start, options = keys.get("start"), keys.get("options")
        kind = keys.get("type")
        if kind is None and options and not isinstance(start, list | dict):
            kind = "text"
        if kind is None and (
            keys.keys() & {"min", "max", "max_change"} or ("formula" in keys and start is None)
        ):
            kind = "number"
        kind = kind or kind_of(resolve(start)) or ("list" if "unique" in keys else "text")
        if not isinstance(kind, str) or kind not in EMPTY:
            return {"start": "", **keys}
        if start is None:
            first = (
                options[0]
                if kind == "text" and isinstance(options, list | tuple) and options
                else None
            )
            start = first or (keys.get("min") if kind == "number" else None) or EMPTY[kind]
        try:
            return {**keys, "type": kind, "start": convert(start, kind)}
        except BadValueError as error:
            hint = f"Its settings make it a {kind} variable; change them, or `start`."
            raise FormatError("wrong-type", f"The starting value {error}.", hint) from None

    @cached_property
    def _patterns(self) -> list[tuple[Path, Settings]]:
        patterns = [(parse_path(written), settings) for written, settings in self.fields.items()]
        return sorted(patterns, key=lambda pair: pair[0].count("*"))

    def settings_at(self, inner: Path) -> Settings:
        """The settings of a path inside the variable. A named key wins over `*`."""
        if not inner:
            return self
        for pattern, settings in self._patterns:
            if len(pattern) == len(inner) and all(
                wanted in ("*", key) for wanted, key in zip(pattern, inner, strict=True)
            ):
                return settings
        return NO_SETTINGS

    def access(self, audience: Audience, inner: Path = ()) -> Access:
        """The innermost setting counts, but nothing shows from inside a hidden value."""
        access: Access = "write" if audience == "ai" else "read"
        for length in range(len(inner) + 1):
            access = getattr(self.settings_at(inner[:length]), audience) or access
            if access == "hidden":
                break
        return "read" if access == "write" and self.formula else access

    def seen_by(self, audience: Audience, value: Value, inner: Path = ()) -> Value:
        """The value without its hidden parts, or None if it is all hidden."""
        if self.access(audience, inner) == "hidden":
            return None
        if not self.fields or not isinstance(value, list | dict):
            return value
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        seen = {str(key): self.seen_by(audience, part, (*inner, str(key))) for key, part in parts}
        shown: dict[str, Value] = {key: part for key, part in seen.items() if part is not None}
        return shown if isinstance(value, dict) else list(shown.values())
