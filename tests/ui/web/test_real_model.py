from playwright.async_api import expect

from support.app_server import AppServer
from taleloom.runtime.models import ModelSettings

# The first run downloads the model, and a small machine reads a prompt slowly.
PATIENCE = 600_000


async def test_three_turns_on_the_tiny_model_outlive_a_restart(player, tmp_path):
    passages = player.story.locator(".said, .deed, .prose, .changes")
    ModelSettings(tmp_path).prefer({"reply_length": 32})
    with AppServer(tmp_path, "--model", "embedded:tiny") as app:
        await player.begin_from_library(app.url, "Sanatorium")
        opening_state = await player.state.inner_text()
        for words in ("Anton, are you all right?", "I search the ward.", "I go to the hall."):
            await player.turn(words, timeout=PATIENCE)
            await expect(player.button("Regenerate")).to_be_visible()
            await expect(player.story.locator(".step.turn .prose").last).not_to_be_empty()
        story, state = await passages.all_text_contents(), await player.state.inner_text()
        assert state != opening_state

        await player.page.goto("about:blank")
        app.stop()
        app.start()
        await player.page.goto(app.url)
        await player.page.evaluate("localStorage.clear()")
        await player.page.get_by_role("link", name="Turn 3").click()

        await expect(passages).to_have_text(story)
        assert await player.state.inner_text() == state
        await player.page.goto("about:blank")
