"""What worlds, models and players write is shown, and never run or fetched."""

import json
from contextlib import closing

import pytest
from playwright.async_api import expect

from support import marked as odd
from support.app_server import AppServer
from support.marked import SHORT, labels_in, marked
from taleloom.runtime.store import Store

# Elements are noted as they come, since one may be gone again before a screen is looked at.
WATCH = """
window.became = [];
window.ran = () => became.push("it ran");
const MADE = "font, [onerror], [src$='/seen'], [href*='javascript:' i], #app script";
new MutationObserver(() => became.push(...[...document.querySelectorAll(MADE)].map((it) => it.outerHTML)))
  .observe(document, { subtree: true, childList: true, attributes: true });
"""
SHOWN = """() => [
  document.title,
  document.body.textContent,
  ...[...document.querySelectorAll("input, textarea")].map((field) => field.value),
].join("«")"""


class Tour:
    def __init__(self, player, app):
        self.page, self.button, self.app = player.page, player.button, app

    async def go(self, address, labels):
        await self.page.goto(f"{self.app.url}/#/{address}")
        await self.sees(labels)

    async def press(self, role, name, labels=""):
        await self.page.get_by_role(role, name=name).first.dispatch_event("click")
        await self.sees(labels)

    async def sees(self, labels):
        """Waits for each of these texts, and then checks all that is on the page."""
        wanted = [f"«{label} " if label != "SHORT" else SHORT for label in labels.split()]
        await self.page.wait_for_function(
            f"(all) => all.every((it) => ({SHOWN})().includes(it))", arg=wanted
        )
        labels_in(await self.page.evaluate(SHOWN))
        assert await self.page.evaluate("became") == []


@pytest.fixture
async def tour(player, model, tmp_path):
    path = odd.write_world(tmp_path / "worlds")
    with closing(Store(tmp_path / "taleloom.db")) as store:
        made = await odd.story(store, path), odd.book(store), await odd.build(store)
    with AppServer(tmp_path, "--base-url", model.base_url, "--model", "test", login=True) as app:
        await player.page.context.add_cookies(app.visitor("owner").browser_cookies)
        await player.page.add_init_script(WATCH)
        tour = Tour(player, app)
        tour.story, tour.book, tour.build = made
        yield tour
    # A marked portrait names no file.
    player.excuse("404")


@pytest.mark.parametrize("player", [{"reduced_motion": "reduce"}], indirect=True, ids=["still"])
async def test_markup_stays_text_on_every_screen(tour, model):
    owner = tour.app.visitor("owner")
    (world,) = [card["id"] for card in owner.get("worlds").json() if "«" in card["name"]]
    await _library(tour, world)
    await _play(tour, model)
    token = await _room(tour, owner)
    await _editor(tour, world)
    await _notes(tour, owner, model)
    await _desk(tour)
    await tour.go(f"build={tour.build}", "brief.title")
    await tour.press("button", "List", "SHORT")
    await tour.press("button", SHORT, "definition")
    await tour.press("button", "Report")
    await tour.go("studio", "World.name Steering.title brief.title SHORT")
    await tour.page.context.clear_cookies()
    await tour.go(f"join={token}", "title")


async def _library(tour, world):
    await tour.go("", "World.name World.description title")
    await tour.go(f"world={world}", "World.author World.tags")


async def _play(tour, model):
    await tour.go(
        f"story={tour.story}",
        "title Greeting.text said reply Notify.notify Notify.title Notify.story Action.label"
        " Variable.name Variable.start Panel.name Panel.format Item.name Person.name Location.name",
    )
    model.queue(f"{marked('reply')} SIGN")
    await tour.page.get_by_role("textbox", name="Your words").fill(marked("typed"))
    await tour.press("button", "Send", "typed Rewrite.replace")
    await tour.press("button", "Journal", "name about claim")
    for tab, labels in ("Threads", "thread"), ("Timeline", "event"), ("Story so far", "summary"):
        await tour.press("tab", tab, labels)
    await tour.page.keyboard.press("Escape")
    tools = {"Map of branches": "", "Search": "", "Checkpoints": "checkpoint"}
    tools |= {"Author's note": "note", "Who you are": "persona.about"}
    for tool, labels in tools.items():
        await tour.press("button", "Story tools")
        await tour.press("menuitem", tool, labels)
        dialog = tour.page.get_by_role("dialog", name=tool)
        if tool == "Search":
            await dialog.get_by_role("textbox").fill("onerror")
        await expect(dialog).to_contain_text("" if labels else "«said")
        await tour.sees(labels)
        await tour.page.keyboard.press("Escape")
    await tour.press("button", "Story tools")
    await tour.press("menuitem", "Inspector")
    await tour.button("Open the inspector").click()
    await tour.sees("Rule.name")
    await tour.press("button", "«Action.label", "End.end")


async def _room(tour, owner):
    token = owner.put(f"stories/{tour.story}/links/player").json()["player"]
    seat = {"token": token, "name": f"Bo {SHORT}", "description": marked("character")}
    tour.app.visitor().post("rooms/seats", json=seat).raise_for_status()
    await tour.press("button", "People in this story", "character")
    await tour.page.keyboard.press("Escape")
    return token


async def _editor(tour, world):
    await tour.go(f"studio={world}", "World.author")
    *forms, source = await tour.page.locator(".bench-parts button").all()
    for part in forms:
        await part.dispatch_event("click")
        await expect(part).to_have_attribute("aria-current", "true")
        await tour.sees("")
    await source.dispatch_event("click")
    await expect(tour.page.locator(".cm-content")).to_contain_text(SHORT)


async def _notes(tour, owner, model):
    id = owner.post("studio/notes", json={"title": SHORT}).json()["id"]
    text = f"Mara is {marked('source')}."
    owner.post(f"studio/notes/{id}/sources", params={"name": "a.md"}, content=text)
    found = {"name": "Mara", "kind": "person", "about": marked("about"), "quote": "Mara is"}
    model.default = json.dumps({"kinds": [{"name": "person"}], "entities": [found]})
    await tour.page.goto(f"{tour.app.url}/#/notes={id}")
    await tour.press("button", "Read the notes", "SHORT")
    await tour.press("link", "Review 1", "about")
    await tour.button("Confirm").click()
    await tour.press("link", "Open the wiki", "about")


async def _desk(tour):
    parts = {
        "write": "Steering.title Contract.title Contract.goal",
        "story": "StoryEngine.situation Character.wants",
        "lore": "name about",
        "threads": "thread",
        "steering": "Steering.premise Steering.author",
        "record": "",
    }
    for part, labels in parts.items():
        await tour.go(f"book={tour.book}&part={part}", labels)
    await tour.go(f"book={tour.book}", "Contract.goal")
    await tour.press("link", "«Contract.title", "chapter")


async def test_only_web_and_mail_links_are_links(keeper, app, model):
    model.queue(f"[map]({app.url}/map) [run](javascript:alert(1)) [here](/api/model) [up](#/)")
    await keeper.turn("I read.")
    link = keeper.story.get_by_role("link")
    await expect(keeper.story).to_contain_text("map run here up")
    await expect(link).to_have_text("map")
    await expect(link).to_have_attribute("rel", "noopener noreferrer")
    await expect(link).to_have_attribute("target", "_blank")


async def test_prose_is_not_mistaken_for_markdown_or_lost_in_it(keeper, model):
    model.queue("Hello~ there~\n---\n\n    Indented.\n\n[Sign]: Closed", ">" * 5000 + " Deep.")
    await keeper.turn("I read.")
    reply = keeper.story.locator(".turn .prose")
    await expect(reply.locator("p")).to_have_text(["Hello~ there~", "Indented.", "[Sign]: Closed"])
    await keeper.turn("I read on.")
    await expect(reply.last).to_contain_text("Deep.")
