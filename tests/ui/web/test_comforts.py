"""A story's title, coloured dialogue, tools within reach, and errors in the reader's language."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.model_server import Refusal


async def test_a_story_is_named_from_its_header_and_its_dialogue_can_be_coloured(keeper, model):
    page = keeper.page
    await keeper.button("The Lighthouse").click()
    await page.get_by_label("Name", exact=True).fill("<i>First</i> watch")
    await keeper.button("Save").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("<i>First</i> watch")

    model.queue('"Mind the *third* step," he says.')
    await keeper.turn("I climb.")
    await expect(keeper.story.locator(".dialogue")).to_have_count(0)
    await keeper.button("Settings").click()
    await page.get_by_role("tab", name="Appearance").click()
    await page.get_by_label("Colour what is said").check()
    await page.reload()
    await expect(page).to_have_title("<i>First</i> watch · The Lighthouse · Taleloom")
    await expect(keeper.story.locator(".turn .dialogue")).to_have_text(
        ['"Mind the', "third", 'step,"']
    )
    await keeper.check_access()


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_long_message_keeps_its_tools_in_sight_and_errors_are_translated(keeper, model):
    page = keeper.page
    model.queue("\n\n".join(f"Stair {n}." for n in range(60)), Refusal(401, "Who are you?"))
    await keeper.turn("I climb.")
    # The page follows the reply until its tools have come.
    await expect(keeper.button("Regenerate")).to_be_enabled()
    await keeper.story.get_by_text("Stair 40.").tap()
    await expect(keeper.button("More for this passage").last).to_be_in_viewport(ratio=1)

    await keeper.button("Settings").tap()
    await page.get_by_role("tab", name="Appearance").tap()
    await page.get_by_label("Interface language").select_option("ja")
    await keeper.button("閉じる").tap()
    await page.get_by_role("textbox", name="メッセージ").fill("休む。")
    await keeper.button("送信").tap()
    await expect(keeper.main.get_by_role("alert")).to_contain_text("APIキーが必要です。The server")
