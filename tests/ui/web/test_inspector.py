"""The inspector, and saving a world while it is played."""

import asyncio
import json

import pytest
from PIL import Image
from playwright.async_api import expect

from support.browser import PHONE
from support.interfaces import market
from support.model_server import Reply

WORLD = """format: 1
name: The Vault
greetings: "A door of iron. ![door](door.png)"
assets: [door.png]
variables:
  health: {start: 50, min: 0, max: 100, show: bar}
  dread: {start: 1, player: hidden}
entries:
  premise: 🗝 The vault <b>lies</b> under the bank.
  key: {keywords: [key], text: The key is in the clock.}
  ghost: {name: <img src=x>, keywords: [ghost], text: It counts coins.}
actions: {knock: Knock}
audio:
  tracks: {air: {type: ambient, sound: "builtin:clock"}}
  music: [{track: air, if: health > 0}]
rules:
  creep: {when: every turn, then: [dread += 1]}
  panic: {when: every turn, if: health > 0 and dread > 9, then: [health -= 1]}
  knock: {when: action knock, then: [health -= 5]}
"""


@pytest.fixture
def vault(tmp_path):
    (folder := tmp_path / "worlds" / "vault").mkdir(parents=True)
    (folder / "world.yaml").write_text(WORLD, encoding="utf-8")
    Image.new("RGB", (7, 5), "teal").save(folder / "door.png")
    return folder


def save(folder, old, new):
    (folder / "world.yaml").write_text(WORLD.replace(old, new), encoding="utf-8")


async def choose(player, item):
    await player.button("Story tools").click()
    await player.page.get_by_role("menuitem", name=item, exact=True).click()


async def test_the_inspector_follows_play_and_says_why(player, app, model, vault):
    page = player.page
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await player.begin(app.url, "The Vault")
    panel = page.get_by_role("complementary", name="Inspector")
    shown = panel.get_by_role("tabpanel")

    def group(name):
        return shown.get_by_role("group", name=name, exact=True)

    await choose(player, "Inspector")
    await expect(page.get_by_role("dialog")).to_contain_text("secrets")
    await player.button("Cancel").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(panel).to_have_count(0)
    await choose(player, "Inspector")
    await player.button("Open the inspector").click()
    await expect(shown).to_contain_text("No prompt was sent")

    model.queue(Reply("Dust."), Reply("It bites. [health: -70] [mana: +1]"))
    await player.turn("I look")
    await expect(shown).to_contain_text("Nothing is reused")
    await player.turn("I try the key")
    await expect(shown).to_contain_text("the same as in the last prompt")
    await shown.get_by_text("premise").click()
    await expect(shown.locator("pre mark").first).to_contain_text("<b>lies</b> under the bank.")
    # It says so only for a moment.
    await asyncio.gather(player.button("Copied").wait_for(), player.button("Copy as JSON").click())
    copied = await page.evaluate("navigator.clipboard.readText()")
    assert json.loads(copied) == model.requests[-1].messages
    await player.check_access()

    await panel.get_by_role("tab", name="Prompt").press("ArrowRight")
    await expect(group("Sent")).to_contain_text("Found key.")
    await expect(group("Left out")).to_contain_text("<img src=x>")
    await page.keyboard.press("ArrowRight")
    await expect(group("Applied")).to_contain_text("health: 50 → 0, held by")
    await expect(group("Refused")).to_contain_text("[mana: +1]")
    await expect(group("The reply as it came")).to_contain_text("It bites. [health: -70]")
    await player.button("Previous step").click()
    await expect(group("The reply as it came")).to_contain_text("Dust.")
    await panel.get_by_role("tab", name="Rules").click()
    await expect(group("Fired")).to_contain_text("dread: 1 → 2")
    await expect(group("Did not fire")).to_contain_text("dread > 9")
    await expect(group("Did not fire")).not_to_contain_text("health > 0")
    await player.check_access()

    await player.button("Knock").click()
    await expect(player.story.locator(".step.action")).to_be_visible()
    await expect(panel).to_contain_text("Turn 1 I look")
    await player.button("Follow the latest step").click()
    await expect(group("Fired")).to_contain_text("knock")
    await panel.get_by_role("searchbox").fill("PANI")
    await expect(shown.get_by_role("listitem")).to_have_count(1)
    await page.keyboard.press("Escape")
    await expect(panel).to_have_count(0)


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_message_is_inspected_on_a_phone(player, app, model, vault):
    page = player.page
    await player.begin(app.url, "The Vault")
    model.queue(Reply("Dust."))
    await player.composer.fill("I look")
    await player.button("Send").tap()
    await expect(player.story.locator(".step.turn")).to_contain_text("Dust.")
    await choose(player, "Author's note")
    await page.get_by_role("dialog").get_by_role("textbox").fill("Be brief.")
    await player.button("Save").tap()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await player.story.get_by_text("Dust.").tap()
    await player.story.locator("[aria-haspopup=menu]").last.tap()
    await page.get_by_role("menuitem", name="Inspect").tap()
    await player.button("Open the inspector").tap()
    drawer = page.get_by_role("dialog", name="Inspector")
    await expect(drawer.get_by_role("note")).to_contain_text("may differ from what happened")
    await player.check_access()
    await player.button("Close").tap()
    await choose(player, "Inspector")
    await expect(drawer).to_contain_text("Turn 1")


async def test_saving_reloads_the_world_and_a_broken_save_says_why(player, app, model, vault):
    page = player.page
    await player.begin(app.url, "The Vault")
    model.queue(Reply("Dust. [health: +10]"))
    await player.turn("I look")
    await player.until("heard.length == 1")

    save(vault, "max: 100", "maks: 100")
    alert = page.get_by_role("alert")
    await expect(alert).to_contain_text("world.yaml:6")
    await expect(alert).to_contain_text("The settings are")
    await player.check_access()
    Image.new("RGB", (9, 5), "red").save(vault / "door.png")
    save(vault, "max: 100", "max: 55")
    await expect(page.get_by_text("The world was reloaded.")).to_be_visible()
    await expect(alert).to_have_count(0)
    await expect(player.state).to_contain_text("55")
    await expect(player.story).to_contain_text("Dust.")
    await player.until("document.querySelector('main img')?.naturalWidth == 9")
    assert await page.evaluate("heard.length") == 1
    save(vault, "builtin:clock", "builtin:rain")
    await player.until("heard.length == 2 && heard[0].seconds != heard[1].seconds")


async def test_an_interface_is_refreshed_and_a_changed_world_is_offered_once(player, app, tmp_path):
    page, folder = player.page, tmp_path / "worlds" / "market"
    screen = "export default () => <p>WORD<img alt='' src='ui/sign.png' /></p>;"
    market(tmp_path, screen.replace("WORD", "First"))
    await player.begin_framed(app.url, "Market")
    inside = page.frame_locator("iframe")
    await expect(inside.get_by_text("First")).to_be_visible()
    Image.new("RGB", (9, 5), "red").save(folder / "ui" / "sign.png")
    await expect(inside.locator("img")).to_have_js_property("naturalWidth", 9)
    (folder / "ui" / "index.tsx").write_text("export default () => { throw new Error('Oops'); };")
    await expect(page.get_by_text("Oops")).to_be_visible()
    player.excuse("Oops")
    (folder / "ui" / "index.tsx").write_text(screen.replace("WORD", "Second"))
    await expect(inside.get_by_text("Second")).to_be_visible()

    unopened = await page.request.post(f"{app.url}/api/stories", data={"world": "market"})
    (folder / "ui" / "index.tsx").write_text(screen.replace("WORD", "Third"))
    await expect(inside.get_by_text("Third")).to_be_visible()
    await page.goto(f"{page.url.rpartition('=')[0]}={(await unopened.json())['id']}")
    offer = page.get_by_text("This story's world has changed.")
    await expect(offer).to_be_visible()
    await expect(inside.get_by_text("Second")).to_be_visible()
    await page.reload()
    await player.button("Story tools").click()
    update = page.get_by_role("menuitem", name="Update the world")
    await expect(update).to_be_visible()
    await expect(offer).to_have_count(0)
    await update.click()
    await expect(inside.get_by_text("Third")).to_be_visible()
