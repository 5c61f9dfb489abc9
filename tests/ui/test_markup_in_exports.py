"""Markup in every text stays text in every file that can be taken away."""

import io
import json
import re
import zipfile
from contextlib import closing
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from support import marked
from taleloom.runtime import exports
from taleloom.runtime.store import Store
from taleloom.studio.books import exporting
from taleloom.studio.books.books import Books

OWN = {"x", "h1", "h2", "h3", "h4", "p", "em", "strong", "hr", "br", "ul", "li", "blockquote", "a"}


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "taleloom.db")) as store:
        yield store


def labels_in_page(page, allowed):
    """Parsing it as XML also fails on any control character."""
    root = ElementTree.fromstring(page)
    assert {each.tag.rpartition("}")[2] for each in root.iter()} <= allowed
    assert not [each for each in root.iter() if "javascript" in each.get("href", "")]
    text = "".join(root.itertext())
    assert "\x9b" not in text
    return marked.labels_in(text)


def labels_in_markdown(text):
    reader = MarkdownIt()
    reader.validateLink = lambda url: True
    return labels_in_page(f"<x>{reader.render(text)}</x>", OWN)


def content(file):
    assert re.fullmatch(r"[\w-]+\.\w+", file.name)
    return file.content


def unzipped(file):
    archive = zipfile.ZipFile(io.BytesIO(content(file)))
    return {name: archive.read(name).decode() for name in archive.namelist()}


async def test_a_story(store, tmp_path):
    whole = store.whole(await marked.story(store, marked.write_world(tmp_path / "worlds")))
    files = {each: content(exports.export(whole, each)).decode() for each in ("markdown", "jsonl")}
    wanted = {"title", "Greeting.text", "said", "reply", "Action.label"}
    assert labels_in_markdown(files["markdown"]) >= wanted
    said = [json.loads(line).get("mes") for line in files["jsonl"].split("\n") if line]
    assert marked.marked("said") in said


def test_a_book_and_its_wiki(store):
    book = Books(store.works), marked.book(store)
    wanted = {"Steering.title", "Steering.author", "Contract.title", "chapter"}
    assert labels_in_markdown(content(exporting.export(*book, "markdown")).decode()) == wanted

    folder = unzipped(exporting.export(*book, "folder"))
    assert labels_in_markdown("\n".join(folder.values())) >= {"name", "about", "event", "thread"}

    epub = unzipped(exporting.export(*book, "epub"))
    tags = OWN | {"html", "head", "title", "link", "body", "section", "span", "nav", "ol"}
    pages = [text.encode() for name, text in epub.items() if name.endswith(".xhtml")]
    assert set().union(*(labels_in_page(page, tags) for page in pages)) == wanted
    listed = "".join(ElementTree.fromstring(epub["book/package.opf"].encode()).itertext())
    assert marked.labels_in(listed) == {"Steering.title", "Steering.author"}
