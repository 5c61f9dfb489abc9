"""The studio's editor: a world made, changed, tested and played in the browser."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.model_server import Reply

PASTED = """Here is your world:

```yaml
format: 1
name: The Well
greetings: The rope is wet.
variables:
  depth: 3
  ghost: {start: awake, player: hidden}
actions: {climb: Climb down}
rules:
  climb:
    when: action climb
    then:
      - dept += 1
```

Enjoy!"""


class Editor:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.parts = self.page.get_by_role("navigation", name="Parts")
        self.source = self.page.get_by_role("textbox", name="world.yaml")
        self.problems = self.page.get_by_role("region", name="Problems")
        self.standing = self.page.get_by_role("banner").get_by_role("status")
        self.dialog = self.page.get_by_role("dialog")

    async def open(self, part):
        await self.parts.get_by_role("button", name=part).click()

    async def choose(self, item):
        await self.page.get_by_role("banner").get_by_role("button", name="More").click()
        await self.page.get_by_role("menuitem", name=item).click()

    async def complete(self, typed, offer):
        await self.page.keyboard.type(typed)
        await self.page.get_by_role("option", name=offer, exact=True).click()


async def test_a_world_is_made_edited_and_played(player, app, model, tmp_path):
    page, keys, editor = player.page, player.page.keyboard, Editor(player)
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.goto(app.url)
    await page.get_by_role("link", name="Studio").click()
    await page.get_by_role("button", name="Start from an example").click()
    await player.check_access()
    await page.get_by_label("The world's name").fill("The Oven")
    await keys.press("Enter")
    await expect(editor.standing).to_have_text("Saved")
    file = tmp_path / "worlds" / "the-oven" / "world.yaml"

    await player.button("Playtest").click()
    trial = page.get_by_role("complementary", name="Playtest")
    await expect(trial).to_contain_text("four in the morning")
    await editor.open("Greetings")
    await page.get_by_role("button", name="It is four in the morning").click()
    await page.get_by_label("Text", exact=True).fill("Clue: the oven is cold, {{user}}.")
    await expect(trial).to_contain_text("Clue: the oven is cold")

    # The story's shortcuts, `?` and `/`, are only letters here.
    await player.button("Source").click()
    await expect(editor.source).to_be_focused()
    await keys.press("Control+End")
    await keys.type("  calm: trusty >= 0  # or not?/")
    await expect(editor.source.locator(".cm-lintRange-error")).to_contain_text("calm")
    await expect(trial).to_contain_text("last sound version")
    await player.button("Copy problems").click()
    await expect(player.button("Copied")).to_be_visible()
    assert re.search(
        r"world.yaml:\d+.*trusty", await page.evaluate("navigator.clipboard.readText()")
    )
    await player.check_access()
    await keys.press("Control+s")
    await player.button("Keep editing").click()
    await editor.problems.get_by_role("button", name="trusty").click()
    await expect(editor.source).to_be_focused()
    await keys.press("Shift+End")
    await editor.complete("calm: tru", "trust")
    await keys.type(" >= 0\n")
    await keys.press("Backspace")
    await editor.complete("char", "character")
    await keys.type("Ember\n")
    await expect(editor.problems).to_have_text("No problems")
    await keys.press("Escape")
    await keys.press("Tab")
    await expect(editor.source).not_to_be_focused()

    await player.button("Offer a bun").click()
    await expect(trial).to_contain_text("like a duchess")
    model.queue(Reply("It purrs. [trust: +1]"))
    await player.turn("I wait")
    await player.button("Inspector").click()
    await expect(trial.get_by_role("tabpanel")).to_contain_text("Entries narrator")

    await player.button("Add a file").click()
    await editor.dialog.get_by_label("Name").fill("quiet")
    await player.button("Create").click()
    await page.get_by_role("textbox", name="tests/quiet.yaml").click()
    await keys.press("Control+End")
    await keys.insert_text("      state: {buns: 9}\n")
    await player.button("Tests").click()
    await player.button("Run the playtests").click()
    await expect(trial).to_contain_text("1 of 2 passed")
    await expect(trial.locator(".trial-miss")).to_contain_text(re.compile("Step 1.*buns.*9"))
    await player.button("Delete this file").click()
    await player.button("Undo").first.click()
    await expect(editor.parts).to_contain_text("tests/quiet.yaml")

    file.write_text(file.read_text("utf-8") + "character: Cinder\n", "utf-8")
    await keys.press("Control+s")
    await expect(editor.dialog.locator("del")).to_contain_text(["character: Cinder"])
    await player.check_access()
    await player.button("Keep mine").click()
    await expect(editor.standing).to_have_text("Saved")
    saved = file.read_text("utf-8")
    assert saved.endswith("  calm: trust >= 0\ncharacter: Ember\n")
    assert "# Entries are what the narrator is told." in saved

    await player.button("History").click()
    await page.get_by_role("button", name="Changed outside the studio").click()
    await player.button("Restore").click()
    await expect(editor.standing).to_have_text("Unsaved changes")
    await expect(editor.parts).not_to_contain_text("quiet")
    await player.check_access()
    await editor.choose("Discard unsaved changes")
    await expect(editor.standing).to_have_text("Saved")

    await player.button("Play").click()
    await page.get_by_label("Your name").fill("Ines")
    await player.button("Begin").click()
    await expect(player.story).to_contain_text("Clue: the oven is cold, Ines.")
    # The playtest may ask for a draft that typing has just broken.
    player.excuse("409")


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_pasted_yaml_is_mended_and_tried_on_a_phone_with_no_model(player, new_app):
    page, editor = player.page, Editor(player)
    await page.goto(new_app.url)
    await page.get_by_role("link", name="Studio").tap()
    await page.get_by_role("button", name="Paste YAML").tap()
    await page.get_by_label("The world's YAML").fill(PASTED)
    await player.button("Create").tap()
    await expect(editor.parts.get_by_role("button", name="Rules")).to_have_accessible_name(
        re.compile("1 problem")
    )

    await editor.choose("Paste YAML")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download WORLD_SPEC.md").tap()
    assert (await download.value).suggested_filename == "WORLD_SPEC.md"
    await page.get_by_label("The world's YAML").fill(PASTED.replace("dept +", "depth +"))
    await player.button("Show the changes").tap()
    await expect(editor.dialog.locator("ins")).to_have_text(["- depth += 1"])
    await player.button("Replace world.yaml").tap()

    await player.button("Playtest").tap()
    await expect(page.get_by_text("Replies need a model")).to_be_visible()
    await player.button("Climb down").tap()
    await player.check_access()
    await player.button("State").tap()
    await expect(page.locator(".trial-values li")).to_have_text(
        ["depth4", "ghosthidden from the playerawake"]
    )

    await page.get_by_role("link", name="Back to the studio").tap()
    await expect(page.get_by_role("link", name="the-well")).to_contain_text("Unsaved changes")
    await page.get_by_role("link", name="The Sanatorium").tap()
    await player.button("Edit").tap()
    await expect(page.get_by_role("note")).to_contain_text("editing a copy")
