"""Two server processes on one PostgreSQL, and what a host sees of one."""

import json
import logging
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.model_server import Hold, ModelServer, Refusal, Reply
from support.novelist import begin_book
from support.novelist_server import NovelistServer
from support.walk import answer
from taleloom.runtime.store import Store
from taleloom.studio.books.books import Books
from taleloom.ui.server.logs import JsonLines

WORLD = """
format: 1
name: Mill
cover: cover.svg
greetings: Dawn.
variables: {sacks: 0}
actions: {wind: Wind the clock}
rules:
  wound: {when: action wind, then: [{start_timer: bell, seconds: 1}]}
  rung: {when: timer bell, then: [{notify: The bell rings.}]}
"""


@pytest.fixture
def site(tmp_path, postgres_url):
    (world := tmp_path / "worlds" / "mill").mkdir(parents=True)
    (world / "world.yaml").write_text(WORLD)
    (world / "cover.svg").write_text("<svg/>")
    with NovelistServer() as model:
        flags = "--database", postgres_url, "--base-url", model.base_url, "--model", "test"
        with (
            AppServer(tmp_path, *flags, login=True) as one,
            AppServer(tmp_path, *flags, login=True) as two,
        ):
            at_one, at_two = one.visitor("owner"), two.visitor("owner")
            story = at_one.post("stories", json={"world": "mill"}).json()["id"]
            parts = {"model": model, "one": one, "two": two, "at_one": at_one, "at_two": at_two}
            yield SimpleNamespace(**parts, story=story, postgres_url=postgres_url)


def until(tab, wanted):
    while wanted not in (message := tab.recv(timeout=30)):
        pass
    return json.loads(message)


def turns(site):
    with closing(Store(site.postgres_url)) as store:
        line = store.load(site.story).line
        return [
            (step.said, step.text) for step in store.tree(site.story) if step.said
        ], line.state.variables


def test_either_process_serves_a_story_that_is_open_in_one(site):
    story, long = site.story, "語 " * 3000
    with site.at_one.socket(story) as home:
        until(home, "snapshot")
        with site.at_two.socket(story, max_size=None) as away:
            site.model.queue(Reply("The wheel ", hold := Hold(), "turns. [sacks: +1]"))
            away.send(json.dumps({"type": "say", "id": "first", "text": long}))
            assert until(home, '"append"') == until(away, '"append"')
            hold.release()
            until(away, '"done"')
            home.send(json.dumps({"type": "say", "id": "first", "text": long}))
            until(home, '"done"')
            found = site.at_two.get(f"stories/{story}/search", params={"q": "wheel"})
            assert "turns." in found.text
            assert site.two.visitor("Bo").get(f"stories/{story}/tree").status_code == 404
            assert site.at_two.get(f"stories/{story}/media?name=cover.svg").text == "<svg/>"
            opened = [at.get(f"{at.url}/metrics").text for at in (site.at_one, site.at_two)]
            assert "taleloom_stories 1.0" in opened[0] and "taleloom_stories 0.0" in opened[1]
            assert turns(site) == ([(long.strip(), "The wheel turns.")], {"sacks": 1})
            site.at_two.delete(f"stories/{story}")
            for tab in home, away:
                assert "deleted" in until(tab, '"refused"')["message"]


async def test_a_timer_and_a_book_go_on_when_their_process_is_killed(site, postgres_url):
    with closing(Store(postgres_url)) as store:
        book = await begin_book(store.works)
    site.model.meets["Write the contract for chapter 2"] = hold = Hold()
    site.at_one.post(f"studio/books/{book}/run", json={"chapters": 2}).raise_for_status()
    assert hold.reached.wait(30)
    assert site.at_two.get(f"studio/books/{book}/run").json()["running"]
    with site.at_one.socket(site.story) as home:
        until(home, "snapshot")
        with site.at_two.socket(site.story) as away:
            until(away, "snapshot")
            answer(away, "act", action="wind")
            site.one.stop()
            with pytest.raises(ConnectionClosed) as closed:
                until(away, "never")
    assert closed.value.rcvd.code == 1012
    with site.at_two.socket(site.story) as away:
        until(away, "The bell rings.")
    while site.at_two.get(f"studio/books/{book}/run").json()["running"]:
        time.sleep(0.1)
    with closing(Store(postgres_url)) as store:
        assert Books(store.works).head(book).chapters == 2


def test_play_goes_on_after_every_connection_to_the_database_is_cut(site):
    site.model.queue("One.", "Two.")
    with site.at_one.socket(site.story) as tab:
        answer(tab, "say", text="First.")
        with psycopg.connect(site.postgres_url) as connection:
            connection.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid != pg_backend_pid()"
            )
        with pytest.raises(ConnectionClosed, match="1012"):
            until(tab, "never")
    while site.at_two.get(f"stories/{site.story}/tree").is_error:
        time.sleep(0.1)
    with site.at_two.socket(site.story) as tab:
        answer(tab, "say", text="Second.")
    assert turns(site)[0] == [("First.", "One."), ("Second.", "Two.")]


def test_a_process_that_is_asked_to_stop_finishes_its_reply_first(site):
    site.model.queue(Reply("The wheel ", hold := Hold(), "turns. [sacks: +1]"))
    with site.at_one.socket(site.story) as home:
        home.send(json.dumps({"type": "say", "id": "first", "text": "Go."}))
        until(home, '"append"')
        site.one.ask_to_stop()
        while "Finishing the replies" not in site.one.errors:
            time.sleep(0.02)
        with site.at_two.socket(site.story) as away:
            hold.release()
            until(home, '"done"')
            assert until(away, "snapshot")["steps"][-1]["text"] == "The wheel turns."
    site.one.wait()
    assert turns(site) == ([("Go.", "The wheel turns.")], {"sacks": 1})
    assert len(site.model.requests) == 1


def test_logs_and_metrics_count_what_happens_and_hold_no_words(tmp_path, monkeypatch):
    monkeypatch.setenv("TALELOOM_METRICS_TOKEN", "sesame")
    replies = "zqreply", Refusal(401, "zqrefusal"), Reply("Half ", Hold())
    with ModelServer(*replies) as model:
        flags = (
            "--base-url",
            model.base_url,
            "--model",
            "test",
            "--log-format",
            "json",
            "--grace",
            0,
        )
        with AppServer(tmp_path, *flags, login=True) as app:
            owner, stranger = app.visitor("owner"), app.visitor()
            story = owner.post("stories", json={"world": "sanatorium", "name": "zqname"}).json()[
                "id"
            ]
            with owner.socket(story) as tab:
                answer(tab, "say", text="zqsaid")
                answer(tab, "say", text="zqsaid")
                owner.get(f"stories/{story}/search?q=zqquery")
                owner.get("zqpath")
                scraped = [
                    stranger.get(f"{app.url}/metrics", headers={"authorization": f"Bearer {t}"})
                    for t in ("sesame", "barley")
                ]
                tab.send(json.dumps({"type": "retry", "id": "again"}))
                until(tab, '"append"')
                app.ask_to_stop()
                app.wait()
            logged = app.errors
    assert [each.status_code for each in scraped] == [200, 401]
    assert (
        "taleloom_call_seconds_count 1.0" in scraped[0].text
        and "taleloom_sockets 1.0" in scraped[0].text
    )
    lines = [json.loads(line) for line in logged.splitlines()]
    assert {"/api/stories/{story_id}/search", "/metrics"} <= {line.get("route") for line in lines}
    assert [line["model"] for line in lines if line["event"] == "call"] == ["test", "test"]
    assert "zq" not in logged + scraped[0].text and "sesame" not in logged
    with closing(Store(app.database)) as store:
        assert store.load(story).line.head.text == "Half"


def test_a_logged_fault_has_its_place_and_not_its_words():
    try:
        raise ValueError("zq" + "story")
    except ValueError:
        record = logging.LogRecord(
            "other", 40, "", 1, "Failed on %s\nzqmore", ("zqkey",), sys.exc_info()
        )
    line = json.loads(written := JsonLines().format(record))
    assert line["error"] == "ValueError" and __file__ in line["frames"][0] and "zq" not in written
