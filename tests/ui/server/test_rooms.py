"""Links and seats on a real server, and `support/walk.py` as a player and a spectator."""

import json
import re
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.command import run_command
from support.model_server import Hold, ModelServer, Reply
from support.postgres import sql
from support.walk import CALLS, MESSAGES, SECRET, answer, write_world

FOR_ANY_SEAT = {"history", "journal", "steps", "search", "export", "tracks", "media", "frame"}
FOR_PLAYERS = {"say", "act", "pass", "withdraw", "typing", "character"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("rooms")
    write_world(data / "worlds" / "mill")
    with (
        ModelServer(default="The wheel turns.", chunk_size=1000) as narrator,
        AppServer(data, "--base-url", narrator.base_url, "--model", "test", login=True) as app,
    ):
        yield SimpleNamespace(app=app, narrator=narrator)


def begin(app, name="owner"):
    host, world = app.visitor(name), "mill" if name == "owner" else "sanatorium"
    return host, host.post("stories", json={"world": world, "name": "Ada"}).json()["id"]


def link(host, story, place):
    return host.put(f"stories/{story}/links/{place}").json()[place]


def join(who, token, name):
    return who.post("rooms/seats", json={"token": token, "name": name})


def until(tab, wanted):
    while not wanted(message := json.loads(tab.recv(timeout=30))):
        pass
    return message


def test_links_admit_until_renewed_and_seats_run_out(server):
    (host, story), app = begin(server.app), server.app
    old, token = link(host, story, "player"), link(host, story, "player")
    stranger, member = app.visitor(), app.visitor("Bo")
    assert join(stranger, old, "Eve").status_code == 404
    assert "already in this story" in join(stranger, token, "ada").text
    assert stranger.get("rooms").status_code == 401
    assert app.visitor("Di").get("rooms").json() == []
    for _ in range(2):
        assert join(member, token, "Bo").json()["story"] == story
    assert [(each["id"], each["place"]) for each in member.get("rooms").json()] == [
        (story, "player")
    ]
    assert [join(app.visitor(), token, f"G{n}").status_code for n in range(7)] == [200] * 6 + [409]

    with member.socket(story) as tab:
        until(tab, lambda message: message["type"] == "snapshot")
        assert member.delete(f"stories/{story}/seat").status_code == 204
        with pytest.raises(ConnectionClosed):
            until(tab, lambda message: False)
    assert member.get(f"stories/{story}/search?q=a").status_code == 404
    assert host.delete(f"stories/{story}/links/player").json()["player"] is None
    assert join(member, token, "Bo").status_code == 404


def test_the_invited_are_not_sent_what_was_deleted_until_it_is_brought_back(server):
    (host, story), guest = begin(server.app), server.app.visitor()
    with host.socket(story) as tab:
        server.narrator.queue("A regretted reply.")
        answer(tab, "say", text="Regretted words")
        step = host.get(f"stories/{story}/tree").json()[-1]["id"]
        for part, text in ("text", "Regretted again."), ("text", ""), ("said", ""):
            answer(tab, "revise", step=step, part=part, text=text)
        join(guest, link(host, story, "spectator"), "Eve")
        with guest.socket(story) as watching:
            steps = until(watching, lambda message: message["type"] == "snapshot")["steps"]
            paths = f"steps?before={steps[-1]['id']}", "search?q=reg", "export?format=markdown"
            read = [guest.get(f"stories/{story}/{path}").raise_for_status().text for path in paths]
            assert "egretted" not in json.dumps([steps, read])
            answer(tab, "rewind", step=steps[2]["id"])
            update = until(watching, lambda message: message.get("steps"))
            assert update["keep"] == 0 and update["steps"][1]["text"] == "A regretted reply."


@pytest.mark.parametrize("place", ["player", "spectator"])
def test_a_seat_allows_what_it_should_and_shows_nothing_of_the_hosts(server, place):
    host, story = begin(server.app)
    who = server.app.visitor("Cy" if place == "player" else None)
    assert join(who, token := link(host, story, place), "Cy").is_success
    with host.socket(story) as tab:
        answer(tab, "note", text=SECRET)
        answer(tab, "annotate", change={"do": "pin", "text": SECRET})
    assert SECRET in host.get(f"stories/{story}/journal").text
    step = host.get(f"stories/{story}/tree").json()[0]["id"]
    things = {"$story": story, "$step": step, "$checkpoint": "x", "$guest": "x"}

    def filled(fields):
        return {k: things.get(str(v), v) for k, v in fields.items() if k != "refusal"}

    calls = [call for call in CALLS if call.at.startswith("$story") and "/seat" not in call.route]
    assert len(calls) > len(FOR_ANY_SEAT)
    for call in calls:
        (method, path), at = call.route.split(), iter([story, *call.at.split()[1:]])
        url = who.url + re.sub(r"\{.*?\}", lambda _, at=at: next(at), path)
        got = who.request(method, url, params=filled(call.query), json=call.body)
        allowed = path.rpartition("/")[2] in FOR_ANY_SEAT and not call.inside
        assert got.status_code in ((200,) if allowed else (403, 404)), (call.route, got.text)
        assert SECRET not in got.text and token not in got.text, call.route

    with who.socket(story) as tab:
        for type, fields in MESSAGES.items():
            heard = answer(tab, type, **filled(fields))
            if place == "player" and type in FOR_PLAYERS:
                assert heard[-1]["type"] == "done", (type, heard[-1])
            else:
                assert "Your seat" in heard[-1]["message"], type
            assert SECRET not in json.dumps(heard)


def test_a_guest_is_erased_with_their_last_seat(server):
    app, guest = server.app, server.app.visitor()
    (host, first), (_, second), (mo, third) = begin(app), begin(app), begin(app, "Mo")
    other, nameless = app.visitor(), app.visitor()
    for story in first, second:
        assert join(guest, token := link(host, story, "player"), "Passing").is_success
    assert join(nameless, token, "passing").status_code == 409
    assert join(other, link(mo, third, "spectator"), "Passing").is_success

    def left():
        return len(sql(app.database, "SELECT id FROM users WHERE lower(name) = 'passing'"))

    assert guest.delete(f"stories/{first}/seat").is_success and left() == 2
    assert guest.get(export := f"stories/{second}/export?format=markdown").is_success
    host.delete(f"stories/{second}")
    assert guest.get(export).status_code == 404 and left() == 2
    assert host.delete(f"deleted/{second}").is_success and left() == 1
    assert host.delete(f"users/{mo.user.id}").is_success and left() == 0
    assert guest.get("rooms").status_code == other.get("rooms").status_code == 401


def test_a_room_is_changed_at_its_home_from_any_process(tmp_path, postgres_url):
    write_world(tmp_path / "worlds" / "mill")
    shared = "--database", postgres_url

    def names(tab, *wanted):
        until(tab, lambda told: tuple(each["name"] for each in told.get("members", ())) == wanted)

    with (
        AppServer(tmp_path, *shared, login=True) as home,
        AppServer(tmp_path, *shared, login=True) as app,
        AppServer(tmp_path, *shared) as private,
    ):
        (host, story), guest, member = begin(app), app.visitor(), app.visitor("Bo")
        with home.visitor("owner").socket(story) as tab:
            until(tab, lambda told: told["type"] == "snapshot")
            token = link(host, story, "player")
            assert join(guest, token, "Gil").is_success and join(member, token, "Bo").is_success
            names(tab, "Ada", "Gil", "Bo")
            assert guest.delete(f"stories/{story}/seat").status_code == 204
            names(tab, "Ada", "Bo")
            with member.socket(story) as theirs:
                answer(theirs, "say", text="I wait.")
                run_command("user", "remove", "Bo", "--yes", "--data-dir", tmp_path, *shared)
                names(tab, "Ada")
            until(tab, lambda told: "status" in told and not told["status"]["waiting"])

        # At a home with no login, all that is asked there is the owner's. Not so what is passed on.
        host, story = begin(app)
        assert join(guest, link(host, story, "spectator"), "Gil").is_success
        with private.visitor().socket(story) as tab:
            until(tab, lambda told: told["type"] == "snapshot")
            with guest.socket(story) as theirs:
                assert "Your seat" in answer(theirs, "note", text="Mine.")[-1]["message"]


def test_a_round_cannot_be_flooded_and_is_answered_once_after_a_crash(server):
    (host, story), guest = begin(server.app), server.app.visitor()
    join(guest, link(host, story, "player"), "Bo")
    server.narrator.queue(Reply(hold := Hold()), "Both are heard.")
    with host.socket(story) as first, guest.socket(story) as second:
        answer(first, "say", text="I knock.")
        answer(second, "say", text="I push.")
        assert hold.reached.wait(30)
        for number in range(51):
            second.send(json.dumps({"type": "withdraw", "id": str(number)}))
        assert until(second, lambda message: message["type"] == "refused")["id"] == "50"
        server.app.stop()
    server.app.start()
    with guest.socket(story) as tab:
        until(tab, lambda message: "status" in message and message["status"]["turn"])
    turns = [(each["said"], each["text"]) for each in host.get(f"stories/{story}/tree").json()[1:]]
    assert turns == [("Ada: I knock. Bo: I push.", "Both are heard.")]
