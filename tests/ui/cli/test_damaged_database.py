"""A database that cannot be used is refused with advice, and is left as it was."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.command import run_command
from support.postgres import sql, sqlite_only
from taleloom.runtime.errors import StoreError
from taleloom.runtime.store import SavedPersona, Store

pytestmark = sqlite_only
PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A database that was closed, and a copy of it as a crash would leave it."""
    closed, crashed = (tmp_path_factory.mktemp(name) for name in ("closed", "crashed"))
    Store(closed / "taleloom.db").close()
    with closing(Store(closed / "taleloom.db")) as store:
        store.personas.save(SavedPersona("p", "P", "Tall. " * 2000, True))
        shutil.copytree(closed, crashed, dirs_exist_ok=True)
    return {"closed": closed, "crashed": crashed}


def held(folder):
    """The -shm file is an index that SQLite builds anew, so only its name counts."""
    return {p.name: p.name.endswith("-shm") or p.read_bytes() for p in folder.glob("taleloom.db*")}


def scribble(content):
    middle = len(content) // PAGE // 4 * PAGE
    return content[:middle] + random.Random(1).randbytes(PAGE) + content[middle + PAGE :]


DAMAGE = {
    "half": lambda content: content[: len(content) // PAGE // 2 * PAGE],
    "nearly all": lambda content: content[:-7],
    "a byte": lambda content: content[:1],
    "text": lambda _: b"Dear diary, " * 1024,
    "a page in the middle": scribble,
}


@pytest.mark.parametrize("left", ["closed", "crashed"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found_on_opening(sound, tmp_path, left, damage):
    file = shutil.copytree(sound[left], tmp_path / "data") / "taleloom.db"
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    before = held(file.parent)
    with pytest.raises(StoreError, match=r"is damaged.*taleloom restore"):
        Store(file)
    assert held(file.parent) == before


def test_a_log_is_kept_when_its_database_was_emptied_and_read_when_it_was_not(sound, tmp_path):
    file = shutil.copytree(sound["crashed"], tmp_path / "data") / "taleloom.db"
    content = file.read_bytes()
    file.write_bytes(b"")
    with pytest.raises(StoreError, match="is damaged"):
        Store(file)
    file.write_bytes(content)
    with closing(Store(file)) as store:
        assert [persona.name for persona in store.personas.all()] == ["P"]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Taleloom.*Upgrade"),
        ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "not a Taleloom database"),
        ("DROP TABLE alembic_version", "not a Taleloom database. Choose another"),
        ("DROP TABLE calls", "no table of calls.*Restore a backup"),
    ],
)
def test_other_tables_are_refused_and_their_log_is_not_folded_in(sound, tmp_path, change, advice):
    closed = shutil.copytree(sound["closed"], tmp_path / "closed")
    with closing(sqlite3.connect(closed / "taleloom.db", isolation_level=None)) as other:
        other.execute(change)
        crashed = shutil.copytree(closed, tmp_path / "crashed")
    for folder in closed, crashed:
        before = held(folder)
        with pytest.raises(StoreError, match=advice):
            Store(folder / "taleloom.db")
        assert held(folder) == before


def test_every_kind_of_command_refuses_it(sound, tmp_path, postgres_url):
    backup, data = tmp_path / "b.zip", shutil.copytree(sound["closed"], tmp_path / "data")
    assert run_command("backup", backup, "--data-dir", data).returncode == 0
    (file := data / "taleloom.db").write_bytes(scribble(file.read_bytes()))
    Store(postgres_url).close()
    sql(postgres_url, "UPDATE alembic_version SET version_num = '9999'")
    (chat := tmp_path / "chat.jsonl").write_text(
        '{"user_name": "Ada", "character_name": "Tom"}\n{"name": "Tom", "mes": "Hello."}\n'
    )
    commands = [
        ("serve", "--no-open", "--port", 0),
        ("play", "sanatorium"),
        ("build", "a fen"),
        ("import", chat),
        ("recall", "a-story", "a word"),
        ("book", "status", "a-book"),
        ("user", "list"),
        ("backup", backup),
        ("restore", backup, "--replace"),
    ]
    before = held(data)
    for location, advice in (file, "is damaged"), (postgres_url, "newer Taleloom"):
        runs = [(*words, "--database", location) for words in commands]
        runs += [("copy-database", "--from", location, "--to", tmp_path / "copy.db")]
        runs += [("copy-database", "--from", sound["closed"] / file.name, "--to", location)]
        for words in runs:
            done = run_command(*words, "--data-dir", data)
            assert done.returncode == 1 and advice in done.stderr, words
    assert held(data) == before
    assert sql(postgres_url, "SELECT * FROM alembic_version") == [("9999",)]
    # The advice works.
    file.rename(tmp_path / "aside.db")
    assert run_command("restore", backup, "--replace", "--data-dir", data).returncode == 0
