"""Files dropped on a real `taleloom serve`."""

import http.client
from urllib.parse import urlsplit

import httpx2 as httpx
import pytest

from support.app_server import AppServer
from support.foreign_files import CARD, CHAT, LOREBOOK, as_bytes, as_lines, picture, png, text_chunk
from support.world_files import HEAD, save
from taleloom.ui.server.shelf import Shelf


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with AppServer(tmp_path_factory.mktemp("data")) as app:
        yield app


def drop(app, content, name="file", **more):
    return httpx.post(
        f"{app.url}/api/imports", params={"name": name, **more}, content=content, timeout=60
    )


def test_a_card_then_its_lorebook_and_its_chat_each_dropped_twice(app):
    for name in ("a.png", "a (1).png"):
        card = drop(app, png(text_chunk("ccv3", CARD)), name).json()
        assert (card["kind"], card["world"]["id"], card["story"]) == ("world", "östa", None)
        book = drop(app, as_bytes(LOREBOOK), "river.json", into="östa").json()
        assert (book["kind"], book["world"]["id"]) == ("lorebook", "östa")
        chat = drop(app, as_lines(CHAT)).json()
        assert (chat["kind"], chat["story"]["world"]) == ("chat", "östa")
        assert chat["story"]["excerpt"] == "Good."
    assert httpx.get(f"{app.url}/api/worlds/östa/cover").content == picture()
    assert [w["name"] for w in httpx.get(f"{app.url}/api/worlds").json()].count("Östa") == 1
    assert len(httpx.get(f"{app.url}/api/stories").json()) == 1


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("../../x/Eels.json", "Eels"),
        ("C:\\a\\水.json", "水"),
        ("..", "Untitled"),
        ("a\0" * 999, "a a"),
    ],
    ids=["dots", "windows", "nothing", "long"],
)
def test_a_file_name_is_only_text(app, name, called):
    book = LOREBOOK | {"unique": name[:9].replace("\0", "")}
    assert drop(app, as_bytes(book), name).json()["world"]["name"].startswith(called)


@pytest.mark.parametrize(
    ("content", "into", "status", "code"),
    [
        (picture(), "", 422, "no-card"),
        (as_bytes(CARD)[:40], "", 422, "bad-json"),
        (b"", "", 422, "empty-file"),
        (as_bytes(LOREBOOK), "/", 404, "no-such-world"),
    ],
    ids=["picture", "cut", "empty", "path"],
)
def test_a_failure_names_the_cause_and_no_path(app, content, into, status, code):
    answer = drop(app, content, into=into)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert "taleloom-" not in answer.text


def test_a_vast_file_is_refused_before_it_is_sent(app):
    connection = http.client.HTTPConnection(urlsplit(app.url).netloc, timeout=30)
    connection.request("POST", "/api/imports?name=a", headers={"content-length": str(2**31)})
    answer = connection.getresponse()
    assert (answer.status, b"1 GB" in answer.read()) == (413, True)
    connection.close()


def test_the_shelf_reads_a_world_again_only_when_it_changes(tmp_path):
    (folder := tmp_path / "w").mkdir()
    save(folder, HEAD + "cover: c.png")
    shelf = Shelf(tmp_path, [folder])
    first = shelf.cards()[0]
    assert shelf.cards()[0] is first
    save(folder, picture(), "c.png")
    assert (first.has_cover, shelf.cards()[0].has_cover) == (False, True)
