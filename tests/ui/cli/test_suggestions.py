"""Suggestions in the terminal, where they come while the player is at the prompt."""

import asyncio
import io
import json
import os
import sys

from support.troupe import Troupe
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.store import Store
from taleloom.ui.cli.terminal import play_text

WORLD = """
    greetings: Dawn.
    actions: {rest: {label: Rest}}
    """


async def test_they_are_numbered_after_the_actions_and_a_number_says_one(tmp_path, monkeypatch):
    answer = json.dumps({"choices": ["I knock.", "I sing.", "I leave.", "I hide."]})
    cast = Troupe(Aids(suggestions=True), narrator=lambda _: "Echo.", suggester=lambda _: answer)
    story = await cast.begin(store := Store(tmp_path / "stories.db"), WORLD)
    reading, typing = os.pipe()
    with os.fdopen(reading) as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        monkeypatch.setattr(sys, "stdout", screen := io.StringIO())
        playing = asyncio.create_task(play_text(story))
        async with asyncio.timeout(30):
            while "  1. Rest\n  2. I knock.\n  3. I sing.\n" not in screen.getvalue():
                await asyncio.sleep(0.01)
            os.write(typing, b"3\n")
            os.close(typing)
            await playing
    assert story.line.head.said == "I sing."
    await story.close()
    store.close()
