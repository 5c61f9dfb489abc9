"""Macros in a world's own text: `{{user}}`, `{{crew.ada.trust}}`, `{{roll::2d6}}`."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from zlib import crc32

from .dice import Dice, parse_dice
from .evaluate import BUILT_IN_NAMES, Scope
from .paths import parse_path
from .templates import MAX_DEPTH, Macro, Template, read_template, walk
from .values import MAX_VALUE_BYTES, BadValueError, Value, as_text, convert, tidy

# Who is in the story. These win over variables of the same id; every other name yields to one.
CAST_MACROS = ("user", "char", "persona")
# In a cast, the text of an entry or an outlet goes by one of these and its name.
ENTRY, OUTLET = "entry::", "outlet::"
CLOCK_MACROS: dict[str, Callable[[datetime], str]] = {
    "time": lambda now: f"{now:%H:%M}",
    "date": lambda now: f"{now:%B} {now.day}, {now.year}",
    "weekday": lambda now: f"{now:%A}",
    "isodate": lambda now: f"{now.astimezone(UTC):%Y-%m-%d}",
    "isotime": lambda now: f"{now.astimezone(UTC):%H:%M:%S}",
}
# What a cast may hold. Where it does not, as outside a prompt, they are empty.
_FROM_CAST = {
    *CLOCK_MACROS,
    *("persona_name", "model", "idle", "lastmessage", "lastusermessage", "lastcharmessage"),
}
_FIXED = {"newline": "\n", "noop": "", "trim": ""}
_FALSE = ("", "0", "false", "no", "off", "[]", "{}")

# The characters that macros may bring into one text, and the names that a story's memory holds.
MOST_BROUGHT = 2 * MAX_VALUE_BYTES
_MOST_REMEMBERED = 1000
# What a macro counts as besides, so that those which bring nothing run out too.
_PER_MACRO = 30


def expand(text: str, scope: Scope, cast: Mapping[str, str]) -> str:
    """What a macro brings in stays text. Unknown macros stay as written."""
    return Expansion(scope, cast).of(text)


def meaning(macro: str, scope: Scope, cast: Mapping[str, str]) -> str | None:
    """What one macro stands for, or None if it is unknown."""
    found = next(walk(read_template(f"{{{{ {macro} }}}}")), None)
    return Expansion(scope, cast).meaning(found, macro) if found else None


class Expansion:
    """Expands texts, and keeps what their macros did besides."""

    def __init__(self, scope: Scope, cast: Mapping[str, str], left: int = MOST_BROUGHT) -> None:
        self._scope = scope
        self._cast = cast
        self.left = left
        self._depth = 0
        self._within: set[str] = set()
        self.hidden_keys: list[str] = []
        # Why something was left out, if it was: the first limit that was passed.
        self.cut_because = ""

    def of(self, text: str, quote: Callable[[str], str] = str) -> str:
        """`quote` is applied to what each macro brings in."""
        return self._render(read_template(text), text, quote) if "{{" in text else text

    def _render(self, template: Template, source: str, quote: Callable[[str], str] = str) -> str:
        out: list[str] = []
        at, trimming = 0, False
        while at < len(template):
            piece, text = template[at], ""
            if isinstance(piece, str):
                text = piece
            elif piece.end is not None:
                if not (piece.name == "if" and self._holds(piece.parts[1], source)):
                    at = piece.end
            elif piece.name == "trim" and "trim" not in self._scope.variables:
                while out and out[-1].isspace():
                    out.pop()
                out[-1:] = [last.rstrip() for last in out[-1:]]
                trimming = True
            elif self._spend(_PER_MACRO):
                text = self._bring(piece, source, quote)
            if text := text.lstrip() if trimming else text:
                out.append(text)
                trimming = False
            at += 1
        return "".join(out)

    def _bring(self, macro: Macro, source: str, quote: Callable[[str], str]) -> str:
        self._depth += 1
        text = self.meaning(macro, source)
        if text is None:
            text = "{{" + self._as_written(macro, source) + "}}"
        else:
            text = quote(text) if self._spend(len(text)) else ""
        self._depth -= 1
        return text

    def _as_written(self, macro: Macro, source: str) -> str:
        if macro.name in ("if", "roll"):
            return macro.written
        return "::".join(self._render(part, source) for part in macro.parts)

    def _spend(self, amount: int) -> bool:
        self.left -= amount
        if self.left < 0:
            self._cut(f"macros bring {MOST_BROUGHT:,} characters into a text at most")
        return self.left >= 0

    def _cut(self, reason: str) -> str:
        self.cut_because = self.cut_because or reason
        return ""

    def meaning(self, macro: Macro, source: str) -> str | None:
        name, arguments = macro.name, macro.parts[1:]
        if name == "//":
            return ""
        if not arguments or macro.written.strip() in self._scope.variables:
            return self._named(macro.written.strip()) if name else None

        def text(first: int = 0, last: int | None = None) -> str:
            return "::".join(self._render(part, source) for part in arguments[first:last])

        match name:
            case "random":
                return self._render(self._scope.dice.pick(arguments), source)
            case "pick":
                # The story's own seed comes first in that of all its dice.
                story = self._scope.dice.seed.partition(":")[0]
                dice = Dice(f"{story}:{_checksum(source)}:{macro.at}")
                return self._render(dice.pick(arguments), source)
            case "cycle":
                return self._render(arguments[self._scope.turn % len(arguments)], source)
            case "roll":
                return self._roll(text())
            case "hidden_key":
                self.hidden_keys.append(text())
                return ""
            case "entry":
                return self._entry(text().strip())
            case "outlet":
                return self._cast.get(OUTLET + text().strip(), "")
            case "getvar":
                return as_text(self._recall(text().strip()))
            case "setvar":
                return self._remember(text(0, 1).strip(), text(1))
            case "addvar":
                key = text(0, 1).strip()
                return self._remember(key, _added(self._recall(key), text(1)))
            case "incvar" | "decvar":
                key = text().strip()
                self._remember(key, _added(self._recall(key), "1" if name == "incvar" else "-1"))
                return as_text(self._recall(key))
        return None

    def _named(self, written: str) -> str | None:
        name, scope = written.lower(), self._scope
        if name in CAST_MACROS and name in self._cast:
            return self._cast[name]
        path = (written,) if written in scope.variables else parse_path(written)
        if path[0] in scope.variables or path[0] in BUILT_IN_NAMES:
            return as_text(scope.read(path))
        if name in _FROM_CAST or name in _FIXED or name in BUILT_IN_NAMES:
            if name in scope.variables or name in BUILT_IN_NAMES:
                return as_text(scope.read((name,)))
            return _FIXED.get(name) or self._cast.get(name, "")
        return None

    def _holds(self, condition: Template, source: str) -> bool:
        if not self._spend(0):
            return False
        first = str(condition[0]).lstrip()
        negated, name = first.startswith("!"), first.removeprefix("!").strip()
        if len(condition) > 1:
            self._depth += 1
            value = self._render([name, *condition[1:]], source)
            self._depth -= 1
        else:
            value = as_text(self._recall(name)) if name in self._scope.memory else self._named(name)
            self._spend(len(value or ""))
        return ((value or "").strip().lower() in _FALSE) == negated

    def _roll(self, notation: str) -> str | None:
        try:
            affordable = self._spend(_PER_MACRO * parse_dice(notation)[0])
        except BadValueError:
            return None
        return str(self._scope.dice.roll(notation)) if affordable else ""

    def _entry(self, id: str) -> str:
        text = self._cast.get(ENTRY + id, "")
        if id in self._within:
            return self._cut(f"the entry '{id[:60]}' includes itself")
        if self._depth > MAX_DEPTH:
            return self._cut(f"macros and the entries in them nest {MAX_DEPTH} deep at most")
        if not self._spend(len(text)):
            return ""
        self._within.add(id)
        text = self.of(text).strip()
        self._within.remove(id)
        return text

    def _recall(self, key: str) -> Value:
        scope = self._scope
        if key in scope.memory:
            return scope.memory[key]
        path = (key,) if key in scope.variables else parse_path(key)
        return scope.read(path) if path[0] in scope.variables else None

    def _remember(self, key: str, value: Value) -> str:
        after = self._scope.memory | {key: value}
        size = sum(map(len, after)) + sum(
            len(held) for held in after.values() if isinstance(held, str)
        )
        # Building a value is work, whether or not it is kept.
        affordable = self._spend(len(after) + len(as_text(value)) // _PER_MACRO)
        if len(after) > _MOST_REMEMBERED or size > MAX_VALUE_BYTES:
            most = f"{_MOST_REMEMBERED:,} keys and {MAX_VALUE_BYTES:,} characters"
            return self._cut(f"the macros' memory holds {most} at most")
        if affordable:
            self._scope.memory[key] = value
        return ""


def _added(old: Value, more: str) -> Value:
    """The sum of two numbers. Anything else is joined as text."""
    try:
        first, second = (convert(part, "number") for part in (old or 0, more))
        return tidy(float(str(first)) + float(str(second)))
    except BadValueError:
        return as_text(old) + more


@lru_cache(maxsize=64)
def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
