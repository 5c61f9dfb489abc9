"""Reading a text into prose and macros, in linear time. What a macro means is in `macros`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

# Macros nested deeper than this are prose.
MAX_DEPTH = 16

_BRACES = re.compile(r"\{\{(?!\{)|\}\}")
_IF = re.compile(r"\s*if(?:\s*::|\s|(?=!))", re.IGNORECASE)


@dataclass(slots=True)
class Macro:
    # What stands between the braces, and where they open.
    written: str
    at: int
    # Its name, then its arguments.
    parts: list["Template"]
    # On an `if` or `else` of a whole block: where in the template its branch ends.
    end: int | None = None

    @property
    def name(self) -> str:
        """In lower case. A macro cannot supply another's name, or a player's words could."""
        first = self.parts[0]
        if isinstance(first[0], str) and first[0].lstrip().startswith("//"):
            return "//"
        return first[0].strip().lower() if len(first) == 1 and isinstance(first[0], str) else ""


Template = list[str | Macro]


@lru_cache(maxsize=2048)
def read_template(text: str) -> Template:
    stack: list[tuple[int, Template]] = [(0, [])]
    depth = at = 0
    for position, opens in _marks(text):
        depth += opens
        if depth <= MAX_DEPTH:
            stack[-1][1].append(text[at:position])
            at = position + 2
            if opens:
                stack.append((position, []))
            else:
                start, inside = stack.pop()
                stack[-1][1].append(Macro(text[start + 2 : position], start, _parts(inside)))
        depth -= not opens
    return _with_blocks([*stack[0][1], text[at:]])


def is_too_deep(text: str) -> bool:
    steps = (1 if opens else -1 for _, opens in _marks(text))
    return max(accumulate(steps), default=0) > MAX_DEPTH


def _marks(text: str) -> list[tuple[int, bool]]:
    """Where each pair of braces that has a partner stands, and whether it opens."""
    opened: list[int] = []
    marks: list[tuple[int, bool]] = []
    for found in _BRACES.finditer(text):
        if found[0] == "{{":
            opened.append(found.start())
        elif opened:
            marks += [(opened.pop(), True), (found.start(), False)]
    return sorted(marks)


def walk(template: Template) -> Iterator[Macro]:
    """Every macro, nested ones too, except those in a note."""
    for piece in template:
        if isinstance(piece, Macro):
            yield piece
            for part in () if piece.name == "//" else piece.parts:
                yield from walk(part)


def _parts(inside: Template) -> list[Template]:
    """Split at each `::` that the author wrote."""
    if condition := _IF.match(first := str(inside[0])):
        return [["if"], _with_blocks([first[condition.end() :], *inside[1:]])]
    parts: list[Template] = [[]]
    for piece in inside:
        head, *rest = piece.split("::") if isinstance(piece, str) else [piece]
        parts[-1].append(head)
        parts += [[more] for more in rest]
    return [_with_blocks(part) for part in parts]


def _with_blocks(template: Template) -> Template:
    """Point each `if` at its `else`, and that at its `/if`. Those left over have no `end`."""
    blocks: list[list[tuple[int, Macro]]] = []
    for position, piece in enumerate(template):
        if isinstance(piece, str):
            continue
        mark = piece.name, len(piece.parts)
        if mark == ("if", 2):
            blocks.append([(position, piece)])
        elif mark == ("else", 1) and blocks and len(blocks[-1]) == 1:
            blocks[-1].append((position, piece))
        elif mark == ("/if", 1) and blocks:
            piece.end = end = position
            for start, macro in reversed(blocks.pop()):
                macro.end, end = end, start
    return template
