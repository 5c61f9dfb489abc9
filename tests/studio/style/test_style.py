import json
import textwrap
from contextlib import closing

import pytest

from support.command import run_command
from support.notes import pdf
from support.prose_samples import CHINESE, ENGLISH, JAPANESE
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.studio.books.books import Books
from taleloom.studio.books.naming import find_book
from taleloom.studio.books.records import Origin, Steering
from taleloom.studio.style import Fingerprint, analyze, compare, departures, guide
from taleloom.studio.style.samples import fingerprint_of_file


def wrapped(text, width, between="\n\n", **how):
    return between.join(textwrap.fill(each, width, **how) for each in text.strip().split("\n\n"))


def test_the_figures_of_a_known_text():
    found = analyze('Mr. Ash didn\'t wait. He ran.\n\n"Come back here now!"')
    assert (found.length, found.dialogue, found.vocabulary) == (10, 0.4, 1)
    assert (found.sentences.mean, found.paragraphs.mean, found.paragraphs.spread) == (3.3, 5, 1)
    assert analyze("") == Fingerprint() and guide(Fingerprint()) == ""


def test_languages_and_their_speech():
    found = [analyze(each) for each in (ENGLISH, CHINESE, JAPANESE)]
    assert [(f.language, f.unit) for f in found] == [
        ("en", "words"),
        ("zh", "characters"),
        ("ja", "characters"),
    ]
    assert all(0.05 < each.dialogue < 0.25 for each in found)
    assert analyze(ENGLISH.replace('"', "'")).dialogue == found[0].dialogue


def test_layout_changes_nothing():
    marked = "---\ntitle: x\n---\n# One\n\n" + ENGLISH.replace(
        "ferry", "[*ferry*](a.html)"
    ).replace("\n\nOdo", "\n\n* * *\n\nOdo")
    for text in (
        marked,
        wrapped(ENGLISH, 60),
        wrapped(ENGLISH, 72, "\n", initial_indent="  "),
        ENGLISH.replace("\n\n", "\r\n"),
    ):
        assert analyze(text) == analyze(ENGLISH)
    assert analyze(wrapped(CHINESE, 24)).paragraphs == analyze(CHINESE).paragraphs


def test_vocabulary_does_not_depend_on_length():
    assert analyze(ENGLISH * 10).vocabulary == pytest.approx(analyze(ENGLISH).vocabulary, abs=0.02)


def test_a_draft_is_compared_figure_by_figure():
    style, choppy = analyze(ENGLISH), "He ran. " * 90
    assert {each.verdict for each in compare(style, ENGLISH)} == {"close"}
    assert {each.verdict for each in compare(style, "He ran.")} == {"unsure"}
    assert {each.figure: each.verdict for each in compare(style, choppy)}["sentences"] == "low"
    assert departures(style, choppy)[0].quote == "He ran."
    assert [each.figure for each in compare(style, CHINESE)] == ["dialogue"]


def test_what_cannot_be_seen_is_not_counted():
    text = ENGLISH.replace("ferry", "\x1b[31mfer\xadry\x1b[0m")
    assert fingerprint_of_file("a.txt", text.encode("utf-16")) == analyze(ENGLISH)


def test_a_pdf_is_read():
    found = fingerprint_of_file("a.pdf", pdf(wrapped(ENGLISH, 70, "\n").split("\n")))
    assert (found.length, found.sentences) == (analyze(ENGLISH).length, analyze(ENGLISH).sentences)


@pytest.fixture
def style(tmp_path):
    (tmp_path / "en.md").write_text(ENGLISH, encoding="utf-8")
    (tmp_path / "zh.txt").write_text(CHINESE, encoding="gb18030")
    return lambda *words: run_command("style", *words, "--data-dir", tmp_path, cwd=tmp_path)


def test_analyze(style, tmp_path):
    assert guide(analyze(ENGLISH)) in style("analyze", "en.md").stdout
    assert (
        json.loads(style("analyze", "zh.txt", "--json", "--encoding", "gb18030").stdout)["language"]
        == "zh"
    )
    (tmp_path / "short.txt").write_text("Hello there.")
    for name, cause in {
        "zh.txt": "encoding",
        "short.txt": "2 words",
        "gone.txt": "No such file",
    }.items():
        done = style("analyze", name)
        assert done.returncode == 1 and name in done.stderr and cause in done.stderr


def test_a_narrator_gets_one_entry_and_comments_stay(style, tmp_path):
    world, written = (
        tmp_path / "w.yaml",
        "format: 1\nname: W  # mine\nentries:\n  # first\n  a: Hello.\n",
    )
    world.write_text(written)
    assert "Added" in style("import", "en.md", "--world", world).stdout
    assert "Replaced" in style("import", "zh.txt", "--encoding", "gb18030", "--world", world).stdout
    entries = load_world(world).world.entries
    assert world.read_text().startswith(written) and list(entries) == ["a", "imported_style"]
    assert entries["imported_style"].text.strip() == guide(analyze(CHINESE))
    assert not entries["imported_style"].triggered
    assert "taleloom import WORLD -o" in style("import", "en.md", "--world", "halcyon").stderr
    assert style("import", "en.md").returncode == 2


def test_a_book_is_found_and_given_the_style(style, tmp_path):
    assert "no books yet" in style("import", "en.md", "--book", "x").stderr
    with closing(Store(tmp_path / "taleloom.db")) as store:
        books = Books(store.works)
        id, *twins = (
            books.create(Steering(title=t), Origin()) for t in ("The Ferry", "Twin", "Twin")
        )
        assert style("import", "en.md", "--book", "the ferry").returncode == 0
        assert books.head(id).steering.style == analyze(ENGLISH)
        assert find_book(books, id) == find_book(books, id[:-2]) == id
        with pytest.raises(RefusedError, match=twins[1]):
            find_book(books, "twin")
