"""The reading screen: long stories, the tools of each message, keys, touch and screen readers."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.long_stories import write_story
from support.model_server import Hold, Refusal, Reply

TURNS = 170
EXCHANGES = [(f"I walk {n}.", f"Mile {n} ends.\n\nThe road goes on.") for n in range(1, TURNS + 1)]
ROAD = "greetings: [The road begins.]"

NOTIFYING = "window.told = []; document.ariaNotify = (text) => told.push(text)"
LIVE_REGION = """
window.told = [];
delete Document.prototype.ariaNotify;
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.ariaLive === "polite") told.push(...[...addedNodes].map((node) => node.textContent));
  }
}).observe(document, { childList: true, subtree: true });
"""

# Scrolls to an edge, waits for the steps that this brings, and says how far the text then moved.
SCROLL = """async (main, up) => {
  const steps = () => [...main.querySelectorAll("[role=log] > .step")];
  const edge = () => steps().at(up ? 0 : -1);
  main.scrollTop = up ? 0 : main.scrollHeight;
  const read = edge();
  const { top } = read.getBoundingClientRect();
  for (const since = Date.now(); edge() === read; await new Promise(requestAnimationFrame)) {
    if (Date.now() - since > 30_000) throw new Error(`Nothing came beyond ${read.textContent}`);
  }
  await new Promise(requestAnimationFrame);
  return { jump: Math.abs(read.getBoundingClientRect().top - top), steps: steps().length };
}"""


async def choose(player, words, item):
    message = player.story.locator(".message", has_text=words)
    await message.hover()
    await message.get_by_role("button", name="More for").click()
    await player.page.get_by_role("menuitem", name=item).click()


async def press_inside_a_composition(box, **keys):
    """As Chromium and Firefox report it, and as Safari does."""
    for how in ({"isComposing": True}, {"keyCode": 229}):
        await box.dispatch_event("keydown", how | keys)


async def test_a_long_story_is_read_a_stretch_at_a_time(player, app, model, tmp_path):
    page, main = player.page, player.main
    await page.add_init_script(NOTIFYING)
    await page.goto(f"{app.url}/#/story={await write_story(tmp_path, ROAD, EXCHANGES)}")
    await expect(page.get_by_text(f"Mile {TURNS} ends.")).to_be_in_viewport()
    await expect(player.story).not_to_contain_text("Mile 100 ")

    async def scroll_through(up):
        edge = main.locator(".edge.earlier" if up else ".edge.later")
        assert await edge.count()
        while await edge.count():
            found = await main.evaluate(SCROLL, up)
            assert found["jump"] < 1.5
            assert found["steps"] <= 120

    await scroll_through(up=True)
    await expect(player.story).to_contain_text("The road begins.")
    await expect(player.button("Regenerate")).to_be_hidden()
    await player.check_access()
    await scroll_through(up=False)
    await expect(player.story).not_to_contain_text("The road begins.")
    assert await page.evaluate("told") == []

    await page.reload()
    await page.route("**/steps?*", lambda route: route.abort(), times=1)
    await expect(player.button("Regenerate")).to_be_visible()
    await page.wait_for_function(
        "main => { main.scrollTop = 0; return main.querySelector('[role=alert]') }",
        arg=await main.element_handle(),
    )
    await player.button("Try again").click()
    player.excuse("ERR_FAILED")
    await expect(page.get_by_role("alert")).to_be_hidden()

    await page.keyboard.press("ControlOrMeta+k")
    await page.get_by_role("search").get_by_role("textbox").fill("begins")
    await page.get_by_role("search").get_by_role("button").click()
    await expect(main.locator("[aria-current]", has_text="The road begins.")).to_be_in_viewport()

    model.queue("A shorter way.")
    await choose(player, "Mile 2 ends.", "Reroll from here")
    await player.button("Reroll").click()
    await expect(player.story.locator(".turn .prose").last).to_have_text("A shorter way.")
    await player.button("Go back").click()
    await expect(player.story.get_by_text(f"Mile {TURNS} ends.")).to_be_in_viewport()
    await expect(player.button("Regenerate")).to_be_in_viewport()


async def test_an_interface_gets_every_message_of_a_long_story(player, app, tmp_path):
    world = f"""
        {ROAD}
        ui:
          entry: index.tsx
          files:
            index.tsx: |
              export default ({{ messages, greetingContent }}) => (
                <Chat><h2>{{messages.length}}: {{greetingContent}}</h2></Chat>
              );
    """
    await player.page.goto(f"{app.url}/#/story={await write_story(tmp_path, world, EXCHANGES)}")
    frame = await player.frame()
    await expect(frame.get_by_role("heading")).to_have_text(f"{2 * TURNS + 1}: The road begins.")
    await expect(frame.get_by_text(f"Mile {TURNS} ends.")).to_be_in_viewport()
    assert await frame.locator(".step").count() <= 120


async def test_a_story_is_played_by_keyboard_and_each_reply_is_heard_once(player, app, model):
    page, press = player.page, player.page.keyboard.press
    reply = player.story.locator(".turn .prose").last
    hint = page.get_by_role("textbox", name="Hint for the narrator")
    editor = page.get_by_role("textbox", name="The narrator's words")

    async def heard(*texts):
        await player.until(f"told.length >= {len(texts)}")
        assert await page.evaluate("told.splice(0)") == list(texts)

    await page.add_init_script(LIVE_REGION)
    await player.begin(app.url, "The Lighthouse")
    await player.button("Opening 2").click()
    await heard("Version 2 of 2\nThe lamp is out.")
    await press("?")
    await expect(page.get_by_role("dialog")).to_contain_text("Stop the reply")
    await player.check_access()
    await press("Escape")
    await expect(page.get_by_role("dialog")).to_be_hidden()

    model.queue(Reply("The **stairs** ", Hold()), " creak.")
    await press("/")
    await page.keyboard.type("I climb.")
    await press_inside_a_composition(player.composer, key="Enter")
    await expect(player.composer).to_have_value("I climb.")
    await press("Enter")
    await expect(player.main.locator(".writing")).to_have_text("The stairs")
    await heard()
    await press("Escape")
    await heard("The stairs")
    await expect(player.main.locator(".cost")).to_contain_text(re.compile(r"≈\d+ tokens in"))
    await press("Alt+Enter")
    await heard("creak.")

    counts = {"prompt_tokens": 1200, "completion_tokens": 34}
    usage = counts | {"prompt_tokens_details": {"cached_tokens": 900}}
    model.queue(Refusal(400, "Not now"), Reply("You fall. [health: -5]", usage=usage))
    await expect(player.button("Regenerate")).to_be_enabled()
    await press("Control+Shift+Enter")
    await hint.fill("Make it hurt")
    await press_inside_a_composition(hint, key="Enter")
    await press_inside_a_composition(hint, key="Escape")
    await player.check_access()
    await hint.press("Enter")
    await player.button("Try again").click()
    await heard("You fall.\nHealth 45 → 40")
    assert ["Make it hurt" in str(asked.messages) for asked in model.requests[-2:]] == [True, True]
    await expect(player.main.locator(".cost")).to_have_text(
        re.compile(r"^1,200 tokens in · 75% cached · 34 out · [\d.]+ s$")
    )

    await player.composer.press("ArrowLeft")
    await heard("Version 2 of 3")
    await press("ArrowRight")
    await heard("Version 3 of 3")
    await press("ArrowUp")
    await editor.fill("You trip.")
    await press_inside_a_composition(editor, key="Enter", ctrlKey=True)
    await editor.fill("You stumble.")
    await press("Control+Enter")
    await expect(reply).to_have_text("You stumble.")
    await expect(player.composer).to_be_focused()
    await press("Alt+ArrowUp")
    await expect(player.composer).to_have_value("I climb.")
    await press("ArrowLeft")
    await page.keyboard.type("?")
    await expect(player.composer).to_have_value("I climb?.")


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_finger_swipes_deletes_rewinds_and_plays_on(keeper, model):
    page, replies = keeper.page, keeper.story.locator(".turn .prose")
    devtools = await page.context.new_cdp_session(page)

    async def drag(start, end):
        # A reply is shown a moment before the story is free, and only then follows a finger.
        await expect(keeper.story.locator(".message.swiping")).to_be_visible()
        await replies.last.scroll_into_view_if_needed()
        box = await replies.last.bounding_box()
        for kind, x in [("Start", start), ("Move", (start + end) / 2), ("Move", end), ("End", 0)]:
            points = [{"x": x, "y": box["y"] + box["height"] / 2}] if x else []
            # The finger rests before it lifts. After a fling, Chromium swallows the next tap.
            await asyncio.sleep(0 if x else 0.15)
            await devtools.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )

    async def pick(words, item):
        message = keeper.story.locator(".message", has_text=words)
        await message.get_by_text(words).tap()
        await message.get_by_role("button", name="More for").tap()
        await page.get_by_role("menuitem", name=item).tap()

    model.queue("One. [health: -5]", "Two. [health: -5]", "Another two.")
    await keeper.turn("I climb.")
    await keeper.turn("I climb on.")
    await drag(300, 100)
    await expect(replies).to_have_text(["One.", "Another two."])
    await expect(keeper.story).to_contain_text("2/2")
    await drag(300, 260)
    await drag(100, 300)
    await expect(replies).to_have_text(["One.", "Two."])
    assert len(model.requests) == 3

    await pick("One.", "Delete")
    await expect(replies).to_have_text(["Two."])
    await keeper.button("Go back").tap()
    await expect(replies).to_have_text(["One.", "Two."])

    await replies.first.tap()
    await keeper.story.get_by_role("button", name="More for this passage").nth(1).tap()
    await expect(page.get_by_role("menu")).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("menu")).to_contain_text("tokens in")
    await keeper.check_access()
    await page.get_by_role("menuitem", name="Rewind to here").tap()
    await expect(replies).to_have_text(["One."])
    await pick("I climb.", "Rewind to before this")
    await expect(keeper.composer).to_have_value("I climb.")

    # A tap so soon after the last would count as its double, which actions ignore.
    await keeper.button("Jump").click()
    await expect(keeper.composer).to_be_hidden()
    await keeper.check_access()
    await keeper.button("Play on").tap()
    await expect(keeper.composer).to_be_visible()
    await expect(keeper.story.locator(".deed").first).to_contain_text("Jump")
