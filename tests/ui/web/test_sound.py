"""What reaches the speakers, measured tone by tone."""

import asyncio

import pytest
from playwright.async_api import expect

from support.browser import Player, chromium
from support.hearing import hears, measure_tones, write_tuning_room

ONCE_CUED = """(async () => {
  while (!heard.length) await new Promise(requestAnimationFrame);
  return `${taps[0].context.state}, ${document.querySelector(".start-sound")?.textContent}`;
})()"""
# As another tab would.
JUMP = """(step) => {
  const story = /[\\da-f-]{36}/.exec(location.href)[0];
  const socket = new WebSocket(`ws://${location.host}/api/stories/${story}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ id: "jump", type: "go", step }));
}"""
RECORD = "() => { window.record = []; setInterval(() => record.push(levels()), 15); }"


@pytest.fixture
async def listener(player, app, tmp_path):
    write_tuning_room(tmp_path)
    await measure_tones(player)
    await player.begin(app.url, "The Tuning Room")
    await hears(player, calm=0.64, rain=0.64)
    await player.button("Sound").click()
    await slider(player, "Volume").fill("1")
    await player.page.keyboard.press("Escape")
    return player


def slider(player, name):
    return player.page.get_by_role("slider", name=name)


async def test_each_kind_has_its_volume_and_music_makes_room_for_effects(listener, model):
    model.queue("Knocking. [audio: knock play]", "A bell. [audio: toll play]")
    await listener.turn("I wait.")
    await hears(listener, calm=0.4, rain=1, knock=1)
    await hears(listener, calm=1, rain=1)

    await listener.turn("I listen.")
    await listener.button("Sound").click()
    await listener.check_access()
    for name, volume in {"Music": "0.5", "Ambience": "0.8", "Effects": "0.6"}.items():
        await slider(listener, name).fill(volume)
    await hears(listener, calm=0.25 * 0.4, rain=0.64, toll=0.36)
    # An effect that nobody can hear needs no room.
    await slider(listener, "Effects").fill("0")
    await hears(listener, calm=0.25, rain=0.64)
    await slider(listener, "Effects").fill("0.6")
    await listener.button("Mute").click()
    await hears(listener)

    await listener.page.reload()
    await listener.button("Sound (muted)").click()
    await expect(slider(listener, "Effects")).to_have_value("0.6")
    await listener.button("Turn sound on").click()
    await hears(listener, calm=0.25, rain=0.64)


async def test_music_crosses_with_no_dip_and_follows_every_move(listener, model):
    async def slowly(route):
        await asyncio.sleep(1)
        await route.continue_()

    page = listener.page
    await page.route("**/*id=waltz", slowly)
    model.queue("A dance. [audio: waltz crossfade 1]", "Run! [danger: true] [wet: false]")
    await hears(listener, calm=1, rain=1)
    await page.evaluate(RECORD)
    await listener.turn("I bow.")
    await hears(listener, waltz=1, rain=1)
    await listener.turn("I trip.")
    await hears(listener, chase=1)
    record = await page.evaluate("record")
    for old, new in [("calm", "waltz"), ("waltz", "chase")]:
        assert any(min(moment[old], moment[new]) > 0.3 for moment in record)
    powers = [sum(moment[name] ** 2 for name in ("calm", "waltz", "chase")) for moment in record]
    # Two straight fades would fall to a half.
    assert min(powers) > 0.7 and max(powers) < 1.3

    model.queue("A bell. [audio: toll play]")
    await listener.button("Regenerate").click()
    await hears(listener, waltz=0.4, rain=1, toll=1)
    await listener.button("Previous version").click()
    await hears(listener, chase=1)
    await page.reload()
    await page.mouse.click(10, 300)
    await hears(listener, chase=1)
    branch = await page.locator(".step.turn").last.get_attribute("data-step")
    await listener.button("Undo").click()
    await hears(listener, waltz=1, rain=1)
    await listener.button("Undo").click()
    await hears(listener, calm=1, rain=1)

    await page.evaluate(JUMP, branch)
    await hears(listener, chase=1)
    await page.get_by_role("link", name="Back to the library").click()
    await listener.until("taps.every((tap) => tap.context.state === 'closed')")


async def test_an_interfaces_effect_turns_music_down_only_if_it_asks(player, app, tmp_path):
    write_tuning_room(tmp_path)
    (folder := tmp_path / "worlds" / "tuning" / "ui").mkdir()
    (folder / "index.tsx").write_text("export default () => <p>Hum</p>;")
    await measure_tones(player)
    frame = await player.begin_framed(app.url, "The Tuning Room")
    await frame.evaluate("story.playAudio('toll')")
    await hears(player, calm=0.64, rain=0.64, toll=0.64)
    await frame.evaluate("story.stopAudio('toll'); story.playAudio('toll', { duckBgm: true })")
    await hears(player, calm=0.64 * 0.4, rain=0.64, toll=0.64)
    await frame.evaluate("story.stopAudio('toll')")
    await hears(player, calm=0.64, rain=0.64)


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
        await expect(visitor.button("Sound")).to_be_visible()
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
