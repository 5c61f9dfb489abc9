import re

import pytest
from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import PHONE
from support.inventor import name_for
from support.inventor_server import InventorServer
from support.model_server import Hold

FIRST, MENDED = name_for("thing 0 of town"), name_for("thing 1 of town")


@pytest.fixture
def model():
    with InventorServer() as model:
        yield model


@pytest.fixture
def app(tmp_path, model):
    (pack := tmp_path / "skills" / "tides").mkdir(parents=True)
    (pack / "SKILL.md").write_text("---\ndescription: How water moves.\n---\nMind the neap.")
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents" / "poet.md").write_text("---\nrole: bard\n---\nSing.")
    # A name that ends so is a cloud model, which costs money.
    with AppServer(tmp_path, "--base-url", model.base_url, "--model", "test:cloud") as app:
        yield app


async def order(player, app, concepts):
    await player.page.goto(f"{app.url}/#/build")
    await player.page.get_by_label("Premise").fill("A drowned city")
    await player.page.get_by_label("Concepts").fill(str(concepts))


async def test_a_world_is_built_past_a_cap_and_a_stop_then_explored_and_played(player, app, model):
    page, main = player.page, player.main
    await order(player, app, 8)
    await expect(main).to_contain_text("poet.md")
    await expect(main).to_contain_text("paid connection")
    await expect(page.get_by_label("Cap in tokens")).to_have_value(re.compile(r"\d+000"))
    await page.get_by_role("checkbox", name="tides").check()
    await page.get_by_label("tokens read").fill("1")
    await page.get_by_label("tokens written").fill("4")
    await expect(main).to_contain_text(re.compile(r"About .* costing 0\.\d+"))
    await page.get_by_label("Cap in tokens").fill("10")
    await player.check_access()
    assert model.requests == []
    await player.button("Build").click()

    await expect(main).to_contain_text("Paused at its cap")
    model.at_concept = {2: Hold()}
    await page.get_by_label("Cap in tokens").fill("")
    await player.button("Resume").click()
    await expect(page.get_by_role("list", name="Latest concepts")).to_contain_text(FIRST)
    await player.button("Stop").click()
    await player.button("Resume").click()
    await expect(main).to_contain_text("8 concepts")
    assert "Mind the neap." in model.inventor.asked("concept")[0]

    await player.button("List").click()
    rows = page.get_by_role("list", name="Concepts", exact=True).get_by_role("button")
    await expect(rows).to_have_count(8)
    await page.get_by_role("button", name="Show dropped").click()
    await expect(rows).to_have_count(12)
    await page.get_by_role("button", name=re.compile("^Place")).click()
    await expect(rows).to_have_count(2)
    await rows.filter(has_text=FIRST).press("Enter")
    # What the edge leads to is no place, so the filter gives way.
    await page.get_by_role("list", name="Relations").get_by_text(MENDED).click()
    await expect(page.get_by_role("heading", name=MENDED)).to_be_focused()
    await expect(page.get_by_role("region", name=MENDED)).to_contain_text("Round 1 · Style")
    await player.check_access()
    await page.keyboard.press("Escape")
    await expect(rows.filter(has_text=MENDED)).to_be_focused()

    await player.button("Report").click()
    await expect(page.get_by_role("listitem").filter(has_text="telephone")).to_be_visible()
    await player.check_access()
    await player.button("Play").click()
    await player.button("Begin").click()
    await expect(player.story).to_contain_text("You wake on wet stone")


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_on_a_phone_a_concept_is_tapped_and_the_build_deleted(player, app):
    page = player.page
    await order(player, app, 2)
    await player.button("Build").click()
    await expect(player.main).to_contain_text("2 concepts")
    # With one concept left, it is in the middle of the map.
    await page.get_by_role("button", name=re.compile("^Place")).tap()
    await expect(page.get_by_role("img", name="concepts (1)")).to_be_visible()
    await page.evaluate("new Promise((done) => requestAnimationFrame(done))")
    await page.locator("canvas").tap()
    await expect(page.get_by_role("region", name=FIRST)).to_contain_text("Consistency")
    assert await page.evaluate("document.documentElement.scrollWidth") == 390
    await player.check_access()

    await player.button("Open in the editor").click()
    await expect(page).to_have_url(re.compile("studio=low-tide"))
    await page.goto(f"{app.url}/#/build")
    await page.get_by_role("button", name="Delete the build").click()
    await player.button("Delete").click()
    await expect(page.get_by_role("link", name="Low Tide")).to_have_count(0)
