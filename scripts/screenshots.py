"""Makes the pictures in docs/ from the real app, with a scripted narrator and writer.

It needs what the tests need: the built web app, Chromium, Xvfb and xdotool.
"""

# Pyright sees the folders, and not the package that they install as, or the tests' helpers.
# pyright: reportMissingImports=false
# ruff: noqa: E402

import asyncio
import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.async_api import Page

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support import window
from support.app_server import AppServer
from support.browser import Player, chromium
from support.model_server import ModelServer
from support.play import source
from support.shelved import put_chapter, put_draft
from taleloom.runtime.library import BUNDLED, world_id
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Act, Say
from taleloom.runtime.store import Store
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_world
from taleloom.studio.books.books import Books
from taleloom.studio.books.origins import of_premise
from taleloom.studio.books.plans import Change, changed
from taleloom.studio.books.records import Book, Steering
from taleloom.studio.books.reviews import Evidence, Proof, Retelling, Review

CALL, TOUCH = "I call up the stairs.", "I put my hand to the window."
REPLIES = (
    "The soft shoes stop. Then they go on, more slowly, to the place above your head.",
    "The glass is so cold that it *burns*. [health: -5]",
    "Nothing is out there but snow, and twelve shapes under it. [sanity: -2]",
    '"Don\'t," says Anton. "They are only chairs."',
    "The frost gives way under your palm. Beside it, sharp as a leaf, is the print of a smaller"
    " hand.\n\nIt is on the inside.\n\n"
    '"Come away from there," Anton says, without turning round. [sanity: -6]',
)
PROOF = "Then she counted the winter's money onto the desk"
CHAPTER = f"""\
The toll had doubled overnight. Somebody had chalked the new figure over the old one, and the rain \
was already taking it off.

“You could wait for the morning boat,” Bram said.

“I am the morning boat.”

He did not smile. He turned the ledger round so that she could read her father's name, ten pages \
of it, and laid the brass permit on top like a paperweight. The tide had twenty minutes left in it.

Mara thought of the tin behind the stove, and of February. {PROOF}, coin by coin, slowly enough to \
make him watch. The permit was still warm from his hand when she put it in her coat.

“Same time tomorrow,” he said, and reached for the chalk."""


async def begin(store: Store, world: str, *replies: str) -> Story:
    model = ScriptedModel()
    model.replies += replies
    path = BUNDLED / world
    return await Story.begin(store, load_world(path), source(model), None, world_id(path))


async def stories(store: Store) -> str:
    """One in each world. Returns the sanatorium's, which has a checkpoint and a branch left."""
    for world in "hinatamaru", "halcyon":
        await (await begin(store, world)).close()
    story = await begin(store, "sanatorium", *REPLIES)
    await story.play(Say(CALL))
    await story.play(Act("search"))
    await story.save_checkpoint("window", "Before the window")
    await story.play(Say(TOUCH))
    await story.regenerate()
    await story.play(Say("I reach for the latch."))
    await story.play(Act("go", "Hall"))
    await story.restore_checkpoint("window")
    await story.play(Say(TOUCH))
    await story.close()
    return story.id


def book(store: Store) -> str:
    books = Books(store.works)
    id = books.create(Steering(title="The Salt Ferry"), of_premise())
    for title in "A Name in the Ledger", "Slack Water", "The Man in the Scarf":
        put_chapter(books, id, title, CHAPTER)
    put_draft(books, id, "Winter Money", CHAPTER)
    proved = {
        "The permit is held by Mara.": "The permit was still warm from his hand",
        "Mara spends the last of her savings.": PROOF,
    }
    proofs = [
        Proof(of="change", index=index, claim=claim, quote=quote)
        for index, (claim, quote) in enumerate(proved.items())
    ]
    retold = {
        "viewpoint": "Mara",
        "goal": "To cross before the tide turns.",
        "obstacle": "Bram has doubled the toll.",
        "choice": "She pays with the winter's money.",
    }
    review = Review(evidence=Evidence(proofs=tuple(proofs)), reader=Retelling(answers=retold))

    def reviewed(book: Book) -> Book:
        changes = [Change(subject="Mara", relation="fact", value=each) for each in proved]
        contract = changed(book.draft.contract, changes=tuple(changes))
        version = changed(book.draft.versions[0], review=review)
        return changed(book, draft=changed(book.draft, contract=contract, versions=(version,)))

    store.works.amend(id, Book, reviewed)
    return id


def save(name: str, image: Image.Image) -> None:
    path = ROOT / "docs" / f"{name}.png"
    image = image.convert("RGB")
    # A palette makes a file a third of the size, but would band the library's covers.
    if name != "library":
        image = image.quantize(256, Image.Quantize.FASTOCTREE)
    image.save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


async def shoot(name: str, page: Page, part: str = "html") -> None:
    await page.wait_for_load_state("networkidle")
    await page.evaluate("document.fonts.ready")
    await page.mouse.move(0, 0)
    clip = None if part == "html" else await page.locator(part).bounding_box()
    save(name, Image.open(io.BytesIO(await page.screenshot(clip=clip, animations="disabled"))))


async def in_browser(url: str, story: str, book: str) -> None:
    async with chromium() as browser:
        player = await Player.enter(browser, reduced_motion="reduce")
        page, button = player.page, player.button
        await page.set_viewport_size({"width": 1280, "height": 905})
        await page.goto(url)
        await page.get_by_text("Continue where you left off").wait_for()
        await shoot("library", page)

        await page.set_viewport_size({"width": 1280, "height": 860})
        await page.emulate_media(color_scheme="dark")
        await page.goto(f"{url}/#/story={story}")
        await button("Regenerate").wait_for()
        await shoot("screenshot", page)

        await page.emulate_media(color_scheme="light")
        await button("Story tools").click()
        await page.get_by_role("menuitem", name="Map of branches").click()
        await page.get_by_role("dialog").get_by_text("I reach for the latch.").click()
        await button("Go here").wait_for()
        await shoot("map", page, "dialog[open]")

        await page.goto(f"{url}/#/book={book}")
        await button(PROOF).click()
        await page.evaluate("scrollTo(0, 0)")
        await shoot("desk", page)

        await page.set_viewport_size({"width": 1500, "height": 900})
        await page.goto(f"{url}/#/studio")
        await page.get_by_role("button", name="Start from an example").click()
        await page.get_by_label("The world's name").fill("The Dragon in the Oven")
        await page.keyboard.press("Enter")
        await button("Playtest").click()
        await button("Offer a bun").click()
        await page.get_by_text("like a duchess").first.wait_for()
        await page.get_by_role("navigation", name="Parts").get_by_text("Rules").click()
        await page.get_by_role("button", name="action feed").first.click()
        await shoot("studio", page)


def in_window(folder: Path) -> None:
    with window.display() as display, window.Player(display, folder, "sanatorium") as player:
        for said, reply in zip((CALL, TOUCH), REPLIES, strict=False):
            player.enter(said)
            player.narrate(reply)
        player.sees("Regenerate")
        player.click("Inspect")
        player.sees("Directives")
        save("window", player.screenshot())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ModelServer(default="") as model:
        with closing(Store(Path(folder, "taleloom.db"))) as store:
            made = asyncio.run(stories(store)), book(store)
        with AppServer(Path(folder), "--base-url", model.base_url, "--model", "test") as app:
            asyncio.run(in_browser(app.url, *made))
        in_window(Path(folder))


if __name__ == "__main__":
    main()
