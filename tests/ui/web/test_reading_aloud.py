"""Reading aloud, on a stand-in for the speech engine, and on Chromium's own, which has no voice."""

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE, Player
from support.hearing import hears, install_voices, measure_tones, write_tuning_room
from support.interfaces import market
from support.model_server import Hold, Reply

VOICES = [
    {"name": "Cloud", "lang": "en-US", "localService": False, "default": True},
    {"name": "Brit", "lang": "en-GB"},
    {"name": "Yank", "lang": "en-US"},
    {"name": "Hana", "lang": "ja_JP"},
    {"name": "Nube", "lang": "es-ES", "localService": False},
]
MARKED_UP = """# The *Gate*

"**Halt!**" says Dr. Hale. See [the map](https://maps.example/x) 🗺️ [gold: -1]

```
drawn
```
<panel>

彼は言った。"""
PANEL = """
rewrites:
  sign:
    find: /<panel>/
    replace: <style>b{}</style><div>A <b>sign</b><i hidden>ed</i></div><details>Secret</details>
    html: true
    where: screen
"""


async def said(player):
    """Lets the voice finish, and returns each utterance with the name of its voice."""
    await player.until("speech.queue.length")
    return [tuple(each) for each in await player.page.evaluate("speech.rest()")]


async def is_silent(player):
    return await player.page.evaluate("speech.queue.length") == 0


async def read_replies(player):
    await player.button("Sound").click()
    await player.page.get_by_label("Read each new reply aloud").check()
    await player.page.keyboard.press("Escape")


async def test_new_replies_are_read_once_in_a_world_with_no_tracks(player, app, model, tmp_path):
    (tmp_path / "worlds").mkdir(exist_ok=True)
    (tmp_path / "worlds" / "gate.yaml").write_text(
        f"format: 1\nname: The Gate\ngreetings: Dusk.\nvariables: {{gold: 3}}\n{PANEL}"
    )
    await install_voices(player, *VOICES)
    await player.begin(app.url, "The Gate")
    await read_replies(player)
    other = Player(await player.page.context.new_page())
    await other.page.goto(player.page.url)
    await expect(other.composer).to_be_visible()

    model.queue(MARKED_UP, " It shuts.")
    await player.turn("I knock.")
    english = ["The Gate", '"Halt!" says Dr. Hale.', "See the map", "A sign"]
    assert await said(player) == [*[("Yank", text) for text in english], ("Hana", "彼は言った。")]
    await expect(other.story).to_contain_text("Halt!")
    assert await is_silent(other)
    await other.page.close()
    await player.button("Continue").click()
    assert await said(player) == [("Yank", "It shuts.")]

    # A swipe and a reload bring nothing new.
    await player.button("Previous version").click()
    await expect(player.story).not_to_contain_text("It shuts.")
    assert await is_silent(player)
    await player.page.reload()
    await expect(player.story).to_contain_text("Halt!")
    model.queue("One. Two.")
    await player.turn("I count.")
    await player.until("speech.queue[0]?.text === 'One.'")

    for move in (player.button("Regenerate").click, lambda: player.say("Hush.")):
        model.queue(Reply("Three. ", hold := Hold(), "Four."))
        await move()
        await player.until("!speech.queue.length")
        hold.release()
        await player.until("speech.queue[0]?.text === 'Three.'")
    assert await player.page.evaluate("taps") == []
    await player.page.get_by_role("link", name="Back to the library").click()
    await player.until("!speech.queue.length")


@pytest.mark.parametrize("player", [DESKTOP, PHONE], indirect=True)
async def test_a_chosen_voice_reads_over_quieter_music(player, app, model, tmp_path):
    write_tuning_room(tmp_path)
    await measure_tones(player)
    await install_voices(player, *VOICES)
    await player.begin(app.url, "The Tuning Room")
    page = player.page
    await player.button("Sound").click()
    await page.get_by_role("slider", name="Speed").fill("1.5")
    await player.button("Read the latest").click()
    await hears(player, calm=0.64 * 0.25, rain=0.64 * 0.5)
    assert await page.evaluate("speech.queue.map(({ rate }) => rate)") == [1.5]
    await player.button("Mute").click()
    assert await is_silent(player)
    await player.button("Turn sound on").click()
    await hears(player, calm=0.64, rain=0.64)
    await page.keyboard.press("Escape")

    model.queue("El viento sopla y la puerta del faro se abre con una queja.")
    await player.turn("Escucho.")
    await player.button("Read aloud").first.press("Enter")
    await player.until("speech.queue[0]?.text === 'The room hums.'")
    await player.button("Stop reading").press("Enter")
    assert await is_silent(player)
    await player.story.get_by_text("El viento").click()
    await player.button("Read aloud").last.click()
    await expect(page.get_by_text("only online voices for Spanish")).to_be_visible()
    await player.button("Sound").click()
    await player.button("Voices…").click()
    await page.get_by_role("combobox", name="For text in").select_option("Spanish")
    await page.get_by_role("combobox", name="Voice").select_option("Nube (online)")
    await player.check_access()
    await player.button("Try it").click()
    assert await said(player) == [("Nube", "español")]

    await page.reload()
    await player.button("Sound").click()
    await player.button("Read the latest").click()
    await player.until("speech.queue[0]?.voice.name === 'Nube'")
    await page.evaluate("speech.queue[0].onerror({ error: 'network' })")
    await expect(page.get_by_text("The voice stopped working.")).to_be_visible()


async def test_a_frame_speaks_the_interface_language_and_no_voice_is_owned_up_to(
    player, app, tmp_path
):
    market(tmp_path, "export default () => <Chat />;")
    frame = await player.begin_framed(app.url, "Market")
    await expect(frame.get_by_role("textbox", name="Your words")).to_be_visible()
    await player.button("Sound").click()
    await player.button("Read the latest").click()
    await expect(player.page.get_by_text("This browser has no voice to read with.")).to_be_visible()

    await player.page.evaluate("localStorage.setItem('taleloom.language', '\"ja\"')")
    await player.page.reload()
    await expect(player.button("標準のチャット")).to_be_visible()
    await expect((await player.frame()).get_by_role("button", name="送信")).to_be_visible()
