"""An owner at a desk and a member on a phone, over plain HTTP as on a home network."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from support.app_server import PUBLIC_URL, AppServer
from support.browser import PHONE, Player, chromium

LIGHTHOUSE = Path(__file__).with_name("lighthouse.yaml")
STORED = "JSON.stringify({...localStorage})"


@pytest.fixture
async def home(tmp_path):
    """A server, and a browser that knows it by a name that is no secure context."""
    with AppServer(tmp_path, LIGHTHOUSE, login=True) as app:
        rule = f"MAP {urlsplit(PUBLIC_URL).netloc} {urlsplit(app.url).netloc}"
        async with chromium(f"--host-resolver-rules={rule}", "--no-proxy-server") as browser:
            yield app, browser


def field(player, label):
    return player.page.get_by_label(label, exact=True)


def item(player, name):
    return player.page.get_by_role("menuitem", name=name, exact=True)


async def test_an_owner_invites_a_member_who_plays_on_a_phone(home, model):
    app, browser = home
    owner, mio = await Player.enter(browser), await Player.enter(browser, **PHONE)
    desk, phone = owner.page, mio.page

    await desk.goto(re.search(r"\S+#/link=\S+", app.printed)[0])
    assert not await desk.evaluate("isSecureContext")
    await field(owner, "Name").fill("Ada")
    await field(owner, "New password").fill("a long watch")
    await owner.check_access()
    await desk.keyboard.press("Enter")
    await expect(desk.get_by_role("heading", name="Who will tell your stories?")).to_be_visible()
    assert "link=" not in desk.url

    await owner.button("Account: Ada").click()
    await owner.button("People").click()
    await field(owner, "Name of someone to invite").fill("Mio")
    await owner.button("Invite").click()
    await owner.button("Copy link").click()
    await expect(owner.button("Copied")).to_be_focused()
    await owner.check_access()
    link = await field(owner, "Link").input_value()
    await desk.keyboard.press("Escape")
    await field(owner, "Name of someone to invite").press("Control+V")
    await expect(field(owner, "Name of someone to invite")).to_have_value(link[:40])
    await owner.button("More for Mio").click()
    await item(owner, "Set allowance").click()
    await field(owner, "Tokens a month").fill("lots")
    await owner.button("Save").click()
    await expect(desk.get_by_role("alert")).to_contain_text("Type a whole number")
    await field(owner, "Tokens a month").fill("50,000")
    await owner.button("Save").click()
    await expect(desk.get_by_text("0 of 50,000 tokens this month")).to_be_visible()
    await owner.check_access()

    # A member is offered nothing that the server would refuse.
    await phone.goto(link)
    await field(mio, "New password").fill("salt and tar")
    await mio.button("Save and sign in").click()
    await expect(phone.get_by_text("The owner has yet to choose a model")).to_be_visible()
    await expect(phone.get_by_role("button", name="Change model")).to_have_count(0)
    world = phone.get_by_role("link", name=re.compile("The Lighthouse.*Begin a story"))
    await expect(world).to_be_visible()
    await expect(mio.button("More for The Lighthouse")).to_have_count(0)
    await mio.button("Settings").click()
    await expect(phone.get_by_role("tab")).to_have_count(2)
    await mio.button("Close").click()

    model.default = "The lamp turns."
    with app.visitor("Ada") as ada:
        ada.put("model", json={"base_url": model.base_url, "model": "test"}).raise_for_status()
    await world.click()
    await expect(mio.button("Begin")).to_be_visible()
    await expect(phone.get_by_role("link", name="Edit")).to_have_count(0)
    await mio.button("Begin").click()
    await mio.turn("I climb the stairs.")
    await mio.button("Story tools").click()
    await expect(item(mio, "Export")).to_be_visible()
    await expect(item(mio, "Inspector")).to_have_count(0)
    await item(mio, "Export").click()
    await expect(phone.get_by_role("dialog").get_by_role("link")).to_have_text(
        [re.compile("Markdown")]
    )
    await mio.button("Close").click()
    await phone.get_by_role("button", name="Journal").click()
    await expect(phone.get_by_role("heading", name="Journal")).to_be_visible()
    await expect(mio.button("Behind the story")).to_have_count(0)
    await mio.button("Close").click()

    # A new password on another device ends this sign-in, and with it the socket.
    await mio.composer.fill("I trim the wick.")
    with app.visitor("Mio") as elsewhere:
        change = {"old": "salt and tar", "new": "rope and oil"}
        elsewhere.put("account/password", json=change).raise_for_status()
    await expect(field(mio, "Password")).to_be_focused()
    await phone.keyboard.press("Escape")
    await field(mio, "Password").fill("salt and tar")
    await mio.button("Sign in").click()
    await expect(phone.get_by_text("The name or the password is wrong.")).to_be_visible()
    await mio.check_access()
    await field(mio, "Password").fill("rope and oil")
    await mio.button("Sign in").click()
    await expect(field(mio, "Password")).to_have_count(0)
    await expect(mio.composer).to_have_value("I trim the wick.")
    await mio.turn("I trim the wick.")
    await mio.composer.fill("A private thought")

    await phone.get_by_role("link", name="Back to the library").click()
    await mio.button("Account: Mio").click()
    await expect(phone.get_by_text(re.compile(r"[1-9][\d,]* of 50,000 tokens"))).to_be_visible()
    await expect(mio.button("People")).to_have_count(0)
    await mio.check_access()

    # A request that meets the end of a sign-in waits for the next, under its open dialog.
    await mio.button("Change password").click()
    await field(mio, "Current password").fill("rope and oil")
    await field(mio, "New password").fill("gull and gale")
    await phone.context.clear_cookies()
    await phone.keyboard.press("Enter")
    await field(mio, "Password").fill("rope and oil")
    await mio.button("Sign in").click()
    await expect(phone.get_by_text("Your password is changed")).to_be_visible()

    other_tab = await phone.context.new_page()
    await other_tab.goto(PUBLIC_URL)
    await expect(other_tab.get_by_role("button", name="Account: Mio")).to_be_visible()
    assert "A private thought" in await phone.evaluate(STORED)
    await mio.button("Sign out").click()
    for tab in (phone, other_tab):
        await expect(tab.get_by_label("Name", exact=True)).to_be_empty()
    assert await phone.evaluate(STORED) == "{}"
    await mio.check_access()
    await phone.goto(link)
    await expect(phone.get_by_role("heading")).to_contain_text("has been used")

    await desk.evaluate("dispatchEvent(new Event('focus'))")
    await owner.button("More for Mio").click()
    await item(owner, "Reset password").click()
    await owner.button("Reset password").click()
    await phone.goto(await field(owner, "Link").input_value())
    await field(mio, "New password").fill("fog and bell")
    await mio.button("Save and sign in").click()
    await phone.get_by_role("link", name=re.compile("The lamp turns")).click()
    await mio.composer.fill("Another private thought")

    await desk.keyboard.press("Escape")
    await owner.button("More for Mio").click()
    await item(owner, "Remove").click()
    await field(owner, "Type “Mio” to confirm").fill("Mia")
    await owner.button("Remove and erase").click()
    await expect(desk.get_by_text("Nothing was erased.")).to_be_visible()
    await owner.check_access()
    await field(owner, "Type “Mio” to confirm").fill("Mio")
    await owner.button("Remove and erase").click()
    await expect(desk.get_by_text("Only you so far.")).to_be_visible()

    # Whoever signs in next at that phone finds nothing of hers, though she never signed out.
    await phone.reload()
    await field(mio, "Name").fill("Ada")
    await field(mio, "Password").fill("a long watch")
    assert "Another private thought" in await phone.evaluate(STORED)
    async with phone.expect_event("load"):
        await mio.button("Sign in").click()
    assert "private" not in await phone.evaluate(STORED)

    mio.excuse("status of 40[134]")
    assert owner.errors == mio.errors == []
