import io
import zipfile
from contextlib import closing
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from support.command import run_command
from support.play import source
from support.shelved import put_chapter
from taleloom.runtime.canon.ledger import Assertion, Delta, ThreadMove
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_world
from taleloom.studio.books.books import Books
from taleloom.studio.books.exporting import export, projections
from taleloom.studio.books.origins import of_premise, of_world
from taleloom.studio.books.playing import install_at, world_at
from taleloom.studio.books.records import Steering

ODD = "<b>x</b> & [a](b) ]]> {{user}} `c` \\"
SECRET = {"value": "Tomas sank the bell.", "secret": "bell", "shown": False}
UNKNOWN = Assertion(value="The reef is hollow.", secret="reef", shown=False)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "books.db")) as store:
        yield store


@pytest.fixture
def book(store):
    books = Books(store.works)
    id = books.create(Steering(title=f"渡し {ODD}", author="A <n>", language="zh_CN"), of_premise())
    held = Assertion(subject="Sword", relation="owned_by", value="Mara")
    first = Delta(
        claims=(held, Assertion(**SECRET, known_by=("Tomas",)), UNKNOWN),
        threads=(ThreadMove(title="Who rang?"),),
    )
    put_chapter(books, id, ODD, f"It *was* dark.\x1b\0\n\n* * *\n\n# {ODD}\n1. 她走了。", first)
    lost = Assertion(subject="Sword", relation="status", value="lost")
    second = Delta(claims=(lost, Assertion(**SECRET, known_by=("Mara",))))
    put_chapter(books, id, "Undertow", "One.\nThe sword sank.", second)
    return books, id


def test_an_epub_is_well_formed_and_its_text_stays_text(book):
    content = export(*book, "epub").content
    assert content == export(*book, "epub").content
    assert content[30:58] == b"mimetypeapplication/epub+zip"
    archive = zipfile.ZipFile(io.BytesIO(content))
    names = [name for name in archive.namelist() if name.endswith(("ml", "opf"))]
    pages = {name: ElementTree.fromstring(archive.read(name)) for name in names}
    chapter = pages["book/chapter-1.xhtml"]
    told = ["".join(each.itertext()) for each in chapter.findall(".//{*}p")]
    assert told == ["It was dark.␛", f"# {ODD}1. 她走了。"]
    assert (chapter.get("lang"), chapter.find(".//{*}em").text) == ("zh-CN", "was")
    links = pages["book/contents.xhtml"].findall(".//{*}a")
    assert [each.text for each in links] == [f"第1章\u3000{ODD}", "第2章\u3000Undertow"]
    assert all(f"book/{each.get('href')}" in pages for each in links)


def test_markdown_has_no_markup_but_its_own(book):
    html = MarkdownIt().render(export(*book, "markdown").content.decode())
    page = ElementTree.fromstring(f"<x>{html}</x>")
    assert {each.tag for each in page.iter()} == {"x", "h1", "h2", "p", "em", "hr", "br"}
    assert "".join(page.itertext()).count(ODD) == 3


def test_the_projections_say_how_things_stand(book):
    files = projections(*book)
    assert files["chapters/0002.md"].endswith("Undertow\n\nOne.\n\nThe sword sank.\n")
    assert "is lost *(chapter 2)*" in files["state.md"]
    assert "- Who rang? (**planted**). A thread, planted in chapter 1." in files["threads.md"]
    assert zipfile.ZipFile(io.BytesIO(export(*book, "folder").content)).namelist() == list(files)


def test_a_book_with_no_chapter_is_not_exported(store):
    books = Books(store.works)
    with pytest.raises(RefusedError, match="no chapter"):
        export(books, books.create(Steering(), of_premise()), "epub")


def test_a_world_knows_nothing_of_later_chapters(book):
    first, second = (world_at(*book, number).world for number in (1, 2))
    assert [each.known_by for each in first.secrets.values()] == [("Tomas",), ()]
    assert [set(each.known_by) for each in second.secrets.values()] == [{"Mara", "Tomas"}, set()]
    assert "Mara" in {each.held_by for each in first.facts.values()}
    assert "Mara" not in {each.held_by for each in second.facts.values()}
    assert not any(word in str(first.dump()) for word in ("Undertow", "lost", "sword sank"))
    assert "The sword sank." in second.greetings[0].text


async def test_a_chapters_world_passes_check_and_plays(store, book, tmp_path):
    name = install_at(*book, 1, tmp_path)
    checked = run_command("check", name, "--data-dir", tmp_path)
    assert checked.returncode == 0
    assert "warning:" not in checked.stdout + checked.stderr
    model = ScriptedModel()
    model.replies += ["The sword is cold."]
    story = await Story.begin(store, load_world(tmp_path / "worlds" / name), source(model))
    await story.play(Say("I draw the Sword"))
    await story.close()
    assert store.load(story.id).line.head.text == "The sword is cold."


def test_a_book_of_a_world_becomes_a_world_again(store, tmp_path):
    books = Books(store.works)
    id = books.create(Steering(title="Snow"), of_world(load_world(BUNDLED / "sanatorium")))
    put_chapter(books, id, "Night", "It snowed.")
    world = load_world(tmp_path / "worlds" / install_at(books, id, 1, tmp_path)).world
    assert any("Verena" in each.keywords for each in world.entries.values())
    assert world.secrets


def test_a_chapters_world_keeps_the_tags_that_the_engine_does_not_read(store):
    books = Books(store.works)
    id = books.create(Steering(title="Tags"), of_premise())
    put_chapter(books, id, "One", "A <b>bold</b> 2 < 3 > 1. <think>Kept.</think>")
    greeting = world_at(books, id, 1).world.greetings[0].text
    assert greeting.startswith("A <b>bold</b> 2 < 3 > 1. ‹think›Kept.‹/think›")
