"""The request body for one server, amended as the server refuses parts of it."""

import re
from typing import Any

from .breakpoints import Breakpoints
from .connection import Connection
from .failures import Failure
from .formats import Formats
from .model import Request
from .presets import PRESETS

_NO_SYSTEM = re.compile(
    r"(system|developer)[ _](role|message|prompt|instruction)s?"
    r".{0,40}(not|n't) (support|enabl|allow)"
    r"|(not support|unsupported|invalid|unknown).{0,30}\bsystem\b"
    r"|only user and assistant|roles must alternate"
)
_CEILING = re.compile(r"(?:at most|less than or equal to|<=|>|\[1,) ?`?(\d{2,})")
_LIMITS = ("max_tokens", "max_completion_tokens")
_REQUIRED = ("model", "system", "messages", "stream", *_LIMITS)


class Dialect:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._chosen = connection.sampling()
        # Ollama ignores the newer name, and would write without end.
        self._limit = "max_completion_tokens" if connection.kind == "openai" else "max_tokens"
        self._may_rename = True
        self._ceiling: int | None = None
        self._has_system = True
        self._dropped: set[str] = set()
        self._cache_mark = _cache_mark(connection)
        self._breakpoints = Breakpoints()
        self._formats = Formats(connection.kind)

    def caveats(self) -> list[str]:
        """What to say of the user's settings that are known not to be followed."""
        return []

    def body(self, request: Request) -> dict[str, Any]:
        connection = self._connection
        optional = {
            **self._sampling(request),
            "stream_options": {"include_usage": True},
            "prompt_cache_key": request.cache_key if connection.kind == "openai" else None,
            **PRESETS[connection.kind].body,
        }
        return self._required(request) | self._allowed(optional) | self._formats.field(request)

    def answered(self, sent: dict[str, Any]) -> None:
        self._formats.answered(sent)

    def _required(self, request: Request) -> dict[str, Any]:
        return {
            "model": self._connection.model,
            "messages": self._messages(request),
            "stream": True,
            self._limit: min(request.max_tokens, self._ceiling or request.max_tokens),
        }

    def _sampling(self, request: Request) -> dict[str, Any]:
        asked = {"temperature": request.temperature, **request.sampling}
        return asked | self._users(request)

    def _users(self, request: Request) -> dict[str, float]:
        return {} if request.exact or request.schema else {**request.preferred, **self._chosen}

    def _allowed(self, optional: dict[str, Any]) -> dict[str, Any]:
        return {k: v for k, v in optional.items() if v is not None and k not in self._dropped}

    def _messages(self, request: Request) -> list[dict[str, Any]]:
        messages: list[dict[str, Any]] = [
            # Half of a surrogate pair, which a browser can send, has no UTF-8 form.
            {
                "role": message["role"],
                "content": message["content"].encode(errors="replace").decode(),
            }
            for message in request.messages
        ]
        if not self._has_system and len(messages) > 1 and messages[0]["role"] == "system":
            system = messages.pop(0)
            messages[0]["content"] = f"{system['content']}\n\n{messages[0]['content']}"
        if self._cache_mark:
            for index in self._breakpoints.place(messages, request.cache_key):
                part = {"type": "text", "text": messages[index]["content"], **self._cache_mark}
                messages[index]["content"] = [part]
        return messages

    def amend(self, failure: Failure, sent: dict[str, Any]) -> str | None:
        """Learns from a refusal. Returns what changed, or None if nothing here can help.

        Each amendment can be made only once or only tightens, so retrying comes to an end.
        """
        words = f"{failure.words} {failure.parameter}"
        if sent["messages"][0]["role"] == "system" and _NO_SYSTEM.search(words):
            if len(sent["messages"]) == 1:
                return None
            self._has_system = False
            return "This model takes no system message, so it now opens the first user message."
        if self._formats.blamed(failure) and (change := self._formats.give_way(sent)):
            return change
        if failure.status not in (400, 422, None):
            return None
        for name in self._cache_mark:
            if name in words:
                self._cache_mark = {}
                return f"The server refused {name}, so it is now left out."
        # Temperature goes last: some models refuse it only together with top_p.
        optional = [name for name in sent if name not in (*_REQUIRED, "response_format")]
        optional.sort(key=lambda name: (name != failure.parameter, name == "temperature"))
        for name in optional:
            if re.search(rf"(?<![a-z]){name.replace('_', '[_ ]?')}(?![a-z])", words) or (
                name.endswith("_penalty") and "penalty is not" in words
            ):
                self._dropped.add(name)
                return f"The server refused {name}, so it is now left out."
        limit = next(name for name in _LIMITS if name in sent)
        if any(name in words for name in _LIMITS):
            return self._amend_limit(words, limit, sent[limit])
        # Many servers do not say what they refuse, and this is the likeliest.
        return self._formats.give_way(sent) if failure.status else None

    def _amend_limit(self, words: str, name: str, asked: int) -> str | None:
        if (ceiling := _CEILING.search(words)) and 0 < int(ceiling[1]) < asked:
            self._ceiling = int(ceiling[1])
            return (
                f"This model writes at most {self._ceiling:,} tokens, so replies are held to that."
            )
        if not self._may_rename:
            return None
        self._may_rename = False
        self._limit = next(other for other in _LIMITS if other != name)
        return f"The server refused {name}, so it is now sent as {self._limit}."


def _cache_mark(connection: Connection) -> dict[str, Any]:
    """What marks the end of a reusable prefix, for the models that cache nothing without it."""
    if connection.kind == "anthropic" or (
        connection.kind == "openrouter" and "anthropic/" in connection.model
    ):
        return {"cache_control": {"type": "ephemeral"}}
    version = re.match(r"gpt-(\d+)(?:\.(\d+))?", connection.model)
    if (
        connection.kind == "openai"
        and version
        and (int(version[1]), int(version[2] or 0)) >= (5, 6)
    ):
        return {"prompt_cache_breakpoint": {"mode": "explicit"}}
    return {}
