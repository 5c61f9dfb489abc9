from support.play import begin
from support.postgres import sqlite_only
from taleloom.runtime.steps import Say


@sqlite_only
async def test_an_erased_story_leaves_no_word_on_the_disk(store, tmp_path):
    kept = await begin(store, "greetings: STAYS.")
    story = await begin(store, "greetings: PRIVATE dawn.", "PRIVATE reply. " * 2000)
    await story.play(Say("PRIVATE words"))
    store.catalog.delete(story.id)
    store.catalog.purge(story.id)
    held = b"".join(file.read_bytes() for file in tmp_path.glob("stories.db*"))
    assert (b"PRIVATE" in held, b"STAYS" in held) == (False, True)
    assert store.load(kept.id).line.head.text == "STAYS."
