"""A real OpenAI-compatible server on a loopback port, which says what a test tells it to.

with ModelServer("The door opens. [health: -5]") as server:
    connection = Connection(model="test", base_url=server.base_url)
    hold = Hold()
    server.queue(Reply("Thunder ", hold, "rolls."))  # waits mid-stream for hold.release()
    server.queue(Refusal(429, "Slow down", headers={"Retry-After": "1"}))
"""

import json
import select
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

DROP = object()
"""As a part of a reply: the connection breaks here."""


class Hold:
    """As a part of a reply: the stream waits here, repeating `keep_alive`, until released."""

    def __init__(self, keep_alive=b": keep-alive\n\n"):
        self.keep_alive = keep_alive
        self.reached = threading.Event()
        self.released = threading.Event()
        self.abandoned = threading.Event()  # The client hung up while it waited.

    def release(self):
        self.released.set()


class Reply:
    """A stream. Its parts: text (sent in pieces), a dict or list (one event), raw bytes, a Hold
    or DROP. With `finish=None` it ends without a finish reason."""

    def __init__(self, *parts, finish="stop", usage=None):
        self.parts = parts
        self.finish = finish
        self.usage = usage


@dataclass
class Refusal:
    """An answer that is not a stream. `body` is an error's message, any JSON, or raw bytes."""

    status: int
    body: Any
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    path: str
    headers: dict
    body: Any = None

    @property
    def messages(self):
        return self.body["messages"]


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def prompt_in(body):
    return "\n\n".join(message["content"] for message in body["messages"])


class ModelServer:
    """`requests` holds the calls for a completion, and `lookups` the GETs, which `pages` answers.

    When the queue is empty it says `default`, or fails if there is none. A reply may also be a
    function from the request's body to a reply. `rejects` maps a parameter to the Refusal that any
    request with it gets.
    """

    def __init__(self, *replies, key=None, delay=0.0, chunk_size=8, models=("test",), default=None):
        self.key = key
        self.delay = delay
        self.chunk_size = chunk_size
        self.default = default
        self.rejects = {}
        self.pages = {"/v1/models": {"object": "list", "data": [{"id": name} for name in models]}}
        self.requests = []
        self.lookups = []
        self.replies = deque(replies)
        self.closing = threading.Event()

    def queue(self, *replies):
        self.replies.extend(replies)

    def objection(self, body):
        return next((self.rejects[name] for name in self.rejects if name in body), None)

    def next_reply(self, body):
        reply = self.replies.popleft() if self.replies else self.default
        return reply(body) if callable(reply) else reply

    def _handler(self):
        return Handler

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self._http.script = self
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()
        self._thread.join()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    route = "/v1/chat/completions"
    no_route = Refusal(404, b"404 page not found")
    no_reply = Refusal(400, "The script has no reply left.")

    def log_message(self, *_):
        pass

    def handle(self):
        self.script = self.server.script
        try:
            self.handle_one_request()
        except (ConnectionError, json.JSONDecodeError):
            return  # Clients may hang up at any time.

    def do_GET(self):
        self.script.lookups.append(self._received())
        page = self.script.pages.get(self.path, Refusal(404, "Not found"))
        self._answer(
            self._key_refusal() or (page if isinstance(page, Refusal) else Refusal(200, page))
        )

    do_HEAD = do_GET

    def do_POST(self):
        script = self.script
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(self._received(body))
        if self.path != self.route:
            return self._answer(self.no_route)
        reply = self._key_refusal() or script.objection(body) or script.next_reply(body)
        return self._give(reply, body)

    def _give(self, reply, body):
        if reply is None or isinstance(reply, Refusal):
            return self._answer(reply or self.no_reply)
        return self._stream(Reply(reply) if isinstance(reply, str) else reply, body)

    def _received(self, body=None):
        return Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)

    def _key_refusal(self):
        given = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.script.key and given != self.script.key:
            return Refusal(401, f"Incorrect API key provided: {given}")
        return None

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _answer(self, refusal):
        body = refusal.body
        body = {"error": {"message": body}} if isinstance(body, str) else body
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        plain = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        self._head(refusal.status, plain | refusal.headers)
        if self.command != "HEAD":
            self.wfile.write(data)

    def _stream(self, reply, _body):
        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        self._send(delta(role="assistant", content=None))
        if not self._send_parts(reply.parts, lambda text: delta(content=text)):
            return
        if reply.finish:
            self._send(delta(reply.finish))
        if reply.usage:
            self._send({"choices": [], "usage": reply.usage})
        self._send(b"data: [DONE]\n\n")
        self._send(b"")

    def _send_parts(self, parts, event_for):
        """False if the connection is to break."""
        size = self.script.chunk_size
        for part in parts:
            if part is DROP:
                return False
            if isinstance(part, Hold):
                self._wait(part)
            elif isinstance(part, str):
                for start in range(0, len(part), size):
                    self._send(event_for(part[start : start + size]))
                    self.script.closing.wait(self.script.delay)
            else:
                self._send(part)
        return True

    def _wait(self, hold, keeps_alive=True):
        hold.reached.set()
        while not hold.released.wait(0.02):
            # The client has nothing more to say, so a readable socket is a closed one.
            if self.script.closing.is_set() or select.select([self.connection], [], [], 0)[0]:
                hold.abandoned.set()
                raise ConnectionError
            try:
                if keeps_alive:
                    self._send(hold.keep_alive)
            except ConnectionError:
                hold.abandoned.set()
                raise

    def _send(self, data):
        if not isinstance(data, bytes):
            data = f"data: {json.dumps(data, ensure_ascii=False)}\n\n".encode()
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
