"""One request for every route and socket message, which `test_privacy.py` makes as everybody.

To add a route, put a `Call` in CALLS. It is made in order, and must work for its rightful user.
`$name`, anywhere in it, is one of Ada's things: `furnish` makes them, with CANARY in their texts,
and `keep` takes more from an answer. To add a socket message, put its fields in MESSAGES.
"""

import json
import time
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from support.assisting import put, reply
from support.image_server import picture
from support.notes import HISTORY, indexer
from support.novelist_server import NovelistServer
from taleloom.runtime.store import Store

CANARY = "zqcanary"
# In what only a world's creator may see.
SECRET = "zqsecret"
WORLD = f"""
format: 1
name: Mill {CANARY}
cover: cover.svg
greetings: Hello, {CANARY}.
variables:
  hp: {{start: 10, player: write}}
  killer: {{start: {SECRET}, player: hidden}}
entries:
  plot: {{text: The miller is {SECRET}.}}
audio:
  tracks:
    rain: {{type: ambient, sound: cover.wav}}
rules:
  {SECRET}: {{when: action wave, then: 'killer = "{SECRET}2"'}}
  fall: {{when: hp <= 0, then: {{end: You fall.}}}}
"""


@dataclass
class Call:
    """`who` may make it: "ada" (it names a thing of hers), "member", "owner" or "anyone".

    `at` fills the route's parameters, in order. `status` is what the rightful user gets, if that
    is no success. `inside` marks what needs a creator's view of `$world` or `$story`.
    """

    route: str
    at: str = ""
    who: str = "ada"
    query: dict = field(default_factory=dict)
    body: Any = None
    keep: Any = None
    status: int | None = None
    inside: bool = False


def write_world(folder):
    folder.mkdir(parents=True)
    (folder / "world.yaml").write_text(WORLD)
    (folder / "cover.svg").write_text(f"<svg id='{CANARY}'/>")
    (folder / "cover.wav").write_text(CANARY)
    return folder


def answer(tab, type, **fields):
    """All that comes until the command is done or refused."""
    tab.send(json.dumps({"type": type, "id": (id := uuid4().hex), **fields}))
    heard = [json.loads(tab.recv(timeout=30))]
    while heard[-1]["type"] not in ("done", "refused") or heard[-1]["id"] not in (id, None):
        heard.append(json.loads(tab.recv(timeout=30)))
    return heard


def _until(read, is_done):
    while not is_done(found := read().json()):
        time.sleep(0.05)
    return found


def furnish(app, data, owner, ada, narrator, inventor):
    write_world(data / "users" / ada.user.id / "worlds" / "mill")
    story = ada.post("stories", json={"world": "mill"}).json()["id"]
    with ada.socket(story) as tab:
        assert answer(tab, "say", text=CANARY)[-1]["type"] == "done"
    with closing(Store(app.database)) as store:
        store.pictures(story).put(drawn := str(uuid4()), CANARY.encode())
    things = {"world": "mill", "story": story, "picture": drawn, "url": narrator.base_url}
    things["step"] = ada.get(f"stories/{story}/tree").json()[-1]["id"]
    things["persona"] = ada.post("personas", json={"name": CANARY}).json()[0]["id"]
    things["notes"] = ada.post("studio/notes", json={"title": CANARY}).json()["id"]
    notes = f"studio/notes/{things['notes']}"
    ada.post(f"{notes}/sources", content=HISTORY)
    narrator.queue(indexer("List the kinds"), indexer(HISTORY))
    ada.post(f"{notes}/job", json={"task": "read"})
    _until(lambda: ada.get(f"{notes}/job"), lambda job: not job["running"])
    finds = ada.get(f"{notes}/finds").json()
    first = finds["finds"][0]
    things |= {"sightings": finds["sightings"], "find": first["id"], "extract": first["extract"]}

    named = {"name": "inventor", "choice": {"base_url": inventor.base_url, "model": "test"}}
    owner.put("settings/connections", json=named)
    owner.put("settings/roles/builder", json={"connection": "inventor"})
    order = {"premise": f"a drowned {CANARY}", "concepts": 4}
    things["build"] = build = ada.post("studio/builds", json={"order": order}).json()["id"]
    _until(lambda: ada.get(f"studio/builds/{build}"), lambda build: not build["running"])
    owner.put("settings/roles/builder", json={"connection": None})

    talk = "studio/worlds/mill/assistant"
    for name in "accepted", "refused":
        narrator.queue(reply(put("description", f"{name} {CANARY}")))
        ada.post(talk, json={"request": CANARY})
        last = _until(lambda: ada.get(talk), lambda all: all[-1]["standing"] != "working")[-1]
        things[name] = last["id"]
    return things | _books(owner, ada)


def _books(owner, ada):
    """`book` has one chapter, and it and `ready` have one to publish. `unbegun` has none."""
    steering = {"title": CANARY, "premise": CANARY, "length": 100}
    roles = [f"settings/roles/{role}" for role in ("plotter", "writer", "reviewer", "observer")]

    def written(*goals):
        book = ada.post("studio/books", json={"steering": steering}).json()
        at = f"studio/books/{book['id']}"
        for goal in goals:
            ada.post(f"{at}/run", json={"until": goal})
            _until(lambda: ada.get(f"{at}/run"), lambda run: not run["running"])
            book = ada.get(at).json()
            if goal == "engine":
                ada.put(f"{at}/engine", json={"engine": book["engine"], "confirmed": True})
        return book

    with NovelistServer() as novelist:
        choice = {"base_url": novelist.base_url, "model": "test"}
        owner.put("settings/connections", json={"name": "novelist", "choice": choice})
        for role in roles:
            owner.put(role, json={"connection": "novelist"})
        book = written("engine", "published", "ready")
        others = {"ready": written("engine", "ready")["id"], "unbegun": written()["id"]}
        for role in roles:
            owner.put(role, json={"connection": None})
    draft = book["draft"]
    plan, course, contract = (
        draft["room"]["proposals"][0]["plan"],
        draft["course"],
        draft["contract"],
    )
    plans = {"engine": book["engine"], "course": course, "contract": contract, "plan": plan}
    return {"book": book["id"], "chapter": book["last"], **plans, **others}


def _kept(name, *path):
    def keep(found):
        for key in path:
            found = found[key]
        return {name: found}

    return keep


S, W = "/api/stories/{story_id}", "/api/studio/worlds/{id}"
B, N = "/api/studio/builds/{id}", "/api/studio/notes/{id}"
K = "/api/studio/books/{id}"
REVISION, KEEP_REVISION = {"revision": "$revision"}, _kept("revision", "revision")
KEEP_PAGE = _kept("page", "entries", 0, "id")
CHOICE = {"base_url": "$url", "model": "test"}


def _studio(route, at="$world", **more):
    return Call(route, at, inside=True, **more)


CALLS = [
    Call("GET /healthz", who="anyone"),
    Call("GET /metrics", who="owner"),
    Call("GET /api/account", who="anyone"),
    # `test_accounts.py` makes these with the right password or link.
    Call("POST /api/account/link", who="anyone", body={"token": "x"}, status=404),
    Call("POST /api/account/redeem", who="anyone", body={"token": "", "password": ""}, status=404),
    Call("POST /api/account/sign-in", who="anyone", body={"name": "Ada"}, status=422),
    Call("GET /api/users", who="owner"),
    Call("POST /api/users", who="owner", body={"name": "Di"}, keep=_kept("di", "user", "id")),
    Call("POST /api/users/{id}/reset", "$di", "owner"),
    Call("GET /api/account/allowance", who="member"),
    Call("GET /api/allowances", who="owner"),
    Call("PUT /api/allowances/default", who="owner", body={"tokens": None}),
    Call("PUT /api/users/{id}/allowance", "$di", "owner", body={"tokens": 5}),
    Call("DELETE /api/users/{id}", "$di", "owner"),
    *(
        Call(f"GET /api/{path}", who="member")
        for path in (
            *("worlds", "stories", "personas", "model", "studio/builder", "studio/builds"),
            *("studio/spec", "studio/schema", "studio/shapes", "studio/drafts", "studio/notes"),
        )
    ),
    Call("GET /api/worlds/{id}/cover", "$world"),
    Call("GET /api/worlds/{id}/greetings", "$world"),
    Call("POST /api/stories", body={"world": "$world"}),
    Call("POST /api/personas", who="member", body={"name": "Plain"}),
    # Another's id is free, as one that nobody has is.
    Call("PUT /api/personas/{id}", "$persona", "member", body={"name": "Mine"}),
    Call("DELETE /api/personas/{id}", "$persona", "member"),
    Call(f"GET {S}/history", "$story", query={"path": "hp"}),
    Call(f"GET {S}/journal", "$story"),
    Call(f"GET {S}/journal", "$story", query={"role": "creator"}, inside=True),
    Call(f"GET {S}/steps", "$story", query={"before": "$step"}),
    Call(f"GET {S}/search", "$story", query={"q": "zq"}),
    Call(f"GET {S}/tree", "$story"),
    Call(f"GET {S}/preview", "$story", query={"step": "$step"}),
    Call(f"GET {S}/trace", "$story", query={"step": "$step"}, inside=True),
    Call(f"GET {S}/usage", "$story"),
    Call(f"GET {S}/export", "$story", query={"format": "markdown"}),
    Call(f"GET {S}/export", "$story", query={"format": "json"}, inside=True),
    Call(f"GET {S}/export", "$story", query={"format": "jsonl"}, inside=True),
    Call(f"GET {S}/tracks", "$story", query={"id": "rain"}),
    Call(f"GET {S}/media", "$story", query={"name": "cover.svg"}),
    Call(f"GET {S}/pictures", "$story", query={"id": "$picture"}),
    Call(f"GET {S}/frame", "$story"),
    Call(f"GET {S}/links", "$story"),
    Call(f"PUT {S}/links/{{place}}", "$story player"),
    Call(f"DELETE {S}/links/{{place}}", "$story player"),
    Call(f"DELETE {S}/seat", "$story", status=409),
    Call("POST /api/rooms/door", who="anyone", body={"token": "x"}, status=404),
    Call("POST /api/rooms/seats", who="anyone", body={"token": "x", "name": "Eve"}, status=404),
    Call("PATCH /api/stories/{id}", "$story", body={"title": CANARY}),
    Call("POST /api/stories/{id}/copies", "$story", keep=_kept("copy", "id")),
    Call("DELETE /api/stories/{id}", "$copy"),
    Call("GET /api/deleted", who="member"),
    Call("POST /api/deleted/{id}/restore", "$copy"),
    Call("DELETE /api/stories/{id}", "$copy"),
    Call("DELETE /api/deleted/{id}", "$copy"),
    Call("POST /api/studio/worlds", who="member", body={"start": "blank"}),
    _studio(f"POST {W}/draft"),
    _studio(f"GET {W}/draft", keep=KEEP_REVISION),
    _studio(f"GET {W}/assistant"),
    _studio(f"GET {W}/assistant/{{exchange}}/changes", "$world $accepted"),
    _studio(f"POST {W}/assistant/{{exchange}}/refuse", "$world $refused"),
    _studio(
        f"POST {W}/assistant/{{exchange}}/accept",
        "$world $accepted",
        body=REVISION,
        keep=KEEP_REVISION,
    ),
    _studio(
        f"POST {W}/assistant",
        body={"request": "Why?", "about": {"story": "$story", "step": "$step"}},
    ),
    _studio(f"POST {W}/assistant/stop"),
    _studio(f"DELETE {W}/assistant"),
    _studio(
        f"PATCH {W}/draft", body=REVISION | {"edits": [put("author", CANARY)]}, keep=KEEP_REVISION
    ),
    _studio(f"POST {W}/save", body=REVISION, keep=_kept("revision", "draft", "revision")),
    _studio(f"GET {W}/versions"),
    _studio(f"GET {W}/versions/{{number}}", "$world 0"),
    _studio(f"POST {W}/versions/{{number}}/restore", "$world 0", body=REVISION, keep=KEEP_REVISION),
    _studio(f"DELETE {W}/draft", query=REVISION),
    _studio(f"POST {W}/folder"),
    _studio(f"POST {W}/media", query={"name": "a.png"}, body=picture(), keep=_kept("file", "name")),
    _studio(f"GET {W}/media"),
    _studio(f"GET {W}/media/file", query={"name": "cover.svg"}),
    _studio(f"DELETE {W}/media/file", query={"name": "$file"}),
    _studio(f"POST {W}/playtests", body={}),
    _studio(f"POST {W}/stories", body={}, keep=_kept("trial", "id")),
    Call(f"GET {W}/stories/{{story_id}}/state", "$world $trial"),
    Call(f"PUT {W}/stories/{{story_id}}", "$world $trial"),
    Call("POST /api/imports", who="member", body=b"format: 1\nname: Plain"),
    _studio(
        "POST /api/imports",
        "",
        query={"name": "lore.json", "into": "$world"},
        body=b'{"entries": {"0": {"uid": 0, "key": ["oar"], "content": "An oar."}}}',
    ),
    _studio("PUT /api/worlds/{id}/publication"),
    _studio("DELETE /api/worlds/{id}/publication"),
    _studio("PATCH /api/worlds/{id}", body={"name": f"New {CANARY}"}),
    _studio("POST /api/worlds/{id}/copies", body={"name": CANARY}),
    _studio("DELETE /api/worlds/{id}", keep=_kept("binned", "id")),
    Call("POST /api/deleted/{id}/restore", "$binned"),
    Call("POST /api/studio/builder/estimate", who="member", body={"concepts": 4}),
    *(Call(f"GET {B}{path}", "$build") for path in ("", "/batches", "/graph", "/report")),
    Call(f"POST {B}/world", "$build"),
    Call(f"POST {B}/run", "$build", body={}),
    Call(f"DELETE {B}/run", "$build"),
    Call(f"DELETE {B}", "$build"),
    Call(
        "POST /api/studio/builds",
        who="member",
        body={"order": {"premise": "a fen", "concepts": 4}, "cap": {"tokens": 1}},
    ),
    Call("POST /api/studio/notes", who="member", body={"title": "Plain"}),
    Call(f"PATCH {N}", "$notes", body={"title": f"{CANARY}!"}),
    Call(f"POST {N}/sources", "$notes", body=f"Ada rows {CANARY}.".encode()),
    Call(f"GET {N}", "$notes", keep=_kept("source", "sources", 0, "digest")),
    Call(f"POST {N}/corrections", "$notes", body={"find": "$find", "extract": "$extract"}),
    Call(f"POST {N}/decisions", "$notes", body={"sightings": "$sightings", "verdict": "confirmed"}),
    *(Call(f"GET {N}/{path}", "$notes") for path in ("estimate", "finds", "wiki.md")),
    Call(f"GET {N}/wiki", "$notes", keep=KEEP_PAGE),
    Call(f"GET {N}/wiki/page", "$notes", query={"page": "$page"}),
    Call(f"POST {N}/job", "$notes", body={"task": "read"}),
    Call(f"GET {N}/job", "$notes"),
    Call(f"DELETE {N}/job", "$notes"),
    Call(f"PUT {N}/sources/{{digest}}", "$notes $source", body={"removed": True}),
    Call(f"DELETE {N}", "$notes"),
    Call("GET /api/studio/books", who="member"),
    Call("GET /api/studio/books/offer", who="member"),
    *(
        _studio("POST /api/studio/books", "", body={"steering": {}, "start": start, "source": id})
        for start, id in (("world", "$world"), ("story", "$story"), ("retelling", "$story"))
    ),
    *(
        Call(f"GET {K}{path}", "$book")
        for path in ("", "/run", "/contents", "/style", "/set-aside")
    ),
    Call(f"GET {K}/wiki", "$book", keep=KEEP_PAGE),
    Call(f"GET {K}/wiki/page", "$book", query={"page": "$page"}),
    Call(f"GET {K}/chapters/{{chapter}}", "$book $chapter"),
    Call(f"GET {K}/export", "$book", query={"format": "markdown"}),
    Call(f"POST {K}/world", "$book", body={"number": 1}),
    Call(f"PUT {K}/steering", "$book", body={"title": CANARY}),
    Call(f"PUT {K}/cap", "$book", body={"tokens": 1}),
    Call(f"PUT {K}/style", "$book", body={"text": "Row on. " * 60}),
    Call(f"PUT {K}/engine", "$book", body={"engine": "$engine", "confirmed": True}),
    Call(f"DELETE {K}/engine", "$unbegun"),
    Call(f"PUT {K}/course", "$book", body="$course"),
    Call(f"PUT {K}/draft/contract", "$book", body="$contract"),
    Call(f"PUT {K}/draft/kept", "$book", body={"index": 0}),
    Call(f"POST {K}/draft/overruling", "$book", body={"text": "Why not?"}, status=409),
    Call(f"PUT {K}/draft/plan", "$book", body="$plan"),
    Call(f"PUT {K}/draft/text", "$book", body={"text": CANARY}),
    Call(f"POST {K}/chapters", "$ready"),
    Call(f"POST {K}/draft/retry", "$book", body={}),
    Call(f"POST {K}/rewriting", "$book", body={"number": 1}),
    Call(f"DELETE {K}/draft", "$book"),
    Call(f"PUT {K}/last", "$book", body={"chapter": "$chapter"}),
    Call(f"POST {K}/run", "$book", body={}),
    Call(f"DELETE {K}/run", "$book"),
    Call(f"DELETE {K}", "$book"),
    Call("GET /api/settings", who="owner"),
    Call("POST /api/model/list", who="owner", body=CHOICE),
    Call("POST /api/model/test", who="owner", body=CHOICE),
    Call("PUT /api/model", who="owner", body=CHOICE),
    Call("PUT /api/settings/connections", who="owner", body={"name": "spare", "choice": CHOICE}),
    Call("PUT /api/settings/roles/{role}", "writer", "owner", body={"connection": "spare"}),
    Call("PUT /api/settings/fallback", who="owner", body={"connection": None}),
    Call("PUT /api/settings/aids/{aid}", "ledger", "owner", body={"setting": "off"}),
    Call("PATCH /api/settings/narration", who="owner", body={"changes": {}}),
    Call("DELETE /api/settings/connections", who="owner", query={"name": "spare"}),
    Call("PUT /api/account/password", who="member", body={"old": ""}, status=422),
]
# These have tests of their own in `test_privacy.py` and `test_rooms.py`.
APART = {
    "GET /api/rooms",
    f"SOCKET {S}/socket",
    "GET /frame/stories/{key}/",
    "GET /frame/stories/{key}/{name:path}",
    "POST /api/account/sign-out",
}

# A player's macros must stay text.
PRYING, SCENE = "{{killer}}", {"subject": {"of": "step", "name": "$step"}}
# In the order sent. With a `refusal`, the host gets past the gate, and the story says this.
MESSAGES = {
    "room": {"speech": "free", "answering": "at_once", "seconds": 60},
    "character": {"name": PRYING, "description": PRYING, "refusal": "does not allow"},
    "place": {"member": "$guest", "place": "player"},
    "skip": {"member": "$guest"},
    "pass": {},
    "remove": {"member": "$guest"},
    "typing": {},
    "withdraw": {},
    "say": {"text": PRYING},
    "regenerate": {"hint": PRYING},
    "swipe": {"index": 0},
    "continue": {},
    "edit": {"text": PRYING},
    "revise": {"step": "$step", "part": "text", "text": PRYING},
    "act": {"action": "wave"},
    "set": {"values": {"hp": 0}},
    "play_on": {},
    "tell": {"text": PRYING},
    "note": {"text": PRYING},
    "persona": {"name": PRYING, "description": PRYING},
    "annotate": {"change": {"do": "pin", "text": PRYING}},
    "checkpoint": {"name": PRYING},
    "restore": {"checkpoint": "$checkpoint"},
    "forget": {"checkpoint": "$checkpoint"},
    "rewind": {"step": "$step"},
    "greet": {"index": 0},
    "go": {"step": "$step"},
    **{type: {} for type in ("stop", "retry", "discard", "catch_up")},
    "repair": {"step": "$step", "refusal": "no longer flagged"},
    "update_world": {},
    **dict.fromkeys(("illustrate", "stop_drawing", "remove_picture"), SCENE),
}
