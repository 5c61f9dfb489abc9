import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE
from support.model_server import ModelServer, Refusal


async def section(player, name):
    await player.page.get_by_role("tab", name=name).click()


@pytest.mark.parametrize("player", [DESKTOP, PHONE], indirect=True, ids=["desktop", "phone"])
async def test_a_fallback_and_narration_settings_reach_the_open_story(keeper, model):
    page, dialog = keeper.page, keeper.page.get_by_role("dialog")
    with ModelServer(key="spare-key", default="A spare voice.", models=["small"]) as spare:
        await keeper.button("Settings").click()
        await keeper.button("Add a connection").click()
        await page.get_by_label("Service").select_option(label="Another server")
        await page.get_by_label("Address").fill(spare.base_url)
        await page.get_by_label("API key").fill("spare-key")
        await keeper.button("List models").click()
        await expect(page.get_by_role("textbox", name="Model")).to_have_value("small")
        await page.get_by_label("Call it").fill("<b>Spare</b>")
        await page.get_by_label("Context, in tokens").fill("4000")
        await keeper.button("Test").click()
        await expect(dialog).to_contain_text("Context: 4,000 tokens.A spare voice.")
        await page.get_by_text("Sampling and patience").click()
        await page.get_by_role("spinbutton", name="Top-k").fill("30")
        await expect(dialog).not_to_contain_text("A spare voice.")
        await keeper.check_access()
        await keeper.button("Save").click()

        await page.get_by_role("combobox", name="Fallback").select_option("<b>Spare</b>")
        await expect(dialog.get_by_role("listitem").last).to_contain_text("<b>Spare</b>Fallback")
        await page.get_by_text("Models for the studio").click()
        writer = page.get_by_role("combobox", name="Writer")
        await writer.select_option("<b>Spare</b>")
        await expect(dialog.get_by_role("listitem").last).to_contain_text("</b>WriterFallback")
        await writer.select_option(label="Same as the narrator")
        await expect(dialog.get_by_role("listitem").last).not_to_contain_text("Writer")
        model.default = Refusal(503, "Out to lunch")
        await keeper.button("Test: test").click()
        await expect(dialog.get_by_role("alert")).to_contain_text("Out to lunch")
        keeper.excuse("status of 400")
        await keeper.check_access()

        await page.get_by_role("tab", name="Models").press("ArrowDown")
        await page.get_by_role("radio", name="Short").check()
        await page.get_by_label("Narration language").select_option(label="日本語")
        await page.get_by_role("spinbutton", name="Top-p").fill("7")
        await keeper.check_access()
        await page.get_by_role("spinbutton", name="Temperature").press("ArrowDown")
        async with page.expect_response(lambda got: "temperature" in (got.request.post_data or "")):
            await page.keyboard.press("Escape")
        await expect(keeper.button("Settings")).to_be_focused()

        await keeper.turn("Hello?")
        await expect(page.locator(".stand-in")).to_contain_text("<b>Spare</b> answered in place")
        await keeper.check_access()
        sent = spare.requests[-1]
        assert [sent.body.get(key) for key in ("temperature", "top_k", "top_p")] == [0.95, 30, None]
        assert all(wish in sent.messages[-1]["content"] for wish in ("short", "Japanese"))

        await keeper.button("Settings").click()
        await section(keeper, "Models")
        await keeper.button("Edit: <b>Spare</b>").click()
        key = page.get_by_label("API key")
        await expect(key).to_be_empty()
        await expect(key).to_have_attribute("placeholder", "Saved for this address")
        await page.get_by_label("Address").fill(model.base_url)
        await expect(key).not_to_have_attribute("placeholder", "Saved for this address")
        await keeper.button("Remove").click()
        await dialog.get_by_role("alert").get_by_role("button", name="Remove").click()
        await expect(dialog.get_by_role("listitem")).to_have_count(1)
        await expect(page.get_by_role("combobox", name="Fallback")).to_have_value("")


async def test_the_look_and_the_language_are_remembered(keeper):
    page, prose = keeper.page, keeper.main.locator(".prose").first
    size = "prose => parseFloat(getComputedStyle(prose).fontSize)"
    usual = await prose.evaluate(size)
    await keeper.button("Settings").click()
    await section(keeper, "Appearance")
    for theme in ("Daylight", "Dark", "Midnight"):
        await page.get_by_role("radio", name=theme).check()
        await keeper.check_access()
    await page.get_by_label("Text size").press("End")
    await page.get_by_label("Interface language").select_option(label="日本語")

    await expect(page.get_by_role("tab", name="表示")).to_have_attribute("aria-selected", "true")
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert await prose.evaluate(size) == pytest.approx(usual * 1.5, abs=0.1)
    await page.reload()
    await expect(keeper.button("設定")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_be_hidden()


async def test_a_damaged_settings_file_is_explained_until_it_is_mended(player, new_app, tmp_path):
    (tmp_path / "models.json").write_text('{\n"version": 1,,')
    await player.page.goto(new_app.url)
    await player.button("Choose a model").click()
    dialog = player.page.get_by_role("dialog")
    await expect(dialog).to_contain_text("models.json is damaged: line 2")
    player.excuse("status of 400")
    (tmp_path / "models.json").unlink()
    await player.button("Try again").click()
    await expect(dialog).to_contain_text("None yet.")
