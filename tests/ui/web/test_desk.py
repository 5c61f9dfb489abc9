import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.model_server import Hold
from support.novelist_server import WRITING, NovelistServer

MINE = "Mara sat on the quay all day.\n\n# 1. *Nobody* [came](x) <b>&amp;"


@pytest.fixture
def model():
    with NovelistServer() as model:
        yield model


@pytest.mark.parametrize("player", [{"reduced_motion": "reduce"}], indirect=True, ids=["still"])
async def test_a_book_is_planned_written_overruled_rewritten_and_played(player, app, model):
    page, main, button = player.page, player.main, player.button
    step, margin = page.get_by_role("region", name="Next step"), page.get_by_role("complementary")
    contents = page.get_by_role("navigation", name="Contents")

    def link(name):
        return page.get_by_role("link", name=name, exact=True)

    def field(name):
        return page.get_by_label(name, exact=True)

    async def choose(item):
        await button("More").click()
        await page.get_by_role("menuitem", name=item).click()

    await page.goto(f"{app.url}/#/studio")
    await page.get_by_role("link", name="Write a book").click()
    await field("Premise").fill("A ferry in debt")
    await field("Length of a chapter").fill("200")
    await player.check_access()
    await button("Begin the book").click()
    await button("Edit").click()
    await field("What is scarce").fill("Lamp oil.")
    await button("Save").click()
    await expect(page.get_by_role("definition").filter(has_text="Lamp oil.")).to_be_visible()
    await player.check_access()
    await button("Confirm the engine").click()

    await link("Steer it first").click()
    await field("Banned phrases").fill("iron patience\n")
    await button("Save").click()
    await expect(main).to_contain_text("Saved")
    await field("A sample of the style you want").fill("The boat came in. Nobody spoke. " * 30)
    await button("Write like this").click()
    await expect(page.get_by_role("row", name="Sentence length")).to_contain_text("3")
    await player.check_access()
    await link("Write").click()
    await button("Plan only").click()
    await button("Edit the beats").click()
    await field("What they do").first.fill("Mara knocks twice.")
    await player.check_access()
    await button("Save").click()
    await button("Edit the contract").click()
    await field("Title").first.fill("The <b>First</b> Toll")
    await button("Save").click()
    await expect(page.get_by_role("heading", name="The <b>First</b> Toll")).to_be_visible()
    await expect(margin).to_contain_text(re.compile("Plan 1.*Supports.*Evidence gate.*Plan 3"))

    model.meets = {WRITING: Hold()}
    await button("Write chapter 1").click()
    await expect(step).to_contain_text("Writing the chapter")
    await player.check_access()
    await button("Stop").click()
    await button("Write chapter 1").click()
    await expect(button("Publish chapter 1")).to_be_visible()
    written = [prompt for prompt in model.prompts if WRITING in prompt][-1]
    assert "Mara knocks twice." in written and "iron patience" in written
    await expect(margin).to_contain_text(re.compile("permit 1.*The blind reader.*Tension75", re.S))
    await button("Permit 1 is held by Mara").click()
    pointed = "[...CSS.highlights.get('desk-pointed') ?? []].join()"
    await page.wait_for_function(f"() => {pointed} === 'Permit 1 is held by Mara'")
    await player.check_access()

    # The author's own text lacks what was planned, and is kept through a reload.
    await button("Edit the text").click()
    await field("Edit the text").fill(MINE)
    await page.reload()
    await button("Save and review").click()
    await expect(step).to_contain_text("blocked")
    await expect(margin).to_contain_text("The prose does not show it.")
    await expect(main.get_by_text("# 1. Nobody [came](x) <b>&amp;").locator("em")).to_be_visible()
    await button("Versions").click()
    await button("Compare").click()
    await expect(page.get_by_role("insertion").first).to_have_text("Mara sat on the quay all day.")
    await player.check_access()
    await choose("Publish anyway")
    await field("Your reason").fill("A quiet start.")
    await button("Publish anyway").click()

    await field("Let me read it before it is published").uncheck()
    await field("Chapters").fill("2")
    await button("Write 2 chapters").click()
    await expect(button("Write 2 chapters")).to_be_visible()
    await expect(contents.get_by_role("listitem")).to_have_count(3)
    await link("Story").click()
    await expect(main).to_contain_text("Met in chapter 2")
    await player.check_access()
    await link("Lore").click()
    await expect(main).to_contain_text(re.compile("forged the lighthouse deed.*A secret.*Bram"))
    await player.check_access()
    await link("Mara").first.click()
    await expect(main).to_contain_text("permit 2 is held by Mara")

    await contents.get_by_role("link", name="Toll").click()
    await expect(margin).to_contain_text("A quiet start.")
    await button("Rewrite this chapter").click()
    await button("Write chapter 1").click()
    await button("Versions").click()
    await button("Compare").click()
    await expect(page.get_by_role("deletion").first).to_have_text("Mara sat on the quay all day.")
    await button("Publish chapter 1").click()
    await expect(contents.get_by_role("listitem")).to_have_text(["1 Crossing 1"])
    await link("Threads").click()
    await expect(main).to_contain_text("The parcel of day 1")
    await player.check_access()
    await link("Book").click()
    async with page.expect_download() as download:
        await link("Markdown").click()
    assert "Crossing 1" in (await (await download.value).path()).read_text(encoding="utf-8")
    await player.check_access()

    await page.set_viewport_size(PHONE["viewport"])
    await page.get_by_role("link", name="Ends at chapter 3").click()
    await button("Go on from here").click()
    await contents.get_by_role("link", name="Crossing 2").click()
    await expect(button("Play from here")).to_be_visible()
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await player.check_access()
    await button("Play from here").click()
    await button("Begin").click()
    await expect(player.story).to_contain_text("ermit 2")

    await page.goto(f"{app.url}/#/")
    await page.locator(".stories").get_by_role("button").first.click()
    await page.get_by_role("menuitem", name="Make a book").click()
    await expect(page.get_by_role("combobox", name="Start from")).to_contain_text("The Salt Ferry")
    await link("Studio").click()
    await button("Delete The Salt Ferry").click()
    await button("Delete").click()
    await expect(page.get_by_role("heading", name="Books")).to_be_hidden()
