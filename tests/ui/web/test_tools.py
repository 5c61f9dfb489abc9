"""The story's menu: the map, search, checkpoints, the note, the persona, totals and export."""

import json
import re

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE
from support.interfaces import market
from support.model_server import Hold, Refusal, Reply

BOTH = pytest.mark.parametrize("player", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)

DROP = """(target, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


async def open_tool(player, name):
    await player.button("Story tools").click()
    await player.page.get_by_role("menuitem", name=name).click()
    dialog = player.page.get_by_role("dialog", name=name)
    await expect(dialog).to_be_visible()
    return dialog


async def shut(player):
    await player.page.keyboard.press("Escape")
    await expect(player.page.get_by_role("dialog")).to_have_count(0)


async def download(player, name):
    async with player.page.expect_download() as waiting:
        await player.page.get_by_role("link", name=name).click()
    file = await waiting.value
    return file.suggested_filename, (await file.path()).read_text(encoding="utf-8")


def row(player, text):
    return player.page.get_by_role("option").filter(has_text=text)


def prompt(model):
    return "\n".join(message["content"] for message in model.requests[-1].messages)


@BOTH
async def test_branches_are_mapped_travelled_exported_and_imported(keeper, model, app):
    page, rows = keeper.page, keeper.page.get_by_role("option")
    preview = page.get_by_role("region", name="Preview")
    stairs = "The stairs <b>wind</b> on. " * 12 + "At the top, **a door**."
    model.queue(stairs, "You slip.", "Fog rolls in.")
    await keeper.turn("I climb.")
    await keeper.button("Regenerate").click()
    await expect(keeper.story).to_contain_text("You slip.")
    await keeper.turn("I wait.")

    checkpoints = await open_tool(keeper, "Checkpoints")
    for name in ("<i>Mistake", "Before the leap"):
        await checkpoints.get_by_label("Name this moment").fill(name)
        await page.keyboard.press("Enter")
        await expect(checkpoints).to_contain_text(f"Saved “{name}”.")
    await keeper.button("Forget “<i>Mistake”").click()
    await expect(checkpoints.get_by_role("listitem")).to_contain_text(["Before the leap"])
    await expect(checkpoints.get_by_role("listitem")).to_have_count(1)
    await keeper.check_access()
    await shut(keeper)
    await keeper.button("Jump").click()
    await expect(keeper.main).to_contain_text("The sea takes you.")

    await open_tool(keeper, "Map of branches")
    await expect(rows).to_contain_text(
        ["The lamp gutters", "The stairs <b>wind", "You slip.", "Before the leap", "Ending"]
    )
    await expect(page.get_by_role("option", selected=True)).to_contain_text("You are here")
    await row(keeper, "The stairs").click()
    await expect(preview).to_contain_text("Version 1 of 2")
    await expect(preview.locator("strong")).to_have_text("a door")
    await keeper.check_access()
    await keeper.button("Go here").click()
    await expect(keeper.story).to_contain_text("At the top, a door.")
    await expect(keeper.story).not_to_contain_text("Fog")

    # A turn of the branch that was left, whose first try fails.
    hold = Hold()
    model.queue(Refusal(400, "No."), Reply("A ship ", hold, "looms."))
    await open_tool(keeper, "Map of branches")
    await row(keeper, "Fog rolls in.").click()
    await keeper.button("Regenerate…").click()
    await page.keyboard.type("Bring a ship")
    await page.keyboard.press("Enter")
    await keeper.button("Try again").click()
    await expect(keeper.main.locator(".writing")).to_contain_text("A ship")
    assert re.search("You slip.*I wait.", prompt(model), re.S)
    assert "Bring a ship" in prompt(model)
    await open_tool(keeper, "Map of branches")
    await row(keeper, "The stairs").click()
    await expect(keeper.button("Go here")).to_be_disabled()
    hold.release()
    await expect(row(keeper, "A ship looms.")).to_contain_text("You are here")
    await expect(keeper.button("Go here")).to_be_enabled()
    await shut(keeper)

    await open_tool(keeper, "Checkpoints")
    await keeper.button("Restore “Before the leap”").click()
    await expect(keeper.story).to_contain_text("Fog rolls in.")
    await open_tool(keeper, "Map of branches")
    await expect(row(keeper, "Fog rolls in.")).to_contain_text("You are here")
    await expect(rows).to_have_count(6)
    drawn, original = await rows.all_text_contents(), page.url
    await shut(keeper)

    await open_tool(keeper, "Export")
    await keeper.check_access()
    name, markdown = await download(keeper, "Markdown")
    assert name.endswith(".md") and "Fog rolls in." in markdown and "A ship" not in markdown
    name, chat = await download(keeper, "Chat JSONL")
    assert name.endswith(".jsonl") and json.loads(chat.splitlines()[-1])["mes"] == "Fog rolls in."
    saved = await download(keeper, "Taleloom JSON")
    await page.goto(app.url)
    await expect(keeper.button("Import")).to_be_visible()
    await page.locator("body").evaluate(DROP, list(saved))
    await page.get_by_role("dialog", name="Import report").get_by_role("link").click()
    await open_tool(keeper, "Map of branches")
    await expect(rows).to_have_text(drawn)
    assert page.url != original


async def test_a_long_story_is_folded_and_searched_by_keyboard(keeper, app):
    page, keys = keeper.page, keeper.page.keyboard
    chosen = page.get_by_role("option", selected=True)
    chat = [{"user_name": "Ines", "character_name": "Odile"}, {"name": "Odile", "mes": "Dawn."}]
    for n in range(1, 301):
        reply = "A Heron (grey) stands by the café." if n == 7 else f"Lock {n} opens."
        swipes = {"swipes": [reply, "It jams."], "swipe_id": 0} if n == 150 else {}
        chat.append({"name": "Ines", "is_user": True, "mes": "Onward."})
        chat.append({"name": "Odile", "is_user": False, "mes": reply, **swipes})
    await page.goto(app.url)
    await expect(keeper.button("Import")).to_be_visible()
    await page.locator("body").evaluate(DROP, ["long.jsonl", "\n".join(map(json.dumps, chat))])
    await page.get_by_role("dialog", name="Import report").get_by_role("link").click()
    await expect(keeper.story).to_contain_text("Lock 300 opens.")
    await expect(keeper.story).not_to_contain_text("Heron")

    await keys.press("ControlOrMeta+k")
    search = page.get_by_role("search")
    await expect(search.get_by_role("textbox")).to_be_focused()
    await keys.type("cafe (grey) owl")
    await expect(search).to_contain_text("No message on this branch")
    await search.get_by_role("textbox").fill("cafe (grey) heron")
    await expect(search.locator("mark")).to_have_text(["Heron", "(grey)", "café"])
    await keeper.check_access()
    await keys.press("ArrowDown")
    await keys.press("Enter")
    await expect(keeper.story.get_by_text("A Heron")).to_be_in_viewport()

    await keeper.button("Story tools").press("Enter")
    await expect(page.get_by_role("menuitem", name="Map of branches")).to_be_focused()
    await keeper.check_access()
    await keys.press("Enter")
    await expect(page.get_by_role("listbox")).to_be_focused()
    for key, text in [
        ("ArrowLeft", "Lock 149 opens."),
        ("ArrowUp", "Turns 1–148"),
        ("Enter", "Lock 1 opens."),
        ("End", "Lock 300 opens."),
        ("Home", "Dawn."),
        ("ArrowRight", "It jams.Branches off after: Turn 149."),
    ]:
        await keys.press(key)
        await expect(chosen).to_contain_text(text)
        await expect(chosen).to_be_in_viewport()
    assert await page.get_by_role("option").count() < 40
    await keeper.button("Fold long runs again").press("Enter")
    await expect(row(keeper, "Turns 1–148")).to_be_visible()
    await page.get_by_label("Unused versions").uncheck()
    await expect(row(keeper, "Turns 1–296")).to_be_visible()
    await page.locator(".map-overview").click(position={"x": 2, "y": 20})
    await expect(chosen).to_contain_text("Dawn.")
    await page.get_by_label("Find turn").fill("222")
    await expect(chosen).to_contain_text("Lock 222 opens.")
    await keeper.button("Show in the story").click()
    await expect(keeper.story.get_by_text("Lock 222 opens.")).to_be_in_viewport()

    await open_tool(keeper, "Map of branches")
    await expect(chosen).to_contain_text("Lock 300 opens.")
    await keys.press("ArrowUp")
    await keys.press("Enter")
    await expect(keeper.story).not_to_contain_text("Lock 300 opens.")
    await expect(keeper.story.get_by_text("Lock 299 opens.")).to_be_in_viewport()
    await expect(keeper.button("Story tools")).to_be_focused()


@BOTH
async def test_the_note_and_persona_reach_the_narrator_and_calls_are_totalled(keeper, model):
    page = keeper.page
    await expect(await open_tool(keeper, "Tokens and time")).to_contain_text("Nothing to count")
    await shut(keeper)

    note = await open_tool(keeper, "Author's note")
    await note.get_by_role("textbox").fill("Keep it <eerie>.")
    await keeper.check_access()
    await page.reload()
    await open_tool(keeper, "Author's note")
    await expect(note.get_by_role("textbox")).to_have_value("Keep it <eerie>.")
    await expect(note).to_contain_text("Not saved yet")
    await keeper.button("Save").click()
    await expect(note).to_have_count(0)

    persona = await open_tool(keeper, "Who you are")
    await expect(persona.get_by_label("Your name")).to_have_value("Ines")
    await persona.get_by_label("Your name").fill("Marta")
    await persona.locator("textarea").fill("A retired diver.")
    await keeper.check_access()
    await keeper.button("Use in this story").click()
    await expect(persona).to_have_count(0)

    cached = {"prompt_tokens_details": {"cached_tokens": 900}}
    model.queue(Reply("Hush.", usage={"prompt_tokens": 1200, "completion_tokens": 34, **cached}))
    await keeper.turn("I listen.")
    assert all(part in prompt(model) for part in ("Keep it <eerie>.", "Marta", "A retired diver."))
    totals = await open_tool(keeper, "Tokens and time")
    figures = totals.get_by_role("region", name="test").get_by_role("definition")
    await expect(figures).to_have_text(["1,200", "34", "75%", "1", *[re.compile(r"\d s$")] * 2])
    await shut(keeper)

    model.queue("Uncounted.")
    await keeper.turn("I listen again.")
    await open_tool(keeper, "Tokens and time")
    await expect(figures.first).to_contain_text("≈")
    await expect(totals).to_contain_text("marks an estimate")
    await keeper.check_access()


async def test_the_tools_work_over_a_worlds_own_screen_and_tell_of_a_lost_server(
    player, app, tmp_path
):
    market(tmp_path)
    await player.begin_framed(app.url, "Market")
    await open_tool(player, "Map of branches")
    await expect(row(player, "Welcome to the market.")).to_contain_text("You are here")
    await player.check_access()
    await shut(player)

    search = await open_tool(player, "Search")
    await search.get_by_role("textbox").fill("welcome")
    await search.get_by_role("button", name="Welcome to the market.").click()
    await expect(player.story).to_contain_text("Welcome to the market.")

    app.stop()
    chart = await open_tool(player, "Map of branches")
    await expect(chart.get_by_role("alert")).to_contain_text("Taleloom is not answering.")
    app.start()
    await player.button("Try again").click()
    await expect(row(player, "Welcome to the market.")).to_be_visible()
    await player.page.goto("about:blank")
    player.excuse("ERR_CONNECTION_REFUSED|WebSocket")
