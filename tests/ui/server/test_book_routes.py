"""Books over HTTP, on a real `taleloom serve`."""

import time
import zipfile
from io import BytesIO
from pathlib import Path

import httpx2 as httpx
import pytest

from support.app_server import AppServer
from support.model_server import Hold, Refusal
from support.novelist_server import WRITING, NovelistServer

LIGHTHOUSE = Path(__file__).parents[1] / "web" / "lighthouse.yaml"
STEERING = {"premise": "A ferry in debt", "length": 150}


@pytest.fixture(scope="module")
def model():
    with NovelistServer() as model:
        yield model


@pytest.fixture(scope="module")
def http(tmp_path_factory, model):
    options = "--base-url", model.base_url, "--model", "test"
    with (
        AppServer(tmp_path_factory.mktemp("books"), LIGHTHOUSE, *options) as app,
        httpx.Client(base_url=f"{app.url}/api", timeout=60, trust_env=False, verify=False) as http,
    ):
        yield http


def ran(http, at, **asked):
    http.post(f"{at}/run", json=asked).raise_for_status()
    while (progress := http.get(f"{at}/run").json())["running"]:
        time.sleep(0.03)
    return progress


@pytest.fixture
def at(http):
    at = f"studio/books/{http.post('studio/books', json={'steering': STEERING}).json()['id']}"
    assert http.post(f"{at}/run", json={}).status_code == 409
    ran(http, at, until="engine")
    confirmed = {"engine": http.get(at).json()["engine"], "confirmed": True}
    http.put(f"{at}/engine", json=confirmed).raise_for_status()
    return at


def test_a_run_outlives_a_failure_and_an_edit_stops_it(http, at, model):
    model.meets = {WRITING: Refusal(401, "Bad key")}
    assert "needs a key" in ran(http, at)["failure"]["message"]
    planned = http.get(at).json()
    model.meets = {WRITING: (hold := Hold())}
    assert http.post(f"{at}/run", json={}).json()["failure"] is None
    assert hold.reached.wait(30)
    assert http.post(f"{at}/run", json={}).status_code == 409

    # Steering leaves the run alone, and so does an edit that is refused.
    http.put(f"{at}/steering", json=planned["steering"] | {"focus": "More fog."})
    mine, seen = {"text": "Nothing happens."}, {"seen": http.get(at).json()["stamp"]}
    assert http.put(f"{at}/draft/text", json={"text": " "}).status_code == 409
    assert http.get(f"{at}/run").json()["running"]
    assert http.put(f"{at}/draft/text", json=mine, params=seen).status_code == 200
    assert hold.abandoned.wait(30)
    stale = http.delete(f"{at}/draft", params=seen)
    assert (stale.status_code, "moved on" in stale.json()["message"]) == (409, True)

    assert ran(http, at)["failure"] is None
    assert http.get(at).json()["draft"]["stage"] == "blocked"
    assert http.post(f"{at}/chapters").status_code == 409
    assert http.post(f"{at}/draft/overruling", json={"text": " "}).status_code == 409
    assert http.delete(f"{at}/draft").json()["draft"]["contract"] is None
    assert [each["text"] for each in http.get(f"{at}/set-aside").json()] == ["Nothing happens."]


def test_chapters_are_counted_exported_and_erased(http, at):
    assert http.get(f"{at}/export?format=epub").status_code == 409
    progress = ran(http, at, chapters=2)
    chapters = http.get(f"{at}/contents").json()["chapters"]
    assert [each["title"] for each in chapters] == ["Crossing 1", "Crossing 2"]
    # One call drafted the story engine, and belongs to no chapter.
    assert sum(each["spent"]["calls"] for each in chapters) == progress["spent"]["calls"] - 1 > 10
    assert "Crossing" not in str(progress)
    epub = http.get(f"{at}/export?format=epub")
    assert "the-salt-ferry.epub" in epub.headers["content-disposition"]
    assert zipfile.ZipFile(BytesIO(epub.content)).read("mimetype") == b"application/epub+zip"

    assert "at least 100 words" in http.put(f"{at}/style", json={"text": "Hm."}).json()["message"]
    http.put(f"{at}/style", json={"text": "“Go.” “No.”\n\n" * 80})
    assert any("dialogue" in d["message"] for d in http.get(f"{at}/style").json()["departures"])
    http.put(f"{at}/cap", json={"tokens": 1})
    assert ran(http, at)["failure"]["code"] == "cap-reached"

    for path, asked in ("world", {"number": 3}), ("rewriting", {"number": 0}):
        assert http.post(f"{at}/{path}", json=asked).status_code == 409
    assert http.put(f"{at}/last", json={"chapter": "none"}).status_code == 409
    assert at.rpartition("/")[2] not in str(http.delete(at).json())
    for path in "", "/run", "/contents", "/wiki", "/style", "/set-aside", "/chapters/x":
        assert http.get(at + path).status_code == 404


def test_a_book_starts_from_a_world_or_a_story_and_from_nothing_that_is_missing(http):
    def begun(start, source=""):
        asked = {"steering": {"language": ""}, "start": start, "source": source, "player": "Odile"}
        return http.post("studio/books", json=asked)

    story = http.post("stories", json={"world": "lighthouse", "name": "Ines"}).json()["id"]
    for start, source in ("world", "lighthouse"), ("story", story), ("retelling", story):
        book = begun(start, source).json()
        assert "Odile" in http.get(f"studio/books/{book['id']}/wiki").text
        steering = book["steering"]
        assert (steering["title"], steering["language"]) == ("The Lighthouse", "en")
    count = len(http.get("studio/books").json())
    assert "needs a premise" in begun("premise").json()["message"]
    notes = http.post("studio/notes", json={"title": "Empty"}).json()["id"]
    assert "confirmed" in begun("notes", notes).json()["message"]
    assert {begun(start, "none").status_code for start in ("notes", "world", "story")} == {404}
    assert len(http.get("studio/books").json()) == count
