"""Builds over HTTP, on a real `taleloom serve`."""

import time

import httpx2 as httpx
import pytest

from support.app_server import AppServer
from support.inventor_server import InventorServer
from support.model_server import Hold, Refusal
from support.postgres import sqlite_only

ORDER = {"premise": "a drowned city @tides", "concepts": 4}


@pytest.fixture
def model():
    with InventorServer() as model:
        yield model


def client(app):
    return httpx.Client(base_url=f"{app.url}/api", timeout=60, trust_env=False)


def ended(http, at):
    while (build := http.get(at).json())["running"]:
        time.sleep(0.03)
    return build


# On PostgreSQL the next process takes the build on by itself.
@sqlite_only
def test_a_build_outlives_a_failure_a_stop_and_a_crash_and_is_installed_once(tmp_path, model):
    first, second = Hold(), Hold()
    model.at_concept = {1: Refusal(401, "Bad key"), 2: first, 3: second}
    with AppServer(tmp_path, "--base-url", model.base_url, "--model", "test") as app:
        with client(app) as http:
            at = f"studio/builds/{http.post('studio/builds', json={'order': ORDER}).json()['id']}"
            assert "needs a key" in ended(http, at)["failure"]["message"]
            assert http.post(f"{at}/world").status_code == 409
            assert http.post(f"{at}/run", json={}).json()["failure"] is None
            assert first.reached.wait(30)
            assert http.post(f"{at}/run", json={"cap": {"tokens": 1}}).status_code == 409
            stopped = http.delete(f"{at}/run").json()
            assert (stopped["running"], stopped["failure"]) == (False, None)
            assert first.abandoned.wait(30)
            http.post(f"{at}/run", json={})
            assert second.reached.wait(30)
        app.stop()
        with client(app.start()) as http:
            assert [(b["stage"], b["running"]) for b in http.get("studio/builds").json()] == [
                ("proposing", False)
            ]
            http.post(f"{at}/run", json={})
            assert ended(http, at)["stage"] == "done"
            assert len(model.inventor.asked("brief")) == 1
            batches = http.get(f"{at}/batches").json()
            assert sum(each["done"] for each in batches) == http.get(at).json()["tasks"]

            assert [path.name for path in (tmp_path / "worlds").iterdir()] == ["low-tide"]
            card = http.post(f"{at}/world").json()
            assert (card["id"], card["description"]) == ("low-tide", "a drowned city")
            assert http.delete(at).json() == []
            assert [path.name for path in (tmp_path / "worlds").iterdir()] == ["low-tide"]
            for path in ("", "/graph", "/report", "/batches"):
                assert http.get(at + path).status_code == 404


def test_what_cannot_be_built_is_refused_before_anything_is_stored(tmp_path):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents" / "poet.md").write_text("---\nrole: bard\n---\nSing.")
    with AppServer(tmp_path) as app, client(app) as http:
        offer = http.get("studio/builder").json()
        assert (offer["model"], offer["paid"]) == ("", False)
        assert "poet.md" in offer["problems"][0]
        assert http.post("studio/builds", json={"order": ORDER}).json()["code"] == "no-model"
        for bad in ({"premise": " "}, {"concepts": 1001}):
            assert http.post("studio/builds", json={"order": ORDER | bad}).status_code == 422
        assert http.get("studio/builds").json() == []
        asked = {"concepts": 30, "prices": {"prompt": 1, "reply": 1}}
        likely = http.post("studio/builder/estimate", json=asked).json()
        assert likely["cost"] == pytest.approx(likely["tokens"] / 1e6)
