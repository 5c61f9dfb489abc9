"""Whatever breaks, the player is told and loses no words."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.model_server import Hold, ModelServer, Refusal, Reply

LOST = "Connection lost"


class Wire:
    """Stands between the page and its socket. It loses the messages that `loses` picks."""

    def __init__(self):
        self.loses = lambda message: False
        self.down = False
        self.sent = []

    def join(self, page_end):
        if self.down:
            return page_end.close()
        self.ends = page_end, (server_end := page_end.connect_to_server())

        def carry(to, text):
            message = json.loads(text)
            if to is server_end:
                self.sent.append(message)
            if not self.loses(message):
                to.send(text)

        page_end.on_message(lambda text: carry(server_end, text))
        server_end.on_message(lambda text: carry(page_end, text))
        return None

    async def cut(self):
        self.down = True
        for end in self.ends:
            await end.close()


@pytest.fixture
async def wire(player, app):
    wire = Wire()
    await player.page.route_web_socket("**/socket", wire.join)
    await player.begin(app.url, "The Lighthouse")
    return wire


async def test_a_socket_dropped_mid_reply_comes_back_to_the_whole_reply(player, wire, model):
    hold = Hold()
    model.queue(Reply("The door ", hold, "gives way. [health: -5]"))
    await player.say("I push.")
    await expect(player.main).to_contain_text("The door")
    await wire.cut()
    await expect(player.page.get_by_text(LOST)).to_be_visible()

    hold.release()
    wire.down = False
    await expect(player.story.locator(".turn .prose")).to_have_text("The door gives way.")
    await expect(player.page.get_by_text(LOST)).to_be_hidden()
    assert len(model.requests) == 1


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_a_phone_locked_mid_reply_comes_back_to_the_whole_reply(player, wire, model):
    show = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    await player.page.evaluate("window.told = []; document.ariaNotify = (t) => told.push(t); null")
    hold = Hold()
    model.queue(Reply("The door ", hold, "gives way."))
    await player.say("I push.")
    await expect(player.main).to_contain_text("The door")

    # The socket is never closed: it only falls silent.
    finished = asyncio.Event()
    wire.loses = lambda message: (message["type"] == "done" and finished.set()) or True
    await player.page.evaluate(show, True)
    hold.release()
    await finished.wait()
    wire.loses = lambda message: False
    await expect(player.main.locator(".writing")).to_have_text("The door")
    await player.page.evaluate(show, False)
    await expect(player.story.locator(".turn .prose")).to_have_text("The door gives way.")

    await wire.cut()
    await expect(player.page.get_by_text(LOST)).to_be_visible()
    wire.down = False
    await expect(player.page.get_by_text(LOST)).to_be_hidden()
    assert await player.page.evaluate("told") == ["The door gives way."]
    assert len(model.requests) == 1


async def test_words_said_offline_are_kept_through_a_reload_and_then_sent(player, wire, model):
    model.queue("Heard.")
    await wire.cut()
    await player.say("Anyone there?")
    await expect(player.main).to_contain_text("Anyone there?Not sent yet")
    await player.page.reload()
    wire.down = False
    await expect(player.story).to_contain_text("Anyone there?Heard.")


async def test_an_action_whose_receipt_is_lost_is_resent_and_applied_once(player, wire):
    wire.loses = lambda message: message["type"] == "accepted"
    await player.button("Trim the wick").click()
    await expect(player.story).to_contain_text("The flame")
    await wire.cut()
    await expect(player.page.get_by_text(LOST)).to_be_visible()
    wire.down, wire.loses = False, lambda message: False
    await expect(player.page.get_by_text(LOST)).to_be_hidden()

    await player.button("Kitchen").click()
    await expect(player.story.locator(".deed")).to_have_text(
        ["You: Trim the wick", "You: Go to: Kitchen"]
    )
    first, again, _ = wire.sent
    assert first == again


async def test_a_socket_that_dies_without_closing_is_replaced(player, wire, model):
    model.queue("Heard.")
    await player.page.clock.install()
    wire.loses = lambda message: len(wire.sent) == 1 and message["type"] == "say"
    await player.say("Anyone there?")
    await player.page.clock.fast_forward("01:00")
    await expect(player.story).to_contain_text("Anyone there?Heard.")


async def test_a_missed_event_is_noticed_and_mended(player, wire, model):
    model.chunk_size = 100
    model.queue(Reply("One. ", (first := Hold()), "Two. ", (second := Hold()), "Three. ", Hold()))
    await player.say("I count.")
    await expect(player.main).to_contain_text("One.")

    def lose_two(message):
        lost = message["type"] == "append" and "Two" in message["text"]
        if lost:
            second.release()
        return lost

    wire.loses = lose_two
    first.release()
    await expect(player.main.locator(".writing")).to_have_text("One. Two. Three.")


async def test_after_a_crash_mid_reply_the_words_are_answered(keeper, app, model):
    model.queue(Reply("Half a ", Hold()), "A whole reply.")
    await keeper.say("I knock.")
    await expect(keeper.main).to_contain_text("Half a")
    app.stop()
    await expect(keeper.page.get_by_text(LOST)).to_be_visible()
    app.start()

    await expect(keeper.story).to_contain_text("I knock.A whole reply.")
    keeper.excuse("WebSocket connection")


async def test_a_refused_message_returns_to_the_composer(keeper):
    words = "word " * 20_001 + "end"
    await keeper.say(words)
    await expect(keeper.page.get_by_role("status")).to_contain_text("100,000 characters")
    assert await keeper.composer.input_value() == words


async def test_after_a_failure_the_words_can_be_changed_or_sent_again(keeper, model):
    model.key = "another"
    alert = keeper.page.get_by_role("alert")
    await keeper.say("I clmb.")
    await expect(alert).to_contain_text("needs a key")
    await expect(alert).not_to_contain_text("taleloom model")
    await keeper.button("Edit my words").click()
    await expect(keeper.composer).to_have_value("I clmb.")
    await expect(keeper.main).not_to_contain_text("I clmb.")

    await keeper.say("I climb.")
    await expect(alert).to_be_visible()
    model.key = None
    model.queue("Up you go.")
    await keeper.button("Try again").click()
    await expect(keeper.story).to_contain_text("I climb.Up you go.")
    await expect(alert).to_be_hidden()


async def test_a_failed_regenerate_keeps_the_reply_and_can_be_tried_again(keeper, model):
    model.queue("First.", Refusal(400, "Not now"), "Second.")
    await keeper.turn("I climb.")
    await keeper.button("Regenerate").click()
    await expect(keeper.page.get_by_role("alert")).to_contain_text("Not now")
    await expect(keeper.story).to_contain_text("First.")
    await keeper.button("Try again").click()
    await expect(keeper.story.locator(".turn .prose")).to_have_text("Second.")


async def test_a_dead_model_server_can_be_swapped_without_leaving_the_story(keeper, model):
    model.__exit__()
    await keeper.say("I call out.")
    await expect(keeper.page.get_by_role("alert")).to_contain_text(model.base_url.split("/")[2])

    with ModelServer(default="Another voice answers.") as other:
        await keeper.button("Change model").click()
        await keeper.button("Edit: test").click()
        await keeper.page.get_by_label("Address").fill(other.base_url)
        await keeper.button("Save").click()
        await expect(keeper.button("Test: test")).to_be_visible()
        await keeper.button("Close").click()
        await keeper.button("Try again").click()
        await expect(keeper.story).to_contain_text("I call out.Another voice answers.")


async def test_a_story_that_is_not_there_says_so(player, app):
    await player.page.goto(f"{app.url}/#/story=gone")
    await expect(player.page.get_by_role("alert")).to_contain_text("no such story")
    await player.page.get_by_role("link", name="Back to the library").click()
    await expect(player.page.get_by_role("heading", name="The Lighthouse")).to_be_visible()


async def test_a_broken_world_lists_its_problems(player, app, tmp_path):
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds" / "draft.yaml").write_text("format: 1\nname: Draft\nvariabels: {}\n")
    await player.page.goto(app.url)
    await player.page.get_by_role("link", name="See 1 problem").click()
    await expect(player.page.get_by_role("dialog")).to_contain_text("draft.yaml:3")
    await expect(player.button("Begin")).to_be_hidden()
