import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE
from support.model_server import Hold, Reply
from support.notes import HISTORY, PEOPLE, indexer, pdf


@pytest.mark.parametrize("player", [DESKTOP, PHONE], indirect=True, ids=["desktop", "phone"])
async def test_from_files_to_a_wiki_and_a_world(player, app, model):
    page, button = player.page, player.button

    def link(name):
        return page.get_by_role("link", name=name).first

    async def see(words):
        await expect(page.get_by_text(words).first).to_be_visible()

    await page.goto(f"{app.url}/#/notes")
    await page.get_by_label("What is this world called?").fill("Saltmere <b>")
    await button("Begin").click()
    files = {
        "people.md": PEOPLE.encode(),
        "copy.txt": PEOPLE.encode("utf-16"),
        "history.pdf": pdf([HISTORY.strip()], []),
        "scan.pdf": pdf([]),
        "old.txt": "The café is shut.".encode("cp1252"),
    }
    await page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    await see("These words are here already, as people.md.")
    await see("Pages with no text, perhaps scanned: 2")
    await see("its pages seem to be scanned pictures")
    await player.check_access()
    await page.get_by_role("button", name="The café is shut. windows-1252").click()
    player.excuse("422")
    await button("Remove old.txt").click()
    await see("5 passages to read: about 3 calls")

    model.queue(indexer("List the kinds"), indexer(PEOPLE), Reply(Hold()), indexer(HISTORY))
    await button("Read the notes").click()
    await see("Read 4 of 5 passages")
    await button("Stop").click()
    await button("Read the rest").click()
    await link("Review 13 findings").click()
    assert len(model.requests) == 4

    await expect(page.locator("mark").first).to_have_text("Mara Voss, called the Keeper")
    await see("Another passage says otherwise")
    await player.check_access()
    await button("Reject all 13").click()
    await button("Undo").click()
    await button("Confirm the 11 with no conflict").click()
    await page.get_by_role("article", name="age 41").get_by_role("button", name="Reject").click()
    await expect(page.get_by_role("article")).to_have_count(1)
    await expect(button("Confirm")).to_be_focused()
    await button("Correct").click()
    await page.get_by_label("What is said").fill("<i>35</i>")
    await button("Save and confirm").click()

    await link("Open the wiki").click()
    await page.get_by_label("Search the wiki").fill("harbour")
    await expect(link("Tomas Reed")).to_be_hidden()
    async with page.expect_download() as download:
        await link("Markdown").click()
    assert "Mara Voss" in Path(await (await download.value).path()).read_text("utf-8")
    await link("Mara Voss").click()
    await see("Mara Voss age <i>35</i>")
    await see("A secret, known to Mara Voss")
    await player.check_access()

    line = dict.fromkeys(("aim", "guide", "ending", "near_end"), "The tide turns.")
    stakes = {"goal": line | {"name": "Peals"}, "gauges": [line | {"name": "Air"}], "mood": "sea"}
    model.queue(
        json.dumps(stakes), json.dumps({"scene": "You wade ashore as the bells ring. " * 2})
    )
    await button("Make a world").click()
    await button("Make it and open the editor").click()
    await page.wait_for_url("**/#/studio=saltmere*")
    world = page.url.rpartition("=")[2]
    draft = await (await page.request.get(f"{app.url}/api/studio/worlds/{world}/draft")).json()
    assert "No one may ring a bell after dusk." in draft["files"]["world.yaml"]

    await page.goto(f"{app.url}/#/studio")
    await button("Delete Saltmere <b>").click()
    await button("Delete").click()
    await expect(page.get_by_role("heading", name="Your notes")).to_be_hidden()
