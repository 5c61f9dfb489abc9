"""Makes a release's fixtures, by using this version as its users would."""

import asyncio
import gzip
import json
import shutil
import sqlite3
import tempfile
import time
import zipfile
from contextlib import closing
from pathlib import Path

from promises.reading import ADDRESS, PASSWORD, illustrations, move_server, shown, signed_in, unpack

from support.app_server import AppServer
from support.assisting import put
from support.command import run_command
from support.image_server import ImageServer
from support.inventor_server import InventorServer
from support.ledgers import mystery
from support.model_server import ModelServer, Refusal
from support.walk import answer, furnish
from taleloom.runtime.canon.annotations import Audit, Suggestions, Summary
from taleloom.runtime.canon.findings import Finding
from taleloom.runtime.steps import SNAPSHOT_EVERY
from taleloom.runtime.store import Store
from taleloom.runtime.store.board import Posting
from taleloom.runtime.store.tables import metadata
from taleloom.spec.loading import load_world

SOURCES = Path(__file__).parent / "sources"
WORLD = SOURCES / "worlds" / "every-key"
# Worked out afresh on every request, so a later version may do it differently.
_DERIVED = {"examined", "stamp", "canon", "presets", "remarks", "engine_faults"}


def make_fixtures(release):
    with tempfile.TemporaryDirectory() as name, ModelServer(default="Time passes.") as model:
        scratch = Path(name)
        data, made = shutil.copytree(SOURCES, scratch / "data"), scratch / "made"
        made.mkdir()
        things = _fill(data, model)
        _pack(data, made / "data.zip")
        _run("backup", made / "backup.zip", "--data-dir", data)
        shutil.copytree(WORLD, made / "world")
        _run("export", WORLD, "-o", made / "world.zip", "--data-dir", data)

        unpack(made, copy := scratch / "copy")
        with signed_in(copy, model) as people:
            story = people["Olive"].get(f"stories/{things['quay']}/export?format=json")
            (made / "story.json").write_bytes(story.raise_for_status().content)
            read = {
                user: {path: _kept(shown(people[user], path)) for path in paths}
                for user, paths in _paths(things).items()
            }
        contents = {"things": things, "world": load_world(WORLD).world.dump(), "shown": read}
        text = json.dumps(contents, ensure_ascii=False, indent=1).replace(model.base_url, ADDRESS)
        (made / "contents.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))

        _require_no_trace(made, name, SOURCES.parents[2], "127.0.0.1")
        shutil.rmtree(release, ignore_errors=True)
        shutil.copytree(made, release)


def _paths(things):
    """The routes that show what is stored."""
    story = "socket", "tree", "usage", "journal?role=creator"
    olive = [f"stories/{things[name]}/{part}" for name in ("quay", "mystery") for part in story]
    olive += ["stories", "personas", "users", "settings", "account"]
    olive += [f"stories/{{quay}}/{part}" for part in ("links", "media?name=quay.svg")]
    olive += ["stories/{quay}/steps?before={head}&count=100", "stories/{quay}/pictures?id={drawn}"]
    olive += [f"studio/worlds/every-key/{part}" for part in ("draft", "versions", "versions/0")]
    ada = ["stories", "personas", "rooms", "account", "stories/{story}/socket"]
    ada += [f"studio/{kind}" for kind in ("drafts", "notes", "builds", "books")]
    ada += [
        "studio/worlds/mill/assistant",
        "studio/builds/{build}",
        "studio/builds/{build}/batches",
    ]
    ada += [
        "studio/notes/{notes}",
        "studio/notes/{notes}/finds?verdict=confirmed",
        "studio/builds/{build}/graph",
    ]
    book = "", "/contents", "/chapters/{chapter}", "/set-aside"
    ada += [f"studio/books/{{book}}{part}" for part in book]
    return {
        "Olive": [path.format_map(things) for path in olive],
        "Ada": [path.format_map(things) for path in ada],
    }


def _kept(value):
    if isinstance(value, dict):
        return {key: _kept(each) for key, each in value.items() if key not in _DERIVED}
    return list(map(_kept, value)) if isinstance(value, list) else value


def _fill(data, model):
    things = {"mystery": asyncio.run(_observed_story(data))}
    with (
        InventorServer() as inventor,
        ImageServer() as painter,
        AppServer(data, login=True) as app,
    ):
        olive, ada = _accounts(app)
        _settings(olive, model, painter)
        made = furnish(app, data, olive, ada, model, inventor)
        things |= {name: made[name] for name in ("story", "notes", "build", "book", "chapter")}
        _studio(ada, made)
        _corrections(olive, things["mystery"])
        things |= _quay(app, olive, ada, model)
        for name in "inventor", "novelist":
            olive.delete("settings/connections", params={"name": name})
        _ask(olive, "PUT", "allowances/default", tokens=5_000_000)
        _ask(olive, "PUT", f"users/{ada.user.id}/allowance", tokens=9_000_000)
        _ask(olive, "POST", "users", name="Invited")
        app.visitor().post("account/sign-in", json={"name": "Nobody", "password": "wrong"})
    move_server(data, model.base_url, ADDRESS)
    move_server(data, painter.base_url, ADDRESS)
    with closing(Store(data / "taleloom.db")) as store:
        # The first needs a download, and the second several processes.
        store.vectors(things["quay"]).put({"0" * 64: bytes(16)})
        store.board.post(Posting("finished", False, "", 0, "{}"))
    with closing(sqlite3.connect(data / "taleloom.db")) as database:
        empty = [
            t for t in metadata.tables if not database.execute(f"SELECT * FROM {t}").fetchall()
        ]
        assert not empty, f"Give these tables a row in {__file__}: {empty}"
        database.execute("VACUUM")
    return things


def _ask(who, method, path, **body):
    got = who.request(method, path, json=body)
    assert got.is_success, (path, got.text)
    return got.json() if got.content else None


def _do(tab, type, **fields):
    last = answer(tab, type, **fields)[-1]
    assert last["type"] == "done", (type, last)


def _accounts(app):
    olive, ada = app.visitor("owner"), app.visitor("Ada")
    for who, name in (ada, "Ada"), (olive, "Olive"):
        link = (
            _ask(olive, "POST", f"users/{who.user.id}/reset")["url"] if who is ada else app.printed
        )
        token = link.partition("link=")[2].split()[0]
        who.cookies.clear()
        _ask(who, "POST", "account/redeem", token=token, password=PASSWORD, name=name)
    return olive, ada


def _settings(olive, model, painter):
    desk = {"base_url": model.base_url, "model": "test", "context": 32_000, "temperature": 0.7}
    brush = {"base_url": painter.base_url, "model": "test", "images": True}
    _ask(olive, "PUT", "settings/connections", name="Desk", choice=desk | {"key": "not-a-key"})
    _ask(olive, "PUT", "settings/connections", name="Spare", choice=desk | {"model": "spare"})
    _ask(olive, "PUT", "settings/connections", name="Brush", choice=brush)
    _ask(olive, "PUT", "settings/roles/narrator", connection="Desk")
    _ask(olive, "PUT", "settings/roles/illustrator", connection="Brush")
    _ask(olive, "PUT", "settings/aids/illustrations", setting="on")
    _ask(olive, "PATCH", "settings/narration", changes={"length": "short", "top_p": 0.9})


async def _observed_story(data):
    """With a ledger, a summary and the other aids' notes."""
    finding = Finding("audit", "Tom is dead.", "Tom pours the ale", "Leave Tom out.")
    with closing(Store(data / "taleloom.db")) as store:
        story = await mystery(store)
        await story.canon.annotate(
            lambda canon: [
                canon.chronicle.drawn_from(0, 1, Summary("Ada let the player into the inn.")),
                canon.chronicle.drawn_from(3, 3, Audit((finding,))),
                canon.chronicle.drawn_from(3, 3, Suggestions(("Drink.", "Leave."))),
            ]
        )
        await story.close()
    return story.id


def _corrections(olive, story):
    def journal():
        return olive.get(f"stories/{story}/journal").json()

    with olive.socket(story) as tab:
        for change in (
            {"do": "pin", "text": "Forget this."},
            {"do": "pin", "text": "It always rains."},
            {"do": "add_fact", "subject": "Ada", "relation": "fact", "value": "She limps."},
            {"do": "reword", "id": journal()["events"][0]["id"], "text": "Ada opened the door."},
        ):
            _do(tab, "annotate", change=change)
        _do(tab, "annotate", change={"do": "withdraw", "id": journal()["pins"][0]["id"]})


def _quay(app, olive, ada, model):
    """A story of the world with every key: branches, two versions, a room, and words unanswered."""
    _ask(olive, "POST", "personas", name="Mara", description="A ferry pilot.")
    id = _ask(olive, "POST", "stories", world="every-key")["id"]
    at, draft = f"stories/{id}", "studio/worlds/every-key/draft"

    def head():
        return shown(olive, f"{at}/socket")["steps"][-1]["id"]

    def edit(description):
        change = put("description", description)
        revision = _ask(olive, "POST", draft)["revision"]
        return _ask(olive, "PATCH", draft, revision=revision, edits=[change])["revision"]

    _ask(olive, "PATCH", at, title="A night on the quay")
    model.queue(
        "They say he drowned. [health: -2] [lit: true] [image: chart]<mood>grim</mood>",
        "[speaker: ada] 誰も答えない。[health: -1] [crew.ada.trust: +1] [audio: bell play]",
        " A gull flies off.",
        "A branch that is left. [coins: +9]",
    )
    with olive.socket(id) as tab:
        _do(tab, "persona", name="Mara", description="A ferry pilot.")
        _do(tab, "note", text="Keep it cold.")
        _do(tab, "say", text="I call for the keeper.")
        _do(tab, "regenerate")
        _do(tab, "continue")
        _do(tab, "checkpoint", name="Before the lamp")
        first = head()
        _do(tab, "say", text="I dive.")
        _do(tab, "rewind", step=head())
        _do(tab, "act", action="light")
        # It pauses the timer, so that reading the story later moves no clock.
        _do(tab, "act", action="wait")
        _do(tab, "act", action="go", choice="Market")
        _do(tab, "tell", text="It is late.")
        _do(tab, "say", text="I wait.")
        _do(tab, "revise", step=first, part="said", text="I shout for the keeper.")
        _do(tab, "illustrate", subject={"of": "step", "name": first})
        [drawn] = illustrations(olive, id)
        # So that a whole state is stored, and changes after it.
        for number in range(SNAPSHOT_EVERY):
            _do(tab, "set", values={"nickname": f"Gull {number}"})
        _ask(olive, "POST", "studio/worlds/every-key/save", revision=edit("The second version."))
        while not shown(olive, f"{at}/socket")["world"]["version"]:
            answer(tab, "update_world")
            time.sleep(0.1)
        _do(tab, "say", text="I look at the chart.")
        edit("Not saved yet.")

        token = _ask(olive, "PUT", f"{at}/links/player")["player"]
        _ask(ada, "POST", "rooms/seats", token=token, name="Wren", description="A diver.")
        _ask(app.visitor(), "POST", "rooms/seats", token=token, name="Gil")
        _do(tab, "room", speech="free", answering="at_once", seconds=60)
        with ada.socket(id) as hers:
            _do(hers, "say", text="I bring the rope.")
        model.queue(Refusal(400, "Not now."))
        answer(tab, "say", text="Is anyone there?")
    _ask(olive, "PUT", "settings/fallback", connection="Spare")
    _ask(olive, "PUT", "worlds/every-key/publication")
    return {"quay": id, "head": head(), "drawn": drawn["id"]}


def _studio(ada, made):
    notes, book = f"studio/notes/{made['notes']}", f"studio/books/{made['book']}"
    _ask(ada, "POST", f"{notes}/corrections", find=made["find"], extract=made["extract"])
    _ask(ada, "POST", f"{notes}/decisions", sightings=made["sightings"], verdict="confirmed")
    _ask(ada, "PUT", f"{book}/style", text="Row on, and mind the weir. " * 40)
    _ask(ada, "DELETE", f"studio/books/{made['ready']}")


def _pack(data, file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for path in sorted(data.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(data))


def _run(*words):
    done = run_command(*words)
    assert done.returncode == 0, done.stdout + done.stderr


def _require_no_trace(folder, *traces):
    for file in filter(Path.is_file, folder.rglob("*")):
        parts = [file.read_bytes()]
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                parts = list(map(archive.read, archive.namelist()))
        elif file.suffix == ".gz":
            parts = [gzip.decompress(parts[0])]
        found = [each for each in traces for part in parts if str(each).encode() in part]
        assert not found, f"{file.name} tells of this machine: {found}"
