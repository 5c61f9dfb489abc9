"""The state panel, as a player uses it."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import PHONE

HARBOUR = Path(__file__).with_name("harbour.yaml")


@pytest.fixture
async def sailor(player, tmp_path, model):
    with AppServer(tmp_path, HARBOUR, "--base-url", model.base_url, "--model", "test") as app:
        await player.begin(app.url, "The Harbour")
        yield player
        await player.page.goto("about:blank")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def test_the_displays_act_explain_their_changes_and_can_be_corrected(sailor, model):
    page, state = sailor.page, sailor.state
    changes = sailor.story.get_by_role("list", name="Changes").last.get_by_role("listitem")
    model.queue("A wave takes you. [health: -3] [coins: -2]")
    await sailor.turn("I wade out.")
    await expect(changes).to_have_text(
        ["Health 8 → 4 the narrator + rule: The cold", "Coins 12 → 10 the narrator"]
    )
    await expect(state).to_contain_text("Hurt 4 / 10")

    await button(state, "Chapel").click()
    await expect(state.get_by_role("group", name="Chapel")).to_contain_text("Leads to Fish market")
    await expect(state).not_to_contain_text("Sea cave")
    await button(state, "Go to: Inn").press("Enter")
    await expect(button(state, "Inn")).to_have_attribute("aria-current", "location")
    await expect(button(state, "Inn")).to_be_focused()
    await expect(button(state, "Sea cave")).to_be_visible()
    await expect(changes).to_have_text(["Place Quay → Inn Go to: Inn"])

    await button(state, "rope").click()
    await expect(state.get_by_role("group", name="rope").get_by_role("button")).to_have_count(0)
    await button(state, "Red flare ×3").click()
    await button(state, "Use: Red flare").click()
    await expect(button(state, "Red flare ×2")).to_be_visible()
    await button(state, "Mend the nets").click()
    await expect(changes).to_have_text(["Coins 10 → 12 Mend the nets"])
    await expect(sailor.main.get_by_role("group", name="Buy a drink")).to_contain_text("Ada Marsh")
    await button(state, "Ada Marsh").click()
    await button(state, "Buy a drink: Ada Marsh").click()
    trust = state.get_by_role("meter", name="Ada Marsh")
    await expect(trust).to_have_attribute("aria-valuetext", "Loyal")
    await sailor.check_access()

    dialog = page.get_by_role("dialog")
    await button(state, "Health").click()
    await expect(dialog.get_by_role("img")).to_have_accessible_name(
        "From 8 to 4. Lowest 4, highest 8."
    )
    await dialog.get_by_role("textbox").fill("plenty")
    await button(dialog, "Save").click()
    await expect(dialog.get_by_role("alert")).to_contain_text('"plenty" is not a number')
    await sailor.check_access()
    await dialog.get_by_role("textbox").fill("99")
    await dialog.get_by_role("textbox").press("Enter")
    await expect(dialog.get_by_role("status")).to_contain_text("made it 10")
    await expect(dialog.get_by_role("listitem")).to_have_text(
        [
            "Turn 1 4 → 10 you",
            "Turn 1 5 → 4 rule: The cold",
            "Turn 1 8 → 5 the narrator",
            "Opening 8 the beginning",
        ]
    )
    await page.keyboard.press("Escape")
    await expect(button(state, "Health")).to_be_focused()

    for name, option in (("Weather", "gale"), ("Wanted", "yes")):
        await button(state, name).click()
        await dialog.get_by_role("combobox").select_option(label=option)
        await button(dialog, "Save").click()
        await expect(dialog.get_by_role("status")).to_have_text("Saved.")
        await page.keyboard.press("Escape")
        await expect(state).to_contain_text(name + option)
    await button(state, "Rumours").click()
    await dialog.get_by_label("Add to Rumours").fill("<b>A wreck</b>")
    await button(dialog, "Add").click()
    await expect(dialog.get_by_role("status")).to_have_text("Saved.")
    await button(dialog, "Remove The light was out").click()
    await expect(state).to_contain_text("Rumours<b>A wreck</b>")
    await page.keyboard.press("Escape")
    await button(state, "History").click()
    await dialog.get_by_role("textbox").fill("-4")
    await button(dialog, "Save").click()
    await expect(dialog.get_by_role("status")).to_have_text("Saved.")
    await page.keyboard.press("Escape")
    await expect(trust).to_have_attribute("aria-valuetext", "Hostile")
    await sailor.button("Undo").click()
    await expect(trust).to_have_attribute("aria-valuetext", "Loyal")
    await expect(state).to_contain_text("Rumours<b>A wreck</b>")
    await button(state, "Coins").click()
    await expect(dialog.get_by_role("listitem")).to_have_count(4)
    await expect(dialog.get_by_role("textbox")).to_have_count(0)


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_phone_shows_the_chief_values_and_keeps_the_rest_in_a_drawer(sailor):
    page = sailor.page
    glance = page.get_by_role("button", name="Show the state")
    drawer = page.get_by_role("dialog", name="State")
    await expect(glance).to_contain_text("HealthWell 8PlaceQuay🪙 Coins12")
    await glance.tap()
    await button(drawer, "Fish market").tap()
    await expect(drawer.get_by_text("It smells of herring.", exact=True)).to_be_in_viewport()
    await expect(button(drawer, "Quay")).to_have_attribute("aria-current", "location")
    await button(drawer, "Go to: Fish market").tap()
    await expect(button(drawer, "Fish market")).to_have_attribute("aria-current", "location")
    await sailor.check_access()

    await button(drawer, "Place").tap()
    history = page.get_by_role("dialog", name="Place")
    await expect(history).to_contain_text("Quay → Fish market")
    await sailor.check_access()
    await button(history, "Close").tap()

    await button(drawer, "Red flare ×3").tap()
    await button(drawer, "Use: Red flare").tap()
    await expect(drawer).to_be_hidden()
    await expect(sailor.story.get_by_text("The sky turns red.")).to_be_in_viewport()
    await expect(glance).to_contain_text("Fish market")
    await expect(sailor.story).to_contain_text("Place Quay → Fish market")

    await button(sailor.main, "Go to").tap()
    await expect(page.get_by_role("menu", name="Go to")).to_be_in_viewport(ratio=1)
    await sailor.check_access()
    await page.get_by_role("menuitem", name="Inn").tap()
    await expect(sailor.story).to_contain_text("Place Fish market → Inn")
