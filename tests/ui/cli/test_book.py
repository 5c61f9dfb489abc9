import json
import signal
import sys
import threading
from contextlib import closing

import pytest

from support import book_plots, book_prose
from support.command import run_command
from support.model_server import ModelServer
from support.shelved import put_draft
from taleloom.runtime.canon.findings import Finding
from taleloom.runtime.store import Store
from taleloom.studio.books.books import Books


class WritingServer(ModelServer):
    """Ctrl-C is pressed during the request whose number is `interrupt`."""

    def __init__(self):
        super().__init__(chunk_size=4000)
        self.interrupt = None

    @property
    def default(self):
        if len(self.requests) == self.interrupt:
            signal.pthread_kill(MAIN, signal.SIGINT)
        prompt = "\n\n".join(each["content"] for each in self.requests[-1].messages)
        return book_plots.answer(prompt) or book_prose.answer(prompt)

    @default.setter
    def default(self, _):
        pass


MAIN = threading.main_thread().ident


@pytest.fixture
def server():
    with WritingServer() as server:
        yield server


@pytest.fixture
def book(server, tmp_path):
    def run(verb, *words, code=0):
        model = ("--base-url", server.base_url, "--model", "test") * (
            verb in ("new", "plan", "write")
        )
        done = run_command("book", verb, *words, *model, "--data-dir", tmp_path, cwd=tmp_path)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stderr if code else done.stdout

    return run


def status(book):
    return json.loads(book("status", "Tide", "--json"))


def test_an_author_takes_a_book_from_a_premise_to_an_epub(book, server, tmp_path):
    assert "book new" in book("status")
    assert "opposition:" in book("new", "A ferry", "--title", "Tide", "--length", "150")
    assert "--yes --model test --base-url " in book("write", "Tide", code=3)
    assert "--max-tokens" in book("plan", "Tide", "--yes", "--max-tokens", "1", code=1)
    assert "beats:" in book("plan", "Tide", "--max-tokens", "0")
    for part in ("steering", "engine", "arc", "contract", "beats"):
        (tmp_path / "part.yaml").write_text(book("show", "Tide", part), "utf-16")
        assert "Nothing has changed" in book("edit", "Tide", part, "--file", "part.yaml")
    server.interrupt = len(server.requests) + 1
    assert "taleloom book write" in book("write", "Tide", code=130)
    assert "Chapter 2: " in book("write", "Tide", "--chapters", "2")
    first, second = status(book)["published"]
    assert second["spent"]["calls"] > 0
    assert "To read the last chapter" in book("show", "Tide", code=1)
    book("rewrite", "Tide", "1")
    assert "being rewritten" in book("status", "Tide")
    assert "is ready" in book("write", "Tide", "--hold")
    book("publish", "Tide")
    assert status(book)["chapters"] == 1
    assert second["id"][:8] in book("branch", "Tide")
    book("branch", "Tide", second["id"][:8])
    assert status(book)["published"] == [first, second]
    for name in ("tide.epub", "tide.md", "tide"):
        book("export", "Tide", "-o", name)
    assert book("show", "Tide", "2")[:10] in (tmp_path / "tide/chapters/0002.md").read_text()
    assert "tide-1" in book("play", "Tide", "1")
    assert run_command("check", "tide-1", "--data-dir", tmp_path).returncode == 0
    assert "--yes" in book("delete", "Tide", code=1)
    book("delete", "Tide", "--yes")
    assert book("status", "--json") == "[]\n"


def test_a_blocked_draft_shows_its_quotes_and_can_be_overruled(book, tmp_path):
    book("new", "--world", "halcyon", "--title", "Tide", "--player", "Mara")
    found = (Finding("dead", "Tomas is dead.", "Tomas waved", "Leave him out."),)
    id = status(book)["id"]

    def block():
        with closing(Store(tmp_path / "taleloom.db")) as store:
            put_draft(Books(store.works), id, "One", "Tomas waved.", findings=found)

    block()
    assert "“Tomas waved”" in book("write", "Tide", code=3)
    assert "--over" in book("publish", "Tide", code=1)
    book("retry", "Tide")
    assert status(book)["stage"] == "writing"
    book("discard", "Tide")
    assert "Tomas waved." in book("show", "Tide", "given-up")
    block()
    book("publish", "Tide", "--over", "He is a ghost")
    assert status(book)["published"][0]["overruled"] == ["He is a ghost"]


def test_a_mistake_in_the_editor_names_its_line_and_loses_nothing(book, tmp_path, monkeypatch):
    book("new", "A ferry", "--title", "Tide")
    typed = "title: Tide\nfocus:\nintent: 007\nlength: long\n"
    (tmp_path / "editor.py").write_text(f"import sys; open(sys.argv[1], 'w').write({typed!r})")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py')
    assert ".yaml:4: error" in book("edit", "Tide", "steering", code=1)
    [kept] = (tmp_path / "edits").iterdir()
    assert kept.read_text() == typed
    kept.write_text(typed.replace("long", "900"))
    book("edit", "Tide", "steering", "--file", kept)
    assert 'intent: "007"' in book("show", "Tide", "steering")


def test_a_bad_start_makes_no_book(book):
    assert "--length" in book("new", "A ferry", "--length", "1", code=2)
    assert "none yet" in book("new", "--story", "x", code=1)
    assert book("status", "--json") == "[]\n"
