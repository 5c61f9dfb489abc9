import re
from contextlib import closing

import pytest
from playwright.async_api import expect

from support.browser import PHONE
from support.ledgers import DROPPED, mystery
from support.model_server import Hold, Refusal, Reply
from taleloom.runtime.canon.annotations import Summary
from taleloom.runtime.models import ModelSettings
from taleloom.runtime.store import Store


@pytest.fixture
async def inn(request, tmp_path):
    """Parametrize it with the number of idle turns before its last."""
    with closing(Store(tmp_path / "taleloom.db")) as store:
        story = await mystery(store, between=getattr(request, "param", 1))
        summary = Summary("You came to the inn.")
        await story.canon.annotate(lambda canon: [canon.chronicle.drawn_from(0, 2, summary)])
        await story.close()
    return story.id


# In so long a story, the first turns are not on the page.
@pytest.mark.parametrize(("player", "inn"), [(PHONE, 49)], indirect=True, ids=["phone"])
async def test_a_line_shows_its_evidence_is_reworded_and_leads_to_its_turn(inn, app, player):
    page, button = player.page, player.button
    journal = page.get_by_role("dialog", name="Journal")
    await page.goto(f"{app.url}/#/story={inn}")
    await button("Journal").click()
    await expect(journal).to_contain_text("Now: dusk")
    await expect(journal).to_contain_text("Has: brass key")
    await expect(journal).not_to_contain_text("Vane")
    await button("At Cellar").click()
    await expect(journal.locator(".evidence")).to_contain_text(
        re.compile("Ada goes to the Cellar.*Before: At Taproom")
    )
    await button("Reword").click()
    await journal.get_by_label("Wording").fill("<b>Attic</b>")
    await player.check_access()
    await button("Save").click()
    await expect(button("At <b>Attic</b> corrected")).to_be_visible()
    await button("Undo correction").click()
    await journal.locator(".evidence").get_by_role("button", name="Turn 1").click()
    await expect(player.story.locator("[aria-current]")).to_contain_text("Ada the innkeeper")
    await expect(player.story.get_by_text("Ada the innkeeper")).to_be_in_viewport()


async def test_the_journal_is_corrected_searched_and_looked_behind(inn, app, player):
    page, button = player.page, player.button
    journal = page.get_by_role("dialog", name="Journal")

    async def turn_to(tab):
        await journal.get_by_role("tab", name=tab).click()

    await page.goto(f"{app.url}/#/story={inn}")
    await button("Journal").click()
    await button("Change Tom").click()
    await page.get_by_role("menuitem", name="Merge with another").click()
    await journal.get_by_label("Tom is the same as").select_option("Ada")
    await button("Save").click()
    await expect(journal).to_contain_text("Also called Tom")
    await turn_to("Threads")
    await button("Who is the stranger?").click()
    await button("Strike out").click()
    await expect(journal).to_contain_text("Open questions and promises will be noted")
    await journal.get_by_role("button", name="Undo", exact=True).click()
    await button("Who is the stranger?").click()
    await button("Mark as settled").click()
    await expect(journal.get_by_role("heading", name="Settled")).to_be_visible()
    await turn_to("Clues")
    await button("Add a fact").click()
    await journal.get_by_label("The fact").fill("The miller's dog howls.")
    await button("Save").click()
    await expect(button("The miller's dog howls.")).to_be_visible()
    await journal.get_by_role("searchbox").fill("MILLER")
    await expect(journal.locator(".words")).to_have_text(
        ["The miller's dog howls.", "the stranger says: The miller left town."]
    )

    await turn_to("Story so far")
    await journal.get_by_role("button", name="Edit").click()
    await journal.get_by_label("Summary").fill("You came in from the rain.")
    await button("Save").click()
    await expect(journal).to_contain_text(re.compile("Opening to Turn 2.*edited by you.*the rain"))
    await button("Remove").last.click()
    await expect(journal.get_by_role("alert")).to_contain_text("discards your edit")
    await button("Keep it").click()
    await expect(journal).to_contain_text("You came in from the rain.")
    await button("Remove").last.click()
    await button("Discard my edit").click()
    await expect(journal).not_to_contain_text("the rain")
    await button("Pin a note").click()
    await journal.get_by_label("Note").fill("x" * 2001)
    await button("Save").click()
    await expect(journal.get_by_role("alert")).to_contain_text("may have 2,000 at most")
    await button("Close").click()
    await button("Journal").click()
    await button("Pin a note").click()
    await expect(journal.get_by_label("Note")).to_have_value("x" * 2001)

    await button("Behind the story").click()
    await expect(journal.get_by_role("alert")).to_contain_text("spoil")
    await button("Show everything").click()
    await button("Believed").click()
    await expect(journal).to_contain_text("The miller left town. told by Lord Vane a lie")
    await player.check_access()
    await button("Dropped").click()
    await expect(journal).to_contain_text(DROPPED)


async def test_flags_pins_and_troubles_in_the_transcript(inn, app, player, model, tmp_path):
    page, button = player.page, player.button
    ModelSettings(tmp_path).switch("ledger", "on")
    flag = page.get_by_role("note", name="Possible contradiction")
    await page.goto(f"{app.url}/#/story={inn}")
    await expect(flag).to_contain_text("Tom pours the ale")
    await player.check_access()
    await flag.get_by_role("button", name="Dismiss").click()
    await expect(flag).to_have_count(0)

    passage = player.story.locator(".message", has_text="Hour 0 passes.")
    await passage.get_by_role("button", name="More for this passage").press("Enter")
    await page.get_by_role("menuitem", name="Pin").click()
    await expect(page.get_by_role("textbox", name="Note")).to_be_focused()
    await button("Save").click()
    await expect(button("Remove")).to_have_count(2)
    await button("Remove").first.click()
    await page.locator(".undoable", has_text="Hour 0").get_by_role("button").click()
    await expect(button("Remove")).to_have_count(2)
    await page.get_by_role("button", name="Undo: ").click()
    await button("Close").click()

    model.queue("The ale stays in its cask.", Refusal(401, "The key has lapsed"))
    await button("Repair").click()
    await expect(player.story).to_contain_text("The ale stays in its cask.")
    await expect(flag).to_have_count(0)
    prompt = "\n".join(message["content"] for message in model.requests[0].messages)
    assert re.search("For this reply.*Tom.*dead", prompt) and prompt.count("Hour 0 passes.") == 2

    trouble = player.main.get_by_role("status")
    await expect(trouble).to_contain_text(re.compile("Keeping the journal failed.*needs a key"))
    model.queue(Reply(Hold()))
    await button("Try again").click()
    await expect(button("Journal")).to_have_attribute("data-sign", "working")
    await expect(trouble).to_have_count(0)


@pytest.mark.parametrize("player", [PHONE], indirect=True, ids=["phone"])
async def test_stages_calls_and_turning_the_ledger_on(keeper, model, tmp_path):
    ModelSettings(tmp_path).switch("referee", "on")
    model.queue("You slip on the stairs, and bleed.", Reply("{", Hold()))
    await keeper.say("I climb.")
    await expect(keeper.main.get_by_role("status")).to_have_text("Working out what changed…")
    await keeper.button("Stop").click()
    await expect(keeper.story).to_contain_text("You slip")
    await keeper.button("Story tools").click()
    await keeper.page.get_by_role("menuitem", name="Tokens and time").click()
    await expect(keeper.page.get_by_role("dialog")).to_contain_text(re.compile(r"per turn: [12],"))

    await keeper.button("Close").click()

    # Leaving the settings is what sets the observer to work.
    model.queue(Reply(Hold()))
    page = keeper.page
    await keeper.button("Journal").click()
    await keeper.button("Open the settings").click()
    await page.get_by_role("combobox", name="Ledger", exact=True).select_option("on")
    await expect(page.get_by_role("dialog", name="Settings")).to_contain_text("observer.")
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_contain_text("Noting the latest turns")
    await expect(keeper.button("Open the settings")).to_have_count(0)
