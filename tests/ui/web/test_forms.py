"""The editor's forms: what is typed in them ends in the world's file, beside its comments."""

import re

import pytest
from PIL import Image
from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import PHONE
from taleloom.spec.loading import load_world

WORLD = """\
format: 1
name: The Mill  # a working title

entries:
  # Keep this one short.
  mill: A mill on a slow river.

variables:
  flour: 3  # sacks
"""


@pytest.fixture
def mill(tmp_path):
    folder = tmp_path / "worlds" / "mill"
    folder.mkdir(parents=True)
    (folder / "world.yaml").write_text(WORLD)
    with AppServer(tmp_path) as app:
        yield f"{app.url}/#/studio=mill", folder


async def open_part(player, name):
    await (
        player.page.get_by_role("navigation")
        .get_by_role("button", name=re.compile(f"^{name}"))
        .click()
    )


def field(player, label):
    return player.main.get_by_label(label, exact=True)


async def add(player, group, id=None):
    await player.button(f"Add to {group}").click()
    if id:
        await expect(field(player, "Id")).to_be_focused()
        await player.page.keyboard.type(f"{id}\n")
        await expect(player.main.get_by_role("button", name=re.compile(f"^{id}"))).to_be_visible()


async def saved(player, folder):
    await player.page.keyboard.press("Control+s")
    await expect(player.page.get_by_text("Saved", exact=True)).to_be_visible()
    return load_world(folder).world


async def test_a_world_is_made_in_forms(player, mill, tmp_path):
    address, folder = mill
    await player.page.goto(address)
    await field(player, "Description").fill("Clue: a sack, #3.")

    await open_part(player, "Entries")
    await expect(
        player.main.get_by_role("button", name=re.compile(r"^mill.*Always sent.*7 tokens"))
    ).to_be_visible()
    await add(player, "Entries", "miller")
    await field(player, "Text").fill("*Odo* never sleeps.\nHe counts.")
    await field(player, "Keywords").press_sequentially("odo, 粉屋\n")

    await open_part(player, "Variables")
    await add(player, "Variables", "rats")
    await field(player, "Lowest").press_sequentially("-2.5")
    await add(player, "Variables", "bag")
    await field(player, "Type").select_option("List")
    await field(player, "Starts at").press_sequentially("007\n")

    await open_part(player, "Rules")
    await add(player, "Rules", "plague")
    await field(player, "Trigger").select_option("A number rises above")
    await player.main.get_by_role("group", name="When").get_by_label("Variable").fill("rats")
    await field(player, "Tell the narrator once").fill("Rats: everywhere.")
    await (
        player.main.get_by_role("group", name="Then")
        .get_by_role("button", name="Add a step")
        .click()
    )
    await field(player, "How").select_option("-=")
    await field(player, "If").fill("flor > 0")
    await expect(field(player, "If")).to_have_accessible_description(
        re.compile("Did you mean 'flour'")
    )
    await player.check_access()
    await field(player, "If").fill("flour > 0")

    await open_part(player, "Variables")
    await player.main.get_by_role("button", name=re.compile("^flour")).click()
    await field(player, "Id").fill("rats")
    await field(player, "Id").press("Enter")
    await expect(field(player, "Id")).to_have_accessible_description(re.compile("is taken"))
    await field(player, "Id").fill("meal")
    await field(player, "Id").press("Tab")
    await expect(player.button("Options for meal")).to_be_visible()
    await expect(field(player, "Name")).to_be_focused()

    await open_part(player, "Audio")
    await add(player, "Tracks", "gong")
    await open_part(player, "Layout")
    await add(player, "Panels")
    await field(player, "Variable").fill("bag")
    await field(player, "Type").select_option("Grid of items")

    await open_part(player, "Theme")
    await field(player, "Accent colour").fill("#336699")
    Image.new("RGB", (8, 8), "red").save(tmp_path / "My cover.png")
    await player.main.locator("[type=file]").set_input_files(tmp_path / "My cover.png")
    await expect(field(player, "Cover")).to_have_value(re.compile(r"cover\.png$"))
    await player.check_access()

    world = await saved(player, folder)
    assert world.description == "Clue: a sack, #3."
    miller = world.entries["miller"]
    assert (miller.text, miller.keywords) == ("*Odo* never sleeps.\nHe counts.", ("odo", "粉屋"))
    assert (world.variables["rats"].min, world.variables["bag"].start) == (-2.5, ["007"])
    assert world.dump()["rules"]["plague"] == {
        "when": ["rats rises above 10"],
        "if": "meal > 0",
        "then": [{"tell": "Rats: everywhere."}, "meal -= 1"],
    }
    assert world.audio.tracks["gong"].sound == "builtin:bell"
    assert [(panel.type, panel.variable) for panel in world.panels] == [("grid", "bag")]
    assert world.theme.accent == "#336699"
    assert (folder / world.cover).is_file()
    text = (folder / "world.yaml").read_text("utf-8")
    for kept in (
        "# a working title",
        "  # Keep this one short.\n  mill: A mill",
        "meal: 3  # sacks",
    ):
        assert kept in text


@pytest.mark.parametrize("player", [PHONE], indirect=True)
async def test_members_are_copied_moved_and_deleted_on_a_phone(player, mill):
    address, folder = mill
    await player.page.goto(address)
    await open_part(player, "Variables")
    for name, choice in (
        ("flour", "Duplicate"),
        ("flour_1", "Duplicate"),
        ("flour_1_1", "Move up"),
    ):
        await player.button(f"Options for {name}").click()
        await player.page.get_by_role("menuitem", name=choice).click()
    await player.button("Options for flour").click()
    await player.page.get_by_role("menuitem", name="Delete").click()
    await player.check_access()
    assert await player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert list((await saved(player, folder)).variables) == ["flour_1_1", "flour_1"]
