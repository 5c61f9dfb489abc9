import json
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from support.foreign_files import CARD, as_bytes, as_lines
from taleloom.runtime.archive import copy_story, write_archive
from taleloom.runtime.canon.recall import retriever
from taleloom.runtime.errors import StoreError
from taleloom.runtime.models import ModelError, Progress
from taleloom.runtime.store import Store
from taleloom.spec.problems import LoadError
from taleloom.ui.cli import app

CHAT = [
    {"user_name": "Wren", "character_name": "Mara"},
    {"name": "Wren", "is_user": True, "mes": "I knock."},
    {"name": "Wren", "is_user": True, "mes": ""},
    {"name": "Mara", "mes": "A heron\n\x1b[2Jwatches.", "swipes": ["An otter."], "swipe_id": 4},
    {"note": "This is not a message."},
    {"name": "Mara", "swipes": ["A pike.", "His daughter has a fever."], "swipe_id": 1},
    {"name": "Wren", "is_user": True, "mes": "钥匙在井里。"},
]


@pytest.fixture
def chat(tmp_path):
    (path := tmp_path / "chat.jsonl").write_bytes(as_lines(CHAT))
    return path


@pytest.fixture
def run(tmp_path):
    def run(*words, input=None):
        arguments = [*map(str, words), "--data-dir", str(tmp_path / "data")]
        return CliRunner().invoke(app, arguments, input, catch_exceptions=False)

    return run


def best(run, story, *questions):
    lines = "".join(f"{question}\r\n" for question in questions)
    result = run("recall", story, "--top", 1, "--json", "--words-only", input="\ufeff" + lines)
    return [json.loads(line)["messages"] for line in result.stdout.splitlines()]


def test_indexes_are_those_of_the_file_and_each_line_is_answered(run, chat):
    asked = "heron", "", "fever", "otter pike", "钥匙", "knocking"
    assert best(run, chat, *asked) == [[2], [], [3], [], [4], [0]]
    chat.write_bytes(as_lines(CHAT[1:]))
    assert best(run, chat, "heron") == [[2]]


def test_a_question_survives_an_ascii_locale(run, chat):
    question = "钥匙".encode().decode("ascii", "surrogateescape")
    assert "钥匙在井里" in run("recall", chat, question, "--words-only").stdout


def test_a_damaged_line_is_told_of(run, chat):
    chat.write_bytes(as_lines(CHAT).rstrip() + b'\n{"name": "Mara", "mes": "cut o')
    assert "Line 8 is damaged" in run("recall", chat, "heron", "--words-only").stderr


def test_people_get_the_messages_as_harmless_text(run, chat):
    result = run("recall", chat, "heron", "--top", 1, "--words-only")
    assert result.stdout == "    2  Mara: A heron \\x1b[2Jwatches.\n"
    assert run("recall", chat, "otter", "--words-only").stdout == "Nothing was found.\n"


def test_a_stored_story_by_id_title_or_export(run, chat, tmp_path):
    with pytest.raises(StoreError, match="no file 'Mara', and no database"):
        best(run, "Mara")
    run("import", chat)
    with closing(Store(tmp_path / "data" / "taleloom.db")) as store:
        [story] = store.catalog.summaries()
        store.catalog.rename(story.id, "Night")
        (export := tmp_path / "night.json").write_bytes(write_archive(store.whole(story.id)))
        for name in (story.id, story.id[:6], "Night", export):
            assert best(run, name, "knock", "heron", "pike") == [[0], [1], []]
        store.catalog.rename(copy_story(store, story.id), "Night")
    with pytest.raises(StoreError, match=f"(?s)More than one story.*{story.id[:8]}"):
        best(run, "Night")
    with pytest.raises(StoreError, match="No story or file goes by"):
        best(run, "~Day" * 100)


def test_another_kind_of_file_is_refused(run, tmp_path):
    (card := tmp_path / "card.json").write_bytes(as_bytes(CARD))
    with pytest.raises(LoadError, match="neither a saved story nor a chat"):
        best(run, card)


def test_a_failed_download_is_told_beside_the_answer(run, chat, monkeypatch):
    def fail(encoder, progress):
        for done in (0, 5):
            progress(Progress("Downloading MiniLM", done, 91_000_000))
        raise ModelError("download-failed", "No hub.")

    monkeypatch.setattr(retriever, "open_encoder", fail)
    result = run("recall", chat, "heron", "--top", 1, "--json")
    assert result.stdout == '{"messages": [2]}\n'
    assert result.stderr == "Downloading MiniLM (91 MB)\nNo hub. Searching by words alone.\n"


def test_the_real_model_answers_each_line_before_the_next_is_written(chat):
    main = "from taleloom.ui.cli import main; main()"
    command = [sys.executable, "-c", main, "recall", chat, "--top", "1", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(b"Whose child is sick?\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline()) == {"messages": [3]}
    assert process.returncode == 0
