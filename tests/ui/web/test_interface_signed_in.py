"""A world's own interface, for a member: its frame sends no cookie."""

from support.app_server import AppServer
from support.interfaces import market

LOADS = """(src) => new Promise((done) => Object.assign(new Image(), {
  onload: () => done(true), onerror: () => done(false), src,
}))"""


async def test_a_frame_loads_its_files_behind_a_login(player, tmp_path):
    with AppServer(tmp_path, login=True) as app:
        ada = app.visitor("Ada")
        market(tmp_path / "users" / ada.user.id)
        (world,) = (card["id"] for card in ada.get("worlds").json() if card["name"] == "Market")
        story = ada.post("stories", json={"world": world}).json()["id"]
        await player.page.context.add_cookies(ada.browser_cookies)
        await player.page.goto(f"{app.url}/#/story={story}")
        assert await (await player.frame()).evaluate(LOADS, "./ui/sign.png")
        await player.page.goto("about:blank")
