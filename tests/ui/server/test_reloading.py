"""Saving a world's files while its stories are open, through a real `taleloom serve`."""

import json
import shutil
from uuid import uuid4

import httpx2 as httpx
import pytest
from websockets.sync.client import connect

from support.app_server import AppServer
from support.model_server import Hold, ModelServer, Reply

WORLD = """format: 1
name: The Mill
greetings: Hello.
variables:
  hp: {start: 10, max: 100}
"""
LOWERED = WORLD.replace("10, max: 100", "1, max: 5") + "  flour: 3\n"
QUIET = {"type": "files", "reloaded": False, "problems": [], "other": None, "is_news": False}


@pytest.fixture(scope="module")
def narrator():
    with ModelServer(default="It turns.") as narrator:
        yield narrator


@pytest.fixture(scope="module")
def app(narrator, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with AppServer(data, "--base-url", narrator.base_url, "--model", "test") as app:
        app.data = data
        yield app


@pytest.fixture
def world(app):
    (folder := app.data / "worlds" / uuid4().hex).mkdir(parents=True)
    (folder / "world.yaml").write_text(WORLD)
    return folder / "world.yaml"


def begin(app, world):
    return httpx.post(f"{app.url}/api/stories", json={"world": world.parent.name}).json()["id"]


def drop(app, content, name, **more):
    answer = httpx.post(f"{app.url}/api/imports", params={"name": name, **more}, content=content)
    return answer.json()["story"]["id"]


def socket(app, story):
    return connect(f"{app.url.replace('http', 'ws')}/api/stories/{story}/socket")


def send(tab, type, **fields):
    tab.send(json.dumps({"type": type, "id": uuid4().hex, **fields}))


def hear(tab, type):
    while (message := json.loads(tab.recv(timeout=30)))["type"] != type:
        pass
    return message


def values(snapshot):
    return {variable["id"]: variable["value"] for variable in snapshot["status"]["variables"]}


def texts(snapshot):
    return [step["text"] for step in snapshot["steps"] if step["text"]]


def test_a_save_reaches_every_tab_once_the_reply_is_over(app, narrator, world):
    story = begin(app, world)
    with socket(app, story) as tab, socket(app, story) as other:
        assert hear(tab, "files") == hear(other, "files") == QUIET
        narrator.queue(Reply("The wheel ", hold := Hold(), "creaks."))
        send(tab, "say", text="Listen")
        assert hold.reached.wait(30)
        world.write_text(LOWERED)
        hold.release()
        for each in tab, other:
            snapshot = hear(each, "snapshot")
            assert values(snapshot) == {"hp": 5, "flour": 3}
            assert texts(snapshot) == ["Hello.", "The wheel creaks."]
            assert hear(each, "files") == QUIET | {"reloaded": True}
        with socket(app, story) as late:
            assert hear(late, "files") == QUIET


def test_a_broken_save_is_told_to_later_tabs_and_the_story_plays_on(app, world):
    story = begin(app, world)
    with socket(app, story) as tab:
        hear(tab, "files")
        world.write_text(WORLD.replace("variables", "variabels"))
        [problem] = hear(tab, "files")["problems"]
        assert (problem["file"], problem["line"]) == ("world.yaml", 4)
        assert "variabels" in problem["message"] and "variables" in problem["hint"]
        with socket(app, story) as late:
            assert hear(late, "files")["problems"] == [problem]
            send(late, "say", text="Go on")
            hear(late, "done")
        world.write_text(WORLD)
        assert hear(tab, "files") == QUIET
        world.write_text("name: [")
        assert hear(tab, "files")["problems"]
        shutil.rmtree(world.parent)
        assert hear(tab, "files") == QUIET
    with socket(app, story) as tab:
        assert texts(hear(tab, "snapshot")) == ["Hello.", "It turns."]
        assert hear(tab, "files") == QUIET


def test_a_story_that_was_closed_keeps_its_version_until_it_is_asked_to_move(app, world):
    story = begin(app, world)
    world.write_text(WORLD + "  flour: 1\n")
    with socket(app, story) as tab:
        assert values(hear(tab, "snapshot")) == {"hp": 10}
        first = hear(tab, "files")
        assert first["other"] and first["is_news"]
        world.write_text(LOWERED)
        assert hear(tab, "files")["other"] not in (None, first["other"])
        send(tab, "update_world")
        assert values(hear(tab, "snapshot"))["flour"] == 3
        assert hear(tab, "files") == QUIET | {"reloaded": True}
        send(tab, "update_world")
        assert "no other version" in hear(tab, "refused")["message"]
        world.write_text(WORLD.replace("Hello", "Welcome"))
        assert texts(hear(tab, "snapshot")) == ["Welcome."]


def test_an_imported_story_of_an_older_version_is_left_alone(app, world):
    exported = httpx.get(f"{app.url}/api/stories/{begin(app, world)}/export?format=json").content
    world.write_text(LOWERED)
    with socket(app, drop(app, exported, "story.json")) as tab:
        assert values(hear(tab, "snapshot")) == {"hp": 10}
        files = hear(tab, "files")
        assert files["other"] and not files["is_news"]


def test_a_chat_log_is_offered_nothing_and_keeps_its_greetings(app, world):
    greeting = {"name": "Miller", "is_user": False, "mes": "Mine.", "swipes": ["Mine.", "Ours."]}
    lines = [{"user_name": "Ada", "character_name": "Miller", "chat_metadata": {}}, greeting]
    chat = "\n".join(map(json.dumps, lines))
    with socket(app, drop(app, chat, "chat.jsonl", into=world.parent.name)) as tab:
        before = hear(tab, "snapshot")
        assert hear(tab, "files") == QUIET
        world.write_text(LOWERED)
        after = hear(tab, "snapshot")
        assert after["steps"][0] == before["steps"][0] and texts(after) == ["Mine."]
        assert after["world"]["greetings"] == 2 and values(after) == {"hp": 5, "flour": 3}


def test_a_trace_is_only_of_the_story_that_is_named_and_only_for_our_page(app, world):
    story, other = begin(app, world), begin(app, world)
    with socket(app, story) as tab:
        step = hear(tab, "snapshot")["steps"][0]["id"]

    def trace(of, **options):
        return httpx.get(f"{app.url}/api/stories/{of}/trace", params={"step": step}, **options)

    assert trace(story).json()["raw"] == "Hello."
    assert trace(other).status_code == 409
    assert trace(story, headers={"origin": "null"}).status_code == 403
