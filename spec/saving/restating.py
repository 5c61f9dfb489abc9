"""One pass over a YAML text that rewrites the parts whose data has changed."""

import re
from itertools import pairwise
from typing import Any, NamedTuple, Self

from ..values import resolve
from .nodes import Member, Node, skip
from .yamltext import Line, block_text, double_quoted, flow, members, pair

_COMMENT = re.compile(r"[ \t]+#.*")
_HEADER = re.compile(r"(?:[&!]\S*\s+)*[|>][-+\d]*")
# The comment lines that stand right above something, at the end of what comes before it.
_HEAD = re.compile(r"(?:^ *#.*\n)*\Z", re.MULTILINE)


class Renamed(str):
    """A key in new data that takes over the lines of the key `was`."""

    was: str

    def __new__(cls, name: str, was: str) -> Self:
        key = super().__new__(cls, name)
        key.was = was
        return key


class _Slot(NamedTuple):
    """One member to write: the number of the one whose lines it takes, if any, and its data."""

    number: int | None
    key: str | None
    old: Any
    new: Any


def same(one: Any, other: Any, *, ordered: bool = True) -> bool:
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        alike = list(one) == list(other) if ordered else one.keys() == other.keys()
        return alike and all(same(one[key], other[key], ordered=ordered) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(same(a, b, ordered=ordered) for a, b in pairs)
    one, other = resolve(one), resolve(other)
    is_nan = one != one and other != other
    return is_nan or (one == other and isinstance(one, bool) == isinstance(other, bool))


def paired(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the old one that it is, or else the one that it takes the place of."""
    free = dict(enumerate(old))
    found: list[int | None] = [None] * len(new)
    numbers = {id(item): n for n, item in free.items() if isinstance(item, dict | list | str)}
    for at, item in enumerate(new):
        if at in free and old[at] is item:
            found[at] = at
        elif numbers.get(id(item)) in free:
            found[at] = numbers[id(item)]
        free.pop(-1 if found[at] is None else found[at], None)  # type: ignore[arg-type]
    for at in [at for at, number in enumerate(found) if number is None]:
        equal = (n for n in (at, *free) if n in free and same(old[n], new[at]))
        if (number := next(equal, None)) is not None:
            found[at] = number
            del free[number]
    before = -1
    for at, number in enumerate(found):
        if number is None and before + 1 in free:
            found[at] = number = before + 1
            del free[number]
        before = before if number is None else number
    return found


class Restater:
    """`old` is always what a node says now, and `new` what it is to say."""

    def __init__(self, text: str) -> None:
        self._text = text

    def whole(self, root: Node, old: Any, new: Any) -> str:
        text = self._text
        if root.holds is not dict or not isinstance(old, dict):
            return text
        if root.style == "flow":
            return text[: root.start] + self._flow(root, old, new) + text[root.end :]
        start = self._line_start(root.members[0].start)
        return text[:start] + self._block(root, old, new, start) + text[self._stop(root) :]

    def _slots(self, node: Node, old: Any, new: Any) -> list[_Slot]:
        if isinstance(new, list):
            numbered = zip(paired(old, new), new, strict=True)
            return [_Slot(n, None, None if n is None else old[n], item) for n, item in numbered]
        keys = [member.key.text if member.key else "" for member in node.members]
        own = {key: n for n, key in reversed(list(enumerate(keys))) if key in old}
        # `<<` cannot stay if a key that it brings has to go, or if it brings none.
        merged = [key for key in old if key not in own]
        merges = bool(merged) and all(key in new for key in merged)
        slots: list[_Slot] = []
        for key, value in new.items():
            was = key.was if isinstance(key, Renamed) and key not in old else key
            if was in own:
                slots.append(_Slot(own[was], key, old[was], value))
            elif not (merges and key in old and same(old[key], value)):
                slots.append(_Slot(None, key, None, value))
        # What the loader passes over stays where it is: a key written twice, or half a sentence.
        for n, key in enumerate(keys):
            is_merge = key == "<<" and key not in old
            if merges if is_merge else own.get(key) != n and (key in new or key not in old):
                earlier = (at for at, s in enumerate(slots, 1) if s.number in range(n))
                slots.insert(max(earlier, default=0), _Slot(n, key, None, None))
        return slots

    def _block(self, node: Node, old: Any, new: Any, start: int) -> str:
        """Its lines from `start` on. What shares the first line with it comes back as spaces."""
        text, indent = self._text, " " * self._column(node.members[0].start)
        slots = self._slots(node, old, new)
        kept = {slot.number for slot in slots}
        # A comment right above a member travels with it. What lies further up stays in its place.
        heads: dict[int, str] = {}
        gaps: list[str] = []
        left, roomy = "", False
        for number, member in enumerate(node.members):
            gap = text[start : self._line_start(member.start)]
            start = self._member_stop(member)
            roomy = roomy or gap.startswith("\n")
            if number not in kept:
                left += gap if "#" in gap else ""
                continue
            head = found.start() if (found := _HEAD.search(gap)) else len(gap)
            is_first = number and not gaps and not left and "#" not in gap[:head]
            gaps.append("" if is_first else left + gap[:head])
            heads[number], left = gap[head:], ""
        parts: list[str] = []
        places = iter(gaps)
        for slot in slots:
            if slot.number is None:
                gap, lines = "", _fresh(slot, indent)
                is_roomy = roomy or (not indent and lines.count("\n") > 1 and slot.key is not None)
            else:
                gap = next(places)
                lines = heads[slot.number] + indent + self._member(node.members[slot.number], slot)
                is_roomy = roomy and not gap and slots[len(parts) - 1].number is None
            apart = is_roomy and bool(parts) and not parts[-1].endswith("\n\n")
            parts.append("\n" * apart + gap + lines)
        return "".join(parts) + left

    def _member(self, member: Member, slot: _Slot) -> str:
        """From its key or dash to the end of its last line."""
        text, node, old, new = self._text, member.value, slot.old, slot.new
        lead, stop = self._lead(member, slot), self._member_stop(member)
        if same(old, new):
            return lead + text[member.mark : stop]
        if node.holds and isinstance(old, node.holds) and isinstance(new, node.holds):
            if node.style == "block" and new:
                return lead + self._inner(member, old, new) + text[self._stop(node) : stop]
            if node.style == "flow" and self._stays_flow(node, old, new):
                flowing = self._flow(node, old, new)
                return lead + text[member.mark : node.start] + flowing + text[node.end : stop]
        if (wrapper := _wrapper(old, new)) and node.start != node.end:
            return lead + self._wrapped(member, wrapper)
        return lead + self._replaced(member, new)

    def _lead(self, member: Member, slot: _Slot) -> str:
        key, text = member.key, self._text
        if key is None or key.text == slot.key:
            return text[member.start : member.mark]
        return text[member.start : key.start] + flow(slot.key) + text[key.end : member.mark]

    def _inner(self, member: Member, old: Any, new: Any) -> str:
        text, node = self._text, member.value
        first = node.members[0].start
        line = self._line_start(first)
        if line > member.mark:
            below = text.index("\n", member.mark) + 1
            start = below + (found.start() if (found := _HEAD.search(text[below:line])) else 0)
            return text[member.mark : start] + self._block(node, old, new, start)
        lines = self._block(node, old, new, line)
        if lines.lstrip(" ").startswith(("#", "\n")):
            return "\n" + lines
        return text[member.mark : first] + lines[first - line :]

    def _wrapped(self, member: Member, wrapper: str) -> str:
        """The same lines one level down, as the first member of a new list or mapping."""
        text, node = self._text, member.value
        indent = " " * (self._column(member.start) + 2)
        lines = text[member.mark : self._member_stop(member)]
        is_below = self._line_start(node.members[0].start if node.members else 0) > member.mark
        if node.style == "block" and member.key is None and not is_below:
            lines = f"\n{indent}{lines.lstrip(' ')}"
        lines = re.sub(r"\n(?=.)", "\n  ", lines)
        if member.key is None:
            return f" {wrapper}{lines}"
        if wrapper == "-" and node.style == "block" and re.match(rf"\n{indent}  [^\s#]", lines):
            lines = " " + lines.lstrip()
        return f"\n{indent}{wrapper}{lines}"

    def _replaced(self, member: Member, new: Any) -> str:
        text, node = self._text, member.value
        indent, new = " " * self._column(member.start), resolve(new)
        is_block = node.style in ("|", ">")
        if is_block and isinstance(new, str) and new.strip():
            lines = " " + block_text(new, self._inner_indent(node, indent, new))
        elif node.style == '"' and isinstance(new, str) and "\n" not in new:
            lines = f" {double_quoted(new)}\n"
        elif member.key:
            lines = pair("k", new, indent, top=not indent)[len(indent) + 2 :]
        else:
            lines = members([new], indent)[0][len(indent) + 1 :]
        header = _HEADER.match(text, node.start) if is_block else None
        after = header.end() if header else member.mark if node.style == "block" else node.end
        first, _, rest = lines.partition("\n")
        if (comment := _COMMENT.match(text, after)) and not first.endswith("\\"):
            first += comment[0]
        below = text[text.index("\n", node.end) + 1 : self._member_stop(member)]
        # Under a text, an indented comment would become part of it.
        return f"{first}\n{rest}" + (re.sub("(?m)^ +", indent, below) if rest else below)

    def _inner_indent(self, node: Node, indent: str, new: str) -> str:
        found = re.search(r"\n( +)\S", self._text[node.start : node.end])
        says_depth = new.lstrip("\n")[0] in " \t"
        return found[1] if found and not says_depth else indent + "  "

    def _stays_flow(self, node: Node, old: Any, new: Any) -> bool:
        """Prose reads better under `|`, unless making room for it would cost a comment."""
        if not self._has_brackets(node) or not old:
            return False
        has_comment = bool(_COMMENT.search(self._text, node.start, node.end))
        return has_comment or _prose_in(new) <= _prose_in(old)

    def _has_brackets(self, node: Node) -> bool:
        opening = skip(self._text, node.start)
        is_own = not node.members or opening < node.members[0].start
        return is_own and self._text[opening] in "[{"

    def _flow(self, node: Node, old: Any, new: Any) -> str:
        text, own = self._text, node.members
        if not own or not new:
            return flow(resolve(new))
        gaps = [text[a.value.end : b.start] for a, b in pairwise(own)]
        head, tail = text[node.start : own[0].start], text[own[-1].value.end : node.end]
        broken = re.search(r"\n *\Z", gaps[0] if gaps else head)
        usual = f",{broken[0]}" if broken else ", "
        gaps.append(usual)
        slots = self._slots(node, old, new)
        parts = [head]
        for slot in slots:
            gap = usual if slot.number is None else gaps[slot.number]
            parts += [self._flowing(None if slot.number is None else own[slot.number], slot), gap]
        return "".join(parts if "#" in parts[-1] else parts[:-1]) + (
            tail.lstrip(", ") if "#" in parts[-1] else tail
        )

    def _flowing(self, member: Member | None, slot: _Slot) -> str:
        text, old, new = self._text, slot.old, slot.new
        if member is None:
            return ("" if slot.key is None else f"{flow(slot.key)}: ") + flow(resolve(new))
        node, lead = member.value, self._lead(member, slot)
        if same(old, new):
            return lead + text[member.mark : node.end]
        lead += text[member.mark : node.start] or (
            "" if member.key is None else " " if lead.endswith(":") else ": "
        )
        is_alike = node.holds and isinstance(old, node.holds) and isinstance(new, node.holds)
        if is_alike and self._has_brackets(node):
            return lead + self._flow(node, old, new)
        keeps_quotes = node.style == '"' and isinstance(new := resolve(new), str)
        return lead + (double_quoted(new) if keeps_quotes else flow(resolve(new)))

    def _line_start(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _column(self, at: int) -> int:
        return at - self._line_start(at)

    def _stop(self, node: Node) -> int:
        return self._member_stop(node.members[-1])

    def _member_stop(self, member: Member) -> int:
        """The end of its last line, and of the comments that are indented under it."""
        stop = self._text.index("\n", member.value.end) + 1
        under = re.compile(rf"(?: {{{self._column(member.start) + 1},}}#.*\n)*")
        return found.end() if (found := under.match(self._text, stop)) else stop


def _fresh(slot: _Slot, indent: str) -> str:
    if slot.key is None:
        return members([resolve(slot.new)], indent)[0]
    return pair(slot.key, resolve(slot.new), indent, top=not indent)


def _wrapper(old: Any, new: Any) -> str:
    """What to put before `old`, if `new` holds it as it is."""
    if isinstance(new, dict) and not isinstance(old, dict):
        return next((f"{flow(key)}:" for key, value in new.items() if same(old, value)), "")
    if isinstance(new, list) and not isinstance(old, list):
        return "-" * any(same(old, item) for item in new)
    return ""


def _prose_in(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_prose_in, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and not isinstance(value, Line) and "\n" in value
