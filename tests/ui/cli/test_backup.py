import json
import os
import shutil
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from support.app_server import AppServer
from support.command import run_command
from support.play import package, source
from support.postgres import sql, sqlite_only
from taleloom.runtime.backup import writing
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Say
from taleloom.runtime.store import SavedPersona, Store, copying, database
from taleloom.runtime.store.tables import metadata
from taleloom.runtime.story import Story

pytestmark = sqlite_only

SAVED = [
    "worlds/灯/world.yaml",
    "worlds/.chats/a",
    "agents/a.md",
    "models.json",
    "users/u/worlds/b.yaml",
]
KEYS = ["keys.json", "users/u/keys.json"]
MANIFEST = "taleloom-backup.json"


@pytest.fixture
async def home(tmp_path):
    """A data folder that is in use."""
    home = tmp_path / "home"
    for name in [*SAVED, *KEYS, "worlds/big.gguf", "diary.txt"]:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(name)
        os.utime(home / name, (1000, 1000))
    (home / "worlds/link.yaml").symlink_to(home / "keys.json")
    with closing(Store(home / "taleloom.db")) as store:
        model = ScriptedModel()
        model.replies += ["灯\u2028 [hp: -1]"] * 3
        world = package("cover: a.png\nvariables: {hp: 5}")
        story = await Story.begin(
            store, replace(world, media={"a.png": lambda: bytes(range(256))}), source(model)
        )
        for words in "abc":
            await story.play(Say(words))
        # As PostgreSQL may give them: a step before its parent.
        sql(home / "taleloom.db", "UPDATE steps SET rowid = -rowid")
    return home


def rows(location):
    return {
        t.name: set(
            sql(location, f"SELECT {', '.join(f'{t.name}.{c.name}' for c in t.c)} FROM {t.name}")
        )
        for t in metadata.sorted_tables
    }


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and ".db" not in path.name)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def succeed(*words):
    done = run_command(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refused(*words):
    done = run_command(*words)
    assert done.returncode == 1, done.stdout
    return done.stderr


def test_a_backup_goes_from_sqlite_to_postgres_and_back(home, tmp_path, postgres_url):
    first, second, new, last = (tmp_path / name for name in ("1.zip", "2.zip", "new", "last"))
    said = succeed("backup", first, "--data-dir", home)
    assert "stories: 1" in said and "link.yaml" in said and "big.gguf" in said
    assert first.stat().st_mode & 0o777 == 0o600
    succeed("restore", first, "--data-dir", new, "--database", postgres_url)
    assert files(new) == {name: name for name in SAVED}
    assert (new / SAVED[0]).stat().st_mtime == 1000
    succeed("backup", second, "--data-dir", new, "--database", postgres_url)
    succeed("restore", second, "--data-dir", last)
    assert rows(last / "taleloom.db") == rows(postgres_url) == rows(home / "taleloom.db")
    with closing(Store(postgres_url)) as store:
        (summary,) = store.catalog.summaries()
        assert store.load(summary.id).line.state.variables == {"hp": 2}


def test_keys_are_saved_if_asked_and_data_replaced_if_told(home, tmp_path):
    file, database = tmp_path / "b.zip", home / "taleloom.db"
    succeed("backup", file, "--data-dir", home, "--keys")
    succeed("restore", file, "--data-dir", tmp_path / "new")
    assert files(tmp_path / "new").keys() == {*SAVED, *KEYS}
    assert (tmp_path / "new/keys.json").stat().st_mode & 0o777 == 0o600
    succeed("backup", file, "--data-dir", home)
    saved = rows(database)
    sql(database, "UPDATE stories SET title = 'Later'")
    (home / "worlds/later.yaml").write_text("later")
    before = files(home), rows(database)
    assert "--replace" in refused("restore", file, "--data-dir", home)
    assert "--replace" in refused(
        "restore", file, "--data-dir", tmp_path / "empty", "--database", database
    )
    assert (files(home), rows(database), files(tmp_path / "empty")) == (*before, {})
    succeed("restore", file, "--data-dir", home, "--replace")
    assert (files(home).keys(), rows(database)) == ({*SAVED, *KEYS, "diary.txt"}, saved)


@pytest.mark.on_both
def test_nothing_is_replaced_under_a_running_server(home, tmp_path, location):
    succeed("backup", file := tmp_path / "b.zip", "--data-dir", home)
    restore = "restore", file, "--replace", "--data-dir", tmp_path / "new", "--database", location
    with AppServer(tmp_path / "new", "--database", location):
        assert "is in use" in refused(*restore)
        assert not sql(location, "SELECT * FROM stories")
    assert "stories: 1" in succeed(*restore)


@pytest.mark.on_both
def test_a_backup_from_before_a_migration_is_restored(home, tmp_path, location, monkeypatch):
    # Today's tables play the later version's, and the earlier one had another name for a column.
    old, file = home / "taleloom.db", tmp_path / "b.zip"
    sql(old, "ALTER TABLE stories RENAME title TO called")
    scripts = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    with max(scripts.glob("versions/*.py")).open("a") as script:
        script.write("    op.execute('ALTER TABLE stories RENAME title TO called')\n")
    later = f"{int(database.REVISION) + 1:04}"
    (scripts / "versions/later.py").write_text(
        f"from alembic import op\nrevision, down_revision = {later!r}, {database.REVISION!r}\n"
        "def upgrade():\n"
        "    op.execute('ALTER TABLE stories RENAME called TO title')\n"
        "    op.execute(\"UPDATE stories SET title = 'Migrated'\")\n"
    )
    monkeypatch.setattr(database, "MIGRATIONS", scripts)
    monkeypatch.setattr(database, "REVISION", later)
    if isinstance(location, str):
        sql(location, f"UPDATE alembic_version SET version_num = '{later}'")
    succeed("backup", file, "--data-dir", home)
    assert sql(old, "SELECT called FROM stories") == [("",)]
    succeed("restore", file, "--data-dir", tmp_path / "new", "--database", location)
    Store(old).close()
    assert rows(location) == rows(old)
    assert sql(location, "SELECT title FROM stories") == [("Migrated",)]


def test_a_bad_archive_changes_nothing(home, tmp_path):
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    succeed("backup", good, "--data-dir", home)
    with zipfile.ZipFile(good) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def rewritten(changes=(), **fields):
        manifest = json.dumps(json.loads(members[MANIFEST]) | fields)
        with zipfile.ZipFile(bad, "w") as archive:
            for name, content in (members | {MANIFEST: manifest} | dict(changes)).items():
                if content is not None:
                    archive.writestr(name, content)
        return bad.read_bytes()

    steps = members["database/steps.jsonl"]
    odd = b'{"id": 1}\n'
    tables = json.loads(members[MANIFEST])["tables"] | {"steps": copying.tally([odd])}
    cases = [
        (b"Dear diary", "not a zip"),
        (good.read_bytes()[:-200], "damaged"),
        (rewritten({"files/models.json": "MARKED"}).replace(b"MARKED", b"MARRED"), "CRC"),
        (rewritten({MANIFEST: None}), "has no"),
        (rewritten({MANIFEST: "[]"}), "list of contents"),
        (rewritten({"files/models.json": None}), "is missing"),
        (rewritten({"database/steps.jsonl": steps.partition(b"\n")[2]}), "rows of steps"),
        (rewritten({"database/steps.jsonl": odd}, tables=tables), "other columns"),
        (rewritten(tables={}), "other tables"),
        (rewritten(revision="0000"), "never was"),
        (rewritten(format=2, more=1), "newer Taleloom"),
        (rewritten(revision="9999"), "newer Taleloom"),
    ]
    for name in (
        "../out",
        "worlds/../../out",
        str(tmp_path / "out"),
        "users/../worlds/a",
        "taleloom.db",
        "keys.json",
        "users/u",
        "",
    ):
        cases.append((rewritten({f"files/{name}": "x"}, files={name: 0}), "may not write"))
    for content, cause in cases:
        bad.write_bytes(content)
        assert cause in refused("restore", bad, "--data-dir", tmp_path / "new", "--replace")
        assert {path.name for path in tmp_path.iterdir()} == {"home", "good.zip", "bad.zip"}


def test_a_restore_that_fails_at_the_end_is_undone(home, tmp_path, monkeypatch):
    succeed("backup", tmp_path / "b.zip", "--data-dir", home)
    sql(home / "taleloom.db", "UPDATE stories SET title = 'Later'")
    before, rename = (files(home), rows(home / "taleloom.db")), Path.rename

    def fail(path, target):
        if path.match("new/models.json"):
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail)
    assert "No space" in refused("restore", tmp_path / "b.zip", "--data-dir", home, "--replace")
    assert (files(home), rows(home / "taleloom.db")) == before


def test_a_backup_is_of_one_moment_and_whole_or_absent(home, tmp_path, monkeypatch):
    file, add, edits = tmp_path / "b.zip", writing._add, ["edited"]

    def meanwhile(archive, name):
        if name == "files/models.json" and edits:
            (home / SAVED[0]).write_text(edits.pop())
        if name == "database/files.jsonl":
            sql(home / "taleloom.db", "DELETE FROM steps")
        return add(archive, name)

    monkeypatch.setattr(writing, "_add", meanwhile)
    saved = rows(home / "taleloom.db")
    succeed("backup", file, "--data-dir", home)
    succeed("restore", file, "--data-dir", tmp_path / "new")
    assert (files(tmp_path / "new")[SAVED[0]], rows(tmp_path / "new/taleloom.db")) == (
        "edited",
        saved,
    )
    before = file.read_bytes()
    edits += ["x" * n for n in range(20)]
    assert "kept changing" in refused("backup", file, "--data-dir", home)
    assert "not a backup" in refused("backup", home / "taleloom.db", "--data-dir", home)
    assert "inside" in refused("backup", home / "worlds/b.zip", "--data-dir", home)
    assert "no database" in refused("backup", file, "--data-dir", tmp_path / "typo")
    assert file.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"home", "new", "b.zip"}


def test_a_database_is_copied_checked_and_left_as_it_was(home, tmp_path, postgres_url, monkeypatch):
    monkeypatch.setenv("TALELOOM_DATABASE", postgres_url)
    held = rows(home / "taleloom.db")
    assert "checked every row" in succeed("copy-database", "--data-dir", home)
    assert rows(postgres_url) == rows(home / "taleloom.db") == held
    assert "--replace" in refused("copy-database", "--data-dir", home)
    assert "itself" in refused("copy-database", "--from", postgres_url, "--replace")
    back = tmp_path / "back.db"
    with closing(Store(back)) as store:
        store.personas.save(SavedPersona("p", "P", "", True))
    succeed("copy-database", "--from", postgres_url, "--to", back, "--replace")
    assert rows(back) == held
    sql(back, "CREATE TRIGGER t AFTER INSERT ON stories BEGIN UPDATE stories SET turn = 9; END")
    assert "did not give back" in refused(
        "copy-database", "--from", postgres_url, "--to", back, "--replace"
    )
    assert rows(back) == held


def test_a_copy_says_so_if_the_source_changed(home, tmp_path, monkeypatch):
    tallies = copying.tallies

    def meanwhile(*given):
        sql(home / "taleloom.db", "UPDATE stories SET title = 'Later'")
        return tallies(*given)

    monkeypatch.setattr(copying, "tallies", meanwhile)
    assert "changed meanwhile" in refused(
        "copy-database", "--data-dir", home, "--to", tmp_path / "a.db"
    )
