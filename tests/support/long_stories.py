"""Long stories, played by the real engine into the database that a server will open."""

from support.play import begin
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store


async def write_story(data_dir, world, exchanges):
    """`exchanges` are pairs of the player's words and a reply. Returns the story's id."""
    store = Store(data_dir / "taleloom.db")
    story = await begin(store, world, *(reply for _, reply in exchanges))
    for number, (words, _) in enumerate(exchanges):
        await story.play(Say(id=f"said-{number}", text=words))
    await story.close()
    store.close()
    return story.id
