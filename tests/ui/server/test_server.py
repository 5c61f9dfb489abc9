"""A real `taleloom serve`, spoken to over HTTP and the websocket."""

import json
from uuid import uuid4

import httpx2 as httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from support.app_server import AppServer
from support.model_server import Hold, ModelServer, Reply

WORLD = """
format: 1
name: The Mill
cover: cover.svg
greetings: Hello, {{user}}.
variables: {hp: 10}
audio:
  tracks:
    rain: {type: ambient, sound: "builtin:rain"}
    a/b: {type: sfx, sound: creak.wav}
rules:
  double: {when: action double, then: hp *= 2}
  arm: {when: action arm, then: {start_timer: t, seconds: 0.1}}
  ring: {when: timer t, then: narrate}
"""


@pytest.fixture(scope="module")
def narrator():
    with ModelServer() as narrator:
        yield narrator


@pytest.fixture(scope="module")
def app(narrator, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (mill := data / "worlds" / "mill").mkdir(parents=True)
    (mill / "world.yaml").write_text(WORLD)
    (mill / "cover.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    (mill / "creak.wav").write_bytes(b"RIFF")
    (data / "worlds" / "broken.yaml").write_text("format: 1\nname: Broken\nvariabels: {}")
    with AppServer(data, "--base-url", narrator.base_url, "--model", "test") as app:
        yield app


@pytest.fixture
def story(app):
    return httpx.post(f"{app.url}/api/stories", json={"world": "mill", "name": "Ada"}).json()["id"]


def socket(app, story, **options):
    return connect(f"{app.url.replace('http', 'ws')}/api/stories/{story}/socket", **options)


def send(tab, type, id=None, **fields):
    tab.send(json.dumps({"type": type, "id": id or uuid4().hex, **fields}))


def hear(tab, type, wanted=lambda message: True):
    while (message := json.loads(tab.recv(timeout=30)))["type"] != type or not wanted(message):
        pass
    return message


def test_the_library_lists_worlds_and_says_what_is_wrong_with_a_broken_one(app):
    cards = {card["id"]: card for card in httpx.get(f"{app.url}/api/worlds").json()}
    assert cards["mill"]["has_cover"] and not cards["sanatorium"]["problems"]
    assert "broken.yaml:3" in cards["broken"]["problems"][0]
    for world, status in (("broken", 422), ("../worlds/mill", 404)):
        answer = httpx.post(f"{app.url}/api/stories", json={"world": world})
        assert answer.status_code == status and answer.json()["message"]


def test_media_is_served_and_cannot_run(app, story):
    cover = httpx.get(f"{app.url}/api/worlds/mill/cover")
    assert cover.headers["content-type"] == "image/svg+xml"
    assert "sandbox" in cover.headers["content-security-policy"]

    def track(id, story=story):
        return httpx.get(f"{app.url}/api/stories/{story}/tracks", params={"id": id}, timeout=30)

    assert track("rain").content[8:12] == b"WAVE" and track("a/b").content == b"RIFF"
    assert (track("kazoo").status_code, track("rain", "nobody").status_code) == (404, 404)


def test_a_closed_tab_loses_nothing(app, narrator, story):
    narrator.queue(Reply("The wheel ", hold := Hold(), "turns. [hp: -1]"))
    with socket(app, story) as tab:
        assert hear(tab, "snapshot")["steps"][0]["text"] == "Hello, Ada."
        send(tab, "say", "first", text="I listen")
        hear(tab, "append")
    with socket(app, story) as tab:
        assert hear(tab, "snapshot")["status"]["draft"]["text"].startswith("The")
        send(tab, "say", "first", text="I listen")
        hear(tab, "accepted")
        hold.release()
        update = hear(tab, "update", lambda update: update["steps"])
    assert [(step["said"], step["text"]) for step in update["steps"]] == [
        ("I listen", "The wheel turns.")
    ]
    assert update["status"]["pending"] == []
    assert httpx.get(f"{app.url}/api/stories").json()[0]["excerpt"] == "The wheel turns."


def test_two_tabs_stay_in_step(app, story):
    with socket(app, story) as one, socket(app, story) as two:
        hear(two, "snapshot")
        send(one, "act", action="double")
        assert hear(two, "update")["status"]["variables"][0]["value"] == 20


def test_a_bad_command_is_refused_and_the_socket_lives(app, story):
    with socket(app, story) as tab:
        tab.send("not json")
        assert "cannot be read" in hear(tab, "refused")["message"]
        send(tab, "say", "long", text="x" * 100_001)
        assert "100,000" in hear(tab, "refused", lambda refusal: refusal["id"] == "long")["message"]
        send(tab, "set", values={"hp": 99})
        assert "may not change" in hear(tab, "refused")["message"]
        send(tab, "act", action="double")
        assert hear(tab, "update", lambda update: update["steps"])["steps"][0]["said"] == "double"


def test_a_missing_story_says_so(app):
    with socket(app, "nobody") as tab:
        assert hear(tab, "refused")["message"] == "There is no such story."
        with pytest.raises(ConnectionClosed):
            tab.recv(timeout=30)
        assert tab.close_code == 4404


def test_other_sites_are_kept_out(app, story):
    assert httpx.get(f"{app.url}/healthz").json() == {"status": "ok"}
    for header in (
        {"Host": "elsewhere.test"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
    ):
        assert httpx.get(f"{app.url}/api/stories", headers=header).status_code == 403
    with pytest.raises(InvalidStatus):
        socket(app, story, origin="http://elsewhere.test")


def test_words_that_were_acknowledged_survive_a_crash(app, narrator, story):
    narrator.queue(Reply(hold := Hold()), "Heard.")
    with socket(app, story) as tab:
        send(tab, "say", text="Remember me")
        hear(tab, "accepted")
        assert hold.reached.wait(30)
        app.stop()
    with socket(app.start(), story) as tab:
        steps = hear(tab, "snapshot")["steps"][1:]
        steps = steps or hear(tab, "update", lambda update: update["steps"])["steps"]
        assert [(step["said"], step["text"]) for step in steps] == [("Remember me", "Heard.")]


def test_a_model_is_tried_before_it_is_saved_and_its_key_never_comes_back(tmp_path):
    with (
        ModelServer(key="right-0123456789", default="Hello.") as narrator,
        AppServer(tmp_path) as app,
    ):

        def choose(key):
            choice = {"base_url": narrator.base_url, "model": "test", "key": key}
            return httpx.put(f"{app.url}/api/model", json=choice, timeout=30)

        wrong = choose("wrong-0123456789")
        assert (wrong.status_code, wrong.json()["code"]) == (400, "wrong-key")
        assert httpx.get(f"{app.url}/api/model").json()["state"] == "unchosen"
        right = choose("right-0123456789")
        assert right.json()["name"] == "test" and "0123456789" not in wrong.text + right.text


def test_a_reply_that_a_timer_started_is_finished_with_no_tab_open(app, narrator, story):
    narrator.queue(Reply("The wheel ", hold := Hold(), "stops."))
    with socket(app, story) as tab:
        send(tab, "act", "arm", action="arm")
        assert hear(tab, "done")["id"] == "arm"
        hear(tab, "append")
    assert not hold.abandoned.wait(0.5)
    with socket(app, story) as tab:
        hear(tab, "snapshot")
        hold.release()
        assert (
            hear(tab, "update", lambda update: update["steps"])["steps"][0]["text"]
            == "The wheel stops."
        )


def test_a_story_can_be_looked_through_and_taken_away(app, narrator, story):
    def get(route, story=story, **params):
        return httpx.get(f"{app.url}/api/stories/{story}/{route}", params=params, timeout=30)

    narrator.queue(Reply("The wheel turns."), Reply("The wheel stops."))
    with socket(app, story) as tab:
        send(tab, "say", text="I listen")
        (first,) = hear(tab, "update", lambda update: update["steps"])["steps"]
        send(tab, "regenerate", "again", step=first["id"], hint="Less.")
        hear(tab, "done", lambda done: done["id"] == "again")
        send(tab, "go", "back", step=first["id"])
        hear(tab, "done", lambda done: done["id"] == "back")
    assert [step["text"] for step in get("steps", before=first["id"]).json()] == ["Hello, Ada."]
    assert [match["after"] for match in get("search", q="WHEEL").json()["matches"]] == [" turns."]
    assert [node["on_line"] for node in get("tree").json()] == [True, True, False]
    assert [total["calls"] for total in get("usage").json()] == [2]

    file = get("export", format="json")
    assert file.headers["content-disposition"] == "attachment; filename*=UTF-8''the-mill.json"
    imported = httpx.post(f"{app.url}/api/imports", content=file.content, timeout=30).json()
    assert (imported["kind"], imported["world"]["id"]) == ("story", "mill")
    assert len(get("tree", imported["story"]["id"]).json()) == 3
    failed = get("steps", before="x"), get("export", format="pdf"), get("usage", "nobody")
    assert [answer.status_code for answer in failed] == [409, 422, 404]
