"""Opens each Yumina world in a folder in Chromium, and works its interface as a player would.

Usage: python .ci/yumina_interfaces.py FOLDER [SCREENSHOTS]
"""

# Like the tests, it needs no annotations.
# ruff: noqa: ANN001, ANN201, ANN202

import asyncio
import json
import re
import sys
import tempfile
from pathlib import Path

from playwright.async_api import expect

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.app_server import AppServer
from support.browser import DESKTOP, PHONE, Player, chromium
from support.interfaces import holds
from support.model_server import ModelServer

expect.set_options(timeout=30_000)


async def press(frame, words):
    await frame.get_by_role("button", name=re.compile(words)).first.click()


async def switch_greeting(frame, model):
    await press(frame, "Dark Cave")
    await holds(frame, "story.messages[0].activeSwipeIndex === 1")
    await frame.locator(".theirs input").fill("No one may lie.")
    await press(frame, "Apply")
    await holds(frame, "story.variables.current_route === 'dark'")
    await expect(frame.get_by_role("log")).to_contain_text("No one may lie.")


async def buy_a_potion(frame, model):
    await press(frame, "^20")
    await holds(frame, "story.variables.gold === 80 && story.variables.inventory.length === 1")


async def create_a_character(frame, model):
    await frame.locator(".theirs input").fill("Ysolde")
    await press(frame, "🔮")
    await frame.locator(".theirs button").last.click()
    await holds(frame, "story.messages[0].content.includes('Ysolde')")


async def use_an_item(frame, model):
    before = await frame.evaluate("story.variables.hp")
    await frame.locator(".theirs button").first.click()
    await holds(frame, f"story.variables.hp > {before}")
    await frame.locator(".theirs button").last.click()
    await holds(frame, "story.variables.equipped_weapon")


async def pass_the_day(frame, model):
    before = await frame.evaluate("story.variables.time_period")
    for _ in range(4):
        await frame.evaluate("story.sendMessage('I wait.')")
    now = await frame.evaluate("story.variables.time_period")
    assert now != before
    await expect(frame.locator(".theirs").last).to_contain_text(now)


async def make_a_choice(frame, model):
    model.queue("*The bell rings.*\n\nA) Run\n\nB) Hide\n\n[show_choices: set true]")
    await frame.evaluate("story.sendMessage('I listen.')")
    await press(frame, "^Hide$")
    await holds(frame, "story.messages.at(-2).content === 'Hide'")


async def change_the_mood(frame, model):
    await frame.locator(".theirs button").last.click()
    await holds(frame, "story.variables.current_mode === 'horror'")


# By the number in the file's name. Any other world is only opened and spoken to.
PLAYS = {
    "1": switch_greeting,
    "3": buy_a_potion,
    "4": create_a_character,
    "7": use_an_item,
    "9": pass_the_day,
    "10": make_a_choice,
    "11": change_the_mood,
}


async def visit(browser, app, model, file, size, pictures):
    player = await Player.enter(browser, **{"desktop": DESKTOP, "phone": PHONE}[size])
    name = json.loads(file.read_bytes())["name"]

    async def look(moment):
        if pictures:
            path = pictures / f"{file.stem}-{size}-{moment}.png"
            await player.page.screenshot(path=path, animations="disabled")

    frame = await player.begin_framed(app.url, re.escape(name))
    await expect(frame.locator(".theirs").first).to_be_visible()
    await look("opening")
    number = re.search(r"\d+", file.stem)
    if play := PLAYS.get(number[0] if number else ""):
        await play(frame, model)
    await look("pressed")
    await holds(frame, "!story.isStreaming && story.messages.at(-1).role !== 'user'")
    model.queue("The wind turns, and **something** answers.\n\nThen all is still.")
    await frame.get_by_role("textbox", name="Your words").fill("I look around.")
    await frame.get_by_role("button", name="Send", exact=True).click()
    # In two steps, so that a failure tells words that were not sent from a reply that went astray.
    await holds(frame, "story.messages.some(({ content }) => content === 'I look around.')")
    await holds(frame, "story.messages.at(-1).content.endsWith('Then all is still.')")
    await look("played")
    # One sample names pictures that were never published with it.
    player.excuse(r"\.(png|jpg)|404")
    assert player.errors == []
    await player.page.context.close()


async def main(folder, pictures=None):
    files = sorted(folder.glob("*.json"))
    assert files, f"There are no worlds in {folder}."
    with (
        tempfile.TemporaryDirectory() as data,
        ModelServer(default="Time passes.") as model,
        AppServer(data, *files, "--base-url", model.base_url, "--model", "test") as app,
    ):
        async with chromium(whole=True) as browser:
            for file in files:
                for size in ("desktop", "phone"):
                    await visit(browser, app, model, file, size, pictures)
                print(f"ok {file.name}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*map(Path, sys.argv[1:])))
