"""A world's own interface, for a member: its frame sends no cookie."""

from playwright.async_api import expect

from support.app_server import AppServer
from support.interfaces import button, market
from support.model_server import Refusal

LOADS = """(src) => new Promise((done) => Object.assign(new Image(), {
  onload: () => done(true), onerror: () => done(false), src,
}))"""


async def test_a_member_hosts_a_room_from_a_frame_that_loads_its_files(player, model, tmp_path):
    with AppServer(tmp_path, "--base-url", model.base_url, "--model", "test", login=True) as app:
        ada = app.visitor("Ada")
        market(tmp_path / "users" / ada.user.id)
        (world,) = (card["id"] for card in ada.get("worlds").json() if card["name"] == "Market")
        story = ada.post("stories", json={"world": world}).json()["id"]
        await player.page.context.add_cookies(ada.browser_cookies)
        await player.page.goto(f"{app.url}/#/story={story}")
        frame = await player.frame()
        assert await frame.evaluate(LOADS, "./ui/sign.png")

        token = ada.put(f"stories/{story}/links/player").json()["player"]
        app.visitor().post("rooms/seats", json={"token": token, "name": "Bo"}).raise_for_status()
        await player.page.get_by_role("button", name="People in this story").click()
        await player.page.get_by_label("The narrator answers").select_option("host")
        await player.button("Close").click()
        model.queue(Refusal(400, "Out of order"))
        await frame.get_by_role("textbox").fill("I haggle.")
        await button(frame, "Send").click()
        await expect(frame.get_by_role("log")).to_contain_text("Ada: I haggle.")
        await expect(frame.locator(".unanswered")).to_have_count(0)
        await player.button("Call the narrator").click()
        await expect(button(frame, "Try again")).to_be_visible()
        await expect(button(frame, "Change model")).to_have_count(0)
        await player.page.goto("about:blank")
