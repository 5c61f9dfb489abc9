import io
import random
import textwrap

import pytest
from pypdf import PdfWriter

from support.notes import PEOPLE, pdf
from taleloom.spec.problems import LoadError
from taleloom.studio.notes import read_source
from taleloom.studio.notes.chunking import CHUNK, size_of

JAPANESE = "# 登場人物\n\nミラは鐘楼の番人だ。「夜は鳴らすな。」と彼女は言う。町は海に沈んだ。\n"


def texts(data, name="notes.md", encoding=None):
    return [each.text for each in read_source(name, data, encoding).chunks]


def test_chunks_know_their_headings_and_lines():
    chunks = read_source("people.md", PEOPLE.encode()).chunks
    assert [(each.headings, each.line) for each in chunks] == [
        (("People", "Mara Voss"), 5),
        (("People", "Tomas Reed"), 9),
        (("Rules",), 13),
        (("Secrets",), 17),
    ]


def test_markdown_is_read_as_its_words():
    notes = (
        "---\ntags: bells\n---\n# Cast\n\n- **Ilse**: a [[People/Smith|smith]] <b>\n\n"
        "| Name | Age |\n|---|---|\n| Oren | 12 |\n\nAge: 3\nEyes: green\n\n## Unwritten\n"
    )
    assert "\n".join(texts(notes.encode())).split("\n") == [
        *("tags: bells", "Ilse: a smith <b>", "Name: Oren; Age: 12"),
        *("Age: 3", "Eyes: green", "Unwritten"),
    ]


@pytest.mark.parametrize("legacy", ["cp1252", "cp932"])
def test_however_a_file_was_saved_it_is_the_same_source(legacy):
    text = JAPANESE if legacy == "cp932" else PEOPLE.replace("Voss", "Vöß")
    plain = read_source("a.md", text.encode())
    width = 30 if legacy == "cp1252" else 9
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    saved = [f"\ufeff{text}".encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be")]
    for data in (*saved, text.replace("\n", "\r\n").encode(), wrapped.encode()):
        again = read_source("b.txt", data)
        assert (again.digest, texts(data)) == (plain.digest, texts(text.encode()))
    with pytest.raises(LoadError) as refusal:
        read_source("old.txt", text.encode(legacy))
    assert refusal.value.problems[0].code == "bad-encoding"
    assert read_source("old.txt", text.encode(legacy), legacy).digest == plain.digest


@pytest.mark.parametrize("seed", range(6))
def test_chunks_end_with_sentences_and_lose_nothing(seed):
    chance = random.Random(seed)
    words, gap, stop = [(["bell", "Dr. Ash", "3.5"], " ", ". "), ("钟楼海", "", "。")][seed % 2]
    told = (gap.join(["A", *chance.choices(words, k=chance.randint(1, 40))]) for _ in range(200))
    text = stop.join(told) + stop
    chunks = texts(text.encode())
    assert len(chunks) > 5
    assert all(size_of(c) <= CHUNK and c[0] == "A" and c[-1] == stop[0] for c in chunks)
    assert not any(each.endswith("Dr.") for each in chunks)
    assert gap.join(chunks) == text.strip()
    assert "".join(texts("海".encode() * 3000)) == "海" * 3000


def test_a_pdf_is_unwrapped_and_its_empty_pages_are_named():
    pages = (
        ["The bell-ringers of the town keep a light-", "house, and the oldest of all the bell-"],
        ["ringers sleeps in it on every stormy night.", "It is cold."],
        [],
        ["The ferry leaves at dawn."],
    )
    data = pdf(*(lines and ["Saltmere", *lines, f"- {n} -"] for n, lines in enumerate(pages, 1)))
    source = read_source("town.pdf", data)
    assert [(each.page, each.text) for each in source.chunks] == [
        (
            1,
            "The bell-ringers of the town keep a lighthouse, and the oldest of all the "
            "bell-ringers sleeps in it on every stormy night.",
        ),
        (2, "It is cold."),
        (4, "The ferry leaves at dawn."),
    ]
    assert source.blank_pages == (3,)


def locked(password):
    writer, file = PdfWriter(clone_from=io.BytesIO(pdf(["It is cold."]))), io.BytesIO()
    writer.encrypt(password, "owner")
    writer.write(file)
    return file.getvalue()


def test_a_pdf_that_opens_without_a_password_is_read():
    assert texts(locked("")) == ["It is cold."]


@pytest.mark.parametrize(
    ("code", "name", "make"),
    [
        ("scanned", "a.pdf", lambda: pdf([], ["2"])),
        ("encrypted", "a.pdf", lambda: locked("bell")),
        ("damaged", "a.pdf", lambda: pdf(["It is cold."])[:200]),
        ("damaged", "a.pdf", lambda: b"Not found"),
        ("not-notes", "a.docx", lambda: b"PK\3\4word/document.xml"),
        ("not-notes", "a.txt", lambda: random.Random(1).randbytes(3000)),
        ("not-notes", "a.md", lambda: b"<!DOCTYPE html><p>Notes"),
        ("no-text", "a.md", lambda: b" \r\n"),
        ("too-large", "a.txt", lambda: b"bell " * 500_000),
    ],
)
def test_what_cannot_be_read_says_why(code, name, make):
    with pytest.raises(LoadError) as refusal:
        read_source(name, make())
    assert refusal.value.problems[0].code == code
