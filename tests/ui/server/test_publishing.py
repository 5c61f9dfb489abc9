"""Publishing a world to the server's library, on a real server with a login."""

import base64
import io
import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image, PngImagePlugin

from support.app_server import AppServer
from support.model_server import ModelServer
from support.walk import CANARY, SECRET, answer, write_world
from taleloom.runtime.accounts import Roll
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.store import Store
from taleloom.runtime.store.pinning import version_of
from taleloom.spec.loading import load_world


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def app(data):
    with (
        ModelServer(default="The wheel turns.") as narrator,
        AppServer(data, "--base-url", narrator.base_url, "--model", "test", login=True) as app,
    ):
        yield app


def creator(app, data, name):
    who = app.visitor(name)
    return who, write_world(data / "users" / who.user.id / "worlds" / "mill")


def published_by(publisher, seen_by):
    cards = seen_by.get("worlds").json()
    return [c for c in cards if (c["publication"] or {}).get("publisher") == publisher.user.name]


def files_message(tab):
    while (message := json.loads(tab.recv(timeout=30)))["type"] != "files":
        pass
    return message


def test_others_play_a_published_world_and_get_no_secret(app, data):
    (ada, folder), bo = creator(app, data, "Ada"), app.visitor("Bo")
    card, info = json.dumps({"name": SECRET}).encode(), PngImagePlugin.PngInfo()
    info.add_text("chara", base64.b64encode(card).decode())
    Image.new("RGB", (8, 8)).save(folder / "cover.png", pnginfo=info)
    source = folder / "world.yaml"
    source.write_text(source.read_text().replace("cover.svg", "cover.png"))
    assert [c["id"] for c in ada.get("worlds").json() if c["can_publish"]] == ["mill"]
    assert ada.put("worlds/sanatorium/publication").json()["code"] == "not-publishable"
    assert ada.put("worlds/mill/publication").is_success
    assert [c["id"] for c in published_by(ada, ada)] == ["mill"]

    [card] = published_by(ada, bo)
    world = card["id"]
    assert card["play_only"] and not card["can_publish"] and not card["publication"]["can_withdraw"]
    cover = bo.get(f"worlds/{world}/cover").content
    assert Image.open(io.BytesIO(cover)).size == (8, 8) and b"chara" not in cover
    assert CANARY in bo.get(f"worlds/{world}/greetings").json()[0]["text"]
    story = bo.post("stories", json={"world": world}).json()["id"]
    with bo.socket(story) as tab:
        heard = json.dumps(
            answer(tab, "say", text="{{killer}}") + answer(tab, "act", action="wave")
        )
    assert "The wheel turns." in heard and SECRET not in heard
    assert bo.get(f"stories/{story}/tracks?id=rain").text == CANARY
    assert bo.delete(f"worlds/{world}/publication").status_code == 403
    assert published_by(ada, bo) == [card]


def test_a_newer_version_is_offered_and_stories_outlast_a_withdrawal(app, data):
    (cy, folder), bo = creator(app, data, "Cy"), app.visitor("Bo")
    cy.put("worlds/mill/publication")
    world = published_by(cy, bo)[0]["id"]
    story = bo.post("stories", json={"world": world}).json()["id"]
    source = folder / "world.yaml"
    source.write_text(source.read_text().replace("Hello", "Welcome"))
    assert published_by(cy, cy)[0]["publication"]["is_behind"]
    with bo.socket(story) as tab:
        assert files_message(tab)["other"] is None
    assert "Hello" in bo.get(f"worlds/{world}/greetings").text

    assert cy.delete("worlds/mill/publication").is_success and not published_by(cy, bo)
    assert bo.post("stories", json={"world": world}).status_code == 404
    cy.put("worlds/mill/publication")
    assert not published_by(cy, cy)[0]["publication"]["is_behind"]
    story = bo.post(f"stories/{story}/copies").json()["id"]
    with bo.socket(story) as tab:
        assert files_message(tab)["is_news"]
        assert "Welcome" in json.dumps(answer(tab, "update_world"))

    source.write_text("format: 1\nname: Broken\nx: 1")
    assert cy.put("worlds/mill/publication").status_code == 422
    assert "Welcome" in bo.get(f"worlds/{world}/greetings").text
    cy.delete("worlds/mill")
    [copy] = published_by(cy, cy)
    assert copy["id"] == world and copy["publication"]["can_withdraw"]
    assert app.visitor("owner").delete(f"worlds/{world}/publication").is_success
    assert bo.get(f"worlds/{world}/cover").status_code == 404
    with bo.socket(story) as tab:
        assert answer(tab, "update_world")[-1]["type"] == "refused"
        assert "The wheel turns." in json.dumps(answer(tab, "say", text="Still here"))


def test_stories_outlast_the_publisher(app, data):
    (di, folder), bo = creator(app, data, "Di"), app.visitor("Bo")
    (folder / "cover.svg").write_text("<svg id='di'/>")
    di.put("worlds/mill/publication")
    story = bo.post("stories", json={"world": published_by(di, bo)[0]["id"]}).json()["id"]
    assert app.visitor("owner").delete(f"users/{di.user.id}").is_success
    assert not published_by(di, bo)
    assert "'di'" in bo.get(f"stories/{story}/media?name=cover.svg").text
    with bo.socket(story) as tab:
        assert "The wheel turns." in json.dumps(answer(tab, "say", text="Anyone?"))
    assert bo.get(f"stories/{story}/export?format=json").status_code == 403


def test_another_process_has_the_same_version_and_files(postgres_url):
    package = load_world(BUNDLED / "sanatorium")
    with closing(Store(postgres_url)) as one, closing(Store(postgres_url)) as two:
        one.publications.publish(one.users.owner().id, "mine", package, "{}", 1)
        # Removing a user erases the versions that nothing uses.
        two.users.erase(Roll(two).invite("Ada").user.id)
        [found] = two.publications.all()
        assert version_of(two.publications.package(found.id)).digest == found.digest
        two.publications.withdraw(found.id)
        assert one.publications.package(found.id) is None


def test_a_version_that_nothing_uses_is_erased(tmp_path):
    folder = write_world(tmp_path / "mill")
    with closing(Store(tmp_path / "db")) as store, closing(sqlite3.connect(tmp_path / "db")) as db:

        def publish():
            store.publications.publish(store.users.owner().id, "mill", load_world(folder), "{}", 1)
            return store.publications.all()[0].id

        def kept():
            return [
                db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("worlds", "files")
            ]

        first = publish()
        (folder / "cover.svg").write_text("<svg/>")
        assert publish() == first and kept() == [1, 2]
        store.publications.withdraw(first)
        assert kept() == [0, 0]
        (folder / "world.yaml").write_text("format: 1\nname: Another")
        assert publish() != first


def test_nothing_is_published_with_no_login(tmp_path):
    write_world(tmp_path / "worlds" / "mill")
    with AppServer(tmp_path) as app:
        assert not any(card["can_publish"] for card in app.visitor().get("worlds").json())
        assert app.visitor().put("worlds/mill/publication").json()["code"] == "no-login"
