"""Anthropic's Messages API on a loopback port, as documented: what it refuses, streams and caches.

It is scripted like `ModelServer`, but a reply's `finish` is one of Anthropic's stop reasons.
A token is four characters.
"""

import json
from itertools import accumulate
from urllib.parse import parse_qsl, unquote, urlsplit

from .model_server import Handler, ModelServer, Refusal

KEY = "sk-ant-local-test"
MODEL = "claude-test-20260101"
PING = b'event: ping\ndata: {"type": "ping"}\n\n'

_FIELDS = {"model", "messages", "max_tokens", "system", "stream", "metadata", "stop_sequences"}
_FIELDS |= {"temperature", "top_p", "top_k", "thinking"}
_SHORTEST_CACHED = 1024
_LOOKBACK = 20
_PAGE = 2


class Thinking(str):
    """As a reply's first part: a block of thinking."""


def error(type, message):
    """As a part of a reply: an error inside the stream."""
    return {"type": "error", "error": {"type": type, "message": message}}


def refusal(status, type, message, headers=None):
    return Refusal(status, error(type, message), headers or {})


def invalid(message):
    return refusal(400, "invalid_request_error", message)


def blocks(body):
    """The prompt in order, as (role, block)."""
    system = [{"role": "system", "content": body["system"]}] if "system" in body else []
    return [
        (message["role"], block)
        for message in [*system, *body["messages"]]
        for block in (
            [{"type": "text", "text": message["content"]}]
            if isinstance(message["content"], str)
            else message["content"]
        )
    ]


def _tokens(text):
    return len(text) // 4 + 1


class AnthropicServer(ModelServer):
    """`usages` holds what each accepted request was charged."""

    def __init__(self, *replies, window=200_000, longest_reply=8192, **options):
        super().__init__(*replies, **{"key": KEY, **options})
        self.window = window
        self.longest_reply = longest_reply
        self.models = {MODEL: {"max_input_tokens": window}}
        self.aliases = {"claude-test": MODEL}
        self.usages = []
        self._cached = set()

    def _handler(self):
        return _Handler

    def objection(self, body):
        for name in ("model", "messages", "max_tokens"):
            if name not in body:
                return invalid(f"{name}: Field required")
        for name in body:
            if name not in _FIELDS:
                return invalid(f"{name}: Extra inputs are not permitted")
            if name in self.rejects:
                return self.rejects[name]
        if self.aliases.get(body["model"], body["model"]) not in self.models:
            return refusal(404, "not_found_error", f"model: {body['model']}")
        complaint = next(self._complaints(body), None)
        return complaint and invalid(complaint)

    def _complaints(self, body):
        for name in ("temperature", "top_p"):
            if not 0 <= body.get(name, 0) <= 1:
                yield f"{name}: range: 0..1"
        if "temperature" in body and "top_p" in body:
            yield "`temperature` and `top_p` cannot both be specified for this model."
        if type(body.get("top_k", 0)) is not int:
            yield "top_k: Input should be a valid integer"
        if body["max_tokens"] > self.longest_reply:
            yield (
                f"max_tokens: {body['max_tokens']} > {self.longest_reply}, which is the maximum "
                f"allowed number of output tokens for {body['model']}"
            )
        roles = [message["role"] for message in body["messages"]]
        for role in set(roles) - {"user", "assistant"}:
            yield f'messages: Unexpected role "{role}".'
        if roles[-1:] != ["user"]:
            yield "The conversation must end with a user message."
        parts = [block for _, block in blocks(body)]
        for block in parts:
            for name in set(block) - {"type", "text", "cache_control"}:
                yield f"messages.content.text.{name}: Extra inputs are not permitted"
            if not block["text"].strip():
                yield "messages: text content blocks must contain non-whitespace text"
            if any("\ud800" <= character <= "\udfff" for character in block["text"]):
                yield "The request body is not valid JSON: no low surrogate in string"
            if block.get("cache_control") not in (None, {"type": "ephemeral"}):
                yield "cache_control.type: Input should be 'ephemeral'"
        if sum("cache_control" in block for block in parts) > 4:
            yield "A maximum of 4 blocks with cache_control may be provided."
        if (total := sum(_tokens(block["text"]) for block in parts)) > self.window:
            yield f"prompt is too long: {total} tokens > {self.window} maximum"

    def charge(self, body):
        """A prefix is stored only at a breakpoint, and found only from one, or a little before."""
        prompt = blocks(body)
        totals = list(accumulate(_tokens(block["text"]) for _, block in prompt))
        texts = [(role, block["text"]) for role, block in prompt]
        prefixes = [(body["model"], *texts[: end + 1]) for end in range(len(texts))]
        marks = [at for at, (_, block) in enumerate(prompt) if "cache_control" in block]
        marks = [at for at in marks if totals[at] >= _SHORTEST_CACHED]
        tried = {at for mark in marks for at in range(max(mark - _LOOKBACK + 1, 0), mark + 1)}
        read = max((totals[at] for at in tried if prefixes[at] in self._cached), default=0)
        self._cached.update(prefixes[at] for at in marks)
        covered = totals[marks[-1]] if marks else 0
        usage = {
            "input_tokens": totals[-1] - covered,
            "cache_creation_input_tokens": covered - read,
            "cache_read_input_tokens": read,
        }
        self.usages.append(usage)
        return usage

    def page(self, path, query):
        rows = {name: {"type": "model", "id": name, **row} for name, row in self.models.items()}
        if path != "/v1/models":
            name = unquote(path.removeprefix("/v1/models/"))
            row = rows.get(self.aliases.get(name, name))
            return Refusal(200, row) if row else refusal(404, "not_found_error", "Not found")
        if not 1 <= int(query.get("limit", 20)) <= 1000:
            return invalid("limit: Input should be less than or equal to 1000")
        names = list(rows)
        start = names.index(query["after_id"]) + 1 if "after_id" in query else 0
        shown = names[start : start + _PAGE]
        page = {"data": [rows[name] for name in shown], "has_more": start + _PAGE < len(names)}
        return Refusal(200, page | {"last_id": shown[-1] if shown else None})


class _Handler(Handler):
    route = "/v1/messages"
    no_route = refusal(404, "not_found_error", "Not found")
    no_reply = invalid("No reply is left.")

    def do_GET(self):
        self.script.lookups.append(self._received())
        url = urlsplit(self.path)
        self._answer(self._key_refusal() or self.script.page(url.path, dict(parse_qsl(url.query))))

    def _key_refusal(self):
        if "Authorization" in self.headers:
            return refusal(401, "authentication_error", "Invalid bearer token")
        if self.headers.get("x-api-key") != self.script.key:
            return refusal(401, "authentication_error", "invalid x-api-key")
        if self.headers.get("anthropic-version") != "2023-06-01":
            return invalid("anthropic-version: header is required")
        return None

    def _stream(self, reply, body):
        assert body["stream"] is True
        usage = self.script.charge(body)
        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        message = {"type": "message", "role": "assistant", "content": [], "stop_reason": None}
        message["usage"] = usage | {"output_tokens": 1}
        self._send({"type": "message_start", "message": message})
        self._send(PING)
        thoughts = [part for part in reply.parts if isinstance(part, Thinking)]
        sections = [("thinking", thoughts), ("text", reply.parts[len(thoughts) :])]
        for index, (kind, parts) in enumerate(each for each in sections if each[1]):
            if not self._send_block(index, kind, parts):
                return
        if reply.finish:
            ending = {"stop_reason": "end_turn" if reply.finish == "stop" else reply.finish}
            written = _tokens("".join(part for part in reply.parts if isinstance(part, str)))
            usage = reply.usage or {"output_tokens": written}
            self._send({"type": "message_delta", "delta": ending, "usage": usage})
            self._send({"type": "message_stop"})
        self._send(b"")

    def _send_block(self, index, kind, parts):
        def piece(text, kind=kind):
            delta = {"type": f"{kind}_delta", kind: text}
            return {"type": "content_block_delta", "index": index, "delta": delta}

        block = {"type": kind, kind: ""}
        self._send({"type": "content_block_start", "index": index, "content_block": block})
        if not self._send_parts(parts, piece):
            return False
        if kind == "thinking":
            self._send(piece("c2lnbmVk", "signature"))
        self._send({"type": "content_block_stop", "index": index})
        return True

    def _send(self, data):
        if isinstance(data, dict):
            data = f"event: {data['type']}\ndata: {json.dumps(data)}\n\n".encode()
        super()._send(data)
