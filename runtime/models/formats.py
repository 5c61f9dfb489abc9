"""How a server is asked for JSON: by a schema, else as any object, else by the prompt alone."""

import json
import re
from typing import Any

from .failures import Failure
from .model import Request

_FIELD = "response_format"
_NAMED = re.compile(r"response[ _]?format|schema|json[ _](object|mode)|grammar|structured output")
_USUAL = ("json_schema", "json_object")
_OWN = {"deepseek": ("json_object",), "lmstudio": ("json_schema",)}


class Formats:
    def __init__(self, preset: str) -> None:
        self._kinds = list(_OWN.get(preset, _USUAL))
        # Once a kind has worked, a refusal is of one schema and must not cost the others theirs.
        self._proven: set[str] = set()
        self._refused: set[int] = set()

    def field(self, request: Request) -> dict[str, Any]:
        if not request.schema:
            return {}
        for kind in self._kinds:
            wanted: dict[str, Any] = {"type": kind}
            if kind == "json_schema":
                wanted[kind] = {"name": "answer", "schema": request.schema}
            elif not _asks_for_an_object(request):
                continue
            if _mark(wanted) not in self._refused:
                return {_FIELD: wanted}
        return {}

    def answered(self, sent: dict[str, Any]) -> None:
        if _FIELD in sent:
            self._proven.add(sent[_FIELD]["type"])

    def blamed(self, failure: Failure) -> bool:
        """llama.cpp calls a schema that it cannot use a failure of its own, with status 500."""
        return bool(_NAMED.search(f"{failure.words} {failure.parameter}"))

    def give_way(self, sent: dict[str, Any]) -> str | None:
        """Stops asking as `sent` did. Returns what changed, if it asked at all."""
        if _FIELD not in sent:
            return None
        kind = sent[_FIELD]["type"]
        if kind in self._proven:
            self._refused.add(_mark(sent[_FIELD]))
        else:
            self._kinds.remove(kind)
        return f"The server refused {_FIELD} {kind}, so JSON is now asked for more loosely."


def _asks_for_an_object(request: Request) -> bool:
    """`json_object` allows nothing else, and is refused unless the prompt says "JSON"."""
    said = any("json" in message["content"].lower() for message in request.messages)
    return said and (request.schema or {}).get("type", "object") == "object"


def _mark(wanted: dict[str, Any]) -> int:
    return hash(json.dumps(wanted, default=dict))
