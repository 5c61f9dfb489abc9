import json

import pytest

from support.book_scenes import CONTRACT, PLAN, SECRET, sit
from support.troupe import within
from taleloom.runtime.canon.findings import Finding
from taleloom.runtime.models.model import ModelError
from taleloom.studio.books.reviews import Review, Version
from taleloom.studio.books.writing import revise, write

PROSE = "Mira drew her sword. The mill was dark, and the mill was cold. Oda would not look at her."
AGAIN = "Mira came to the door with empty hands, and Oda let her stand there."


def faulted(quote):
    finding = Finding("item-gone", "The sword was lost.", quote, "Nobody can use it.")
    return Version(by="writer", text=PROSE, review=Review(audit=(finding,)))


@pytest.mark.parametrize(
    "answer",
    [
        f"# The Toll\n\n{PROSE}",
        f"Sure! Here is the chapter:\n```text\n**Chapter 1: The Toll**\n{PROSE}\n```\nEnjoy!",
        f"第一章 过路钱\n{PROSE} Then she",
        f"{PROSE}\n\n---\nLet me know if you want changes.",
    ],
)
async def test_only_the_prose_is_kept(answer):
    assert await write(sit(lambda _: answer, length=50)[0], CONTRACT, PLAN) == PROSE


async def test_a_refusal_is_no_chapter():
    with pytest.raises(ModelError, match="Its length is 2"):
        await write(sit(lambda _: "I cannot.")[0], CONTRACT, PLAN)


async def test_the_writer_is_told_what_is_known_hidden_and_gone():
    sitting, asked = sit(length=50, banned=("a testament to",), intent="Keep it bleak")
    await write(sitting, CONTRACT, PLAN)
    (prompt,) = asked["writer"]
    assert f"{SECRET} (unknown to Mira, the reader)" in within("hidden", prompt)
    assert SECRET not in within("known", prompt)
    told = {"gone": "Bram is dead", "lore": "whale", "banned": "testament", "intent": "bleak"}
    for tag, words in told.items():
        assert words in within(tag, prompt)


@pytest.mark.parametrize(
    ("quote", "target", "expected"),
    [
        ("her sword", "her sword", PROSE.replace("her sword", "a breath")),
        ("her sword", "mill was", AGAIN),
        ("her sword", "her axe", AGAIN),
        ("her sword", PROSE[:60], AGAIN),
        ("", "her sword", AGAIN),
    ],
)
async def test_spots_are_mended_and_otherwise_it_is_rewritten(quote, target, expected):
    fixes = json.dumps({"fixes": [{"target": target, "replacement": "a breath"}]})
    sitting, asked = sit(lambda prompt: fixes if '{"fixes"' in prompt else AGAIN, length=50)
    assert await revise(sitting, CONTRACT, PLAN, faulted(quote)) == expected
    assert "The sword was lost." in within("findings", asked["writer"][-1])


async def test_the_tiny_model_writes_a_version(tiny):
    text = await revise(sit(tiny, length=50)[0], CONTRACT, PLAN, faulted("her sword"))
    assert text != PROSE
    assert len(text.split()) >= 10
