"""A model behind Anthropic's Messages API, since its OpenAI-compatible one caches nothing."""

from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from .connection import Connection
from .dialect import Dialect
from .endpoint import Endpoint
from .failures import Failure, count, dig, wrong_address
from .model import Finish, Message, ModelError, Reasoning, Request, Text
from .reply import Reply, text_in
from .served import ServedModel

_VERSION = "2023-06-01"
_SAMPLING = ("temperature", "top_p", "top_k")
_REASONS = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
}
# `input_tokens` counts only what follows the last breakpoint.
_PROMPT_PARTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_MOST_PAGES = 50


class MessagesDialect(Dialect):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._may_rename = False

    def caveats(self) -> list[str]:
        chosen, caveats = self._chosen, list[str]()
        if unknown := [name for name in chosen if name not in _SAMPLING]:
            caveats.append(f"Left out, since Anthropic has no such setting: {', '.join(unknown)}.")
        if chosen.get("temperature", 0) > 1:
            caveats.append("Anthropic's highest temperature is 1, so that is used.")
        if "temperature" in chosen and "top_p" in chosen:
            caveats.append("Anthropic takes temperature or top_p, not both, so top_p is left out.")
        return caveats

    def body(self, request: Request) -> dict[str, Any]:
        """A schema is left to the prompt: this API refuses `response_format`."""
        body = self._required(replace(request, messages=_without_blanks(request.messages)))
        if body["messages"][0]["role"] == "system":
            body["system"] = body["messages"].pop(0)["content"]
        wanted = self._sampling(request)
        sampling = self._allowed({name: wanted.get(name) for name in _SAMPLING})
        if "temperature" in sampling and "top_p" in sampling:
            # Temperature wins, unless it is the world's and top_p is the user's.
            users = self._users(request)
            users_top_p = "top_p" in users and "temperature" not in users
            del sampling["temperature" if users_top_p else "top_p"]
        if "temperature" in sampling:
            sampling["temperature"] = min(sampling["temperature"], 1)
        return body | sampling


def _without_blanks(messages: list[Message]) -> list[Message]:
    """Blank text is refused. A blank turn keeps its place, so that the user's stays last."""
    return [
        message if message["content"].strip() else {"role": message["role"], "content": "…"}
        for message in messages
        if message["content"].strip() or message["role"] != "system"
    ]


class MessagesReply(Reply):
    def __init__(self, server: str) -> None:
        super().__init__(server)
        self._counts: dict[str, int] = {}

    def read(self, event: Any) -> list[Text | Reasoning]:
        # A gateway may send the whole message in place of a stream.
        message = dig(event, "message") or event
        for name in (*_PROMPT_PARTS, "output_tokens"):
            # Counts are running totals, and a later event may leave some out.
            if (tokens := count(dig(message, "usage", name))) is not None:
                self._counts[name] = max(tokens, self._counts.get(name, 0))
        if reason := dig(event, "delta", "stop_reason") or dig(message, "stop_reason"):
            self.reason = _REASONS.get(str(reason), str(reason))
        blocks = dig(message, "content")
        if not isinstance(blocks, list):
            blocks = [dig(event, "delta") or dig(event, "content_block")]
        thought = "".join(text_in(dig(block, "thinking")) for block in blocks)
        return self._chunks(thought, text_in(blocks))

    def finish(self) -> Finish:
        counts = self._counts
        return Finish(
            self.reason or "stop",
            prompt_tokens=sum(counts.get(name, 0) for name in _PROMPT_PARTS) or None,
            cached_tokens=counts.get("cache_read_input_tokens"),
            reply_tokens=counts.get("output_tokens"),
        )


class AnthropicModel(ServedModel):
    _path = "/messages"
    _dialect_type = MessagesDialect
    _reply_type = MessagesReply

    def _reach(self, address: str, server: str, key: str | None) -> Endpoint:
        # Anthropic's own clients add /v1, so gateways publish their address without it.
        root = address.removesuffix("/v1/messages").removesuffix("/v1")
        headers = {"anthropic-version": _VERSION} | ({"x-api-key": key} if key else {})
        return Endpoint(f"{root}/v1", server, key, headers)

    async def names(self) -> list[str]:
        try:
            return sorted(await self._listed())
        except Failure as failure:
            raise self._diagnose(failure) from None

    async def _find_context(self) -> int | None:
        try:
            # An alias is not listed, but can be asked for by name.
            row = (await self._listed()).get(self.name) or await self._endpoint.get(
                f"{self._endpoint.address}/models/{quote(self.name, safe='')}"
            )
        except (Failure, ModelError):
            return None
        return count(dig(row, "max_input_tokens")) or None

    async def _listed(self) -> dict[str, Any]:
        listed: dict[str, Any] = {}
        query: dict[str, Any] = {"limit": 1000}
        for _ in range(_MOST_PAGES):
            page = await self._endpoint.get(f"{self._endpoint.address}/models?{urlencode(query)}")
            if not isinstance(rows := dig(page, "data"), list):
                raise wrong_address(self._endpoint.name)
            listed |= {name: row for row in rows if isinstance(name := dig(row, "id"), str)}
            last = dig(page, "last_id")
            if not dig(page, "has_more") or last in (None, query.get("after_id")):
                break
            query["after_id"] = last
        return listed
