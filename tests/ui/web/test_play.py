import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE, Player
from support.model_server import Hold, Reply, delta

LONG = "".join(f"Wave {n} breaks on the rocks.\n\n" for n in range(40))


async def test_a_reply_streams_moves_a_bar_fires_a_rule_and_sounds(keeper, model):
    hold = Hold()
    model.queue(Reply("You **rest** a while. [heal", hold, "th: +20] Dawn is far off."))
    bar = keeper.state.get_by_role("meter", name="Health")
    fill = bar.locator(".fill").last
    await expect(keeper.story).to_contain_text("The lamp gutters, Ines.")
    await expect(bar).to_have_attribute("aria-valuenow", "45")

    await keeper.say("I rest.")
    await expect(keeper.main.locator(".writing")).to_have_text("You rest a while.")
    await expect(keeper.main.locator("strong")).to_have_text("rest")
    assert await keeper.page.evaluate("heard") == []
    hold.release()

    await expect(keeper.story).to_contain_text("You rest a while. Dawn is far off.")
    await expect(keeper.story.get_by_role("listitem")).to_have_text("Health 45 → 65 the narrator")
    await expect(keeper.story.get_by_role("note")).to_have_text("You feel stronger.")
    await expect(bar).to_have_attribute("aria-valuenow", "65")
    await keeper.page.wait_for_function(
        "fill => Math.abs(fill.offsetWidth / fill.parentNode.offsetWidth - 0.65) < 0.01",
        arg=await fill.element_handle(),
    )
    await keeper.until("window.sounded ||= audible()")
    assert [sound["loop"] for sound in await keeper.page.evaluate("heard")] == [False]


async def test_greetings_and_replies_can_be_swiped(keeper, model):
    model.queue("First. [health: -5]", "Second. [health: -10]", "Third.")
    health = keeper.state.get_by_role("meter")
    await keeper.button("Next version").click()
    await expect(keeper.story).to_contain_text("The lamp is out.")
    await expect(keeper.button("Next version")).to_be_focused()

    await keeper.turn("I climb.")
    await keeper.button("Regenerate").click()
    await expect(keeper.story).to_contain_text(re.compile("Second.*2/2", re.S))
    await expect(health).to_have_attribute("aria-valuenow", "35")

    await keeper.button("Previous version").click()
    await expect(keeper.story).to_contain_text(re.compile("First.*1/2", re.S))
    await expect(health).to_have_attribute("aria-valuenow", "40")

    await keeper.button("Next version").click()
    await expect(keeper.story).to_contain_text("2/2")
    await keeper.button("Next version").click()
    await expect(keeper.story).to_contain_text(re.compile("Third.*3/3", re.S))
    await expect(keeper.story).not_to_contain_text("Second")


async def test_a_reply_can_be_stopped_continued_edited_and_undone(keeper, model):
    model.queue(Reply("You slip. [health: -5] The stairs ", Hold()), " are wet.")
    reply = keeper.story.locator(".turn .prose")
    await keeper.say("I run.")
    await expect(keeper.main).to_contain_text("The stairs")
    await keeper.button("Stop").click()
    await expect(keeper.story).to_contain_text("Stopped")

    await keeper.button("Continue").click()
    await expect(reply).to_have_text("You slip. The stairs are wet.")

    await keeper.button("Edit").click()
    await keeper.page.get_by_label("The narrator's words").fill("You fall.")
    await keeper.button("Save").click()
    await expect(reply).to_have_text("You fall.")
    await expect(keeper.story).to_contain_text("Health 45 → 40")

    await keeper.button("Undo").click()
    await expect(reply).to_have_count(0)
    await expect(keeper.composer).to_have_value("I run.")
    await expect(keeper.state.get_by_role("meter")).to_have_attribute("aria-valuenow", "45")


async def test_undo_leaves_a_new_draft_alone(keeper, model):
    model.queue("Nothing.")
    await keeper.turn("I wait.")
    await keeper.composer.fill("Half a thought")
    await keeper.button("Undo").click()
    await expect(keeper.story).not_to_contain_text("I wait.")
    await expect(keeper.composer).to_have_value("Half a thought")


async def test_actions_choices_and_the_turn_that_an_action_asks_for(keeper, model):
    model.queue("A gull answers.")
    await keeper.button("Trim the wick").dblclick()
    await expect(keeper.story.locator("em")).to_have_text("tall")
    await expect(keeper.story.get_by_role("listitem")).to_have_text(
        ["Bag + wick Bag − matches Trim the wick"]
    )

    await keeper.page.get_by_role("group", name="Go to").get_by_text("Kitchen").click()
    await expect(keeper.story).to_contain_text("Room Stairs → Kitchen")

    await keeper.button("Shout").click()
    await expect(keeper.story).to_contain_text("A gull answers.")
    await expect(keeper.story.locator(".said")).to_have_count(0)
    await keeper.button("Undo").click()
    await expect(keeper.story.locator(".deed")).to_contain_text(["Trim the wick", "Go to"])
    await expect(keeper.story).not_to_contain_text("Shout")
    await expect(keeper.composer).to_be_empty()


async def test_an_early_passage_comes_before_the_thinking_and_the_reply(keeper, model):
    hold = Hold()
    model.queue(Reply(delta(reasoning_content="Hmm."), hold, "Amen."))
    await keeper.say("I pray.")
    await expect(keeper.main).to_contain_text(re.compile("I pray.*The wind drops.*Thinking", re.S))
    hold.release()
    await expect(keeper.story.locator(".turn .prose")).to_have_text(["The wind drops.", "Amen."])
    await expect(keeper.main).not_to_contain_text("Thinking")


async def test_an_ending_offers_undo_and_a_new_start(player, app):
    await player.begin_from_library(app.url, "The Lighthouse", name="Ines")
    ending = player.page.get_by_role("region", name="The End")
    await player.button("Jump").click()
    await expect(ending).to_contain_text("The sea takes you.")
    await expect(player.composer).to_be_hidden()
    await player.button("Undo").click()
    await expect(player.composer).to_be_visible()

    await player.button("Jump").click()
    await player.button("Start again").click()
    await player.button("Begin").click()
    await expect(player.story).to_contain_text("The lamp gutters, Ines.")
    await expect(ending).to_be_hidden()


async def test_enter_sends_but_not_with_shift_or_inside_an_input_method(keeper, model):
    model.queue("Understood.")
    keyboard = keeper.page.keyboard
    await keeper.composer.fill("One")
    await keyboard.press("Shift+Enter")
    devtools = await keeper.page.context.new_cdp_session(keeper.page)
    await devtools.send(
        "Input.imeSetComposition", {"text": "とうだい", "selectionStart": 4, "selectionEnd": 4}
    )
    await devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    await devtools.send("Input.insertText", {"text": "灯台"})
    await expect(keeper.composer).to_have_value("One\n灯台")

    await keeper.page.reload()
    await expect(keeper.composer).to_have_value("One\n灯台")
    await keeper.composer.press("Enter")
    await expect(keeper.story).to_contain_text("Understood.")
    await expect(keeper.composer).to_be_empty()
    assert "One\n灯台" in model.requests[0].messages[-1]["content"]


async def test_scrolling_follows_the_stream_until_the_reader_scrolls_up(keeper, model):
    first, second = Hold(), Hold()
    model.queue(Reply(LONG, first, "A pause.\n\n", second, "Calm at last."))
    await keeper.say("I watch.")
    await expect(keeper.page.get_by_text("Wave 39 ")).to_be_in_viewport()

    await keeper.main.hover()
    await keeper.page.mouse.wheel(0, -100_000)
    await expect(keeper.page.get_by_text("The lamp gutters")).to_be_in_viewport()
    first.release()
    await expect(keeper.main).to_contain_text("A pause.")
    await keeper.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    await expect(keeper.page.get_by_text("The lamp gutters")).to_be_in_viewport()

    await keeper.button("Go to the latest").click()
    second.release()
    await expect(keeper.story.get_by_text("Calm at last.")).to_be_in_viewport()
    await expect(keeper.button("Jump")).to_be_in_viewport()


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_phone_shows_the_bars_and_keeps_the_rest_in_a_drawer(keeper, model):
    model.queue(f"{'x' * 300} [health: -5]")
    glance = keeper.page.get_by_role("button", name="Show the state")
    await keeper.turn("y" * 300)
    await expect(keeper.state).to_be_hidden()
    await expect(glance).to_contain_text("40")
    assert await keeper.main.evaluate("main => main.scrollWidth") <= PHONE["viewport"]["width"]

    await glance.tap()
    await expect(keeper.page.get_by_role("dialog", name="State")).to_contain_text("matches")
    await keeper.button("Close").tap()
    await expect(keeper.page.get_by_role("dialog")).to_be_hidden()


async def test_a_second_tab_stays_in_step(keeper, model):
    model.queue(Reply("Both see ", hold := Hold(), "this."))
    other = Player(await keeper.page.context.new_page())
    await other.page.goto(keeper.page.url)
    await keeper.say("I wave.")
    await expect(other.main.locator(".writing")).to_have_text("Both see")
    hold.release()
    await expect(other.story).to_contain_text("Both see this.")

    await other.button("Undo").click()
    await expect(keeper.story).not_to_contain_text("Both see this.")
    await expect(keeper.composer).to_have_value("I wave.")
    assert other.errors == []
