"""Files dropped on the library, or picked there."""

import base64
import io
import json

from PIL import Image, PngImagePlugin
from playwright.async_api import expect

BOOK = {"entries": {"0": {"uid": 0, "key": ["eel"], "content": "Eels carry the post here."}}}
CHAT = [
    {"user_name": "Ines", "character_name": "Odile", "chat_metadata": {}},
    {"name": "Odile", "is_user": False, "mes": "The lock gates are shut."},
    {"name": "Ines", "is_user": True, "mes": "Then I will wait."},
    {"name": "Odile", "is_user": False, "mes": "Suit yourself."},
]

# What a browser does when files are let go. It answers whether the page kept them from opening.
DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  return ["dragover", "drop"].map((type) => target.dispatchEvent(
    new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
  )).every((unhandled) => !unhandled);
}"""


def card(**fields):
    data = {"name": "Odile", "first_mes": "Mind the gates, {{user}}.", **fields}
    written = json.dumps({"spec": "chara_card_v2", "spec_version": "2.0", "data": data})
    chunks, picture = PngImagePlugin.PngInfo(), io.BytesIO()
    chunks.add_text("chara", base64.b64encode(written.encode()).decode())
    Image.new("RGB", (40, 60), "teal").save(picture, "PNG", pnginfo=chunks)
    return picture.getvalue()


async def drop(target, files):
    return await target.evaluate(DROP, [[name, list(content)] for name, content in files.items()])


async def open_library(player, app):
    await player.page.goto(app.url)
    await expect(player.button("Import")).to_be_visible()
    return player.page.get_by_role("dialog", name="Import report")


async def test_several_files_are_reported_one_by_one_and_a_card_is_played(player, app):
    report = await open_library(player, app)
    scripted = card(extensions={"tavern_helper": {"scripts": [{"name": "Dice", "content": "1"}]}})
    chat = "\n".join(map(json.dumps, CHAT)).encode()
    files = {"old.jsonl": chat, "odile & co?.png": scripted, "<b>torn.json": b'{"name": "Tor'}
    assert await drop(player.page.locator("body"), files)

    await expect(report.get_by_role("heading", level=2)).to_have_text("Imported 2 of 3")
    player.excuse("422")
    await expect(report.get_by_role("heading", level=3)).to_have_text(
        ["Odile", "<b>torn.json", "Odile"]
    )
    await expect(report.get_by_role("alert")).to_contain_text("JSON")
    await expect(report.get_by_text("Will not run")).to_be_visible()
    await report.get_by_role("link", name="Play").click()
    await player.page.get_by_label("Your name").fill("Ines")
    await player.button("Begin").click()
    await expect(player.story).to_contain_text("Mind the gates, Ines.")
    await expect(player.state).to_have_count(0)

    assert await drop(player.composer, {"late.png": card(name="Late")})
    await player.page.get_by_role("link", name="Back to the library").click()
    await expect(player.page.locator(".worlds").get_by_role("link", name="Odile")).to_have_count(1)
    await expect(player.page.get_by_role("link", name="Late")).to_have_count(0)
    await player.page.get_by_role("link", name="Suit yourself.").click()
    await expect(player.story).to_contain_text("Then I will wait.")


async def test_a_lorebook_goes_into_the_world_that_it_is_given_to(player, app, model):
    report = await open_library(player, app)
    # A whole world that lands on another is imported on its own.
    await drop(player.page.get_by_role("link", name="The Lighthouse"), {"odile.png": card()})
    await expect(report).to_contain_text("From odile.png")
    player.excuse("422")
    await player.button("Close").click()

    odile = player.page.get_by_role("link", name="Odile")
    await drop(odile, {"eels.json": json.dumps(BOOK).encode()})
    await expect(report).to_contain_text("the lore of eels.json")
    await report.get_by_role("link", name="Play").click()

    async with player.page.expect_file_chooser() as asked:
        await player.button("Add a lorebook").click()
    more = {"entries": {"0": {"uid": 0, "key": ["heron"], "content": "Herons take the tolls."}}}
    file = {"name": "birds.json", "mimeType": "text/plain", "buffer": json.dumps(more).encode()}
    await (await asked.value).set_files(file)
    await report.get_by_role("link", name="Play").click()
    await player.button("Begin").click()

    model.queue("She shrugs.")
    await player.turn("Is that an eel or a heron?")
    prompt = json.dumps(model.requests[-1].messages)
    assert "Eels carry the post" in prompt
    assert "Herons take the tolls" in prompt


async def test_a_card_dropped_on_the_first_screen_waits_for_a_narrator(player, new_app):
    await player.page.goto(new_app.url)
    await expect(player.page.locator(".welcome")).to_be_visible()
    assert await drop(player.main, {"odile.png": card()})
    await expect(player.page.get_by_role("dialog")).to_contain_text("From odile.png")
    await player.check_access()
    await player.page.get_by_role("link", name="Choose a narrator").click()
    await expect(player.page.get_by_role("dialog")).to_have_count(0)
    assert player.page.url.endswith("#/world=odile")
