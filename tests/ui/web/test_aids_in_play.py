"""The aids while a story is played: on a world's own screen, in strict mode, and downloading."""

import json

from playwright.async_api import expect

from support.interfaces import button, market
from support.model_server import Hold, Refusal, Reply
from taleloom.runtime.models import ModelSettings

DEAD = "language: en\nfacts:\n  Tom: {kind: person, status: dead, shown: true}\n"
POURS = "Tom pours the ale."
SEEN = json.dumps({"events": [{"quote": POURS, "summary": "Tom poured.", "actors": ["Tom"]}]})
CHOICES = json.dumps({"choices": ["I knock.", "I sing.", "I leave."]})


async def test_on_a_worlds_own_screen(app, player, model, tmp_path):
    page, settings = player.page, ModelSettings(tmp_path)
    market(tmp_path, more=DEAD)
    frame = await player.begin_framed(app.url, "Market")
    composer = frame.get_by_role("textbox", name="Your words")
    flag = frame.get_by_role("note", name="Possible contradiction")

    settings.switch("ledger", "on")
    settings.switch("suggestions", "on")
    model.queue(POURS, CHOICES, SEEN, SEEN)
    await composer.fill("Ale!")
    await composer.press("Enter")
    await expect(flag).to_contain_text("Tom is dead")
    await button(frame, "I sing.").click()
    await expect(composer).to_have_value("I sing.")
    await player.check_access(frame)

    settings.switch("suggestions", "off")
    settings.switch("continuity", "strict")
    checking, mending = Hold(), Hold()
    model.queue(POURS, Reply(checking, SEEN), Reply(mending, "Nobody comes."), SEEN)
    # The download is the server's to report; here it only has to be shown.
    progress = {"label": "Downloading DeBERTa", "done": 1, "total": 4}
    status = {"state": "ready", "name": "test", "remark": "", "progress": progress}
    await page.route("**/api/model", lambda route: route.fulfill(json=status))
    await button(frame, "Repair").click()
    await expect(frame.get_by_role("status")).to_contain_text("Checking the reply")
    await expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "25")
    status["progress"] = None
    checking.release()
    await expect(frame.get_by_role("status")).to_contain_text("Mending a contradiction")
    await expect(frame.get_by_role("log")).not_to_contain_text(POURS)
    mending.release()
    await expect(frame.get_by_role("log")).to_contain_text("Nobody comes.")
    await expect(page.get_by_role("progressbar")).to_have_count(0)

    await button(frame, "Previous version").click()
    await flag.get_by_role("button", name="Dismiss").click()
    await expect(flag).to_have_count(0)

    settings.switch("continuity", "flag")
    settings.switch("suggestions", "on")
    model.queue("Rain.")
    model.default = Refusal(400, "Out of order")
    await composer.press("Enter")
    trouble = page.locator(".aid-troubles")
    await expect(trouble).to_contain_text("Suggesting choices and keeping the journal failed")
    await expect(trouble.get_by_text("Out of order")).to_have_count(1)
    await player.button("Dismiss").click()
    await expect(trouble).to_have_count(0)
