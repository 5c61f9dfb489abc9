import re

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE

JAPANESE = {"locale": "ja-JP"}


@pytest.mark.parametrize(
    "player", [DESKTOP | JAPANESE, PHONE | JAPANESE], ids=["desktop", "phone"], indirect=True
)
async def test_a_japanese_player_buys_salt_sails_and_sells_it(player, app):
    page = player.page
    story, actions = page.get_by_role("log", name="物語"), page.get_by_role("group", name="行動")
    await page.goto(app.url)
    await page.get_by_role("link", name=re.compile("ひなた丸.*物語をはじめる")).click()
    await player.button("はじめる").click()

    buy = actions.get_by_role("button", name="塩を3荷仕入れる")
    cost = int(re.search(r"(\d+)匁", await buy.inner_text())[1])
    await buy.click()
    await expect(story).to_contain_text(f"塩を3荷、{3 * cost}匁で仕入れた。")

    if page.viewport_size == PHONE["viewport"]:
        await page.get_by_role("button", name="ステータスを表示").click()
    await expect(page.locator("[aria-current=location]")).to_contain_text("汐見")
    await player.check_access()
    if page.viewport_size == PHONE["viewport"]:
        await page.get_by_role("dialog").get_by_role("button", name="橘島", exact=True).tap()
    await player.button("船を出す（晴れ）: 橘島").click()
    await expect(story).to_contain_text("島より先に、香りが着いた。")
    await expect(story).to_contain_text("出目は")

    # The dice are unseeded here, and a wave may have taken one bale.
    sell = actions.get_by_role("group", name="売る").get_by_role("button")
    price = int(re.fullmatch(r"塩 (\d+)匁", await sell.inner_text())[1])
    assert price > cost
    await sell.click()
    await expect(story).to_contain_text(
        re.compile(f"塩を(3荷、{3 * price}|2荷、{2 * price})匁で売った。")
    )
    await expect(sell).to_have_count(0)
