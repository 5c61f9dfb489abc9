"""Allowances on a real server with a login."""

import json
from datetime import UTC, datetime
from uuid import uuid4

import pytest

from support.app_server import AppServer
from support.command import run_command
from support.image_server import ImageServer
from support.model_server import ModelServer, Reply
from taleloom.runtime.allowances.counting import PICTURE_TOKENS
from taleloom.runtime.store.allowances import FIRST_DEFAULT

COSTING_1000 = Reply("The wheel turns.", usage={"prompt_tokens": 900, "completion_tokens": 100})


@pytest.fixture(scope="module")
def narrator():
    with ModelServer(default=COSTING_1000) as narrator:
        yield narrator


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def app(narrator, data):
    with AppServer(data, "--base-url", narrator.base_url, "--model", "test", login=True) as app:
        yield app


def begin(who):
    who.post("imports", params={"name": "a.yaml"}, content=b"format: 1\nname: Mill\ngreetings: Hi.")
    return who.post("stories", json={"world": "mill"}).json()["id"]


def told(tab, type, until=lambda heard: heard["type"] in ("done", "refused"), **fields):
    tab.send(json.dumps({"type": type, "id": uuid4().hex, **fields}))
    heard = [json.loads(tab.recv(timeout=30))]
    while not until(heard[-1]):
        assert heard[-1]["type"] != "refused", heard[-1]
        heard.append(json.loads(tab.recv(timeout=30)))
    return heard


def used(who):
    return who.get("account/allowance").json()["used"]


def allow(app, who, tokens):
    return app.visitor("owner").put(f"users/{who.user.id}/allowance", json={"tokens": tokens})


def test_a_spent_allowance_keeps_the_words_and_calls_no_model_until_it_is_raised(app, narrator):
    owner, ada = app.visitor("owner"), app.visitor("Ada")
    spare = {"base_url": narrator.base_url, "model": "spare"}
    owner.put("settings/connections", json={"name": "spare", "choice": spare})
    assert owner.put("settings/fallback", json={"connection": "spare"}).is_success
    allow(app, ada, 1500)
    with ada.socket(begin(ada)) as tab:
        told(tab, "say", text="One")
        told(tab, "say", text="Two")
        assert used(ada) == 2000
        calls = len(narrator.requests)
        heard = told(tab, "say", text="Three")
        status = [each["status"] for each in heard if "status" in each][-1]
        assert status["failure"]["code"] == "allowance-spent"
        assert "1,500 tokens" in status["failure"]["message"]
        assert "Three" in json.dumps(status["pending"]) and "fallback" not in json.dumps(heard)
        assert len(narrator.requests) == calls
        assert allow(app, ada, None).json()["members"][ada.user.id]["used"] == 2000
        told(tab, "retry")
    assert "Three" in json.dumps(narrator.requests[-1].messages) and used(ada) == 3000
    with owner.socket(begin(owner)) as tab:
        assert told(tab, "say", text="Mine")[-1]["type"] == "done"
    assert owner.get("account/allowance").json() is None


def test_pictures_and_the_studio_count(app, narrator):
    owner, bo = app.visitor("owner"), app.visitor("Bo")
    with ImageServer() as painter:
        choice = {"base_url": painter.base_url, "model": "test", "images": True}
        owner.put("settings/connections", json={"name": "painter", "choice": choice})
        owner.put("settings/roles/illustrator", json={"connection": "painter"})
        assert owner.put("settings/aids/illustrations", json={"setting": "on"}).is_success
        allow(app, bo, PICTURE_TOKENS)
        with bo.socket(story := begin(bo)) as tab:
            subject = {"of": "step", "name": bo.get(f"stories/{story}/tree").json()[0]["id"]}
            told(tab, "illustrate", subject=subject)
            assert used(bo) == PICTURE_TOKENS
            told(tab, "illustrate", lambda heard: "allowance-spent" in str(heard), subject=subject)
        assert len(painter.requests) == 1
    calls, order = len(narrator.requests), {"premise": "a fen", "concepts": 4}
    build = bo.post("studio/builds", json={"order": order}).json()["id"]
    while (status := bo.get(f"studio/builds/{build}")).json()["running"]:
        pass
    assert "allowance-spent" in status.text and len(narrator.requests) == calls


def test_the_default_is_for_those_who_join_later(app):
    owner, old = app.visitor("owner"), app.visitor("Old")
    assert owner.put("allowances/default", json={"tokens": None}).json()["default"] is None
    free = app.visitor("Free")
    owner.put("allowances/default", json={"tokens": 70_000})
    new, members = app.visitor("New"), owner.get("allowances").json()["members"]
    given = [members[who.user.id]["tokens"] for who in (old, free, new)]
    assert given == [FIRST_DEFAULT, None, 70_000] and owner.user.id not in members
    renews = datetime.fromtimestamp(members[new.user.id]["renews_at"], UTC)
    assert (renews.day, renews.hour) == (1, 0) and 0 <= (renews - datetime.now(UTC)).days <= 31
    for bad in -1, 1.5, "9", True, 10**30:
        assert allow(app, new, bad).status_code == 422
    assert allow(app, owner, 5).json()["code"] == "is-owner"


def test_the_command_sets_an_allowance(app, data):
    di = app.visitor("Di")

    def allowing(*words):
        return run_command("user", "allow", *words, "--data-dir", data, "--database", app.database)

    for typed, tokens in ("20,000", 20_000), ("0", 0), ("unlimited", None):
        assert "Di may use" in allowing("di", typed).stdout
        assert di.get("account/allowance").json()["tokens"] == tokens
    for name, typed, cause in [
        ("Di", "lots", "whole number"),
        ("Di", "9" * 5000, "whole number"),
        ("Nobody", "5", "no such user"),
        ("owner", "5", "no allowance"),
    ]:
        assert cause in allowing(name, typed).stderr
