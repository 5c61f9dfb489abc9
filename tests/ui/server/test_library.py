"""The library's routes, on a real `taleloom serve`."""

import io
import json
import random
import shutil
import time

import httpx2 as httpx
import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support import postgres
from support.app_server import AppServer
from support.foreign_files import CARD, png, text_chunk
from support.model_server import Hold, ModelServer, Reply
from support.world_files import save
from taleloom.runtime.store.tables import metadata

MILL = """\
format: 1
# Mind the wheel.
name: The Mill
character: Odile
description: "{{Char}} grinds."
cover: cover.svg
variables:
  flour: 3
  culprit: {start: the miller, player: hidden}
greetings:
  - 'Welcome, {{user}}. [flour: +1] [culprit: set "the reeve"]'
  - name: By night
    text: "There are {{flour}} sacks. ((The reeve did it.))"
rewrites:
  asides: {find: '\\(\\(.*?\\)\\)', replace: ""}
"""
DAY = 24 * 60 * 60


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture(scope="module")
def model():
    with ModelServer() as model:
        yield model


@pytest.fixture(scope="module")
def http(folder, model):
    mill(folder / "mine")
    mill(folder / "data/worlds/named")
    chosen = "--base-url", model.base_url, "--model", "test"
    with (
        AppServer(folder / "data", folder / "mine", folder / "data/worlds/named", *chosen) as app,
        httpx.Client(base_url=f"{app.url}/api/", timeout=60) as client,
    ):
        yield client


def mill(place):
    """Each has a cover of its own."""
    place.mkdir(parents=True)
    save(place, f'<svg xmlns="http://www.w3.org/2000/svg" id="{place.name}"/>', "cover.svg")
    save(place, MILL, "world.yaml")
    return place


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def listed(http, what):
    return {each["id"]: each for each in ok(http.get(what))}


def begin(http, world):
    return ok(http.post("stories", json={"world": world}))["id"]


def socket(http, story):
    return connect(f"{http.base_url}stories/{story}/socket".replace("http", "ws", 1))


def heard(tab):
    """News of the world's files may come at any time."""
    while (message := json.loads(tab.recv(30)))["type"] == "files":
        pass
    return message


def sql(folder, statement, *values):
    statement = statement.replace("?", "{!r}").format(*values)
    return postgres.sql(folder / "data/taleloom.db", statement)


def counts(folder):
    return {table: sql(folder, f"SELECT count(*) FROM {table}") for table in metadata.tables}


def test_greetings_are_previewed_as_the_player_would_see_them(http):
    card = listed(http, "worlds")["mine"]
    assert (card["greetings"], card["description"]) == (2, "Odile grinds.")
    assert ok(http.get("worlds/mine/greetings", params={"name": "{{flour}}"})) == [
        {"name": "", "text": "Welcome, {{flour}}."},
        {"name": "By night", "text": "There are 3 sacks."},
    ]


def test_a_story_is_renamed_deleted_and_restored(http):
    story = begin(http, "mine")
    title = "'; DROP <b>水</b>"
    assert ok(http.patch(f"stories/{story}", json={"title": f" {title}\n"}))["title"] == title
    assert http.patch(f"stories/{story}", json={"title": "x" * 201}).status_code == 422
    before = listed(http, "stories")[story]
    # Only what has been deleted can be erased.
    assert http.delete(f"deleted/{story}").status_code == 404

    deleted = ok(http.delete(f"stories/{story}"))
    assert deleted["expires_at"] == pytest.approx(time.time() + 30 * DAY, abs=600)
    assert story not in listed(http, "stories")
    assert listed(http, "deleted")[story] == deleted | {"name": title}
    ok(http.post(f"deleted/{story}/restore"))
    assert listed(http, "stories")[story] == before
    assert story not in listed(http, "deleted")

    assert ok(http.post(f"stories/{story}/copies"))["id"] != story
    assert ok(http.post(f"stories/{story}/copies", json={"title": "Twin"}))["title"] == "Twin"
    assert listed(http, "stories")[story] == before

    for method, path in [
        ("DELETE", "stories/x"),
        ("POST", "stories/x/copies"),
        ("POST", "deleted/x/restore"),
    ]:
        assert http.request(method, path).status_code == 404


def test_every_tab_on_a_deleted_story_is_told_and_others_play_on(http):
    story, other = begin(http, "mine"), begin(http, "mine")
    with socket(http, story) as one, socket(http, story) as two, socket(http, other) as apart:
        for tab in one, two, apart:
            assert json.loads(tab.recv(30))["type"] == "snapshot"
        ok(http.delete(f"stories/{story}"))
        with socket(http, story) as late:
            for tab in one, two, late:
                assert "was deleted" in heard(tab)["message"]
                with pytest.raises(ConnectionClosed, match="4404"):
                    tab.recv(30)
        apart.send(json.dumps({"type": "stop", "id": "1"}))
        assert heard(apart)["type"] == "accepted"
    ok(http.post(f"deleted/{story}/restore"))
    with socket(http, story) as tab:
        assert json.loads(tab.recv(30))["type"] == "snapshot"


def test_a_reply_under_way_is_stopped_by_deleting_and_is_there_on_restoring(http, model):
    story, hold = begin(http, "mine"), Hold()
    model.chunk_size = 100
    model.queue(Reply("The wheel turns. ", hold, "It breaks."))
    with socket(http, story) as tab:
        tab.send(json.dumps({"type": "say", "id": "1", "text": "I open the sluice."}))
        while "wheel turns" not in tab.recv(30):
            pass
        ok(http.delete(f"stories/{story}"))
        assert hold.abandoned.wait(30)
    ok(http.post(f"deleted/{story}/restore"))
    with socket(http, story) as tab:
        while '"kind":"turn"' not in tab.recv(30):
            pass
    assert listed(http, "stories")[story]["excerpt"] == "The wheel turns."


def test_purging_leaves_nothing_of_a_story_but_what_another_shares(http, folder):
    mill(folder / "data/worlds/purged")
    before = counts(folder)
    first, second = begin(http, "purged"), begin(http, "purged")
    with socket(http, first) as tab:
        for command in {"type": "checkpoint", "name": "Here"}, {"type": "tell", "text": "Hush."}:
            tab.send(json.dumps(command | {"id": command["type"]}))
            while json.loads(tab.recv(30))["type"] != "done":
                pass
    assert all(counts(folder)[table] != before[table] for table in ("files", "checkpoints"))
    ok(http.delete(f"stories/{first}"))
    ok(http.delete(f"deleted/{first}"))
    assert b"purged" in http.get(f"stories/{second}/media?name=cover.svg").content

    ok(http.delete(f"stories/{second}"))
    age = "UPDATE stories SET deleted_at = deleted_at - ? WHERE id = ?"
    sql(folder, age, 29 * DAY, second)
    assert second in listed(http, "deleted")
    sql(folder, age, DAY, second)
    assert second not in listed(http, "deleted")
    assert counts(folder) == before


def test_a_world_is_renamed_in_its_own_file_and_copied_with_its_media(http, folder):
    place = mill(folder / "data/worlds/renamed")
    name = "Room #3: {{水}}"
    assert ok(http.patch("worlds/renamed", json={"name": name}))["name"] == name
    written = (place / "world.yaml").read_text(encoding="utf-8").splitlines()
    assert set(MILL.splitlines()) - set(written) == {"name: The Mill"}
    assert http.patch("worlds/renamed", json={"name": " \n"}).status_code == 422

    copies = [ok(http.post("worlds/renamed/copies", json={"name": "../Twin"})) for _ in range(2)]
    assert [(c["id"], c["name"]) for c in copies] == [("twin", "../Twin"), ("twin-2", "../Twin")]
    assert b"renamed" in http.get("worlds/twin/cover").content


def test_worlds_that_are_not_the_librarys_own_are_copied_and_never_changed(http, folder):
    (folder / "data/worlds/card.png").write_bytes(png(text_chunk("ccv3", CARD)))
    (folder / "data/worlds/linked").symlink_to(folder / "mine")
    worlds = listed(http, "worlds")
    for id in "mine", "sanatorium", "linked", "card":
        assert not worlds[id]["can_rename"]
        assert "Duplicate it" in http.patch(f"worlds/{id}", json={"name": "X"}).json()["message"]
        copy = ok(http.post(f"worlds/{id}/copies", json={"name": "Copy"}))
        assert (copy["name"], copy["can_rename"], copy["has_cover"]) == ("Copy", True, True)
    for id in "mine", "sanatorium":
        assert worlds[id]["installed_at"] is None
        assert "not in the data folder" in http.delete(f"worlds/{id}").json()["message"]
    ok(http.delete(f"deleted/{ok(http.delete('worlds/linked'))['id']}"))
    assert "linked" not in listed(http, "worlds")
    assert (folder / "mine/world.yaml").read_text(encoding="utf-8") == MILL


def test_a_deleted_world_leaves_its_stories_and_comes_back_beside_a_namesake(http, folder):
    story = begin(http, "named")
    deleted = ok(http.delete("worlds/named"))
    assert "named" not in listed(http, "worlds")
    assert listed(http, "deleted")[deleted["id"]]["name"] == "The Mill"
    with socket(http, story) as tab:
        assert json.loads(tab.recv(30))["type"] == "snapshot"

    mill(folder / "data/worlds/named")
    ok(http.post(f"deleted/{deleted['id']}/restore"))
    assert {"named", "named-2"} <= set(listed(http, "worlds"))

    id = ok(http.delete("worlds/named-2"))["id"]
    (holder,) = (folder / "data/worlds/.deleted").iterdir()
    holder.rename(holder.with_name(f"{id}@{int(time.time()) - 31 * DAY}"))
    assert id not in listed(http, "deleted")
    assert not list(holder.parent.iterdir())


def test_a_large_cover_is_sent_small_and_only_again_when_it_changes(http, folder):
    worlds = folder / "data/worlds"
    save(worlds, "format: 1\nname: Big\ncover: big.png\n", "large.yaml")
    noise = Image.frombytes("RGB", (900, 1200), random.Random(1).randbytes(900 * 1200 * 3))
    noise.save(worlds / "big.png", compress_level=0)
    first = http.get("worlds/large/cover")
    assert Image.open(io.BytesIO(first.content)).size == (640, 853)
    known = {"if-none-match": first.headers["etag"]}
    assert http.get("worlds/large/cover", headers=known).status_code == 304

    torn = (worlds / "big.png").read_bytes()[:200_000]
    (worlds / "big.png").write_bytes(torn)
    assert http.get("worlds/large/cover", headers=known).content == torn


def test_a_folders_cover_follows_its_world(http, folder):
    (home := folder / "data/worlds/framed").mkdir(parents=True)
    for name in ("day.svg", "night.svg"):
        (home / name).write_text(f"<svg id='{name}'/>")
        save(home, f"format: 1\nname: Framed\ncover: {name}\n", "world.yaml")
        assert http.get("worlds/framed/cover").text == f"<svg id='{name}'/>"
    (home / "world.yaml").write_text("format: 1\nname: Framed\ncover: [")
    assert http.get("worlds/framed/cover").status_code == 422
    shutil.rmtree(home)
    assert http.get("worlds/framed/cover").status_code == 404


def test_personas_have_one_default_and_a_deleted_one_can_be_put_back(http):
    ok(http.post("personas", json={"name": "Ines", "is_default": True}))
    draft = {"name": "水", "description": "A ferryman.\nTall.", "is_default": True}
    ines, mizu = ok(http.post("personas", json=draft))
    assert (ines["is_default"], mizu) == (False, draft | {"id": mizu["id"]})
    ines, _ = ok(http.put(f"personas/{ines['id']}", json={"name": " Inès "}))
    assert ines["name"] == "Inès"
    assert ok(http.delete(f"personas/{mizu['id']}")) == [ines]
    assert ok(http.put(f"personas/{mizu['id']}", json=draft)) == [ines, mizu]
    assert "name" in http.post("personas", json={"name": " "}).json()["message"]
    assert http.put("personas/x", json=draft).status_code == 422
