"""What worlds, models and players write is shown, and never run or fetched."""

import json

from playwright.async_api import expect

MARKUP = "<img src=/seen onerror=alert(1)> <b>bold</b> <script>alert(2)</script> <!-- aside -->"


async def test_markup_stays_text_wherever_it_comes_from(player, app, model, tmp_path):
    world = {
        "format": 1,
        "name": f"Odd {MARKUP}",
        "description": MARKUP,
        "author": MARKUP,
        "tags": [MARKUP],
        "greetings": [f"<div>\n{MARKUP}\n</div>"],
        "variables": {"mood": {"name": MARKUP, "start": MARKUP, "icon": "<b>"}},
        "actions": {"poke": {"label": MARKUP}},
        "rules": {"r": {"when": "every turn", "then": [{"notify": MARKUP}]}},
    }
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds" / "odd.json").write_text(json.dumps(world), encoding="utf-8")
    model.queue(f"<pre>{MARKUP}</pre> ![a gull]({app.url}/seen.png)")
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))

    await player.begin(app.url, "Odd")
    await player.turn(f"*{MARKUP}*")

    story = player.story
    await expect(story.locator(".prose")).to_have_text(
        [f"<div>{MARKUP}</div>", f"<pre>{MARKUP}</pre> a gull"]
    )
    await expect(story.get_by_role("note")).to_have_text(MARKUP)
    await expect(player.state).to_contain_text(MARKUP)
    await expect(player.main.get_by_role("button", name=MARKUP, exact=True)).to_be_visible()
    await expect(player.page.locator("#app :is(img, script, b, pre)")).to_have_count(0)
    await player.page.get_by_role("link", name="Back to the library").click()
    await expect(player.page.locator(".shelf-excerpt").first).to_contain_text(MARKUP)
    assert [url for url in asked if "seen" in url or not url.startswith(app.url)] == []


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
