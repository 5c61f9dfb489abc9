"""Finding, beginning, naming and deleting things in the library."""

import json
import re

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE
from support.world_files import save

CAFE = """\
format: 1
name: Café Östa
tags: [Cosy, mystery]
variables:
  poisoner: {start: the cook, player: hidden}
greetings:
  - The kettle sings, {{user}}.
  - name: Closing time
    text: 'The chairs are up, {{user}}. [poisoner: set "the vicar"]'
"""

on_both = pytest.mark.parametrize(
    "player", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True
)


@pytest.fixture
def worlds(tmp_path):
    (folder := tmp_path / "worlds").mkdir(exist_ok=True)
    save(folder, CAFE, "cafe.yaml")
    return folder


async def choose(player, name, action, within=None):
    await (within or player.page).get_by_role("button", name=f"More for {name}", exact=True).click()
    await player.page.get_by_role("menuitem", name=action).click()


async def rename(player, name):
    await expect(player.page.get_by_role("textbox", name="Name", exact=True)).to_be_focused()
    await player.page.keyboard.insert_text(name)
    await player.check_access()
    await player.page.keyboard.press("Enter")


@on_both
async def test_a_crowded_shelf_is_searched_filtered_and_tidied(player, app, worlds):
    for n in range(40):
        tags = ["cosy", "sea"][n % 2]
        save(worlds, f"format: 1\nname: Zone {n}\ntags: [{tags}]\n", f"zone{n}.yaml")
    page = player.page
    await page.goto(app.url)
    names, search = page.locator(".worlds h3"), page.get_by_role("searchbox")
    await page.get_by_label("Order of worlds").select_option("By name")
    await expect(names.first).to_have_text("Café Östa")
    await expect(names.filter(has_text="Zone 39")).to_have_count(0)
    await names.last.scroll_into_view_if_needed()
    await expect(names.filter(has_text="Zone 39")).to_have_count(1)

    tags = page.get_by_role("group", name="Tags")
    await tags.get_by_role("button", name="cosy").click()
    await expect(names).to_have_count(21)
    await player.check_access()
    await tags.get_by_role("button", name="mystery").click()
    await expect(names).to_have_text(["Café Östa"])
    await page.keyboard.press("/")
    await page.keyboard.type("zone")
    await expect(player.main).to_contain_text("No world matches")
    await player.button("Show everything").click()
    await search.fill("ＯＳＴＡ cafe")
    await expect(names).to_have_text(["Café Östa"])

    await player.button("More for Café Östa").press("Enter")
    await expect(page.get_by_role("menuitem", name="Rename")).to_be_focused()
    await player.check_access()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(names).to_have_count(2)
    await choose(player, "Café Östa (copy)", "Rename")
    await rename(player, "<i>Cafe Osta")
    await choose(player, "<i>Cafe Osta", "Delete")
    await expect(names).to_have_text(["Café Östa"])
    await expect(player.button("Undo")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(names).to_have_count(2)

    await search.fill("lighthouse")
    await player.button("More for The Lighthouse").click()
    await expect(page.get_by_role("menuitem")).to_have_text(["Edit", "Duplicate"])


@on_both
async def test_a_story_is_begun_as_a_persona_then_named_copied_and_deleted(
    player, app, worlds, model
):
    page = player.page
    await page.goto(app.url)
    await player.button("Personas").click()
    await player.button("New persona").click()
    await page.get_by_label("Your name").fill("Ines")
    await player.button("Save").click()
    await player.button("Edit Ines").click()
    await page.get_by_label("About you").fill("A retired judge.")
    await player.button("Save").click()
    await player.button("Delete Ines").click()
    await player.button("Undo").click()
    await expect(player.button("Use Ines by default")).to_have_attribute("aria-pressed", "true")
    await player.check_access()
    await player.button("Close").click()

    cafe = page.get_by_role("link", name=re.compile("Café Östa.*Begin a story"))
    await cafe.click()
    dialog = page.get_by_role("dialog", name="Café Östa")
    await expect(dialog).to_contain_text("The kettle sings, Ines.")
    await page.get_by_label("Your name").fill("Wren")
    await player.button("Save as a persona").click()
    await expect(player.button("Wren")).to_have_attribute("aria-pressed", "true")
    await player.button("Closing time").click()
    await expect(dialog.locator(".preview")).to_have_text("The chairs are up, Wren.")
    await player.check_access()
    await player.button("Ines").click()
    await player.button("Begin").click()
    await expect(player.story).to_contain_text("The chairs are up, Ines.")
    model.queue("Nobody answers the bell.")
    await player.turn("I ring.")
    assert "A retired judge." in json.dumps(model.requests[-1].messages)

    tab = await page.context.new_page()
    await tab.goto(page.url)
    await expect(tab.get_by_role("log", name="Story")).to_contain_text("I ring.")
    # A tab in the background draws one frame a second, and every click waits for two.
    await page.bring_to_front()
    await page.goto(app.url)
    stories = player.main.locator(".stories")
    await expect(stories).to_contain_text("Nobody answers the bell.")
    await choose(player, "Café Östa", "Rename", stories)
    await rename(player, "The bell")
    await choose(player, "The bell", "Duplicate")
    await expect(stories.get_by_role("heading")).to_have_text(["The bell (copy)", "The bell"])
    await player.check_access()

    await cafe.click()
    await choose(player, "The bell", "Delete", dialog)
    await expect(tab.get_by_role("alert")).to_contain_text("This story was deleted")
    await expect(player.button("Undo")).to_be_focused()
    await choose(player, "The bell (copy)", "Delete", dialog)
    await expect(stories).to_have_count(0)

    await page.goto(app.url)
    await player.button("Recently deleted").click()
    await expect(page.get_by_role("dialog")).to_contain_text("30 days left")
    await player.check_access()
    await player.button("Restore The bell (copy)").click()
    await expect(player.button("Restore The bell (copy)")).to_have_count(0)
    await player.button("Erase all").click()
    await expect(page.get_by_role("alert")).to_contain_text("Erase “The bell”?")
    await player.button("Erase for ever").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Nothing is waiting here.")
    await player.button("Close").click()
    await page.get_by_role("link", name="Pick up the story").click()
    await expect(player.story).to_contain_text("Nobody answers the bell.")
