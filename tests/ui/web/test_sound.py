from playwright.async_api import expect

from support.browser import Player, chromium

ONCE_CUED = """(async () => {
  while (!heard.length) await new Promise(requestAnimationFrame);
  return `${taps[0].context.state}, ${document.querySelector("header button").textContent}`;
})()"""


async def test_a_loop_follows_the_story_and_stops_on_leaving(keeper, model):
    model.default = "Rain comes. [storm: true]"
    await keeper.turn("I look out.")
    await keeper.until("audible()")

    await keeper.button("Undo").click()
    await keeper.until("heard[0].loop && heard[0].ended && !audible()")

    await keeper.turn("I look again.")
    await keeper.until("audible()")
    await keeper.page.get_by_role("link", name="Back to the library").click()
    await keeper.until("taps.every((tap) => tap.context.state === 'closed')")


async def test_muting_and_the_volume_are_remembered(keeper, model):
    model.queue("Rain comes. [storm: true]")
    volume = keeper.page.get_by_role("slider", name="Volume")
    await keeper.turn("I look out.")
    await volume.fill("0.6")
    await keeper.until("audible()")
    await keeper.button("Mute").click()
    await keeper.until("!audible()")

    await keeper.page.reload()
    await keeper.button("Turn sound on").click()
    await expect(volume).to_have_value("0.6")
    await keeper.until("audible()")


async def test_sound_waits_for_a_click_and_old_effects_are_not_played_again(keeper, model):
    model.queue("Rain comes. [storm: true] [health: +20]")
    await keeper.turn("I look out.")
    async with chromium("--autoplay-policy=document-user-activation-required") as browser:
        visitor = await Player.enter(browser)
        devtools = await visitor.page.context.new_cdp_session(visitor.page)
        async with visitor.page.expect_request_finished(lambda asked: "id=rain" in asked.url):
            await visitor.page.goto(keeper.page.url)
        # Asked directly, since Playwright's own scripts count as a gesture.
        seen = await devtools.send(
            "Runtime.evaluate", {"expression": ONCE_CUED, "awaitPromise": True}
        )
        assert seen["result"]["value"] == "suspended, Start sound"
        await visitor.page.mouse.click(10, 300)
        await visitor.until("audible()")
        await expect(visitor.button("Mute")).to_be_visible()
        assert [sound["loop"] for sound in await visitor.page.evaluate("heard")] == [True]
        assert visitor.errors == []


async def test_a_sound_that_cannot_be_loaded_is_mentioned(player, app, tmp_path):
    folder = tmp_path / "worlds" / "cellar"
    folder.mkdir(parents=True)
    (folder / "drip.ogg").write_bytes(b"OggS, and then nothing of the kind")
    (folder / "world.yaml").write_text(
        "format: 1\nname: The Cellar\naudio:\n"
        "  tracks: {drip: {type: bgm, sound: drip.ogg}}\n  playlist: [drip]\n"
    )
    await player.begin(app.url, "The Cellar")
    told = player.page.get_by_text("The sound “drip” could not be loaded.")
    await expect(told).to_be_visible()
    await player.button("Dismiss").click()
    await expect(told).to_be_hidden()
