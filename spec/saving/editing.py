"""Adding to a YAML file without disturbing a line that its author wrote."""

import codecs
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import yaml

from ..loading import read_yaml
from ..loading.prose import Parser
from ..loading.text import encoding_of
from ..problems import LoadError
from ..values import resolve
from ..world import World
from .merging import patched
from .yamltext import flow, members, pair, spaced

# From where to where in the text, and what takes its place.
Edit = tuple[int, int, str]


def edited(written: bytes, patch: dict[str, Any]) -> bytes | None:
    """The file with the patch in it, or None if that cannot be done so that it means the same."""
    encoding = encoding_of(written)
    try:
        original = codecs.decode(written, encoding)
        text = original.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n") + "\n"
        data = read_yaml(text.encode(), "world.yaml").data
        root = yaml.compose(text, Parser)
        edits = list(_Editor(text).join(root, data, patch, top=True))
        # Of two in one place, the inner one was made first, and must come first.
        for start, end, new in sorted(edits, key=lambda edit: edit[0])[::-1]:
            text = text[:start] + new + text[end:]
        meant = World.model_validate(patched(data, patch))
        if World.model_validate(read_yaml(text.encode(), "world.yaml").data) != meant:
            return None
    except (yaml.YAMLError, LoadError, ValueError):
        return None
    text = text.replace("\n", "\r\n") if "\r\n" in original else text
    return ("\ufeff" * original.startswith("\ufeff") + text).encode(encoding)


class _Editor:
    def __init__(self, text: str) -> None:
        self._lines = re.split("(?<=[\n\r\x85\u2028\u2029])", text)
        self._starts = [0, *accumulate(map(len, self._lines))]
        self._text = text

    def join(self, node: Any, data: Any, patch: Any, *, top: bool = False) -> Iterator[Edit]:
        if isinstance(patch, dict):
            pairs = {key.value: (key, value) for key, value in node.value}
            for name in (name for name in patch if name in pairs):
                key, value = pairs[name]
                if type(data[name]) is type(patch[name]) and isinstance(data[name], dict | list):
                    yield from self.join(value, data[name], patch[name])
                else:
                    yield self._replace(node, key, value, patched(resolve(data[name]), patch[name]))
            patch = {name: value for name, value in patch.items() if name not in pairs}
        if patch:
            yield self._append(node, patch, top)

    def _replace(self, holder: Any, key: Any, value: Any, new: Any) -> Edit:
        start, end = self._at(key.start_mark), self._at(value.end_mark)
        if holder.flow_style or not isinstance(new, dict | list):
            return start, end, f"{flow(key.value)}: {flow(new)}"
        written = pair(key.value, new, " " * key.start_mark.column, top=True).lstrip(" ")
        if value.end_mark.column and getattr(value, "flow_style", True):
            return start, end, written.removesuffix("\n")
        return start, self._starts[self._last_line(value, key.start_mark.column + 1) + 1], written

    def _append(self, node: Any, patch: Any, top: bool) -> Edit:
        if node.flow_style:
            at = self._at(node.end_mark) - 1
            comma = ", " if node.value and not self._text[:at].rstrip().endswith(",") else ""
            return at, at, comma + flow(patch)[1:-1]
        first = node.value[0][0] if isinstance(patch, dict) else node
        indent = " " * first.start_mark.column
        line = self._last_line(node, len(indent))
        if top:
            parts = [pair(key, value, indent, top=True) for key, value in patch.items()]
        else:
            parts = members(patch, indent)
        return self._starts[line + 1], self._starts[line + 1], spaced(parts, self._lines[line])

    def _last_line(self, node: Any, column: int) -> int:
        """Blank lines and outer comments at its end belong to whatever comes next."""
        line = node.end_mark.line - 1
        outer = re.compile(rf"\s*$| {{0,{max(column - 1, 0)}}}#")
        while line > node.start_mark.line and outer.match(self._lines[line]):
            line -= 1
        return line

    def _at(self, mark: Any) -> int:
        return self._starts[mark.line] + mark.column
