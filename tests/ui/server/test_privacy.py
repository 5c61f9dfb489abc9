"""Every route and socket message, as everybody. `support/walk.py` lists them."""

import json
import re
from contextlib import closing, suppress
from types import SimpleNamespace
from typing import get_args
from uuid import uuid4

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.image_server import ImageServer
from support.inventor_server import InventorServer
from support.model_server import ModelServer, Refusal, Reply, delta
from support.walk import APART, CALLS, CANARY, MESSAGES, SECRET, answer, furnish, write_world
from taleloom.runtime.store import Store
from taleloom.ui.server.app import WEB_APP, create_app
from taleloom.ui.server.protocol.story import Command


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("zqpath")
    lent = write_world(data / "lent")
    # The owner's world is offered to all, so it has secrets and no canary.
    for file in lent.iterdir():
        file.write_text(file.read_text().replace(CANARY, "plain"))
    with (
        ModelServer(default="The wheel turns.", chunk_size=1000) as narrator,
        InventorServer() as inventor,
        ImageServer() as painter,
        AppServer(
            data, lent, "--base-url", narrator.base_url, "--model", "test", login=True
        ) as app,
    ):
        people = {name.lower(): app.visitor(name) for name in ("owner", "Ada", "Bo")}
        people |= {"guest": app.visitor("Gil", guest=True), "stranger": app.visitor()}
        things = furnish(app, data, owner := people["owner"], people["ada"], narrator, inventor)
        choice = {"base_url": painter.base_url, "model": "test", "images": True}
        owner.put("settings/connections", json={"name": "painter", "choice": choice})
        owner.put("settings/roles/illustrator", json={"connection": "painter"})
        owner.put("settings/aids/illustrations", json={"setting": "on"})
        yield SimpleNamespace(app=app, data=data, narrator=narrator, things=things, **people)


def filled(value, things):
    if isinstance(value, dict):
        return {key: filled(each, things) for key, each in value.items()}
    return things[value[1:]] if isinstance(value, str) and value.startswith("$") else value


def make(call, who, things):
    method, path = call.route.split()
    values = (filled(each, things) for each in call.at.split())
    url = who.url + re.sub(r"\{.*?\}", lambda _: next(values), path)
    body = {"content" if isinstance(call.body, bytes) else "json": filled(call.body, things)}
    return who.request(method, url, params=filled(call.query, things), **body)


def assert_discreet(server, text, *more):
    address = server.narrator.base_url.split("/")[2]
    assert not [each for each in ("zqpath", address, *more) if each in text], text


def test_no_route_and_no_message_is_left_out(tmp_path):
    with closing(Store(tmp_path / "db")) as store:
        routes = create_app(store, tmp_path).routes
    # The web app, or the page that says that it is not built.
    *served, web_app = routes
    assert isinstance(web_app, Mount) or web_app.path == "/"
    found = {f"{m} {r.path}" for r in iter_route_contexts(served) for m in r.methods or ["SOCKET"]}
    assert found == {call.route for call in CALLS} | APART
    commands = get_args(get_args(Command)[0])
    assert {t for c in commands for t in get_args(c.model_fields["type"].annotation)} == {*MESSAGES}


def test_each_route_works_for_its_user_and_gives_others_nothing(server):
    things, barred = dict(server.things), server.guest.get("worlds").text
    for call in CALLS:
        # Answers that are known to tell nothing, which spares asking again.
        for_missing = {barred}
        missing = {k: str(uuid4()) if isinstance(v, str) else v for k, v in things.items()}
        for name in "stranger", "guest", "bo", "owner":
            if name == call.who:
                continue
            got = make(call, who := getattr(server, name), things)
            at = call.route, name, got.text
            assert CANARY not in got.text and SECRET not in got.text, at
            if name != "owner":
                assert_discreet(server, got.text)
            if call.who == "anyone" or (call.who == "member" and name in ("bo", "owner")):
                assert got.status_code == (call.status or 200), at
            elif name == "stranger":
                assert got.status_code == 401, at
            elif call.who != "ada":
                assert got.status_code == 403, at
            else:
                assert got.status_code in (403, 404), at
                if got.text not in for_missing:
                    assert got.text == make(call, who, missing).text, at
                    for_missing.add(got.text)
        right = make(call, server.owner if call.who == "owner" else server.ada, things)
        at = call.route, right.text
        assert right.status_code == call.status if call.status else right.is_success, at
        assert call.who != "ada" or right.text != got.text, at
        if call.who != "owner":
            assert_discreet(server, right.text)
        things |= call.keep(right.json()) if call.keep else {}
    leaving = server.app.visitor("Ada")
    assert server.stranger.post("account/sign-out").is_success and leaving.get("stories").json()
    assert leaving.post("account/sign-out").json()["user"] is None


def reword(folder):
    """So that its stories have another version to move to."""
    file = folder / "world.yaml"
    file.write_text(file.read_text().replace("Hello", "Hello again"))


def play_through(server, who, story, step):
    guest, token = server.app.visitor(), who.put(f"stories/{story}/links/spectator").json()
    guest.post("rooms/seats", json={"token": token["spectator"], "name": "Gil"})
    things, heard = {"step": step, "guest": guest.get("account").json()["user"]["id"]}, []
    with who.socket(story) as tab:
        while not (heard and heard[-1]["type"] == "files"):
            heard.append(json.loads(tab.recv(timeout=30)))
        for type, fields in MESSAGES.items():
            refusal = (fields := filled(fields, things)).pop("refusal", None)
            heard += answer(tab, type, **fields)
            things[type] = (last := heard[-1])["id"]
            assert last["id"], last
            assert last["type"] == "done" or (refusal is not None and refusal in last["message"]), (
                type,
                last,
            )
    return json.dumps(heard)


def test_each_message_works_for_the_host_and_does_nothing_for_others(server):
    story, step = server.things["story"], server.things["step"]
    before = server.ada.get(f"stories/{story}/tree").json()
    # With the story open, which is another way in than opening it.
    with server.ada.socket(story):
        for name in "stranger", "guest", "bo", "owner":
            heard = []
            with getattr(server, name).socket(story) as tab:
                with suppress(ConnectionClosed):
                    for type, fields in MESSAGES.items():
                        sent = filled(fields, {"step": step, "checkpoint": "x", "guest": "x"})
                        tab.send(json.dumps({"type": type, "id": type, **sent}))
                with pytest.raises(ConnectionClosed):
                    while True:
                        heard.append(json.loads(tab.recv(timeout=30))["message"])
            told = ([], 4401) if name == "stranger" else (["There is no such story."], 4404)
            assert (heard, tab.close_code) == told
    assert server.ada.get(f"stories/{story}/tree").json() == before
    reword(server.data / "users" / server.ada.user.id / "worlds" / "mill")
    assert CANARY in play_through(server, server.ada, story, step)


def test_a_frame_needs_no_cookie_and_its_ticket_opens_one_story_while_signed_in(server):
    ada, story = server.app.visitor("Ada"), server.things["story"]
    other = ada.post("stories", json={"world": "sanatorium"}).json()["id"]
    frame = ada.get(f"stories/{story}/frame").json()

    def get(path, who=server.stranger):
        return who.get(who.url + path, headers={"origin": "null"})

    assert CANARY in get(f"{frame}cover.svg").text
    assert not WEB_APP.is_dir() or frame in get(frame).headers["content-security-policy"]
    for wrong in frame.replace(story, other), f"{frame[:-2]}/", f"/frame/stories/{story}/":
        for path in wrong, f"{wrong}cover.svg":
            assert get(path).json()["message"] == "There is no such story."
            assert get(path, server.bo).status_code == 404
    ada.post("account/sign-out")
    assert get(f"{frame}cover.svg").status_code == 404


def assert_play_only(server, world, update):
    bo = server.bo
    assert world in {card["id"] for card in bo.get("worlds").json()}
    story = bo.post("stories", json={"world": world}).json()["id"]
    server.narrator.queue(Reply(delta(reasoning_content=SECRET), f'Hush. [killer: "{SECRET}3"]'))
    with bo.socket(story) as tab:
        heard = json.dumps(answer(tab, "say", text="Who?"))
        server.narrator.queue(Refusal(400, f"Bad key sk-{SECRET} at {server.data}"))
        heard += json.dumps(answer(tab, "say", text="Again"))
        answer(tab, "discard")
    assert "Hush." in heard and "Tell the owner" in heard
    step = bo.get(f"stories/{story}/tree").json()[-1]["id"]
    update()
    assert_discreet(server, heard + play_through(server, bo, story, step), SECRET)
    story = bo.post(f"stories/{story}/copies").json()["id"]
    step = bo.get(f"stories/{story}/tree").json()[1]["id"]
    things = server.things | {"world": world, "story": story, "step": step}
    things |= {"revision": 0, "file": "cover.svg"}
    for call in CALLS:
        if call.inside or call.at in ("$world", "$story"):
            got = make(call, bo, things)
            assert (got.status_code == 403) == call.inside, (call.route, got.text)
            assert_discreet(server, got.text, SECRET)
    assert bo.get(f"stories/{story}/history?path=killer").status_code == 404


def test_a_published_world_keeps_its_secrets(server):
    def publish():
        reword(folder)
        assert server.ada.put("worlds/public/publication").is_success

    folder = write_world(server.data / "users" / server.ada.user.id / "worlds" / "public")
    publish()
    [world] = [card["id"] for card in server.bo.get("worlds").json() if card["publication"]]
    assert_play_only(server, world, publish)
    assert server.owner.post(f"worlds/{world}/copies", json={"name": "A"}).status_code == 403


def test_a_world_that_is_offered_for_play_keeps_its_secrets(server):
    bo, world = server.bo, "shared:lent"
    assert_play_only(server, world, lambda: reword(server.data / "lent"))
    (server.data / "lent/world.yaml").write_text(f"format: 1\nname: A\n{SECRET}: 1")
    assert SECRET in server.owner.get("worlds").text
    bo.post("studio/worlds", json={"start": "text", "text": "format: 1\nname: Bad\nx: 1"})
    for name in world, "bad":
        failed = bo.post("stories", json={"world": name})
        assert failed.status_code == 422
        assert_discreet(server, failed.text + bo.get("worlds").text, SECRET)
    assert bo.post("stories", json={"world": str(server.data / "lent")}).status_code == 404
