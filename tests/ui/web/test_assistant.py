"""The assistant's pane: ask, refuse; ask, accept, try, take back."""

import pytest
from playwright.async_api import expect

from support.assisting import CELLAR, put, reply, write
from support.browser import DESKTOP, PHONE

SCREEN = "export default () => <Chat><p>Oil left: {useStory().variables.oil}</p></Chat>;\n"


@pytest.mark.parametrize("player", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)
async def test_a_creator_refuses_one_proposal_and_accepts_another(player, app, model):
    page, worlds = player.page, f"{app.url}/api/studio/worlds"
    made = await page.request.post(worlds, data={"start": "text", "text": CELLAR["world.yaml"]})
    world = (await made.json())["world"]
    talk = page.get_by_role("region", name="Conversation")
    box = page.get_by_role("textbox", name="Your request")

    async def ask(words, answer):
        model.queue(answer)
        await box.fill(words)
        await box.press("Enter")

    async def files():
        return (await (await page.request.get(f"{worlds}/{world}/draft")).json())["files"]

    await page.goto(f"{app.url}/#/studio={world}")
    await player.button("Assistant").click()
    await ask("Add a <b>mill</b>", reply(put("entries.mill", "It is shut."), say="A mill."))
    await expect(talk.get_by_role("insertion")).to_contain_text("mill: It is shut.")
    await expect(talk).to_contain_text("Add a <b>mill</b>")
    await player.check_access()
    await player.button("Refuse").click()
    await expect(talk).to_contain_text("Refused.")
    assert await files() == CELLAR

    await ask("Show the oil", reply(put("variables.oil", 3), write("ui/index.tsx", SCREEN)))
    await player.button("Accept").click()
    await player.button("Try it").click()
    await expect((await player.frame()).get_by_text("Oil left: 3")).to_be_visible()

    await player.button("Inspector").click()
    await player.button("Ask the assistant about this step").click()
    await expect(box).to_be_focused()
    model.queue("The story has only just opened.")
    await box.press("Enter")
    await expect(talk).to_contain_text("only just opened")
    assert "This is turn 0" in model.requests[-1].messages[-1]["content"]

    await player.button("Take back").click()
    await expect(talk).to_contain_text("Taken back.")
    assert await files() == CELLAR
