"""A card's macros, in the native spelling."""

import re
from collections.abc import Collection

from ...macros import CLOCK_MACROS
from ...problems import Place
from ...templates import MAX_DEPTH
from ..translation import Translation

# The macros that stand for a card's own fields, and the entries that hold those.
FIELD_MACROS = {
    "description": "description",
    "personality": "personality",
    "scenario": "scenario",
    "mesExamples": "examples",
    "charPrompt": "system_prompt",
    "charInstruction": "post_history",
    "charDepthPrompt": "note",
}
_FIELDS = {name.lower(): id for name, id in FIELD_MACROS.items()} | {
    "chardescription": "description",
    "charpersonality": "personality",
    "charscenario": "scenario",
    "mesexamplesraw": "examples",
    "example_dialogue": "examples",
    "charjailbreak": "post_history",
}
_PLAIN = {
    *("user", "char", "persona", "newline", "trim", "noop", "else", "/if", *CLOCK_MACROS),
    *("lastmessage", "lastusermessage", "lastcharmessage", "model"),
}
_WITH_ARGUMENTS = {"hidden_key", "outlet", "getvar", "setvar", "addvar", "incvar", "decvar"}
_ALIASES = {
    "bot": "char",
    "group": "char",
    "charifnotgroup": "char",
    "br": "newline",
    "idle_duration": "idle",
    "idleduration": "idle",
}
_SHORTHAND = {"": "getvar", "++": "incvar", "--": "decvar", "=": "setvar", "+=": "addvar"}
# Risu's tags for media, which would only confuse the narrator.
_MEDIA = {"img", "image", "asset", "emotion", "bg", "bgm", "audio", "video", "video-img", "inlay"}

_NAMES = re.compile(r"<(user|bot|char|charifnotgroup|group)>", re.IGNORECASE)
_BRACES = re.compile(r"(\{\{(?!\{)|\}\})")
_CALL = re.compile(r"\s*([^\s:]*)(\s*::|\s*:|\s+|)(.*)", re.DOTALL)
_ADD_ONS = re.compile(r"<UpdateVariable|\b_\.(?:set|add|assign)\(|<%|\[InitVar\]", re.IGNORECASE)


class Macros:
    """Converts texts, and says once of each thing in them that it will not run."""

    def __init__(self, out: Translation, fields: Collection[str]) -> None:
        self._out = out
        # The ids of the entries that the card's own fields became.
        self.fields = fields
        self._said: set[str] = set()

    def convert(self, text: str, at: Place) -> str:
        if found := _ADD_ONS.search(text):
            message = f"`{found[0]}` needs a SillyTavern add-on. It stays text, and does nothing."
            self.once(message, at, "Variables and rules can do the same.")
        text = _NAMES.sub(lambda m: "{{user}}" if m[1].lower() == "user" else "{{char}}", text)
        opened: list[list[str]] = [[]]
        for piece in _BRACES.split(text):
            if piece == "{{":
                opened.append([])
            elif piece == "}}" and len(opened) > 1:
                body = opened.pop()
                if len(opened) > MAX_DEPTH:
                    opened[-1].append(braced("".join(body)))
                else:
                    opened[-1].append(self._macro("".join(body), at))
            else:
                opened[-1].append(piece)
        return "{{".join(map("".join, opened))

    def once(self, message: str, at: Place, hint: str = "") -> None:
        if message not in self._said:
            self._said.add(message)
            self._out.will_not_run(message, at, hint)

    def _macro(self, body: str, at: Place) -> str:
        if body.lstrip().startswith("//"):
            return braced(body)
        if short := re.fullmatch(r"\s*([.$])(\w+)\s*(?:(\+\+|--|\+?=(?!=))(.*))?", body, re.DOTALL):
            name = _SHORTHAND[short[3] or ""].replace(
                "var", "globalvar" * (short[1] == "$") or "var"
            )
            body = "::".join(filter(None, (name, short[2], (short[4] or "").strip())))
        call = _CALL.fullmatch(body)
        assert call
        written, mark, rest = call[1], call[2].strip(), call[3]
        name = written.lower()
        if not rest:
            if name in _FIELDS:
                return braced("entry", _FIELDS[name]) if _FIELDS[name] in self.fields else ""
            if name == "space":
                return " "
            if name in _PLAIN or name in _ALIASES:
                return braced(_ALIASES.get(name, written))
        if name == "comment":
            return braced(f"// {rest.strip()}")
        if name in ("random", "pick") and rest:
            return braced(name, rest) if mark == "::" else braced(name, *_options(rest))
        if name in ("roll", "dice") and rest.strip():
            return braced("roll", "d" * rest.strip().isdigit() + rest.strip())
        if name == "if" and rest:
            return braced(f"if {self._condition(rest.strip(), at)}")
        if "globalvar" in name and name.replace("global", "") in _WITH_ARGUMENTS:
            self.once("Global variables are kept by each story, and not shared between them.", at)
            return braced(name.replace("global", ""), f"global_{rest}")
        if name in _WITH_ARGUMENTS and rest:
            return braced(name, rest if mark == "::" else rest.strip())
        if name in _MEDIA and rest:
            self.once(f"RisuAI's `{braced(name, '…')}` shows nothing here, and is left out.", at)
            return ""
        if re.fullmatch(r"[#?]|[#:]?[^\W\d][\w+-]*", name):
            self._out.unknown_macros.add(name)
            self.once(f"The macro `{braced(name[:40])}` is not known, and stays as written.", at)
        return braced(body)

    def _condition(self, written: str, at: Place) -> str:
        """A condition may be the bare name of a macro."""
        sign, name = "!" * written.startswith("!"), written.removeprefix("!").strip()
        if name.lower() in _FIELDS:
            return sign + (self._macro(name, at) or braced("noop"))
        if re.fullmatch(r"[.$]\w+|get(global)?var::\w+", name):
            return sign + self._macro(name, at)
        return written


def braced(*parts: str) -> str:
    return "{{" + "::".join(parts) + "}}"


def _options(listed: str) -> list[str]:
    """Parted by commas, but not by those of the macros inside."""
    options, depth = [""], 0
    for piece in re.split(r"(\{\{|\}\}|\\?,)", listed):
        depth += (piece == "{{") - (piece == "}}")
        if piece == "," and not depth:
            options.append("")
        else:
            options[-1] += "," if piece == "\\," else piece
    return [option.strip() for option in options]


def card_spelling(text: str) -> str:
    """The way back."""
    for name, id in FIELD_MACROS.items():
        text = text.replace(braced("entry", id), braced(name))
    return re.sub(r"(\{\{(?:get|set|add|inc|dec))var::global_", r"\1globalvar::", text)
