"""What one closed directive means. It may hold several clauses: `[health: -3, coins: +4]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..spec.effects import Effect, Refusal, Stage, Write
from ..spec.keywords import fold
from ..spec.paths import Path, format_path, get
from ..spec.problems import did_you_mean
from ..spec.values import BadValueError, Kind, Plain, Value, as_json, check_size, in_ascii, kind_of
from ..spec.world import World
from .cues import read_cue
from .grammar import UnreadableError, parse_change
from .heads import OPERATION, SIGN, Head, Heads, is_placeholder

_VERB = re.compile(rf"\s*(?:(?P<word>{OPERATION})(?![\w'’-])|{SIGN}\s*\d)", re.IGNORECASE)
_UNQUOTED = re.compile(rf"""\s*+(?:(?:{OPERATION})\b)?+\s*+[^"“'‘「\[{{]""", re.IGNORECASE)
_NAMED = re.compile(r"\s*+([\w.$ -]{1,60})[:：](?!\d\d\b(?<=\d:\d\d)|//)")
_EMPHASISED = re.compile(r"(\*\*|`)(.+)\1")
_REMARK = re.compile(r"[(（][^()（）]*[)）]\Z")
_SCALAR = re.compile(
    r"""([-+]?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?|true|false)
        (?: \. | \s*+(?:[(#—]|//).* | \s*+[,;]\D* | (?P<words>\s\D*) )?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_OPTION = re.compile(r"\s*+(alt|caption|size|placement)\s*+=(.*)", re.IGNORECASE | re.DOTALL)
_TRACK_FIRST = re.compile(r"\s*\S+ (?:play|stop|crossfade)\b", re.IGNORECASE)


@dataclass(slots=True)
class _Clause:
    head: Head
    pieces: list[str]


def read_directive(
    world: World, heads: Heads, head: Head, pieces: list[str], source: str
) -> Iterator[Effect]:
    """The effects of a bracket. Each piece after the first begins with the comma before it."""
    clauses = [_Clause(head, pieces[:1])]
    for piece in pieces[1:]:
        last = clauses[-1]
        if not last.pieces[0].strip():
            last.pieces[0] = piece[1:]
        elif piece[1:].strip():
            if clause := _next_clause(world, heads, last, piece[1:]):
                clauses.append(clause)
            else:
                last.pieces.append(piece)
    for clause in clauses:
        text = "".join(clause.pieces).removesuffix("\\").strip()
        # One clause among several is quoted alone, so that a refusal blames only that one.
        own = source if len(clauses) == 1 else f"[{clause.head.name}: {text}]"
        try:
            yield _effect(world, clause.head, text, own)
        except UnreadableError as error:
            yield Refusal(own, error.code, str(error))
        except BadValueError as error:
            yield Refusal(own, "bad-value", str(error))


def _next_clause(world: World, heads: Heads, last: _Clause, text: str) -> _Clause | None:
    """The clause that begins after a comma, or None if the comma belongs to the last value."""
    if last.head.tag in ("image", "video") and _OPTION.match(text):
        return None
    head = heads.read(text + "]", 0, complete=True)
    if isinstance(head, Head):
        return _Clause(head, [text[head.end :]])
    path, begun = last.head.path, last.pieces[0][:100]
    if not path:
        another = last.head.tag == "audio" and _TRACK_FIRST.match(text)
        return _Clause(last.head, [text]) if another else None
    verb = _VERB.match(begun)
    if verb and _VERB.match(text):
        return _Clause(last.head, [text])
    unquoted = _UNQUOTED.match(begun)
    in_text = unquoted and kind_at(world, path) in ("text", None)
    if not in_text and (named := _NAMED.match(text)):
        return _Clause(Head(named[1].strip(), None, 0), [text[named.end() :]])
    word = (verb["word"] or "").lower() if verb else ""
    if word == "push" or (word == "append" and not unquoted):
        return _Clause(last.head, [f"{word} {text.strip()}"])
    return None


def _effect(world: World, head: Head, text: str, source: str) -> Effect:
    _refuse_placeholder(*head.name.split("."))
    if emphasised := _EMPHASISED.fullmatch(text):
        text = emphasised[2]
    if head.path:
        return _write(world, head.path, text, source)
    if head.tag == "audio":
        cue = read_cue(text, source)
        _refuse_placeholder(cue.track)
        return cue
    if head.tag:
        return _stage(head.tag, text, source)
    raise UnreadableError(unknown_variable(world, head.name), "unknown-variable")


def unknown_variable(world: World, name: str) -> str:
    """The reason for refusing a write to it. The hint never gives away a hidden variable."""
    seen = [id for id, variable in world.variables.items() if variable.access("ai") != "hidden"]
    hint = did_you_mean(name, seen).replace("Did", "; did")
    return f"there is no variable called '{name}'{hint}"


def _write(world: World, path: Path, text: str, source: str) -> Write:
    if "" in path:
        raise UnreadableError(f"the path '{format_path(path)}' has an empty part")
    operation, value, by_sign = parse_change(text)
    kind = kind_at(world, path)
    if isinstance(value, Plain):
        # In text, a dash or a star before a word is punctuation.
        if by_sign and operation != "set" and kind == "text" and not _VERB.match(text):
            operation, value = "set", Plain(text)
        value = _without_remark(world, path, value, operation in ("add", "subtract", "multiply"))
    if operation == "toggle":
        if isinstance(value, str) and not value.startswith(("(", "（")):
            raise UnreadableError("toggle takes no value; use set for true or false")
        value = None
    elif value is None and operation != "delete":
        raise UnreadableError("it has no value")
    if isinstance(value, str):
        _refuse_placeholder(value)
    elif value:
        check_size(value)
        _refuse_placeholder(*as_json(value).split('"'))
    return Write(path, operation or "set", value, source)


def _without_remark(world: World, path: Path, value: Plain, is_amount: bool) -> Plain:
    """`5 (from the fall)` is 5, but `Cellar (north)` is all one name unless the options differ."""
    kind = kind_at(world, path)
    if kind in ("number", "flag") or (is_amount and kind is None):
        even = in_ascii(value)
        # `-10 damage` is clear, but `10 damage` does not mean "set it to 10".
        if (scalar := _SCALAR.fullmatch(even)) and (is_amount or not scalar["words"]):
            return Plain(scalar[1])
    bare = _REMARK.sub("", value).rstrip()
    options = world.variables[path[0]].settings_at(path[1:]).options
    if options:
        is_remark = fold(value) not in map(fold, options)
    else:
        is_remark = kind == "flag" or (kind is None and _SCALAR.fullmatch(bare))
    return Plain(bare) if bare and is_remark else value


def _stage(part: Any, text: str, source: str) -> Stage:
    name, *rest = text.split("|")
    options = {found[1].lower(): _unquoted(found[2]) for found in map(_OPTION.match, rest) if found}
    name = _unquoted(name)
    if not name:
        raise UnreadableError(f"it names no {part}")
    _refuse_placeholder(name)
    return Stage(part, name, source, options=options)


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"""(?:set\s+)?["“'‘「](.*)["”'’」]""", text.strip())
    return quoted[1] if quoted else text.strip()


def kind_at(world: World, path: Path) -> Kind | None:
    """What the world says is kept there. It only guides how unquoted text is read."""
    variable = world.variables[path[0]]
    start: Value = get(variable.start, path[1:])
    return variable.settings_at(path[1:]).type or kind_of(start)


def _refuse_placeholder(*texts: str) -> None:
    for text in filter(is_placeholder, texts):
        reason = f"{text} is only a blank in the format; put a real name or value in its place"
        raise UnreadableError(reason, "placeholder")
