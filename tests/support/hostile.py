"""Junk, and messages of the right shape with odd values, for a real server's socket and routes.

Faults are gathered and not raised: a server remembers, so Hypothesis could not replay one.
"""

import itertools
import json
import logging
import re
from collections import Counter
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args
from urllib.parse import quote

import httpx2 as httpx
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import iter_route_contexts
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.model_server import ModelServer
from support.walk import MESSAGES, answer, write_world
from taleloom.runtime.store import Store
from taleloom.ui.server.app import create_app
from taleloom.ui.server.protocol.story import Command

# These name a model's server or switch on an aid, so odd values could reach past this machine.
_REACHING_OUT = re.compile(r"(POST|PUT) /api/(model|settings/(connections|aids))")
# `_written` spells these out, since `json` cannot.
_RAW = {"$deep": "[" * 5000 + "]" * 5000, "$digits": "9" * 5000, "$endless": "1e999"}
_RAW |= {"$nested": '{"a":' * 150 + "1" + "}" * 150}

_TEXTS = st.sampled_from(
    [
        *("", " ", "\0", "a\0b", "\ud800", "a\udfffb", "\u202e\ufeff", "\r\n", "灯" * 300, "İß"),
        *("..", "../a", "a/b", "a\\b", ".", "%", "%s{0}", "'\"", "-1", "²", "9" * 30, "nan"),
        *("{{", "{{hp}}", "[hp: +1e999]", "[" * 3000, "<b>", "hp", "hp.a[0]", "x" * 150_000),
    ]
) | st.text(max_size=8)
_NUMBERS = st.sampled_from(
    [0, 1, -1, 2, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**400, 0.5, -0.0, 1e308, 5e-324]
) | st.sampled_from([float("nan"), float("inf"), "$digits", "$endless"])
_ANYTHING = st.recursive(
    _TEXTS | _NUMBERS | st.sampled_from([None, True, "$deep", "$nested"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXTS, inner, max_size=2),
    max_leaves=3,
)
_JUNK = st.binary(max_size=20) | _ANYTHING.map(lambda value: _written(value).encode())
_ABSENT = object()


def _written(value):
    text = json.dumps(value)
    for name, raw in _RAW.items():
        text = text.replace(f'"{name}"', raw)
    return text


def _odd(draw, schema, known, sound=_ABSENT, depth=0):
    """A value for a JSON schema. Most of `sound` is kept, so that it gets past the first checks."""
    roll = draw(st.integers(0, 19))
    if roll == 19 or depth > 6:
        return draw(_ANYTHING)
    if "$ref" in schema:
        return _odd(draw, known[schema["$ref"].rpartition("/")[2]], known, sound, depth)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return _odd(draw, draw(st.sampled_from(options)), known, sound, depth + 1)
    if "properties" in schema:
        value = dict(sound) if isinstance(sound, dict) else {}
        parts = schema["properties"]
        chosen = [draw(st.sampled_from(list(parts))) for _ in range(2 * bool(parts))]
        for name, part in parts.items():
            if name in chosen or (name in schema.get("required", ()) and name not in value):
                value[name] = _odd(draw, part, known, value.get(name, _ABSENT), depth + 1)
        return value
    if "const" in schema or "enum" in schema:
        return draw(st.sampled_from(schema.get("enum") or [schema["const"]]))
    if sound is not _ABSENT and roll < 6:
        return sound
    match schema.get("type"):
        case "string":
            return draw(_TEXTS)
        case "integer" | "number":
            return draw(_NUMBERS)
        case "boolean":
            return draw(st.booleans())
        case "null":
            return None
        case "array":
            first = sound[0] if isinstance(sound, list) and sound else _ABSENT
            item = schema.get("items", {})
            return [_odd(draw, item, known, first, depth + 1) for _ in range(roll % 3)]
        case "object":
            names = (
                list(sound) if isinstance(sound, dict) and sound and roll % 2 else [draw(_TEXTS)]
            )
            return {name: draw(_ANYTHING) for name in names}
    return draw(_ANYTHING)


@cache
def _schema(annotation):
    schema = TypeAdapter(annotation).json_schema()
    return schema, schema.get("$defs", {})


@cache
def _routes():
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "db"))) as store:
        *routes, _web_app = create_app(store, Path(folder)).routes
    return {f"{m} {r.path}": r for r in iter_route_contexts(routes) for m in r.methods or ()}


def _filled(value, things):
    if isinstance(value, dict):
        return {key: _filled(each, things) for key, each in value.items()}
    is_name = isinstance(value, str) and value.startswith("$")
    return things.get(value[1:], "none") if is_name else value


def _quoted(value):
    return quote(str(value)[:5000], safe="", errors="surrogatepass").replace(".", "%2E")


class Siege:
    """`answers` counts how the server answered, and `faults` lists what it should not have done."""

    def __init__(self, app, folder, narrator, seed):
        self.app, self.narrator, self._seed = app, narrator, seed
        self.owner, self.ada = app.visitor("owner"), app.visitor("Ada")
        self._worlds = Path(folder, "users", self.ada.user.id, "worlds")
        self.answers, self.faults, self._logged = Counter(), [], 0

    def _repeat(self, count, attempt):
        self._seed += 1
        once = {"phases": [Phase.generate], "database": None, "deadline": None}

        @seed(self._seed)
        @settings(max_examples=count, suppress_health_check=list(HealthCheck), **once)
        @given(st.data())
        def repeated(data):
            attempt(data.draw)

        repeated()

    def _note(self, sent, fault=None):
        logged, self._logged = (errors := self.app.errors)[self._logged :], len(errors)
        if fault or "Traceback" in logged:
            self.faults.append(f"{ascii(sent)[:400]}: {fault}\n{logged[-900:]}")

    def begin(self):
        if not (self._worlds / "weir").exists():
            write_world(self._worlds / "weir")
        story = self.ada.post("stories", json={"world": "weir"}).json()["id"]
        with self.ada.socket(story) as tab:
            answer(tab, "say", text="I wait.")
            checkpoint = answer(tab, "checkpoint")[-1]["id"]
        step = self.ada.get(f"stories/{story}/tree").json()[-1]["id"]
        return {"world": "weir", "story": story, "step": step, "checkpoint": checkpoint}

    def socket(self, bursts):
        """Several frames at a time, in any order, and without waiting for their answers."""
        things, kinds, ids = self.begin(), {}, itertools.count()
        for kind in get_args(get_args(Command)[0]):
            kinds |= dict.fromkeys(get_args(kind.model_fields["type"].annotation), kind)

        def frame(draw):
            if (roll := draw(st.integers(0, 9))) == 9:
                junk = draw(_JUNK)
                return junk if draw(st.booleans()) else junk.decode(errors="replace")
            type = draw(st.sampled_from(list(MESSAGES)))
            sound = {k: v for k, v in _filled(MESSAGES[type], things).items() if k != "refusal"}
            sound |= {"type": type, "id": f"c{next(ids)}"}
            message = sound if roll < 2 else _odd(draw, *_schema(kinds[type]), sound)
            if roll < 8 and isinstance(message, dict):
                message["id"] = sound["id"]
            return _written(message).encode() if roll == 7 else _written(message)

        def burst(draw):
            frames, fault = [frame(draw) for _ in range(5)], None
            try:
                with self.ada.socket(things["story"], max_size=None) as tab:
                    for each in *frames, '{"type": "discard", "id": "last"}':
                        tab.send(each)
                    heard = []
                    while (told := json.loads(tab.recv(30))) != {"type": "done", "id": "last"}:
                        heard += [told["type"]] * (told.get("id") != "last")
                answers = [type for type in heard if type in ("accepted", "refused")]
                self.answers.update(answers)
                if len(answers) < len(frames):
                    fault = "a frame got no answer"
            except (ConnectionClosed, TimeoutError) as error:
                fault = repr(error)
            self._note([each[:150] for each in frames], fault)

        self._repeat(bursts, burst)
        self.require_playable(things["story"])

    def require_playable(self, story):
        with self.ada.socket(story, max_size=None) as tab:
            answer(tab, "room", **MESSAGES["room"])
            answer(tab, "greet", index=0, fresh=True)
            answer(tab, "note", text="")
            heard = answer(tab, "say", text="Still here?")
        said = [step["said"] for message in heard for step in message.get("steps", ())]
        self._note("playing on", None if "Still here?" in said else heard[-2:])
        for page in "tree", "journal", "export?format=json":
            self._request(self.ada, "GET", f"/api/stories/{story}/{page}", None)

    def routes(self, calls, things, each):
        """Each call is made with odd values, and then as it should be, for the calls after it."""
        for call in calls:
            if not _REACHING_OUT.match(call.route):
                self._repeat(each, lambda draw, call=call: self._call(call, things, draw))
            self._call(call, things)

    def _call(self, call, things, draw=None):
        (method, path), route = call.route.split(), _routes()[call.route]
        values = [_filled(each, things) for each in call.at.split()]
        query, body = _filled(call.query, things), _filled(call.body, things)
        names = [p.alias for p in get_flat_params(route.dependant) if f"{{{p.alias}}}" not in path]
        if draw:
            parts = ["path"] * bool(values) + ["query"] * 2 * bool(names)
            parts += ["junk"] * (body is not None) + ["body"] * 6 * bool(route.body_field)
            match parts and draw(st.sampled_from(parts)):
                case "path":
                    values[draw(st.integers(0, len(values) - 1))] = draw(_TEXTS | _NUMBERS) or "0"
                case "query":
                    query[draw(st.sampled_from(names))] = draw(_TEXTS | _NUMBERS)
                case "junk":
                    body = draw(_JUNK)
                case "body":
                    body = _odd(draw, *_schema(route.body_field.field_info.annotation), body)
        path = re.sub(r"\{.*?\}", lambda _: _quoted(values.pop(0)), path)
        path += "?" + "&".join(f"{name}={_quoted(value)}" for name, value in query.items())
        content = body if body is None or isinstance(body, bytes) else _written(body).encode()
        got = self._request(self.owner if call.who == "owner" else self.ada, method, path, content)
        if got and got.is_success and call.keep:
            with suppress(LookupError):
                things |= call.keep(got.json())

    def _request(self, who, method, path, content):
        sent, kind = (method, path[:200], content), {"content-type": "application/json"}
        try:
            got = who.request(method, who.url + path, content=content, headers=kind)
        except httpx.TransportError as error:
            return self._note(sent, repr(error))
        self.answers[f"{got.status_code // 100}xx"] += 1
        self._note(sent, got.is_server_error and f"{got.status_code} {got.text[:200]}")
        return got

    def limits(self):
        """What is too large is refused, and is not stored."""
        story = self.begin()["story"]
        # The client would log the server's hanging up on it as a fault of its own.
        with self.ada.socket(story, logger=logging.Logger("unheard", logging.CRITICAL)) as tab:
            told = answer(tab, "say", text="x" * 100_001)[-1]
            self._note("a long message", "100,000" not in told.get("message", "") and told)
            told = answer(tab, "say", text="half \ud83d")[-1]
            self._note(
                "half a character", not told["id"] and "the tab cannot tell what was refused"
            )
            with suppress(ConnectionClosed):
                answer(tab, "say", text="x" * 4_000_001)
            self._note("a huge frame", tab.close_code not in (1006, 1009) and "it was taken")
        body = json.dumps({"name": "x" * 70_000, "password": ""}).encode()
        got = self._request(self.app.visitor(), "POST", "/api/account/sign-in", body)
        self._note("a stranger's large request", got.status_code != 413 and got.text)
        tree = self.ada.get(f"stories/{story}/tree").json()
        self._note("what was too large", len(tree) != 2 and "it was stored")
        self.require_playable(story)


@contextmanager
def siege(folder, *flags, seed=1):
    with ModelServer(default="The wheel turns.", chunk_size=1000) as narrator:
        app = AppServer(
            folder, "--base-url", narrator.base_url, "--model", "test", *flags, login=True
        )
        try:
            yield Siege(app.start(), folder, narrator, seed * 10_000)
        finally:
            app.stop()
