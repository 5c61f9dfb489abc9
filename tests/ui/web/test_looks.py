"""Pictures, panels and a world's own HTML, and what waits for the player's agreement."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from taleloom.audio import builtin_sound

FAR = "https://pictures.example"
LOADED = "image => image.decode().then(() => image.naturalWidth)"


def png():
    picture = io.BytesIO()
    Image.new("RGB", (64, 48), "teal").save(picture, "PNG")
    return picture.getvalue()


@pytest.fixture
def begin(player, app, tmp_path):
    async def begin(**world):
        folder = tmp_path / "worlds" / "locks"
        folder.mkdir(parents=True)
        (folder / "a gate.png").write_bytes(png())
        world = {"format": 1, "name": "The Locks", "greetings": ["The water rises."], **world}
        (folder / "world.yaml").write_text(json.dumps(world), encoding="utf-8")
        await player.begin(app.url, "The Locks")

    return begin


@pytest.fixture
async def far(player):
    """Stands in for every other site, and gathers what is asked of them."""
    asked = []

    async def answer(route):
        asked.append(route.request)
        is_sound = route.request.url.endswith(".wav")
        await route.fulfill(body=builtin_sound("rain") if is_sound else png())

    await player.page.context.route("https://**/*", answer)
    return asked


def panel(html):
    return {"status": {"find": "STATUS (.*)", "replace": html, "html": True, "where": "screen"}}


async def test_pictures_speakers_and_panels_follow_the_story(player, begin, model):
    await begin(
        variables={"air": 5, "lungs": 8, "coins": 3, "view": "", "bag": ["rope", "rope"]},
        images={"gate": {"name": "The gate", "source": "a gate.png"}},
        backgrounds={"basin": {"source": "a gate.png", "default": True, "blur": 4, "dim": 0.25}},
        speakers={"odile": {"name": "Odile", "portrait": "a gate.png"}},
        panels=[
            {"type": "bar", "variable": "air", "max": "lungs"},
            {"type": "text", "variable": "coins", "format": "{{value}} guilders"},
            {"type": "image", "variable": "view", "name": "Outside"},
            {"type": "grid", "variable": "bag", "slots": 4},
        ],
        rules={
            "paid": {
                "when": "coins changes",
                "then": [{"notify": "You paid.", "title": "Toll", "image": "a gate.png"}],
            }
        },
    )
    model.queue(
        "[speaker: Odile] Look.\n\n[image: gate]\n\nThere. [lungs: +2] [coins: -1] [view: gate]"
    )
    await player.turn("I pay.")

    turn, state = player.story.locator(".turn"), player.state
    await expect(turn.locator(".speaker")).to_have_text("Odile")
    await expect(turn.get_by_role("note")).to_have_text("TollYou paid.")
    for picture in (
        turn.get_by_role("img", name="The gate"),
        turn.locator(".speaker img"),
        turn.get_by_role("note").locator("img"),
        state.get_by_role("img", name="Outside"),
        backdrop := player.page.locator(".backdrop img"),
    ):
        assert await picture.evaluate(LOADED) == 64
    await expect(backdrop).to_have_css("filter", "blur(4px) brightness(0.75)")
    await expect(state.locator(".variables > *")).to_have_text(
        ["Air5 / 10", "Coins2 guilders", "Outside", "Bagrope×2"]
    )


async def test_nothing_is_asked_of_another_site_until_the_player_agrees(player, begin, model, far):
    await begin(
        greetings=[f"![A barge]({FAR}/figure.png)\n\nSTATUS dry"],
        backgrounds={"basin": {"source": f"{FAR}/background.png", "default": True}},
        audio={"tracks": {"rain": {"type": "bgm", "sound": "https://sounds.example/rain.wav"}}, "playlist": ["rain"]},
        rewrites=panel(
            f'<div style="background: url({FAR}/css.png)"><img src="{FAR}/tag.png">$1</div>'
            # The cleaning does not know this spelling, so only the frame's policy holds it back.
            f"<style>body {{ background: image-set('{FAR}/set.png' 1x) }}</style>"
        ),
    )  # fmt: skip
    await player.page.evaluate("window.Audio = new Proxy(Audio, {construct: (A, a) => window.tune = new A(...a)}); 0")  # fmt: skip
    inside = player.story.frame_locator("iframe")
    await expect(inside.get_by_text("dry")).to_be_visible()
    await expect(player.story).to_contain_text("A bargeOn pictures.example")
    await expect(player.page.locator("footer")).to_contain_text("pictures.example and sounds.example")  # fmt: skip
    await expect(inside.locator("body")).to_have_css("background-image", re.compile("set.png"))
    assert far == []

    await player.button("Load media").click()
    await player.until("window.tune?.currentTime > 0 && tune.volume > 0")
    assert await inside.locator("img").evaluate(LOADED) == 64
    assert await player.story.get_by_role("img", name="A barge").evaluate(LOADED) == 64
    names = {request.url.rpartition("/")[2] for request in far}
    assert names == {"figure.png", "background.png", "css.png", "tag.png", "set.png", "rain.wav"}
    assert not any([await request.header_value("referer") for request in far])
    await player.button("Sound").click()
    await player.button("Mute").click()
    await player.until("tune.muted")

    await player.page.reload()
    await expect(player.story.get_by_role("img", name="A barge")).to_be_visible()
    await player.button("Media from other sites").click()
    await player.button("Stop loading").click()
    await expect(player.story).to_contain_text("On pictures.example")
    await expect(player.page.locator(".backdrop img")).to_have_count(0)
    player.excuse("set.png")


async def test_a_worlds_html_keeps_to_its_own_place(player, begin):
    await begin(
        greetings=["Before.\n\nSTATUS <i>wet</i>\n\nAfter."],
        rewrites=panel(
            "<style>body, .prose { color: red } #veil { position: fixed; inset: 0 }</style>"
            '<details style="min-height: 100vh"><summary>More</summary>'
            '<p style="height: 900px" onclick="top.ran = 1">$1</p></details>'
            '<script>top.ran = 1</script><form><input type="password"></form>'
            '<meta http-equiv="refresh" content="0; url=/healthz">'
            '<img src="a gate.png" onload="top.ran = 1"><div id="veil" inert></div>'
        ),
        assets=["a gate.png"],
    )
    frame = player.story.locator("iframe")
    inside = frame.content_frame
    assert await inside.locator("img").evaluate(LOADED) == 64
    await player.until("document.querySelector('.markup').offsetHeight > 300")
    assert (await frame.bounding_box())["height"] < 400
    await inside.get_by_text("More").click()
    await player.until("document.querySelector('.markup').offsetHeight > 900")
    await inside.get_by_text("<i>wet</i>").click()

    await expect(inside.locator("script, form, input, [onclick], [onload]")).to_have_count(0)
    await expect(player.story.get_by_text("After.")).to_have_css("color", "rgb(42, 36, 29)")
    assert await player.page.evaluate("window.ran") is None
    assert "allow-scripts" not in await frame.get_attribute("sandbox")
    # Chromium complains of the handlers as they are cleaned away, and of Playwright's own.
    player.excuse("Executing inline event handler|Blocked script execution")


async def test_a_greeting_that_grows_is_still_read_from_its_start(player, begin):
    await begin(greetings=["STATUS tall"], rewrites=panel('<div style="height: 3000px">$1</div>'))
    await expect(player.button("Go to the latest")).to_be_visible()
    assert await player.main.evaluate("page => page.scrollTop") == 0


async def test_a_track_ends_at_its_limit(player, begin):
    rain = {"type": "ambient", "sound": "builtin:rain", "max_duration": 0.3}
    await begin(audio={"tracks": {"rain": rain}, "music": [{"track": "rain", "if": "true"}]})
    await player.until("heard[0]?.loop && heard[0].ended")


async def test_any_message_is_edited_or_deleted_and_that_is_undone(keeper, model):
    model.queue("It is dark. [health: -5]", "It is cold.", "It is late.")
    await keeper.turn("I look.")
    await keeper.turn("I listen.")
    first = keeper.story.locator(".turn").first

    await first.get_by_role("button", name="Edit this passage").click()
    await first.get_by_role("textbox").fill("It is *bright*.")
    await keeper.button("Save").click()
    await expect(first.locator("em")).to_have_text("bright")
    await first.get_by_role("button", name="Edit your message").click()
    await keeper.button("Delete").click()
    await expect(keeper.story).not_to_contain_text("I look.")
    await keeper.page.reload()
    await expect(first).to_contain_text("It is bright.")
    await expect(keeper.state).to_contain_text("40 / 100")

    await keeper.button("Undo").click()
    await expect(first).to_contain_text("I look.")
    await expect(keeper.composer).to_be_empty()
    await keeper.turn("I wait.")
    prompt = json.dumps(model.requests[-1].messages)
    assert "It is *bright*." in prompt
    assert "It is dark." not in prompt
