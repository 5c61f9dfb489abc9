"""A creator publishes a world, a friend on a phone plays it, and the owner withdraws it."""

import re

from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import PHONE, Player

WORLD = "format: 1\nname: The Mill\ndescription: A wheel that turns by night.\ngreetings: Hello."


async def test_a_world_is_published_played_updated_and_withdrawn(player, browser, model, tmp_path):
    with AppServer(tmp_path, "--base-url", model.base_url, "--model", "test", login=True) as app:
        ada, bo = player, await Player.enter(browser, **PHONE)
        creator = app.visitor("Ada")
        source = tmp_path / "users" / creator.user.id / "worlds" / "mill.yaml"
        source.parent.mkdir(parents=True)
        source.write_text(WORLD)
        await ada.page.context.add_cookies(creator.browser_cookies)
        await bo.page.context.add_cookies(app.visitor("Bo").browser_cookies)

        await ada.page.goto(app.url)
        await ada.page.get_by_role("link", name=re.compile("The Mill")).click()
        await ada.button("Publish").click()
        asking = ada.page.get_by_role("dialog", name="Publish “The Mill”")
        await expect(asking).to_be_visible()
        await ada.check_access()
        await asking.get_by_role("button", name="Publish").click()
        await expect(ada.page.get_by_text("Published “The Mill”")).to_be_visible()
        await expect(ada.button("Publishing")).to_be_focused()

        await bo.page.goto(app.url)
        await bo.page.get_by_role("link", name=re.compile("The Mill.*Published by Ada")).click()
        await expect(bo.button("Begin")).to_be_visible()
        offered = bo.page.get_by_role("dialog").get_by_text(re.compile("^(Edit|Publishing|Add )"))
        await expect(offered).to_have_count(0)
        await bo.button("Begin").click()
        await expect(bo.page.get_by_text("Hello.").first).to_be_visible()
        story = bo.page.url
        await bo.page.goto("about:blank")

        source.write_text(WORLD.replace("Hello", "Welcome"))
        await ada.page.reload()
        await ada.button("Publishing").click()
        await expect(ada.page.get_by_text("You have edited the world since.")).to_be_visible()
        await ada.button("Publish this version").click()
        await expect(ada.page.get_by_text("Published “The Mill”")).to_be_visible()
        await bo.page.goto(story)
        await bo.button("Update").click()
        await expect(bo.page.get_by_text("Welcome.").first).to_be_visible()

        await bo.page.goto("about:blank")
        await bo.page.context.add_cookies(app.visitor("owner").browser_cookies)
        await bo.page.goto(app.url)
        await bo.button("More for The Mill").click()
        await expect(bo.page.get_by_role("menuitem")).to_have_text(["Publishing"])
        await bo.page.get_by_role("menuitem").click()
        await expect(bo.button("Withdraw")).to_be_visible()
        await bo.check_access()
        await bo.button("Withdraw").click()
        await expect(bo.page.get_by_text("Withdrew “The Mill”")).to_be_visible()
        await expect(bo.page.get_by_role("link", name=re.compile("The Mill"))).to_have_count(0)
        assert bo.errors == []
        for each in ada, bo:
            await each.page.goto("about:blank")
