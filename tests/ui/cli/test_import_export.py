import base64
import json
import zipfile

import pytest
from PIL import Image
from typer.testing import CliRunner

from support.foreign_files import (
    CARD,
    CHAT,
    LOREBOOK,
    YUMINA,
    as_bytes,
    as_lines,
    media_of,
    picture,
    png,
    text_chunk,
    unpacked,
    zipped,
)
from support.world_files import MILL, save
from taleloom.runtime.library import BUNDLED, installed_worlds, named_worlds
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.ui.cli import _with_command, app

FACE = {"type": "emotion", "uri": "embeded://assets/g.png", "name": "glad", "ext": "png"}
BROKEN = {"type": "modify-variable", "variableId": "gone", "operation": "add", "value": 1}
SCRIPT = {
    "scriptName": "Hush",
    "findRegex": "/!+|{{char}}/g",
    "replaceString": ".",
    "placement": [2],
    "substituteRegex": 1,
}
FILES = {
    "card.json": as_bytes(CARD),
    "card.png": png(text_chunk("ccv3", CARD)),
    "card.charx": zipped(
        {
            "card.json": as_bytes(CARD | {"data": CARD["data"] | {"assets": [FACE]}}),
            "assets/g.png": picture(),
        }
    ),
    "river.json": as_bytes(LOREBOOK),
    "hush.json": as_bytes(SCRIPT),
    "chat.jsonl": as_lines(CHAT),
    "lock.json": as_bytes(YUMINA | {"messageRenderer": {"tsxCode": "export default () => 1"}}),
    "faulty.json": as_bytes(YUMINA | {"rules": [YUMINA["rules"][0] | {"actions": [BROKEN]}]}),
}
NATIVE = {
    "world.yaml": MILL + "cover: c.jpg\nassets: [media/é.ogg]\n",
    "c.jpg": picture("JPEG"),
    "media/é.ogg": b"sound",
    "ui/index.tsx": "export default () => 1",
    "tests/a.yaml": "steps: []",
    "notes.txt": "mine",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(unpacked(tmp_path, FILES))
    unpacked(tmp_path / "mill", NATIVE)

    def run(*words, fails=False):
        result = CliRunner().invoke(app, _with_command([*words, "--data-dir", "data"]))
        assert bool(result.exit_code) == fails, (result.output, result.exception)
        return result.output + str(result.exception or "")

    return run


def essence(path):
    package = load_world(path)
    return package.world.model_dump(), media_of(package), package.chat


def stories(tmp_path):
    store = Store(tmp_path / "data" / "taleloom.db")
    try:
        return [(summary.world, summary.excerpt) for summary in store.catalog.summaries()]
    finally:
        store.close()


@pytest.mark.parametrize("file", FILES)
def test_an_import_is_the_same_world_and_so_is_its_zip(run, tmp_path, file):
    run("check", file)
    run("import", file, "-o", "out")
    run("export", "out", "-o", "out.zip")
    assert essence(tmp_path / file) == essence(tmp_path / "out") == essence(tmp_path / "out.zip")


def test_the_report_is_printed_and_kept(run, tmp_path):
    card = CARD | {"data": CARD["data"] | {"extensions": {"world": "Far\x1b[2J"}}}
    save(tmp_path, as_bytes(card), "linked.json")
    said = run("import", "linked.json", "-o", "out")
    assert "Will not run:\n  - " in said
    assert "Far\\x1b" in said
    assert "Far" in (tmp_path / "out" / "import-report.txt").read_text()


def test_nothing_is_overwritten(run, tmp_path):
    before = essence(tmp_path / "mill")
    assert "not empty" in run("import", "card.json", "-o", "mill", fails=True)
    assert "is a file" in run("import", "card.json", "-o", "lock.json", fails=True)
    assert "read from this file" in run("export", "card.png", "-o", "card.png", fails=True)
    assert "whole world" in run("import", "card.json", "--into", "mill", fails=True)
    assert ".zip or .png" in run("export", "mill", "-o", "a.txt", fails=True)
    assert essence(tmp_path / "mill") == before
    (tmp_path / "empty").mkdir()
    run("import", "card.json", "-o", "empty")
    assert [path.name for path in (tmp_path / "empty").iterdir()] == ["world.yaml"]


def test_the_library_gets_one_copy_under_a_free_name(run, tmp_path):
    run("import", "card.json")
    assert "already" in run("import", "card.json")
    assert "taleloom serve östa-2" in run("import", "card.png")
    save(tmp_path / "data" / "worlds", picture(), "cover.png")
    save(tmp_path / "data" / "worlds", FILES["card.png"], "copied.png")
    assert list(installed_worlds(tmp_path / "data")) == ["copied", "östa", "östa-2"]


def test_a_lorebook_goes_into_a_folder_or_a_copy(run, tmp_path):
    run("import", "river.json", "--into", "mill", "-o", "copy")
    assert "weir" not in (tmp_path / "mill" / "world.yaml").read_text("utf-8")
    run("import", "river.json", "--into", "mill")
    text = (tmp_path / "mill" / "world.yaml").read_text("utf-8")
    assert ("weir" in text, "system_prompt" in text) == (True, False)
    assert text == (tmp_path / "copy" / "world.yaml").read_text("utf-8")
    bundled = next(iter(named_worlds(tmp_path / "data")))
    for host in ("card.png", bundled):
        run("import", "river.json", "--into", host)
    copies = [path / "world.yaml" for path in installed_worlds(tmp_path / "data").values()]
    assert ["The weir is high." in copy.read_text("utf-8") for copy in copies] == [True, True]
    assert "The weir is high." not in (BUNDLED / bundled / "world.yaml").read_text("utf-8")


def test_a_chat_becomes_one_story_in_its_characters_world(run, tmp_path):
    run("import", "card.png")
    run("import", "chat.jsonl")
    run("import", "chat.jsonl")
    assert stories(tmp_path) == [("östa", "Good.")]
    run("import", "chat.jsonl", "--into", "mill")
    assert stories(tmp_path)[0] == ("mill", "Good.")
    assert list(installed_worlds(tmp_path / "data")) == ["östa"]


def test_a_zip_keeps_the_yaml_as_written_and_says_what_it_leaves(run, tmp_path):
    assert "notes.txt" in run("export", "mill", "-o", "mill.zip")
    with zipfile.ZipFile(tmp_path / "mill.zip") as archive:
        assert set(archive.namelist()) == set(NATIVE) - {"notes.txt"}
        assert archive.read("world.yaml").decode() == NATIVE["world.yaml"]


@pytest.mark.parametrize("world", ["mill", "card.json", "card.png", "card.charx", "lock.json"])
def test_a_card_brings_the_same_world_back(run, tmp_path, world):
    said = run("export", world, "-o", "out.png")
    assert ("rules" in said) == (world in ("mill", "lock.json"))
    worlds = [load_world(tmp_path / name) for name in (world, "out.png")]
    assert media_of(worlds[0]) == media_of(worlds[1])
    plain = {"extras": ..., "greetings": {"__all__": {"extras"}}}
    assert worlds[0].world.model_dump(exclude=plain) == worlds[1].world.model_dump(exclude=plain)
    with Image.open(tmp_path / "out.png") as image:
        v2, v3 = (json.loads(base64.b64decode(image.text[key])) for key in ("chara", "ccv3"))
    assert (v2["spec"], v3["spec"], v2["data"]) == ("chara_card_v2", "chara_card_v3", v3["data"])
    if world.startswith("card"):
        assert v3["data"]["extensions"]["someone_elses"] == {"code": "007"}


def test_several_files_come_in_at_once_and_a_bad_one_costs_only_itself(run, tmp_path):
    save(tmp_path, picture(), "blank.png")
    said = run("import", "chat.jsonl", "blank.png", "card.png", "lock.json", fails=True)
    assert "only a picture" in said
    assert "Imported 3 of 4 files." in said
    assert len(installed_worlds(tmp_path / "data")) == 2
    assert stories(tmp_path) == [("östa", "Good.")]
    assert "one file" in run("import", "card.png", "lock.json", "-o", "out", fails=True)


@pytest.mark.parametrize("scripts", [SCRIPT, [SCRIPT]])
def test_regex_scripts_and_a_lorebook_join_one_copy_of_a_card(run, tmp_path, scripts):
    save(tmp_path, as_bytes(scripts), "regex.json")
    said = run("import", "regex.json", "river.json", "--into", "card.png")
    assert "has a macro in its pattern" in said
    [path] = installed_worlds(tmp_path / "data").values()
    world, card = load_world(path).world, load_world(tmp_path / "card.png").world
    assert world.rewrites["hush"].find.source == "/!+|{{char}}/g"
    added = [entry.text for id, entry in world.entries.items() if id not in card.entries]
    assert added == ["The weir is high.", "Eels run in autumn."]
