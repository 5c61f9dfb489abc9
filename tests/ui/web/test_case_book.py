"""The bundled mystery, played through its own interface."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.model_server import Reply


class Purser:
    def __init__(self, player, frame):
        self.player, self.frame = player, frame
        self.story = frame.get_by_role("log", name="Story")
        self.page = frame.locator(".page")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=re.compile(f"^{name}"))

    async def turn_to(self, page):
        await self.button(page, self.frame.get_by_role("navigation")).click()

    async def reads(self, words):
        await expect(self.story.get_by_text(words)).to_be_in_viewport()
        await expect(self.story).to_be_visible()

    async def compare(self, *pair):
        for clue in pair:
            await self.button(clue).click()
        await self.button("Compare").click()

    async def answer(self, choice, button):
        await self.page.get_by_role("radio", name=choice).check()
        await self.button(button).click()

    async def check_access(self):
        await self.player.check_access(self.frame)


@pytest.fixture
async def purser(player, app):
    return Purser(player, await player.begin_framed(app.url, "The Weight of the Evidence", "Ines"))


async def test_the_case_is_solved_in_the_case_book(purser, player, model):
    await purser.check_access()
    for place, words in {"Bridge": "violet", "Galley": "nine eclairs", "Hold": "hoists"}.items():
        await purser.button(place).click()
        await purser.reads(words)

    await purser.turn_to("Suspects")
    await purser.button("Quill").click()
    await purser.button("Take a statement").press("Enter")
    await purser.reads("hot water")
    await expect(purser.button("Talk to Dr Quill")).to_be_focused()
    await expect(purser.story.locator("img[src$='quill.svg']")).to_have_js_property(
        "naturalWidth", 240
    )
    await purser.button("Telegram").click()
    await purser.reads("give up butter")
    await purser.button("Empty phial").click()
    await expect(purser.page.locator("del")).to_contain_text("bag locked")
    await purser.check_access()

    model.queue(Reply("She sighs."))
    composer = purser.frame.get_by_role("textbox", name="Your words")
    await composer.fill("Compare the chart with the barograph.")
    await composer.press("Enter")
    await expect(purser.story).to_contain_text("She sighs.")

    await player.page.emulate_media(color_scheme="dark")
    await expect(purser.frame.locator(".case")).to_have_attribute("data-night", "true")
    await purser.turn_to("Evidence")
    await purser.compare("Twenty kilos short", "Passenger list")
    await purser.reads("Why 120?")
    await expect(purser.frame.locator("time")).to_have_text("8:30")
    await purser.check_access()

    await purser.turn_to("Accuse")
    await purser.answer("Miss Merridew", "Accuse")
    await purser.answer("In the swan", "Tell the Captain")
    await expect(purser.page.get_by_role("group", name="Give your proof")).to_be_focused()
    await purser.check_access()
    await purser.answer("Wrong figure", "Rest your case")
    await purser.button("Hand her over").click()
    await expect(purser.frame.get_by_role("alert")).to_contain_text("Full Weight")
    await expect(purser.page.locator(".tally dd")).to_have_text(["8", "2", "1 of 5", "210"])
    await purser.check_access()


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_phone_turns_between_book_and_story_and_plain_chat_carries_on(purser, player):
    await expect(purser.page).to_be_hidden()
    await purser.turn_to("Ship")
    await expect(purser.story).to_be_hidden()
    await purser.check_access()
    await purser.button("Saloon").tap()
    await purser.reads("Six champagne glasses")
    await purser.turn_to("Suspects")
    await purser.button("Bellandi").tap()
    await purser.button("Take a statement").tap()
    await purser.reads("two scarves")
    await purser.check_access()
    assert await purser.frame.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await player.button("Plain chat").click()
    for action, choice in {"Use a clue": "Cracked glass", "Show it to": "Bellandi"}.items():
        await player.main.get_by_role("button", name=action).click()
        await player.page.get_by_role("menuitem", name=choice).click()
    await expect(player.story).to_contain_text("a C like a spear")
