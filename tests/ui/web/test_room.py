import re
from pathlib import Path

from playwright.async_api import expect

from support.app_server import PUBLIC_URL, AppServer
from support.browser import PHONE, Player
from support.model_server import Hold, Reply

LIGHTHOUSE = Path(__file__).with_name("lighthouse.yaml")


async def test_a_guest_on_a_phone_and_a_late_spectator_share_a_story(
    player, browser, model, tmp_path
):
    arguments = LIGHTHOUSE, "--base-url", model.base_url, "--model", "test"
    with AppServer(tmp_path, *arguments, login=True) as app:
        host, guest, watcher = (
            player,
            await Player.enter(browser, **PHONE),
            await Player.enter(browser),
        )
        await host.page.context.add_cookies(app.visitor("owner").browser_cookies)
        invitation = app.visitor("owner").post("users", json={"name": "Cy"}).json()
        chosen = {"token": invitation["url"].partition("link=")[2], "password": "salt and tar"}
        app.visitor().post("account/redeem", json=chosen).raise_for_status()
        await host.begin(app.url, "The Lighthouse", name="Ines")
        await host.button("Story tools").click()
        await host.page.get_by_role("menuitem", name="Invite friends").click()
        links = {}
        for place in "players", "spectators":
            await host.button(f"Make a link for {place}").click()
            field = host.page.get_by_role("textbox", name=f"Link for {place}")
            links[place] = (await field.input_value()).replace(PUBLIC_URL, app.url)

        await guest.page.goto(links["players"])
        await guest.page.get_by_label("Your character's name").fill("Bo")
        await guest.page.get_by_label("Who are they?").fill("A smuggler, wet to the skin.")
        await guest.check_access()
        await guest.button("Join the story").click()
        await expect(host.page.get_by_role("dialog")).to_contain_text("Bo Player · Here")
        await host.page.get_by_label("Who speaks").select_option("turns")
        await expect(guest.page.get_by_text("Ines's turn")).to_be_visible()
        await host.check_access()
        await host.button("Close").click()

        model.queue(Reply("The door ", hold := Hold(), "gives."))
        await host.say("I knock.")
        await expect(guest.main).to_contain_text("Ines: I knock.")
        await guest.composer.fill("I push.")
        await expect(host.page.get_by_text("Bo is typing…")).to_be_visible()
        await guest.button("Send").click()

        await watcher.page.goto(links["spectators"])
        await watcher.page.get_by_role("button", name="Sign in first").click()
        await watcher.page.get_by_label("Name", exact=True).fill("Cy")
        await watcher.page.get_by_label("Password", exact=True).fill(chosen["password"])
        await watcher.button("Sign in").click()
        await watcher.button("Watch the story").click()
        await expect(watcher.main).to_contain_text("Bo: I push.The door")
        hold.release()
        for who in host, guest, watcher:
            await expect(who.story).to_contain_text(re.compile("Ines: I knock.Bo: I push..*gives."))
            await expect(who.button("Regenerate")).to_have_count(int(who is host))
        await expect(watcher.composer).to_have_count(0)
        await guest.check_access()

        await host.button("Edit your message").dispatch_event("click")
        await host.page.get_by_role("textbox", name="Your message").fill("Bo: I shove.")
        await host.button("Save").click()
        await expect(guest.story.locator(".said")).to_have_text(["Bo: I shove."])

        await watcher.page.get_by_role("link", name="Library").click()
        await expect(watcher.main).to_contain_text("Shared with you")
        await watcher.page.get_by_role("link", name="Hosted by").click()
        await watcher.page.get_by_role("button", name="People in this story").click()
        await watcher.button("Leave this story").click()
        await watcher.page.get_by_role("button", name="Leave?").click()
        await expect(watcher.main).to_contain_text("no longer have a seat")

        await guest.page.goto(f"{app.url}/#/")
        await expect(guest.page).to_have_url(host.page.url)
        await host.page.get_by_role("button", name="People in this story").click()
        await host.button("Bo's seat").click()
        await host.page.get_by_role("menuitem", name="Remove from the story").click()
        await expect(guest.main).to_contain_text("no longer have a seat")
        await host.page.goto("about:blank")
        await guest.button("Account: Bo").click()
        await guest.button("Sign out").click()
        await expect(guest.button("Sign in")).to_be_visible()
        assert guest.errors + watcher.errors == []
