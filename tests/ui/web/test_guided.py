import json

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE
from support.image_server import ImageServer, answer, picture
from support.model_server import Hold, ModelServer, Refusal, Reply
from taleloom.runtime.models import Connection, ModelSettings

FIRST = ["I light the lamp.", '"Who is out there?" & why', "I go down to the rocks."]
SECOND = ["I bar the door.", "I look for the log book.", "I call out.", "I wait and listen."]
STORM = "The storm leans on the glass, and far below a small boat is lifted toward the rocks. " * 9


def choices(offered):
    return json.dumps({"choices": offered})


@pytest.fixture
def aids(tmp_path):
    with ModelServer(default=choices(FIRST)) as suggester, ImageServer() as painter:
        settings = ModelSettings(tmp_path)
        settings.choose(Connection(model="hints", base_url=suggester.base_url), role="suggester")
        settings.choose(Connection(model="brush", base_url=painter.base_url, images=True))
        settings.switch("suggestions", "on")
        settings.switch("illustrations", "on")
        yield suggester, painter


@pytest.mark.parametrize("player", [DESKTOP, PHONE], indirect=True, ids=["desktop", "phone"])
async def test_guided_play(aids, keeper, model):
    (suggester, painter), page = aids, keeper.page
    chips = page.get_by_role("group", name="Suggestions").get_by_role("button")
    await expect(chips).to_have_text(FIRST)
    await keeper.composer.fill("With cold hands,")
    await chips.nth(1).click()
    await chips.nth(0).focus()
    await page.keyboard.press("Enter")
    await expect(keeper.composer).to_have_value("With cold hands, I light the lamp.")

    model.queue(STORM, "The sea is calm.")
    suggester.queue(Reply(thinking := Hold(), choices(SECOND)))
    await page.keyboard.press("Enter")
    reply = keeper.story.locator(".step.turn")
    await expect(page.locator(".suggestions .awaited").first).to_be_visible()
    await expect(keeper.button("Regenerate")).to_be_visible()
    await expect(chips).to_have_count(0)
    before = await reply.bounding_box(), await keeper.main.bounding_box()
    thinking.release()
    await expect(chips).to_have_text(SECOND)
    assert (await reply.bounding_box(), await keeper.main.bounding_box()) == before

    painter.queue(Refusal(500, "Out of ink."), painting := Hold(), answer(picture((600, 400))))
    await reply.get_by_text("The storm leans").click()
    await reply.locator(".message-tools [aria-haspopup]").last.click()
    await page.get_by_role("menuitem", name="Illustrate").click()
    await expect(reply.get_by_role("alert")).to_contain_text("could not be drawn")
    await expect(keeper.main).to_contain_text("Out of ink.")
    await keeper.button("Try again").click()
    await expect(reply).to_contain_text("Drawing…")

    address = page.url
    await page.goto("about:blank")
    painting.release()
    await page.goto(address)
    drawn = reply.get_by_role("img", name="Illustration: The storm leans")
    await expect(drawn).to_have_js_property("naturalWidth", 600)
    await keeper.check_access()

    await keeper.button("Regenerate").click()
    await expect(chips).to_have_text(FIRST)
    await expect(drawn).to_have_count(0)
    await keeper.button("Previous version").click()
    await expect(chips).to_have_text(SECOND)
    await drawn.hover()
    await keeper.button("Picture options").click()
    await page.get_by_role("menuitem", name="Remove picture").click()
    await expect(reply.get_by_role("figure")).to_have_count(0)
    assert len(painter.requests) == 2
