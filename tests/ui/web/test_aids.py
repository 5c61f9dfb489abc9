import pytest
from playwright.async_api import expect

from support.aids import AUTOMATIC
from support.browser import DESKTOP, PHONE
from taleloom.runtime.models import Connection, ModelSettings


@pytest.mark.parametrize("player", [DESKTOP, PHONE], indirect=True, ids=["desktop", "phone"])
async def test_aids_are_chosen_with_their_calls_in_sight(player, new_app, model, tmp_path):
    for aid in AUTOMATIC:
        ModelSettings(tmp_path).switch(aid, None)
    settings = ModelSettings(tmp_path)
    settings.save(Connection(model="big", preset="openai", base_url=model.base_url), name="Dear")
    settings.save(Connection(model="small", base_url=model.base_url), name="<b>Desk</b>")
    page, dialog = player.page, player.page.get_by_role("dialog")
    calls = dialog.get_by_role("status")

    def choice(name):
        return page.get_by_role("combobox", name=name, exact=True)

    await page.goto(new_app.url)
    await player.button("Settings").click()
    await page.get_by_role("tab", name="Memory").click()
    await expect(calls).to_have_text("One model call a turn: narrator (paid).")
    await choice("Auditor").select_option("on")
    await expect(dialog.locator(".lacking")).to_have_text("Works only while Ledger is on.")
    await player.check_access()

    await choice("Model: Ledger").select_option("<b>Desk</b>")
    await choice("Summaries").select_option("on")
    await choice("Continuity").select_option("strict")
    await expect(calls).to_have_text(
        "About 3 model calls a turn: narrator (paid), observer, auditor (paid); "
        "a summary now and then (paid)."
    )
    await expect(dialog).to_contain_text("Automatic: on, since your own server costs nothing.")
    await choice("Summaries").select_option("")

    await player.button("Add an image model").click()
    await page.get_by_label("Service").select_option(label="Another server")
    await page.get_by_label("Address").fill(model.base_url)
    await page.get_by_role("textbox", name="Model").fill("test")
    await player.button("Test").click()
    await expect(dialog).to_contain_text("No picture was asked for.")
    await player.check_access()
    await player.button("Save").click()
    await expect(choice("Illustrations")).to_be_focused()
    await choice("Illustrations").select_option("on")
    await expect(calls).to_contain_text("auditor (paid); a picture when you ask.")
    await expect(calls).to_be_in_viewport()

    saved = settings.read()
    assert saved.aids == {"auditor": "on", "continuity": "strict", "illustrations": "on"}
    assert saved.roles == {"narrator": "Dear", "observer": "<b>Desk</b>", "illustrator": "test"}
    assert model.requests == []
    await player.button("Close").click(trial=True)
    await page.get_by_role("tab", name="Models").click()
    await expect(choice("Narrator").get_by_role("option")).to_have_text(["Dear", "<b>Desk</b>"])

    await page.get_by_role("tab", name="Memory").click()
    await expect(dialog.get_by_role("alert")).to_have_count(0)
    settings.save(Connection(model="embedded:tiny"), name="Tiny")
    await choice("Auditor").select_option("off")
    await choice("Model: Ledger").select_option("Tiny")
    await expect(dialog.get_by_role("alert")).to_contain_text("may rewrite innocent replies")
