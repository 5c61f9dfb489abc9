"""Editing a world, on a real `taleloom serve` and real files."""

import io
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2 as httpx
import pytest
from PIL import Image
from websockets.sync.client import connect

from support.app_server import AppServer
from support.foreign_files import CARD
from support.postgres import kept_in
from support.world_files import HEAD, MILL, save
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.studio.editing import Drafts, Home
from taleloom.studio.editing.edits import WriteEdit

STUDIO = "/api/studio"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("editing") / "worlds").mkdir()
    return folder


@pytest.fixture(scope="module")
def server(library):
    with AppServer(library.parent) as server:
        yield server


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


class Tab:
    """What a page does: it remembers the draft, and names its revision in every change."""

    def __init__(self, http, world):
        self.http = http
        self.draft = ok(http.post(f"{STUDIO}/worlds/{world}/draft"))

    def ask(self, method, path, **request):
        return self.http.request(method, f"{STUDIO}/worlds/{self.draft['world']}/{path}", **request)

    def send(self, method, path, **body):
        return self.ask(method, path, json={"revision": self.draft["revision"], **body})

    def edit(self, *edits, **more):
        self.draft = ok(self.send("PATCH", "draft", edits=edits, **more))

    def save(self, **more):
        result = ok(self.send("POST", "save", **more))
        self.draft = result["draft"]
        return result

    def get(self, path, **query):
        return ok(self.ask("GET", path, params=query))

    def upload(self, name, content):
        return self.ask("POST", "media", params={"name": name}, content=content)

    def history(self):
        return [
            (card["who"], self.get(f"versions/{card['number']}")["files"]["world.yaml"])
            for card in self.get("versions")
        ]

    @property
    def text(self):
        return self.draft["files"]["world.yaml"]


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


def put(key, value):
    return {"op": "put", "at": key.split("/"), "value": value}


def write(file, text):
    return {"op": "write", "file": file, "text": text}


def picture():
    Image.new("RGB", (4, 4)).save(written := io.BytesIO(), "PNG")
    return written.getvalue()


@pytest.fixture
def file(library, tmp_path):
    (folder := library / tmp_path.name).mkdir()
    return save(folder, MILL)


@pytest.fixture
def tab(http, file):
    return Tab(http, file.parent.name)


def test_a_draft_outlives_a_crash_and_reaches_the_files_only_when_saved(server, http, tab, file):
    tab.edit(put("author", "Ida"), write("tests/a.yaml", "steps: [{action: climb}]\n"))
    assert "Traceback" not in server.stop()
    server.start()
    again = Tab(http, file.parent.name)
    assert again.draft["unsaved"] == ["world.yaml", "tests/a.yaml"]
    assert file.read_text("utf-8") == MILL
    assert again.save(note="Signed")["outcome"] == "saved"
    assert file.read_text("utf-8") == MILL + "\nauthor: Ida\n"
    assert list(load_world(file).tests) == ["tests/a.yaml"]
    assert [(v["who"], v["note"]) for v in again.get("versions")] == [
        ("you", "Signed"),
        ("outside", ""),
    ]

    again.draft = ok(again.send("POST", "versions/0/restore"))
    assert again.draft["files"] == {"world.yaml": MILL}
    again.save()
    assert not (file.parent / "tests/a.yaml").exists()
    assert [text for _, text in again.history()] == [MILL, MILL + "\nauthor: Ida\n", MILL]
    assert again.ask("GET", "versions/3").status_code == 404


def test_of_changes_to_one_revision_only_one_is_made(tab):
    with ThreadPoolExecutor(4) as pool:
        sent = list(
            pool.map(lambda n: tab.send("PATCH", "draft", edits=[put("author", n)]), "abcd")
        )
    (made,) = [answer.json() for answer in sent if answer.status_code == 200]
    assert {refusal(answer) for answer in sent if answer.status_code != 200} == {
        (409, "stale-draft")
    }
    assert refusal(tab.send("POST", "save")) == (409, "stale-draft")
    tab.draft = tab.get("draft")
    half = tab.send("PATCH", "draft", edits=[put("player", "Jo"), put("name/x", 1)])
    assert refusal(half) == (409, "bad-edit")
    assert tab.get("draft") == made


def test_a_change_made_outside_is_followed_merged_or_shown(tab, file):
    save(file.parent, first := MILL.replace("wary", "glad"))
    tab.draft = tab.get("draft")
    assert (tab.text, tab.draft["unsaved"]) == (first, [])

    tab.edit(put("name", "Mine"))
    save(file.parent, first.replace("[knife]", "[rope]"))
    assert tab.get("draft")["files"]["world.yaml"] == tab.text
    assert tab.save()["outcome"] == "merged"
    both = file.read_text("utf-8")
    assert both == tab.text == first.replace("[knife]", "[rope]").replace("The Mill at Öst", "Mine")

    tab.edit(put("name", "Still mine"), put("author", "Ida"))
    mine = tab.text
    save(file.parent, theirs := both.replace("name: Mine", "name: Theirs"))
    (conflict,) = tab.save()["conflicts"]
    assert (conflict["mine"], file.read_text("utf-8")) == (mine, theirs)
    # The author is not in dispute, so both sides have it.
    assert conflict["theirs"] == mine.replace("Still mine", "Theirs")
    save(file.parent, theirs := theirs.replace("Theirs", "Theirs again"))
    choice = {"file": "world.yaml", "digest": conflict["digest"], "keep": "mine"}
    (conflict,) = tab.save(choices=[choice])["conflicts"]
    assert tab.save(choices=[choice | {"digest": conflict["digest"]}])["outcome"] == "merged"
    assert file.read_text("utf-8") == mine
    assert tab.history()[:3] == [("you", mine), ("outside", theirs), ("you", mine)]


def test_errors_are_saved_only_on_purpose_and_nothing_unsaved_is_lost(tab, file):
    tab.edit(put("rules/dusk/if", "nobody > 1"))
    broken = tab.text
    assert (tab.save()["outcome"], file.read_text("utf-8")) == ("errors", MILL)
    assert refusal(tab.ask("POST", "stories", json={})) == (409, "has-errors")
    tab.edit(put("variables/nobody", 0), who="assistant", note="Adds it")
    helped = tab.text
    tab.edit(write("world.yaml", "name: [oops"))
    tab.draft = ok(tab.ask("DELETE", "draft", params={"revision": tab.draft["revision"]}))
    assert tab.text == MILL
    assert tab.history()[:3] == [("you", "name: [oops"), ("assistant", helped), ("you", broken)]
    tab.edit(write("world.yaml", broken))
    assert (tab.save(with_errors=True)["outcome"], file.read_text("utf-8")) == ("saved", broken)


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be")]
)
def test_a_file_keeps_its_encoding_and_each_line_its_ending(http, file, mark, encoding):
    written = mark + MILL.replace("\n", "\r\n").replace("wary\r\n", "wary\n")
    file.write_bytes(written.encode(encoding))
    tab = Tab(http, file.parent.name)
    assert tab.text == MILL
    tab.edit(put("description", "水\n車\n"))
    tab.save()
    added = "\r\ndescription: |\r\n  水\r\n  車\r\n"
    assert file.read_bytes() == (written + added).encode(encoding)


def test_new_worlds_come_from_the_template_from_nothing_or_from_a_chat(http, library):
    def new(**asked):
        return ok(http.post(f"{STUDIO}/worlds", json=asked))

    oven, blank = new(name="Oven: #1"), new(start="blank", name="Oven: #1")
    assert (oven["world"], blank["world"]) == ("oven-1", "oven-1-2")
    assert {load_world(library / each["world"]).world.name for each in (oven, blank)} == {
        "Oven: #1"
    }
    pasted = new(start="text", text=f"Sure!\r\n```yaml\r\n{HEAD}rulez: 1\n```\nEnjoy.")
    assert (pasted["world"], pasted["files"]) == ("test", {"world.yaml": HEAD + "rulez: 1\n"})
    assert pasted["examined"]["report"].startswith("world.yaml:3: error: 'rulez' is not a key")

    Tab(http, "oven-1").edit(put("author", "Ida"))
    ok(http.delete("/api/worlds/oven-1"))
    assert new(name="Oven: #1") == oven
    assert "attachment" in http.get(f"{STUDIO}/spec").headers["content-disposition"]
    assert "entries" in ok(http.get(f"{STUDIO}/schema"))["properties"]


def test_a_draft_is_deleted_restored_and_erased_with_its_world(http, library, tab, file):
    def stored():
        return kept_in(library.parent / "taleloom.db")

    world = tab.draft["world"]
    tab.edit(put("author", "Quillon"), who="assistant")
    trial = ok(tab.ask("POST", "stories", json={}))["id"]
    deleted = ok(http.delete(f"/api/worlds/{world}"))["id"]
    assert http.get(f"{STUDIO}/worlds/{world}/stories/{trial}/state").status_code == 404
    file.parent.mkdir()
    save(file.parent, HEAD)
    assert Tab(http, world).history() == [("outside", HEAD)]

    ok(http.post(f"/api/deleted/{deleted}/restore"))
    back = Tab(http, f"{world}-2")
    assert (back.text, len(back.history())) == (tab.text, 2)
    assert b"Quillon" in stored()
    deleted = ok(http.delete(f"/api/worlds/{world}-2"))["id"]
    ok(http.delete(f"/api/deleted/{deleted}"))
    assert b"Quillon" not in stored()
    assert Tab(http, world).text == HEAD


def test_a_draft_is_found_again_when_the_data_folder_has_moved(tmp_path):
    (folder := tmp_path / "old/worlds/mill").mkdir(parents=True)
    with closing(Store(tmp_path / "drafts.db")) as store:
        edit = WriteEdit(op="write", text=HEAD)
        Drafts(store.works, tmp_path / "old").change(Home(save(folder, MILL)), [edit])
        new = (tmp_path / "old").rename(tmp_path / "new")
        draft = Drafts(store.works, new).get(Home(new / "worlds/mill/world.yaml"))
    assert draft.files == {"world.yaml": HEAD}


def test_half_a_character_in_an_edit_does_no_harm(tab):
    half = "a\ud83d"
    rename = {"op": "rename", "at": ["rules", "dusk"], "to": half}
    for edit in (put("author", half), put(f"extras/{half}", 1), rename, write(f"ui/{half}.js", "")):
        body = json.dumps({"revision": tab.get("draft")["revision"], "edits": [edit]})
        sent = tab.ask("PATCH", "draft", content=body, headers={"content-type": "application/json"})
        assert sent.status_code in (200, 409, 422), edit


def test_bundled_zipped_and_foreign_worlds_are_edited_as_copies(http, library):
    with zipfile.ZipFile(library / "zipped.zip", "w") as archive:
        archive.writestr("world.yaml", MILL)
    (library / "card.json").write_text(json.dumps(CARD))
    texts = {"halcyon": (BUNDLED / "halcyon/world.yaml").read_text("utf-8"), "zipped": MILL}
    for world in ("halcyon", "zipped", "card"):
        assert refusal(http.get(f"{STUDIO}/worlds/{world}/draft")) == (409, "not-editable")
        tab = Tab(http, world)
        assert tab.draft["examined"]["playable"]
        assert tab.text == texts.get(world, tab.text)
        assert ("ui/index.tsx" in tab.draft["files"]) == (world == "halcyon")
        tab.edit(put("author", "Ida"))
        tab.save()
        assert load_world(library / tab.draft["world"]).world.author == "Ida"
        assert Tab(http, world).draft["world"] == tab.draft["world"] != world


def test_a_lone_file_is_edited_in_place_until_it_needs_a_folder(http, library):
    (library / "lone.png").write_bytes(picture())
    (library / "private.png").write_bytes(picture())
    file = save(library, HEAD + "cover: lone.png\n", "lone.yml")
    tab = Tab(http, "lone")
    tab.edit(put("author", "Ida"))
    tab.save()
    assert load_world(file).world.author == "Ida"
    assert tab.ask("GET", "media/file", params={"name": "private.png"}).status_code == 404
    assert refusal(tab.upload("a.png", picture())) == (409, "lone-file")
    adding = [write("tests/a.yaml", "steps: []\n")]
    assert refusal(tab.send("PATCH", "draft", edits=adding)) == (409, "lone-file")

    tab.edit(put("player", "Jo"))
    tab.draft = ok(tab.ask("POST", "folder"))
    assert (tab.draft["world"], tab.draft["lone"], len(tab.history())) == ("lone", False, 2)
    tab.edit(*adding)
    tab.save()
    package = load_world(library / "lone")
    assert (package.world.player, list(package.media)) == ("Jo", ["lone.png"])


def test_media_is_known_by_its_content_and_stays_in_the_folder(tab, file, tmp_path):
    names = [ok(tab.upload(name, picture()))["name"] for name in ("../../Map.exe", "map.PNG", "")]
    assert names == ["media/map.png", "media/map-2.png", "media/file.png"]
    assert refusal(tab.upload("a.png", b"<html><svg></svg>")) == (409, "bad-media")
    assert refusal(tab.upload("a.png", (bytes(2**20) for _ in range(101)))) == (413, "too-large")
    rain = tab.ask("GET", "media/file", params={"name": "builtin:chime"}).content
    assert ok(tab.upload("雨.mp3", rain))["name"] == "media/雨.wav"
    ok(tab.upload("x", b'<?xml version="1.0"?>\n<!-- drawn --><svg xmlns="a"/>'))
    drawn = tab.ask("GET", "media/file", params={"name": "media/x.svg"})
    assert drawn.headers["content-security-policy"].startswith("sandbox")

    tab.edit(put("cover", "media/map.png"))
    listed = {each["name"]: (each["kind"], each["uses"]) for each in tab.get("media")}
    assert listed["media/map.png"] == ("picture", [["cover"]])
    assert listed["media/雨.wav"] == ("sound", [])
    assert tab.draft["examined"]["names"]["media"] == list(listed)
    assert tab.ask("DELETE", "media/file", params={"name": "media/map.png"}).status_code == 204
    assert [p["code"] for p in tab.get("draft")["examined"]["problems"]] == ["missing-media"]

    (file.parent.parent / "near.png").write_bytes(picture())
    for name in ("../near.png", str(file.parent.parent / "near.png"), "world.yaml", "a\0.png"):
        for method in ("GET", "DELETE"):
            assert tab.ask(method, "media/file", params={"name": name}).status_code in (404, 422)
    assert file.exists()
    assert (file.parent.parent / "near.png").exists()


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege there.")
def test_nothing_is_read_or_written_through_a_link(tab, file, tmp_path):
    (tmp_path / "a.png").write_bytes(picture())
    for name in ("media", "tests"):
        (file.parent / name).symlink_to(tmp_path)
    assert tab.ask("GET", "media/file", params={"name": "media/a.png"}).status_code == 404
    assert refusal(tab.upload("b.png", picture())) == (422, "outside-folder")
    tab.edit(put("author", "Ida"), write("tests/a.yaml", "steps: []\n"))
    assert refusal(tab.send("POST", "save")) == (422, "outside-folder")
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]
    assert file.read_text("utf-8") == MILL


def test_a_draft_is_played_apart_from_the_library(server, http, tab):
    tab.edit(put("greetings", ["Only in the draft."]))
    first = ok(tab.ask("POST", "stories", json={}))
    assert first["excerpt"] == "Only in the draft."
    with connect(f"ws{server.url[4:]}/api/stories/{first['id']}/socket", proxy=None) as socket:
        assert "Only in the draft." in socket.recv(30)
        assert ok(tab.ask("PUT", f"stories/{first['id']}")) == {"changed": False}
        tab.edit(put("greetings", ["Newer."]))
        assert ok(tab.ask("PUT", f"stories/{first['id']}")) == {"changed": True}
        while "Newer." not in socket.recv(30):
            pass
    later = [ok(tab.ask("POST", "stories", json={}))["id"] for _ in range(3)]
    assert tab.ask("PUT", f"stories/{first['id']}").status_code == 404
    assert tab.ask("PUT", f"stories/{later[0]}").status_code == 200
    assert ok(http.get("/api/stories")) == []
    assert [each for each in ok(http.get("/api/deleted")) if each["kind"] == "story"] == []

    kept = ok(http.post("/api/stories", json={"world": tab.draft["world"]}))
    assert tab.ask("PUT", f"stories/{kept['id']}").status_code == 404


def test_playtests_run_on_the_draft_and_tell_of_each_step(tab):
    script = "steps:\n  - action: climb\n    choice: loft\n    expect: {state: {flour: 3}}\n"
    tab.edit(write("tests/a.yaml", script + "  - swipe: 9\n"), write("tests/b.yaml", "steps: 1"))
    wrong, unread = ok(tab.ask("POST", "playtests", json={}))
    assert [(s["line"], s["move"], s["fired"], len(s["misses"])) for s in wrong["steps"][1:]] == [
        (2, "action", ["climb"], 1),
        (5, "swipe", [], 1),
    ]
    assert (wrong["passed"], unread["passed"]) == (False, False)
    assert unread["problems"][0]["code"] == "wrong-type"
    tab.edit(
        put("variables/flour/start", 3),
        {"op": "remove", "file": "tests/a.yaml", "at": ["steps", 1]},
    )
    (right,) = ok(tab.ask("POST", "playtests", json={"files": ["tests/a.yaml"]}))
    assert right["passed"]


def test_a_save_that_fails_halfway_leaves_every_file_as_it_was(tab, file):
    tab.edit(write("ui/look.css", "old"))
    tab.save()
    save(file.parent, "in the way", "tests")
    tab.edit(write("ui/look.css", "new"), write("tests/a.yaml", "steps: []"), put("author", "Ida"))
    assert refusal(tab.send("POST", "save")) == (422, "unwritable")
    assert ((file.parent / "ui/look.css").read_text(), file.read_text("utf-8")) == ("old", MILL)
    assert tab.get("draft") == tab.draft
