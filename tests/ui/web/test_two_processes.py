from contextlib import closing
from pathlib import Path

from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import Player
from support.model_server import Hold, Reply
from taleloom.runtime.store import Store

LIGHTHOUSE = Path(__file__).with_name("lighthouse.yaml")


async def test_a_process_is_killed_mid_reply_and_no_turn_is_lost_or_doubled(
    player, browser, model, tmp_path, postgres_url
):
    flags = LIGHTHOUSE, "--database", postgres_url, "--base-url", model.base_url, "--model", "test"
    with (
        AppServer(tmp_path, *flags, login=True) as one,
        AppServer(tmp_path, *flags, login=True) as two,
    ):
        host, guest, owner = player, await Player.enter(browser), two.visitor("owner")
        await host.page.context.add_cookies(owner.browser_cookies)
        await host.begin(one.url, "The Lighthouse", name="Ines")
        story = host.page.url.partition("story=")[2]
        token = owner.put(f"stories/{story}/links/player").json()["player"]
        await guest.page.goto(f"{two.url}/#/join={token}")
        await guest.page.get_by_label("Your character's name").fill("Bo")
        await guest.button("Join the story").click()
        await expect(guest.composer).to_be_visible()

        async def both_say(words):
            for who in host, guest:
                await who.say(words)

        model.queue("The door gives.", Reply("The stair ", Hold()), "The stair holds.", "Dawn.")
        await both_say("I push.")
        for who in host, guest:
            await expect(who.story).to_contain_text("The door gives.")
        await both_say("I climb.")
        await expect(guest.main).to_contain_text("The stair")
        assert "Traceback" not in one.stop()
        await expect(guest.story).to_contain_text("The stair holds.")

        one.start()
        await expect(host.story).to_contain_text("The stair holds.")
        await both_say("I wait.")
        await expect(guest.story).to_contain_text("Dawn.")
        for who in host, guest:
            await expect(who.story.locator(".step.turn")).to_have_count(3)
            await who.page.goto("about:blank")
            who.excuse("WebSocket|ERR_CONNECTION|403")
        assert guest.errors == []
    with closing(Store(postgres_url)) as store:
        told = [
            ([each.text for each in step.inputs], step.text)
            for step in store.tree(story)
            if step.said
        ]
    assert told == [
        (["I push."] * 2, "The door gives."),
        (["I climb."] * 2, "The stair holds."),
        (["I wait."] * 2, "Dawn."),
    ]
